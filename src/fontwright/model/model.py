"""A trained model: weighted labels and a seed give style codes."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import Floats
from fontwright.model import networks
from fontwright.model.bitmaps import draws_bitmaps
from fontwright.model.cmle import condition_for
from fontwright.model.weights import SHIPPED, Weights

ModelPath = str | PathLike[str] | None

CANDIDATES = 48
FIT_MARGIN = 0.7  # nats; candidates this near to the best fit count as equally good, which keeps seeds varied
# Half-way to one of these is a muddle, such as a lower case that is partly capitals.
ALL_OR_NOTHING = ("small-caps", "monospace", "script", "serif", "sans", "italic")
UNDECIDED_WEIGHT = 3.0
# The mildest fonts with one of these would pass for plain ones.
MATTERS_OF_CHARACTER = (
    "blackletter",
    "formal",
    "halloween",
    "handwritten",
    "childlike",
    "playful",
    "cute",
    "medieval",
    "art-deco",
    "woodtype",
)
# The generator has seen so few of these that it repeats them, so each is crossed with another.
FEW_EXAMPLES = ("blackletter", "halloween", "medieval", "art-deco", "fat-face", "blobby")
CROSSING = 0.28
MATTERS_OF_DEGREE = ("bold", "black", "thin", "wide", "narrow")


@dataclass(frozen=True)
class Draw:
    """What the generator is given. Blends interpolate these."""

    condition: Floats
    noise: Floats  # two rows: the font's own, and that of a second font to cross it with
    crossing: float  # the second font's share

    def towards(self, other: "Draw", share: float) -> "Draw":
        return Draw(
            *((1 - share) * ours + share * theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True))
        )


class Model:
    def __init__(self, path: Path) -> None:
        self.weights = Weights(path)
        self.description = self.weights.description

    @property
    def is_shipped(self) -> bool:
        """Only the shipped model is known to have learned from openly licensed fonts alone."""
        return self.description.id == _shipped().description.id

    def check_codes(self, task: str) -> None:
        """Refuse a task that needs style codes, if this model has none."""
        if draws_bitmaps(self.weights):
            raise FontwrightError(f"This model draws capitals as pictures, so it cannot {task}.")

    def draws(self, labels: Mapping[str, float], seed: int, count: int = CANDIDATES) -> list[Draw]:
        """The seed's candidates: first those that best fit what was asked and are ordinary in what was not."""
        self.check_codes("make anything but single fonts")
        wanted = np.maximum(self._asked(labels), 0)
        condition, noise = self.condition(labels), seeded_noise(seed, CANDIDATES)
        codes = self.codes(labels, noise)
        misfit = self.misfit(labels, codes)
        if (wanted[np.isin(self.description.labels, MATTERS_OF_CHARACTER)] >= 0.75).any():
            oddness = np.linalg.norm(codes, axis=1)  # the average font's code is zero
            misfit += 2 * FIT_MARGIN * (oddness < np.quantile(oddness, 2 / 3))
        order = np.argsort(np.maximum(misfit, misfit.min() + FIT_MARGIN), kind="stable")
        scarce = (wanted[np.isin(self.description.labels, FEW_EXAMPLES)] >= 0.5).any()
        # A partner comes from the further half of the candidates, so that it is another design.
        draws = []
        for index in order[:count]:
            far = np.argsort(np.linalg.norm(codes - codes[index], axis=1))[CANDIDATES // 2 :]
            draws.append(Draw(condition, noise[[index, far.min()]], CROSSING if scarce else 0.0))
        return draws

    def misfit(self, labels: Mapping[str, float], codes: Floats) -> Floats:
        """In nats: how far each code lacks what was asked, or has something conspicuous that was not."""
        asked = self._asked(labels)
        wanted, refused = np.maximum(asked, 0), np.maximum(-asked, 0)
        logits = networks.label_logits(self.weights, codes)
        surprising = self.weights["conspicuous"] * (wanted == 0) * (wanted @ self.weights["implies"] == 0)
        # Half bold is a weight of its own, not an even chance of bold, so the classifier has no say in it.
        partial = np.isin(self.description.labels, MATTERS_OF_DEGREE) & (wanted < 0.75)
        misfit: Floats = np.logaddexp(0, -logits) @ (wanted * ~partial) + np.logaddexp(0, logits) @ (
            2 * surprising + 3 * refused
        )
        undecided = np.logaddexp(0, -np.abs(logits))[:, np.isin(self.description.labels, ALL_OR_NOTHING)]
        misfit += UNDECIDED_WEIGHT * undecided.sum(1)
        return misfit

    def codes(self, labels: Mapping[str, float], noise: Floats) -> Floats:
        """A code for each row of noise, as the generator gives it."""
        return networks.generator(self.weights, np.tile(self.condition(labels), (len(noise), 1)), noise)

    def condition(self, labels: Mapping[str, float]) -> Floats:
        return condition_for(self._asked(labels), self.weights["shares"])

    def code(self, draw: Draw) -> Floats:
        own, partner = networks.generator(self.weights, np.tile(draw.condition, (2, 1)), draw.noise)
        code: Floats = own + draw.crossing * (partner - own)
        return code

    def impressions(self, code: Floats) -> dict[str, float]:
        """The probability of each label."""
        probabilities = np.exp(-np.logaddexp(0, -networks.label_logits(self.weights, code)))
        return dict(zip(self.description.labels, probabilities.tolist(), strict=True))

    def _asked(self, labels: Mapping[str, float]) -> Floats:
        return np.array([labels.get(label, 0) for label in self.description.labels], np.float32)


def seeded_noise(seed: int, rows: int) -> Floats:
    return np.random.default_rng(seed).standard_normal((rows, networks.SEMANTIC_SIZE + networks.NOISE_SIZE), np.float32)


def load_model(path: ModelPath = None) -> Model:
    """The model at `path`, or the shipped one."""
    return Model(Path(path)) if path else _shipped()


@lru_cache(1)
def _shipped() -> Model:
    return Model(SHIPPED)
