"""The glyph decoder and its loss. `model.networks` runs the same network without torch.

Fields here are scaled to ±1.
"""

import cv2
import torch
from torch import Tensor, nn
from torch.nn import functional

from fontwright.model.fields.networks import MAP_SIZE
from fontwright.training.drawing.starting_point import CODE_SIZE

MAP_CHANNELS = 32
EDGE_SHARPNESS = 10.0  # logits for each unit of field
STROKE_WEIGHT = 3.0
GAP_WEIGHT = 2.0
MAX_SHIFT = 2.0  # half-resolution cells
FREE_SHIFT = 0.15  # half-resolution cells; a smaller misplacement is corrected, which keeps stems straight


class Decoder(nn.Module):
    def __init__(self, fonts: int, characters: int, variants: int, width: int, depth: int) -> None:
        super().__init__()
        self.codes = nn.Embedding(fonts, CODE_SIZE, sparse=True)
        self.readings = nn.Embedding(characters, CODE_SIZE * CODE_SIZE, sparse=True)  # each character's view of a code
        self.variant_biases = nn.Embedding(variants, width, sparse=True)
        self.variant_maps = nn.Embedding(variants, MAP_SIZE * MAP_SIZE * MAP_CHANNELS, sparse=True)
        self.entry = nn.Linear(2 * CODE_SIZE, width)
        self.inner = nn.ModuleList(nn.Linear(width, width) for _ in range(depth))
        self.outer = nn.ModuleList(nn.Linear(width, width) for _ in range(depth))
        self.to_map = nn.Linear(width, MAP_SIZE * MAP_SIZE * MAP_CHANNELS)
        self.coarse = nn.Conv2d(MAP_CHANNELS, 96, 3, padding=1)
        self.mix = nn.Conv2d(96, 128, 1)
        self.fine = nn.Conv2d(32, 16, 3, padding=1)
        nn.init.normal_(self.readings.weight, std=0.05)
        nn.init.normal_(self.variant_biases.weight, std=0.3)
        nn.init.zeros_(self.variant_maps.weight)

    def forward(self, codes: Tensor, characters: Tensor, variants: Tensor) -> Tensor:
        """codes (characters, fonts, CODE_SIZE) and variants (characters, fonts) → fields (glyphs, 64, 64)."""
        read = torch.bmm(codes, self.readings(characters).view(-1, CODE_SIZE, CODE_SIZE))
        hidden = self.entry(torch.cat([read, codes], 2).flatten(0, 1)) + self.variant_biases(variants.flatten())
        for inner, outer in zip(self.inner, self.outer, strict=True):
            hidden = hidden + outer(functional.silu(inner(_normalise(hidden))))
        maps = self.to_map(_normalise(hidden)) + self.variant_maps(variants.flatten())
        maps = maps.view(-1, MAP_SIZE, MAP_SIZE, MAP_CHANNELS).permute(0, 3, 1, 2)
        maps = self.mix(self.coarse(maps).relu_()).relu_()
        return _unfold(self.fine(_unfold(maps, 2)), 4)[:, 0]


def loss_gradient(drawn: Tensor, target: Tensor) -> Tensor:
    """The gradient of cross-entropy on the ink, heavier along thin strokes and gaps, plus a Huber loss on the field."""
    rows = target.cpu().reshape(-1, target.shape[-1]).numpy()
    blurred = torch.from_numpy(cv2.blur(rows, (5, 5))).to(target.device).view_as(target)
    # Positive along the middle of a thin stroke, and of a thin gap.
    slender = ((target - blurred) * target.sign() > 0.12) & (target.abs() < 0.35)
    gradient = (drawn * EDGE_SHARPNESS).sigmoid_().sub_((target * EDGE_SHARPNESS).sigmoid_())
    gradient.mul_(torch.where(slender, torch.where(target > 0, STROKE_WEIGHT, GAP_WEIGHT), 1.0))
    return gradient.add_((drawn - target).clamp_(-0.2, 0.2), alpha=0.5)


def bend_towards(drawn: Tensor, target: Tensor) -> Tensor:
    """The target, bent smoothly onto what was drawn, by one step of Lucas–Kanade flow.

    Against a rigid target, a hairline whose place is uncertain costs least when it is left out. Against the bent
    one, it costs least when it is drawn whole and slightly off.
    """
    ours, theirs = (functional.avg_pool2d(field[:, None].clamp(-0.7, 0.7), 2) for field in (drawn, target))
    mean = functional.pad(ours + theirs, (1, 1, 1, 1), mode="replicate") / 4
    dx, dy, error = (
        mean[..., 1:-1, 2:] - mean[..., 1:-1, :-2],
        mean[..., 2:, 1:-1] - mean[..., :-2, 1:-1],
        ours - theirs,
    )
    products = torch.cat([dx * dx, dx * dy, dy * dy, dx * error, dy * error], 1)
    xx, xy, yy, xe, ye = functional.avg_pool2d(functional.avg_pool2d(products, 4), 3, 1, 1).unbind(1)
    xx, yy = xx + 0.01, yy + 0.01
    flow = torch.stack([yy * xe - xy * ye, xx * ye - xy * xe], 1) / (xx * yy - xy * xy)[:, None]
    size = target.shape[-1]
    flow = functional.softshrink(flow.clamp(-MAX_SHIFT, MAX_SHIFT), FREE_SHIFT) * (4 / size)
    centres = torch.linspace(1 / size - 1, 1 - 1 / size, size, device=target.device)
    # Bilinear enlargement, as two small products.
    enlarge = functional.interpolate(torch.eye(flow.shape[-1], device=target.device)[None], size, mode="linear")[0]
    grid = (enlarge.T @ (flow @ enlarge)).add_(torch.stack(torch.meshgrid(centres, centres, indexing="xy")))
    bent = functional.grid_sample(target[:, None], grid.permute(0, 2, 3, 1), padding_mode="border", align_corners=False)
    return bent[:, 0]


def _normalise(hidden: Tensor) -> Tensor:
    return functional.layer_norm(hidden, hidden.shape[-1:])


def _unfold(maps: Tensor, factor: int) -> Tensor:
    """A pixel shuffle that keeps a pixel's channels together, which makes it one cheap copy in channels-last order."""
    count, channels, size, _ = maps.shape
    blocks = maps.permute(0, 2, 3, 1).reshape(count, size, size, factor, channels // factor).transpose(2, 3)
    return blocks.reshape(count, size * factor, size * factor, -1).permute(0, 3, 1, 2)
