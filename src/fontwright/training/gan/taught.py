"""The generator of a trained model, as it learns new labels from a few fonts. So few cannot train a critic."""

from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from fontwright.model import networks
from fontwright.model.codes.relations import Relations
from fontwright.model.weights import Weights
from fontwright.training import replay
from fontwright.training.checkpoint import restore
from fontwright.training.drawing.train_decoder import CODE_NOISE
from fontwright.training.gan.codes import CodeGan
from fontwright.training.gan.methods import Method
from fontwright.training.gan.trainer import Batch

KEEPING_WEIGHT = 1.0
COMBINING_WEIGHT = 0.12
NEARLY = 0.999  # keeps a label that always comes with another apart from the one that is asked for


class TaughtGan(CodeGan):
    """It rebuilds the new fonts. Old labels do what they do in the base, both alone and beside a new one."""

    def __init__(self, base: Weights, codes: Tensor, labels: int, seed: int) -> None:
        # A new label gets a direction of its own beside the old labels' word vectors.
        old = networks.label_vectors(base)
        vectors = np.pad(old, (0, labels - len(old)))
        vectors[len(old) :, old.shape[1] :] = np.eye(labels - len(old))
        method = Method(classifier=False, posterior=False)
        super().__init__(codes, vectors, networks.generator_width(base), method, seed)
        self.base, self.old, self.added = base, len(old), labels - len(old)
        self.offered = np.flatnonzero(np.isin(base.description.labels, base.description.offered))
        nn.init.zeros_(self.generator.semantics.spread.weight[networks.SEMANTIC_SIZE :])
        restore(self.generator, base, "generator")

    def batch(self, fonts: NDArray[np.intp], condition: Tensor, noise: Tensor, random: np.random.Generator) -> Batch:
        """Its references are old conditions, and for each prompt CMLE's row of one more old label."""
        batch = super().batch(fonts, condition, noise, random)
        blur = torch.from_numpy(CODE_NOISE * random.standard_normal(batch.real.shape, np.float32)).to(noise)
        further = random.choice(self.offered, len(fonts))
        rows = np.maximum(NEARLY * Relations.of(self.base).shares[further], np.eye(self.old)[further])
        old = np.stack([replay.old_conditions(self.base, len(fonts), random), rows])
        references = nn.functional.pad(torch.from_numpy(old).to(noise), (0, self.added))
        return replace(batch, real=batch.real + blur, references=references)

    def generator_terms(self, batch: Batch, judged: tuple[Tensor, Tensor] | None) -> Tensor:
        (old, further), own, noise = batch.references, batch.condition, batch.noise
        forgotten = self.generator(old, noise) - self._base(old, noise)
        step = self._base(torch.maximum(own, further.floor()), noise) - self._base(own, noise)
        both = torch.maximum(torch.maximum(own, further).floor(), (own + further) / 2)  # as CMLE would complete them
        encoded = self.encoder(batch.real, own, noise)[0].detach()
        missed = self.generator(both, encoded) - (batch.real + step)
        errors = KEEPING_WEIGHT * forgotten.square() + COMBINING_WEIGHT * missed.square()
        loss: Tensor = super().generator_terms(batch, judged) + errors.sum(1).mean()
        return loss

    def _base(self, conditions: Tensor, noise: Tensor) -> Tensor:
        codes = networks.generator(self.base, conditions[:, : self.old].cpu().numpy(), noise.cpu().numpy())
        return torch.from_numpy(codes).to(noise)
