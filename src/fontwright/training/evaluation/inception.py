"""Inception v3's pooled features, from torchvision's ImageNet weights.

The network is laid out here because timm and torchvision install only beside the torch that they were built for.
"""

from collections.abc import Mapping
from functools import cache

import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from fontwright.errors import FontwrightError

WEIGHTS = "timm/inception_v3.tv_in1k"
NORM_EPSILON = 1e-3

Layers = Mapping[str, tuple[Tensor, Tensor]]  # kernels and biases


def features(ink: Tensor, size: int) -> Tensor:
    """2,048 numbers for each of a batch of pictures, which are shown as black on white at `size` pixels."""
    layers = _layers(ink.device)
    x = functional.interpolate(1 - 2 * ink[:, None], size, mode="bilinear", antialias=True)
    x = x.expand(-1, 3, -1, -1).contiguous(memory_format=torch.channels_last)
    x = _convolve(layers, "Conv2d_2a_3x3", _convolve(layers, "Conv2d_1a_3x3", x, 2), padded=False)
    x = _convolve(layers, "Conv2d_3b_1x1", functional.max_pool2d(_convolve(layers, "Conv2d_2b_3x3", x), 3, 2))
    x = functional.max_pool2d(_convolve(layers, "Conv2d_4a_3x3", x, padded=False), 3, 2)
    for block in ("5b", "5c", "5d"):
        x = _mix(layers, block, x, "5x5", "3x3dbl")
    x = _reduce(layers, "6a", x, "3x3", "3x3dbl")
    for block in ("6b", "6c", "6d", "6e"):
        x = _mix(layers, block, x, "7x7", "7x7dbl")
    x = _reduce(layers, "7a", x, "3x3", "7x7x3")
    for block in ("7b", "7c"):
        x = _mix(layers, block, x, "3x3", "3x3dbl")
    return x.mean((2, 3))


@cache
def _layers(device: torch.device) -> Layers:
    """Each convolution, with its batch norm folded in."""
    try:
        stored = load_file(hf_hub_download(WEIGHTS, "model.safetensors"))
    except (OSError, HfHubHTTPError) as error:
        raise FontwrightError(f"Cannot download {WEIGHTS}, which FID needs. --metrics can leave FID out.") from error
    layers = {}
    for name in sorted(key.removesuffix(".conv.weight") for key in stored if key.endswith(".conv.weight")):
        scale = stored[f"{name}.bn.weight"] / (stored[f"{name}.bn.running_var"] + NORM_EPSILON).sqrt()
        kernel = stored[f"{name}.conv.weight"] * scale[:, None, None, None]
        bias = stored[f"{name}.bn.bias"] - scale * stored[f"{name}.bn.running_mean"]
        layers[name] = kernel.contiguous(memory_format=torch.channels_last).to(device), bias.to(device)
    return layers


def _mix(layers: Layers, block: str, x: Tensor, *branches: str) -> Tensor:
    parts = [_branch(layers, block, branch, x) for branch in ("1x1", *branches)]
    return torch.cat([*parts, _branch(layers, block, "_pool", functional.avg_pool2d(x, 3, 1, 1))], 1)


def _reduce(layers: Layers, block: str, x: Tensor, *branches: str) -> Tensor:
    parts = [_branch(layers, block, branch, x, last_stride=2) for branch in branches]
    return torch.cat([*parts, functional.max_pool2d(x, 3, 2)], 1)


def _branch(layers: Layers, block: str, branch: str, x: Tensor, last_stride: int = 1) -> Tensor:
    """Its layers run in the order of their numbers. Two last ones named a and b run side by side."""
    prefix = f"Mixed_{block}.branch{branch}"
    names = [name for name in layers if name == prefix or name.startswith(f"{prefix}_")]
    ends = 2 if names[-1].endswith("b") else 1
    for name in names[:-ends]:
        x = _convolve(layers, name, x)
    return torch.cat([_convolve(layers, name, x, last_stride) for name in names[-ends:]], 1)


def _convolve(layers: Layers, name: str, x: Tensor, stride: int = 1, padded: bool = True) -> Tensor:
    kernel, bias = layers[name]
    return functional.conv2d(x, kernel, bias, stride, "same" if padded and stride == 1 else 0).relu_()
