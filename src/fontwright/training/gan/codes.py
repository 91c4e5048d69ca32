"""The default generator, which draws style codes, and its critic.

One term is not the paper's. With a few thousand codes, the adversarial loss alone gives each prompt its average font,
so the generator must also rebuild real codes from noise that an encoder picks, as in a VAE-GAN.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from fontwright.glyphs.glyphset import Floats
from fontwright.model.networks import NOISE_SIZE, SEMANTIC_SIZE, SLOPE
from fontwright.training.checkpoint import arrays_of
from fontwright.training.drawing.starting_point import CODE_SIZE
from fontwright.training.gan.methods import Method
from fontwright.training.gan.trainer import Batch, Gan, Generator

REBUILDING_WEIGHT = 0.25
CONDITION_GAIN = 4  # a condition is mostly zeros, and would be lost beside a code


class CodeGenerator(Generator):
    def __init__(self, vectors: Floats, width: int, method: Method) -> None:
        super().__init__(vectors, method)
        self.entry = nn.Linear(SEMANTIC_SIZE + NOISE_SIZE, width)
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(4))
        self.exit = nn.Linear(width, CODE_SIZE)

    def forward(self, condition: Tensor, noise: Tensor) -> Tensor:
        hidden = self.entry(self.semantic_input(condition, noise))
        for layer in self.layers:
            hidden = hidden + layer(functional.leaky_relu(hidden, SLOPE))
        codes: Tensor = self.exit(functional.leaky_relu(hidden, SLOPE))
        return codes


class Encoder(nn.Module):
    def __init__(self, labels: int, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(CODE_SIZE + labels, width), nn.SiLU(), nn.Linear(width, 2 * NOISE_SIZE))

    def forward(self, codes: Tensor, condition: Tensor, noise: Tensor) -> tuple[Tensor, Tensor]:
        """The noise, with its z moved to where the code is; and the mean divergence of that from the usual noise."""
        mean, log_deviation = self.layers(torch.cat([codes, CONDITION_GAIN * condition], 1)).float().chunk(2, dim=1)
        z = mean + log_deviation.exp() * noise[:, SEMANTIC_SIZE:]
        divergence = ((mean.square() + (2 * log_deviation).exp() - 1) / 2 - log_deviation).sum(1).mean()
        return torch.cat([noise[:, :SEMANTIC_SIZE], z], 1), divergence


class CodeGan(Gan):
    """A code is a whole font, so its letters agree. Consistency here is a score that is given the font's labels."""

    codes: Tensor

    def __init__(self, codes: Tensor, vectors: Floats, width: int, method: Method, seed: int) -> None:
        torch.manual_seed(seed)
        trunk = nn.Sequential(
            nn.Linear(CODE_SIZE, width), nn.LeakyReLU(SLOPE), nn.Linear(width, width), nn.LeakyReLU(SLOPE)
        )
        super().__init__(CodeGenerator(vectors, width, method), trunk, width, method)
        self.register_buffer("codes", codes, persistent=False)
        self.encoder = Encoder(len(vectors), width)
        self.joint = nn.Linear(width, width)
        self.condition, self.projection = nn.Linear(len(vectors), width), nn.Linear(len(vectors), width)

    def drawing(self) -> list[nn.Parameter]:
        return [*self.generator.parameters(), *self.encoder.parameters()]

    def batch(self, fonts: NDArray[np.intp], condition: Tensor, noise: Tensor, random: np.random.Generator) -> Batch:
        return Batch(fonts, condition, noise, self.codes[fonts], noise.new_zeros(len(fonts)), noise.new_zeros(0))

    def draw(self, batch: Batch) -> Tensor:
        codes: Tensor = self.generator(batch.condition, batch.noise)
        return codes

    def features(self, examples: Tensor) -> Tensor:
        features: Tensor = self.critic(examples)
        return features

    def score(self, features: Tensor, batch: Batch) -> Tensor:
        condition = batch.condition * (self.method.conditional or self.method.consistency)
        joint = functional.leaky_relu(self.joint(features) + CONDITION_GAIN * self.condition(condition), SLOPE)
        scores: Tensor = (joint * self.projection(condition)).sum(1)
        return scores

    def generator_terms(self, batch: Batch, judged: tuple[Tensor, Tensor] | None) -> Tensor:
        encoded, divergence = self.encoder(batch.real, batch.condition, batch.noise)
        error = (self.generator(batch.condition, encoded) - batch.real).square().sum(1).mean() / 2
        loss: Tensor = REBUILDING_WEIGHT * (error + divergence)
        return loss

    def arrays(self) -> dict[str, np.ndarray]:
        return arrays_of("generator", self.average)
