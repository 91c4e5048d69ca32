"""The paper's generator, which draws 64 × 64 capitals, and its two discriminators (section IV-E).

Both sides grow from 4 × 4. A new size fades in over the first half of its stage. Pictures here are scaled to ±1.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from fontwright.glyphs.glyphset import FIELD_RANGE, Floats
from fontwright.model.decoding.bitmaps import CAPITALS, FIRST_SIZE, OUTPUT_RANGE
from fontwright.model.networks import NOISE_SIZE, SEMANTIC_SIZE, SLOPE
from fontwright.training.checkpoint import arrays_of
from fontwright.training.corpus.packed import Corpus
from fontwright.training.gan.methods import Method
from fontwright.training.gan.trainer import Batch, Gan, Generator
from fontwright.training.pictures import render

Network = TypeVar("Network", bound=nn.Module)

LAST_STAGE = 4  # 64 × 64
REFERENCES = 4  # the paper's m
DISTANCE_SCALE = 8.0  # the critic's distance for a difference of 1 in every pixel, at any size
DRIFT_WEIGHT = 1e-3  # keeps the scores near zero


@dataclass(frozen=True)
class PixelSettings:
    stage_steps: int
    channels: tuple[int, int, int, int]  # of the maps from 4 × 4 to 32 × 32
    width: int  # of the dense layers
    refined: bool  # each size has a second convolution
    consistency_channels: tuple[int, ...]  # the same for the style consistency discriminator, which may stop sooner
    edge: float  # pixels in which a real picture's edge goes from paper to ink


@dataclass(frozen=True)
class Growth:
    stage: int = LAST_STAGE
    share: float = 1.0  # of the newest layers; the rest is the last stage's picture, enlarged

    @classmethod
    def at(cls, step: int, stage_steps: int) -> "Growth":
        stage = min(step // stage_steps, LAST_STAGE)
        return cls(stage, min(1.0, 2 * (step / stage_steps - stage)) if stage else 1.0)

    @property
    def size(self) -> int:
        return FIRST_SIZE << self.stage

    @property
    def level(self) -> int:
        """How often the maps are doubled. They have half a picture's size: more would cost the most and add little."""
        return max(self.stage - 1, 0)


class PixelGenerator(Generator):
    def __init__(self, vectors: Floats, settings: PixelSettings, method: Method) -> None:
        super().__init__(vectors, method)
        channels = settings.channels
        self.style = nn.Linear(SEMANTIC_SIZE + NOISE_SIZE, settings.width)
        self.letters = nn.Embedding(len(CAPITALS), settings.width)
        self.entry = nn.Linear(settings.width, FIRST_SIZE**2 * channels[0])
        self.growing = nn.ModuleList(nn.ConvTranspose2d(ins, outs, 4, 2, 1) for ins, outs in pairwise(channels))
        self.refining = nn.ModuleList(nn.Conv2d(n, n, 3, padding=1) for n in channels[1:] * settings.refined)
        self.early_ink = nn.ModuleList(nn.Conv2d(n, 4, 3, padding=1) for n in (channels[0], *channels[:-1]))
        self.to_ink = nn.Conv2d(channels[-1], 4, 3, padding=1)

    def forward(self, condition: Tensor, noise: Tensor, letters: Tensor, growth: Growth) -> Tensor:
        hidden = _activate(self.style(self.semantic_input(condition, noise)) + self.letters(letters))
        maps = before = _activate(self.entry(hidden)).view(len(letters), FIRST_SIZE, FIRST_SIZE, -1).permute(0, 3, 1, 2)
        for level in range(growth.level):
            before, maps = maps, _activate(self.growing[level](maps))
            if self.refining:
                maps = _activate(self.refining[level](maps))
        picture = self._ink(maps, growth.stage)
        if growth.share < 1:
            picture = torch.lerp(_doubled(self._ink(before, growth.stage - 1)), picture, growth.share)
        return picture

    def _ink(self, maps: Tensor, stage: int) -> Tensor:
        picture = functional.pixel_shuffle([*self.early_ink, self.to_ink][stage](maps), 2).tanh() * OUTPUT_RANGE
        return picture if stage else functional.avg_pool2d(picture, 2)


class Trunk(nn.Module):
    """Pictures as features."""

    def __init__(self, pictures: int, channels: tuple[int, ...], settings: PixelSettings) -> None:
        super().__init__()
        self.first = nn.ModuleList(nn.Conv2d(4 * pictures, n, 3, padding=1) for n in (channels[0], *channels))
        self.refining = nn.ModuleList(nn.Conv2d(n, n, 3, padding=1) for n in channels * settings.refined)
        self.shrinking = nn.ModuleList(nn.Conv2d(ins, outs, 4, 2, 1) for outs, ins in pairwise(channels))
        self.exit = nn.Linear(FIRST_SIZE**2 * channels[0], settings.width)

    def forward(self, pictures: Tensor, growth: Growth) -> Tensor:
        maps, level = self._enter(pictures, growth.stage), growth.level
        if growth.share < 1:
            older = self._enter(functional.avg_pool2d(pictures, 2), growth.stage - 1)
            maps = torch.lerp(older, self._shrink(maps, level) if level else maps, growth.share)
            level = max(level - 1, 0)
        for below in range(level, 0, -1):
            maps = self._shrink(maps, below)
        return _activate(self.exit(self._refine(maps, 0).permute(0, 2, 3, 1).flatten(1)))

    def _enter(self, pictures: Tensor, stage: int) -> Tensor:
        blocks = functional.pixel_unshuffle(pictures if stage else _doubled(pictures), 2)
        return _activate(self.first[stage](blocks.contiguous(memory_format=torch.channels_last)))

    def _shrink(self, maps: Tensor, level: int) -> Tensor:
        return _activate(self.shrinking[level - 1](self._refine(maps, level)))

    def _refine(self, maps: Tensor, level: int) -> Tensor:
        return _activate(self.refining[level](maps)) if self.refining else maps


class Consistency(nn.Module):
    """The style consistency discriminator: whether a drawn letter belongs with m real ones."""

    def __init__(self, settings: PixelSettings) -> None:
        super().__init__()
        self.growth = Growth(len(settings.consistency_channels))
        self.drawn, self.real = (Trunk(n, settings.consistency_channels, settings) for n in (1, REFERENCES))
        self.match = nn.Linear(settings.width, settings.width)
        self.offset = nn.Parameter(torch.zeros(()))

    def forward(self, fake: Tensor, references: Tensor) -> tuple[Tensor, Tensor]:
        """Logits for each letter with its own font's references, and with those of the row before."""
        drawn = self.drawn(functional.interpolate(fake, self.growth.size, mode="area"), self.growth)
        real = self.match(self.real(references, self.growth)) / drawn.shape[1] ** 0.5
        return (drawn * real).sum(1) + self.offset, (drawn * real.roll(1, 0)).sum(1) + self.offset


class PixelGan(Gan):
    def __init__(
        self,
        corpus: Corpus,
        fonts: NDArray[np.intp],
        vectors: Floats,
        settings: PixelSettings,
        method: Method,
        seed: int,
    ) -> None:
        torch.manual_seed(seed)
        generator, critic = (
            _started(PixelGenerator(vectors, settings, method)),
            _started(Trunk(1, settings.channels, settings)),
        )
        super().__init__(generator, critic, settings.width, method)
        self.corpus, self.fonts, self.settings, self.growth = corpus, fonts, settings, Growth()
        self.columns = np.array([corpus.characters.index(letter) for letter in CAPITALS])
        self.realness = nn.Linear(settings.width, 1 + len(CAPITALS))  # of any letter, and of each
        self.reading = nn.Linear(settings.width, len(CAPITALS))
        self.projection = nn.Linear(len(vectors), settings.width, bias=False) if method.conditional else None
        self.consistency = _started(Consistency(settings)) if method.consistency else None

    def grow(self, step: int) -> None:
        self.growth = Growth.at(step, self.settings.stage_steps)
        self.slope_unit = self.growth.size / DISTANCE_SCALE

    def batch(self, fonts: NDArray[np.intp], condition: Tensor, noise: Tensor, random: np.random.Generator) -> Batch:
        rows = self.fonts[fonts]
        # Different letters for each font, those that it has coming first.
        chances = random.random((len(rows), len(CAPITALS))) - self.corpus.present[rows[:, None], self.columns]
        letters = np.argsort(chances, 1)[:, : 1 + REFERENCES]
        real = self._pictures(rows, letters[:, :1], self.growth.size, noise.device)
        if self.growth.share < 1:
            real = torch.lerp(_doubled(functional.avg_pool2d(real, 2)), real, self.growth.share)
        references = noise.new_zeros(0)
        if self.consistency:
            references = self._pictures(rows, letters[:, 1:], self.consistency.growth.size, noise.device)
        return Batch(fonts, condition, noise, real, torch.from_numpy(letters[:, 0]).to(noise.device), references)

    def draw(self, batch: Batch) -> Tensor:
        pictures: Tensor = self.generator(batch.condition, batch.noise, batch.letters, self.growth)
        return pictures

    def features(self, examples: Tensor) -> Tensor:
        features: Tensor = self.critic(examples, self.growth)
        return features

    def score(self, features: Tensor, batch: Batch) -> Tensor:
        realness = self.realness(features)
        scores: Tensor = realness[:, 0] + realness.gather(1, 1 + batch.letters[:, None])[:, 0]
        return scores + (features * self.projection(batch.condition)).sum(1) if self.projection else scores

    def critic_terms(self, batch: Batch, fake: Tensor, real_features: Tensor) -> Tensor:
        loss = self._misreading(real_features, batch) + DRIFT_WEIGHT * self.score(real_features, batch).square().mean()
        if self.consistency:
            own, other = self.consistency(fake, batch.references)
            strangers = torch.from_numpy(batch.fonts != np.roll(batch.fonts, 1)).to(fake.device)
            loss = loss + (functional.softplus(-own) + strangers * functional.softplus(other)).mean()
        return loss

    def generator_terms(self, batch: Batch, judged: tuple[Tensor, Tensor] | None) -> Tensor:
        assert judged, "the pixel generator learns only from its critic"
        fake, features = judged
        loss = self._misreading(features, batch)
        if self.consistency:
            loss = loss + functional.softplus(-self.consistency(fake, batch.references)[0]).mean()
        return loss

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {name: array for name, array in arrays_of("generator", self.average).items() if "early" not in name}
        return arrays | {"edge": np.array([self.settings.edge])}

    def _misreading(self, features: Tensor, batch: Batch) -> Tensor:
        """The KL divergence from the one-hot letter to the critic's reading, which is their cross-entropy."""
        return functional.cross_entropy(self.reading(features), batch.letters)

    def _pictures(self, rows: NDArray[np.intp], letters: NDArray[np.intp], size: int, device: torch.device) -> Tensor:
        corpus, glyphs = self.corpus, (rows[:, None], self.columns[letters])
        fields = torch.from_numpy(corpus.fields[glyphs]).to(device).float().mul_(FIELD_RANGE / 127.5).sub_(FIELD_RANGE)
        return render(fields, corpus.metrics[glyphs], corpus.slant[rows], size, self.settings.edge).mul_(2).sub_(1)


def _started(network: Network) -> Network:
    """He's starting weights: these networks have no normalisation to make up for smaller ones."""
    for name, layer in network.named_modules():
        if isinstance(layer, nn.Conv2d | nn.ConvTranspose2d | nn.Linear) and not name.startswith("semantics"):
            inputs = 4 * len(layer.weight) if isinstance(layer, nn.ConvTranspose2d) else layer.weight[0].numel()
            nn.init.normal_(layer.weight, std=((0.2 if "ink" in name else 1.5) / inputs) ** 0.5)
    return network.to(memory_format=torch.channels_last)  # type: ignore[call-overload,no-any-return]


def _doubled(pictures: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(pictures, scale_factor=2)
    return doubled


def _activate(maps: Tensor) -> Tensor:
    return functional.leaky_relu(maps, SLOPE, inplace=True)
