"""The impression GAN on style codes: WGAN-GP, with the classifier's posterior as a condition (CP-GAN).

One term is not the paper's. With a few thousand codes, the adversarial loss alone gives each prompt its average font,
so the generator must also rebuild real codes from noise that an encoder picks, as in a VAE-GAN.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from fontwright.glyphs.glyphset import Floats
from fontwright.impressions.cmle import co_occurrence, complete
from fontwright.impressions.networks import NOISE_SIZE, SEMANTIC_SIZE, SLOPE
from fontwright.training.checkpoint import load_checkpoint, save_checkpoint
from fontwright.training.conditioning import LabelHead, Semantics
from fontwright.training.prompts import PromptSampler
from fontwright.training.starting_point import CODE_SIZE

LEARNING_RATE = 2e-3
CRITIC_FROM = 0.8  # of the run; steps without the critic are five times as quick
CRITIC_STEPS = 2
REBUILDING_WEIGHT = 0.25
PENALTY_WEIGHT = 2.0
LABEL_WEIGHT = 0.3
POSTERIOR_SHARE = 0.2  # of a batch has the posterior as its condition; the rest has prompts, as generation will
AVERAGING = 0.005


@dataclass(frozen=True)
class GanSettings:
    steps: int
    cmle: bool = True
    ilsc: bool = True
    width: int = 320
    batch: int = 192
    checkpoint_every: int = 500


class Generator(nn.Module):
    def __init__(self, vectors: Floats, width: int) -> None:
        super().__init__()
        self.semantics = Semantics(vectors, SEMANTIC_SIZE)
        self.entry = nn.Linear(SEMANTIC_SIZE + NOISE_SIZE, width)
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(4))
        self.exit = nn.Linear(width, CODE_SIZE)

    def forward(self, condition: Tensor, noise: Tensor) -> Tensor:
        """`noise` holds ε and then z."""
        semantic = self.semantics(condition, noise[:, :SEMANTIC_SIZE])
        hidden = self.entry(torch.cat([semantic, noise[:, SEMANTIC_SIZE:]], 1))
        for layer in self.layers:
            hidden = hidden + layer(functional.leaky_relu(hidden, SLOPE))
        codes: Tensor = self.exit(functional.leaky_relu(hidden, SLOPE))
        return codes


class Critic(nn.Module):
    """The condition enters the score but not the classifier, which must judge from the code alone."""

    def __init__(self, labels: int, width: int, ilsc: bool) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            nn.Linear(CODE_SIZE, width), nn.LeakyReLU(SLOPE), nn.Linear(width, width), nn.LeakyReLU(SLOPE)
        )
        self.joint, self.condition = nn.Linear(width, width), nn.Linear(labels, width)
        self.projection = nn.Linear(labels, width)
        self.classifier = LabelHead(width, labels, max(1, labels * 3 // 5) if ilsc else None)

    def forward(self, codes: Tensor, condition: Tensor) -> tuple[Tensor, Tensor]:
        """Each code's score, and the logits of its labels."""
        features = self.trunk(codes)
        joint = functional.leaky_relu(self.joint(features) + 4 * self.condition(condition), SLOPE)
        return (joint * self.projection(condition)).sum(1), self.classifier(features)


class Encoder(nn.Module):
    def __init__(self, labels: int, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(CODE_SIZE + labels, width), nn.SiLU(), nn.Linear(width, 2 * NOISE_SIZE))

    def forward(self, codes: Tensor, condition: Tensor, noise: Tensor) -> tuple[Tensor, Tensor]:
        """The noise, with its z moved to where the code is; and the mean divergence of that from the usual noise."""
        mean, log_deviation = self.layers(torch.cat([codes, 4 * condition], 1)).chunk(2, dim=1)
        z = mean + log_deviation.exp() * noise[:, SEMANTIC_SIZE:]
        divergence = ((mean.square() + (2 * log_deviation).exp() - 1) / 2 - log_deviation).sum(1).mean()
        return torch.cat([noise[:, :SEMANTIC_SIZE], z], 1), divergence


class Gan(nn.Module):
    def __init__(self, vectors: Floats, settings: GanSettings, seed: int) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.generator = Generator(vectors, settings.width)
        self.critic = Critic(len(vectors), settings.width, settings.ilsc)
        self.encoder = Encoder(len(vectors), settings.width)
        self.average = deepcopy(self.generator).requires_grad_(False)  # the generator that is shipped


def label_shares(prompts: PromptSampler, settings: GanSettings) -> Floats:
    """CMLE's matrix; without CMLE, one that adds nothing."""
    shares = co_occurrence(prompts.labels)
    return shares if settings.cmle else np.zeros_like(shares)


def train_gan(
    gan: Gan, codes: Tensor, prompts: PromptSampler, settings: GanSettings, checkpoint: Path, seed: int
) -> Iterator[tuple[int, float]]:
    """Train in place, from the checkpoint if there is one. Yields each step's number and its rebuilding error."""
    generator, critic = gan.generator, gan.critic
    drawing = [*generator.parameters(), *gan.encoder.parameters()]
    optimisers = [torch.optim.Adam(own, betas=(0.5, 0.95), fused=True) for own in (critic.parameters(), drawing)]
    shares = label_shares(prompts, settings)
    completed = torch.from_numpy(complete(prompts.labels.astype(np.float32), shares))
    posterior_rows = slice(round(POSTERIOR_SHARE * settings.batch))

    def batch(random: np.random.Generator, posterior: bool = True) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Real codes, their y_CMLE, the labels asked for, the generator's condition, and its noise."""
        fonts, asked = prompts.sample(settings.batch, random)
        condition = torch.from_numpy(complete(asked.astype(np.float32), shares))
        if posterior:
            with torch.no_grad():
                condition[posterior_rows] = critic.classifier(critic.trunk(codes[fonts[posterior_rows]])).sigmoid()
        noise = torch.from_numpy(random.standard_normal((settings.batch, SEMANTIC_SIZE + NOISE_SIZE), np.float32))
        return codes[fonts], completed[fonts], torch.from_numpy(asked), condition, noise

    for step in range(load_checkpoint(checkpoint, gan, optimisers), settings.steps):
        random = np.random.default_rng([seed, step])
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(1, 1.5 * (1 - step / settings.steps))

        adversarial = step >= CRITIC_FROM * settings.steps
        for _ in range(CRITIC_STEPS * adversarial):
            real, labels, _, condition, noise = batch(random)
            with torch.no_grad():
                fake = generator(condition, noise)
            real_score, logits = critic(real, condition)
            distance = real_score.mean() - critic(fake, condition)[0].mean()
            mix = torch.from_numpy(random.random((settings.batch // 2, 1), np.float32))
            between = torch.lerp(real[::2], fake[::2], mix).requires_grad_()
            (slope,) = torch.autograd.grad(critic(between, condition[::2])[0].sum(), between, create_graph=True)
            penalty = (slope.norm(dim=1) - 1).square().mean()
            mislabelling = functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum") / len(real)
            optimisers[0].zero_grad()
            (-distance + PENALTY_WEIGHT * penalty + LABEL_WEIGHT * mislabelling).backward()
            optimisers[0].step()

        real, _, asked, condition, noise = batch(random, posterior=adversarial)
        encoded, divergence = gan.encoder(real, condition, noise)
        error = (generator(condition, encoded) - real).square().sum(1).mean() / 2
        loss = REBUILDING_WEIGHT * (error + divergence)
        if adversarial:
            # A prompt says nothing of the labels that it leaves out, so only those that it names are held to.
            score, logits = critic(generator(condition, noise), condition)
            held = asked.float()
            held[posterior_rows] = 1
            mislabelling = functional.binary_cross_entropy_with_logits(logits, condition, held, reduction="sum")
            loss = loss - score.mean() + LABEL_WEIGHT * mislabelling / len(held)
        optimisers[1].zero_grad()
        loss.backward(inputs=drawing)
        optimisers[1].step()
        with torch.no_grad():
            for average, current in zip(gan.average.parameters(), generator.parameters(), strict=True):
                average.lerp_(current, max(AVERAGING, 1 / (step + 1)))

        if (step + 1) % settings.checkpoint_every == 0 or step + 1 == settings.steps:
            save_checkpoint(checkpoint, step + 1, gan, optimisers)
        yield step + 1, float(error.detach())
