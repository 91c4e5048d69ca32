"""The one trainer of the impression GAN, for either generator and every method: WGAN-GP with a label loss."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from fontwright.glyphs.glyphset import Floats
from fontwright.model.codes.cmle import complete
from fontwright.model.networks import NOISE_SIZE, SEMANTIC_SIZE
from fontwright.training.checkpoint import load_checkpoint, save_checkpoint
from fontwright.training.devices import Devices
from fontwright.training.gan.conditioning import Semantics, label_head
from fontwright.training.gan.methods import Method
from fontwright.training.gan.prompts import PromptSampler

AVERAGING = 0.005
FONTS_AT_ONCE = 256


@dataclass(frozen=True)
class GanSettings:
    steps: int
    batch: int = 192
    learning_rate: float = 2e-3
    betas: tuple[float, float] = (0.5, 0.95)
    decay_share: float = 2 / 3  # of the run, at its end, in which the rate falls to nothing
    critic_from: float = 0.8  # of the run; before it, the generator has only its own terms
    critic_steps: int = 2
    penalty_weight: float = 2.0
    penalty_share: float = 0.5  # of a batch
    label_weight: float = 0.3
    posterior_share: float = 0.2  # of a batch has the posterior as its condition; the rest has prompts
    whole_prompts: bool = False  # all of a font's labels, as in the paper, and not the few that a user would give
    checkpoint_every: int = 500


@dataclass(frozen=True)
class Batch:
    fonts: NDArray[np.intp]  # among the training fonts
    condition: Tensor
    noise: Tensor  # ε and then z
    real: Tensor
    letters: Tensor  # which capital each picture shows; zeros where a row is a whole font
    references: Tensor  # other pictures of each font; empty if none are needed


class Generator(nn.Module):
    def __init__(self, vectors: Floats, method: Method) -> None:
        super().__init__()
        self.semantics = Semantics(vectors, SEMANTIC_SIZE, method.perturbed)

    def semantic_input(self, condition: Tensor, noise: Tensor) -> Tensor:
        return torch.cat([self.semantics(condition, noise[:, :SEMANTIC_SIZE]), noise[:, SEMANTIC_SIZE:]], 1)


class Gan(nn.Module, ABC):
    """What the trainer needs of a generator and its critic."""

    slope_unit = 1.0  # the gradient penalty holds the critic's slope, times this, to 1

    def __init__(self, generator: Generator, critic: nn.Module, features: int, method: Method) -> None:
        super().__init__()
        self.method, self.generator, self.critic = method, generator, critic
        labels = len(generator.semantics.vectors)
        self.classifier = label_head(features, labels, method.ilsc) if method.classifier else nn.Identity()
        self.average = deepcopy(generator).requires_grad_(False)  # the generator that is shipped

    def drawing(self) -> list[nn.Parameter]:
        """The parameters on the generator's side."""
        return list(self.generator.parameters())

    def grow(self, step: int) -> None:
        """Take the form that the networks have at this step."""

    @abstractmethod
    def batch(self, fonts: NDArray[np.intp], condition: Tensor, noise: Tensor, random: np.random.Generator) -> Batch:
        """Real examples of these fonts, on the condition's device."""

    @abstractmethod
    def draw(self, batch: Batch) -> Tensor: ...

    @abstractmethod
    def features(self, examples: Tensor) -> Tensor: ...

    @abstractmethod
    def score(self, features: Tensor, batch: Batch) -> Tensor:
        """How real each example is, given the batch’s conditions and letters."""

    def critic_terms(self, batch: Batch, fake: Tensor, real_features: Tensor) -> Tensor:
        """What this critic minimises beside the shared losses."""
        return fake.new_zeros(())

    @abstractmethod
    def generator_terms(self, batch: Batch, judged: tuple[Tensor, Tensor] | None) -> Tensor:
        """What this generator minimises beside them. `judged` is what it drew and its features, once there are any."""

    @abstractmethod
    def arrays(self) -> dict[str, np.ndarray]:
        """The averaged generator, for a model file."""


def train_gan(
    gan: Gan, prompts: PromptSampler, settings: GanSettings, checkpoint: Path, seed: int, devices: Devices
) -> Iterator[tuple[int, float]]:
    """Train in place, from the checkpoint if there is one. Yields each step's number and the generator's own terms."""
    gan.to(devices.device)
    method, drawing = gan.method, gan.drawing()
    judging = [own for own in gan.parameters() if own.requires_grad and not any(own is other for other in drawing)]
    optimisers = [torch.optim.Adam(own, betas=settings.betas, fused=True) for own in (judging, drawing)]
    size = devices.share(settings.batch)
    posterior_rows = round(settings.posterior_share * size) * method.posterior

    def sample(random: np.random.Generator) -> tuple[Batch, Tensor]:
        """A batch with prompts for conditions, and how far the generator is held to each label of them."""
        fonts, asked = prompts.sample(size, random, settings.whole_prompts)
        condition = devices.tensor(complete(asked.astype(np.float32), prompts.shares))
        noise = devices.tensor(random.standard_normal((size, SEMANTIC_SIZE + NOISE_SIZE), np.float32))
        # A prompt says nothing of the labels that it leaves out.
        return gan.batch(fonts, condition, noise, random), devices.tensor(asked | settings.whole_prompts).float()

    def train_critic(batch: Batch, random: np.random.Generator, last: bool) -> tuple[Batch, Tensor]:
        """One step. The batch comes back with its posteriors, and what was drawn for it."""
        with devices.autocast():
            features = gan.features(batch.real)
            loss = features.new_zeros(())
            if method.classifier:
                labels = devices.tensor(complete(prompts.labels[batch.fonts].astype(np.float32), prompts.shares))
                logits = gan.classifier(features).float()
                loss = settings.label_weight * _mislabelling(logits, labels, None, method)
                posterior = _posterior(logits.detach(), labels, method)[:posterior_rows]
                batch = replace(batch, condition=torch.cat([posterior, batch.condition[posterior_rows:]]))
            with torch.set_grad_enabled(last):
                fake = gan.draw(batch).float()
            distance = gan.score(features, batch).mean() - gan.score(gan.features(fake.detach()), batch).mean()
            loss = loss - distance + gan.critic_terms(batch, fake.detach(), features)
        penalty = _gradient_penalty(gan, batch, fake.detach(), max(1, round(settings.penalty_share * size)), random)
        (loss + settings.penalty_weight * penalty).backward(inputs=judging)
        devices.step(optimisers[:1])
        return batch, fake

    for step in range(load_checkpoint(checkpoint, gan, optimisers), settings.steps):
        random = devices.random(seed, step)
        gan.grow(step)
        left = (1 - step / settings.steps) / max(settings.decay_share, 1e-9)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = settings.learning_rate * min(1, left)

        batch, held = sample(random)
        if step < settings.critic_from * settings.steps:
            with devices.autocast():
                loss = own = gan.generator_terms(batch, None)
        else:
            for _ in range(settings.critic_steps - 1):
                train_critic(sample(random)[0], random, last=False)
            batch, fake = train_critic(batch, random, last=True)
            with devices.autocast():
                features = gan.features(fake)
                own = gan.generator_terms(batch, (fake, features))
                loss = own - gan.score(features, batch).mean()
                if method.classifier:
                    held[:posterior_rows] = 1
                    logits = gan.classifier(features).float()
                    loss = loss + settings.label_weight * _mislabelling(logits, batch.condition, held, method)
        loss.backward(inputs=drawing)
        devices.step(optimisers[1:])
        with torch.no_grad():
            for average, current in zip(gan.average.parameters(), gan.generator.parameters(), strict=True):
                average.lerp_(current, max(AVERAGING, 1 / (step + 1)))

        if devices.leads and ((step + 1) % settings.checkpoint_every == 0 or step + 1 == settings.steps):
            save_checkpoint(checkpoint, step + 1, gan, optimisers)
        yield step + 1, float(own.detach())
    gan.grow(settings.steps)


@torch.no_grad()
def posteriors(gan: Gan, fonts: int, labels: NDArray[np.intp]) -> Floats:
    """The classifier's output, y_ILSC, for those labels of every training font."""
    random, empty, found = np.random.default_rng(0), next(gan.parameters()).new_zeros(0), []
    for part in np.array_split(np.arange(fonts), -(-fonts // FONTS_AT_ONCE)):
        logits = gan.classifier(gan.features(gan.batch(part, empty, empty, random).real))
        found.append((logits.softmax(1) if gan.method.exclusive else logits.sigmoid()).cpu().numpy()[:, labels])
    return np.concatenate(found)


def _posterior(logits: Tensor, labels: Tensor, method: Method) -> Tensor:
    """A softmax is scaled to the font's number of labels, which gives it the size of a prompt."""
    return (logits.softmax(1) * labels.sum(1, keepdim=True)).clamp(max=1) if method.exclusive else logits.sigmoid()


def _mislabelling(logits: Tensor, labels: Tensor, held: Tensor | None, method: Method) -> Tensor:
    """Cross-entropy, summed over the labels (section A4)."""
    if method.exclusive:
        return -(labels * logits.log_softmax(1)).sum(1).mean()
    return functional.binary_cross_entropy_with_logits(logits, labels, held, reduction="sum") / len(logits)


def _gradient_penalty(gan: Gan, batch: Batch, fake: Tensor, rows: int, random: np.random.Generator) -> Tensor:
    """Always in full precision. Rows are picked at random, because the first ones have the posteriors."""
    picked = torch.from_numpy(random.permutation(len(fake))[:rows]).to(fake.device)
    mix = torch.from_numpy(random.random((rows, *(1,) * (fake.ndim - 1)), np.float32)).to(fake.device)
    between = torch.lerp(batch.real[picked], fake[picked], mix).requires_grad_()
    part = replace(batch, condition=batch.condition[picked], letters=batch.letters[picked])
    (slope,) = torch.autograd.grad(gan.score(gan.features(between), part).sum(), between, create_graph=True)
    penalty: Tensor = (gan.slope_unit * slope.flatten(1).norm(dim=1) - 1).square().mean()
    return penalty
