"""The classifier behind mAP-train and mAP-test. It sees one letter, and a font's score is its letters' mean."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from fontwright.glyphs.glyphset import Floats
from fontwright.training.evaluation.subjects import Pictures
from fontwright.training.gan.prompts import Labels

LEARNING_RATES = {"small": 6e-3, "resnet-50": 1e-3}
LETTERS_A_FONT = 3  # in a training batch
FONTS_AT_ONCE = 32


def train_classifier(
    kind: str, pictures: Pictures, labels: Labels, steps: int, batch: int, device: torch.device
) -> nn.Module:
    """The seed is fixed, so that two classifiers differ only in what they were shown."""
    torch.manual_seed(0)
    random, body = np.random.default_rng(0), _small() if kind == "small" else _ResNet50()
    head = nn.Linear(256 if kind == "small" else 2048, labels.shape[1])
    head.bias.data.copy_(torch.from_numpy(labels.mean(0)).logit(1e-3))
    network = nn.Sequential(body, head).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATES[kind], total_steps=steps, pct_start=0.15)
    for _ in range(steps):
        fonts = random.integers(len(pictures), size=batch)
        letters = random.integers(pictures.shape[1], size=(batch, LETTERS_A_FONT))
        logits = _logits(network, pictures[fonts[:, None], letters])
        functional.binary_cross_entropy_with_logits(logits, torch.from_numpy(labels[fonts]).to(logits)).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    trained: nn.Module = network.eval()
    return trained


@torch.no_grad()
def label_scores(network: nn.Module, pictures: Pictures) -> Floats:
    parts = (pictures[first : first + FONTS_AT_ONCE] for first in range(0, len(pictures), FONTS_AT_ONCE))
    return np.concatenate([_logits(network, part).cpu().numpy() for part in parts])


def _logits(network: nn.Module, pictures: Pictures) -> Tensor:
    ink = torch.from_numpy(pictures).to(next(network.parameters())).div_(255)
    logits: Tensor = network(ink.flatten(0, 1)[:, None]).unflatten(0, pictures.shape[:2]).mean(1)
    return logits


def _small() -> nn.Module:
    layers: list[nn.Module] = []
    for ins, outs, size, stride in ((1, 16, 6, 4), (16, 32, 3, 2), (32, 64, 3, 2)):
        layers += [nn.Conv2d(ins, outs, size, stride, 1, bias=False), nn.BatchNorm2d(outs), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(64 * 4 * 4, 256), nn.ReLU())


class _ResNet50(nn.Module):
    def __init__(self) -> None:
        from transformers import ResNetConfig, ResNetModel

        super().__init__()
        self.body = ResNetModel(ResNetConfig(num_channels=1))

    def forward(self, ink: Tensor) -> Tensor:
        pooled: Tensor = self.body(ink).pooler_output.flatten(1)
        return pooled
