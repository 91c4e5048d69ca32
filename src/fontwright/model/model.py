"""A trained model: weighted labels and a seed give a style code, and a decoder draws it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Outlines
from fontwright.model import networks, steering
from fontwright.model.anatomy import AS_DRAWN, Anatomy, underlying
from fontwright.model.blackletter import BlackletterDecoder
from fontwright.model.codes.choosing import chosen
from fontwright.model.codes.classes import Demand
from fontwright.model.codes.cmle import condition_for
from fontwright.model.codes.families import FamilyTable
from fontwright.model.codes.relations import Relations
from fontwright.model.decoding import bitmaps
from fontwright.model.decoding.protocol import Decoder, SteerableDecoder, VariableDecoder
from fontwright.model.fields import FieldDecoder
from fontwright.model.outlines import OutlineDecoder, has_outlines
from fontwright.model.weights import SHIPPED, Weights, read_description

ModelPath = str | PathLike[str] | None

SHIPPED_BEFORE = ("abe125dd", "8dd9d812", "95f866ba", "71035e80")  # the models of earlier releases
KEPT_SAMPLES = 256  # of 25 kB each


@dataclass(frozen=True)
class Draw:
    """What the generator is given. Blends interpolate these."""

    condition: Floats
    noise: Floats

    def towards(self, other: "Draw", share: float) -> "Draw":
        return Draw(
            *((1 - share) * ours + share * theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True))
        )


class Model:
    def __init__(self, path: Path) -> None:
        self.weights = Weights(path)
        self.description = self.weights.description
        self.draws_bitmaps = bitmaps.draws_bitmaps(self.weights)
        self._generator = bitmaps.generator if self.draws_bitmaps else networks.generator
        networks.check_semantics(self.weights)
        self.relations = Relations.of(self.weights)
        self.decoders = _decoders(self.weights)
        self.families = FamilyTable(self.weights) if self.description.families else None
        self._samples: dict[tuple[tuple[str, float], ...], Floats] = {}

    def __reduce__(self) -> tuple[Callable[[Path | None], "Model"], tuple[Path | None]]:
        """A worker is sent the path, and opens the file once."""
        return kept_model, (None if self.weights.path == SHIPPED else self.weights.path,)

    @property
    def is_shipped(self) -> bool:
        """With this release or an earlier one. Only those are known to have learned from open fonts alone."""
        return self.description.id in SHIPPED_BEFORE or self.description.id == _shipped_id()

    @property
    def code_size(self) -> int:
        self.check_codes("start from a style")
        return networks.code_size(self.weights)

    @property
    def field_decoder(self) -> FieldDecoder:
        self.check_codes("make anything but single fonts")
        return next(decoder for decoder in self.decoders if isinstance(decoder, FieldDecoder))

    def check_codes(self, task: str) -> None:
        """Refuse a task that needs style codes, if this model has none."""
        if self.draws_bitmaps:
            raise FontwrightError(f"This model draws capitals as pictures, so it cannot {task}.")

    def decoder_for(self, code: Floats, anatomy: Anatomy = AS_DRAWN) -> Decoder:
        for decoder in self.decoders:
            if decoder.can_draw(code, anatomy):
                return decoder
        raise FontwrightError("This model can draw its fonts only as they are.")

    def draw(self, code: Floats, anatomy: Anatomy = AS_DRAWN, characters: str | None = None) -> Outlines:
        decoder = self.decoder_for(code, anatomy)
        if isinstance(decoder, SteerableDecoder):
            return steering.drawn(decoder, code, anatomy, characters)
        return decoder.draw(code, anatomy, characters)

    def masters(self, code: Floats, anatomy: Anatomy = AS_DRAWN) -> dict[tuple[int, int], Outlines]:
        if not any(isinstance(decoder, VariableDecoder) for decoder in self.decoders):
            raise FontwrightError("This model traces all its letters, so it cannot make a variable font.")
        if not isinstance(decoder := self.decoder_for(code, anatomy), VariableDecoder):
            raise FontwrightError(
                "Only a text face can be variable: a plain sans, serif, slab or monospace. This design is not one."
            )
        return steering.masters(decoder, code, anatomy)

    def doubt(self, code: Floats) -> float:
        return self.decoder_for(code).doubt(code)

    def borrowed(self, code: Floats) -> float:
        """The greatest share of its letters that one training family has lent it."""
        return self.families.borrowed(self.decoder_for(code).drafts(code)) if self.families else 0.0

    def asking(self, labels: Mapping[str, float], classes: Sequence[str]) -> dict[str, float]:
        """What the generator is asked for, so that a prompt's labels get the design and the class that they mean."""
        if self.draws_bitmaps:
            return dict(labels)
        return self.demand(underlying(labels), classes).yielded()

    def demand(self, labels: Mapping[str, float], classes: Sequence[str]) -> Demand:
        return Demand(self.weights, labels, classes, lambda tried: self._sample(tuple(tried.items())))

    def choose(self, labels: Mapping[str, float], seed: int, classes: Sequence[str] = ()) -> Draw:
        """The seed's first candidate that is drawn clearly, and is no copy."""
        if self.draws_bitmaps:
            return Draw(self.condition(labels), seeded_noise(seed, 1)[0])
        ranking = self.description.ranking
        draws = self.draws(self.asking(labels, classes), seed, max(ranking.candidates // 2, ranking.shortlist), classes)
        return chosen(
            (draws[first : first + ranking.shortlist] for first in range(0, len(draws), ranking.shortlist)),
            lambda draw: self.doubt(self.code(draw)),
            lambda draw: self.borrowed(self.code(draw)),
            ranking,
        )

    def draws(self, labels: Mapping[str, float], seed: int, count: int, classes: Sequence[str] = ()) -> list[Draw]:
        """The seed's candidates of those classes: first those that best fit, and are ordinary otherwise."""
        self.check_codes("make anything but single fonts")
        ranking, wanted = self.description.ranking, np.maximum(self._asked(labels), 0)
        condition, noise = self.condition(labels), seeded_noise(seed, ranking.candidates)
        codes = self.codes(labels, noise)
        misfit = self.misfit(labels, codes)
        if (wanted[self._among(ranking.matters_of_character)] >= 0.75).any():
            oddness = np.linalg.norm(codes, axis=1)  # the average font's code is zero
            misfit += 2 * ranking.fit_margin * (oddness < np.quantile(oddness, 2 / 3))
        order = np.argsort(np.maximum(misfit, misfit.min() + ranking.fit_margin), kind="stable")
        margins = self.demand(labels, classes).margins(codes)
        order = order[margins[order] >= min(0, np.sort(margins)[-ranking.shortlist])]
        return [Draw(condition, noise[index]) for index in order[:count]]

    def misfit(self, labels: Mapping[str, float], codes: Floats) -> Floats:
        """In nats: how far each code lacks what was asked, or has something conspicuous that was not."""
        ranking, asked = self.description.ranking, self._asked(labels)
        wanted, refused = np.maximum(asked, 0), np.maximum(-asked, 0)
        logits = networks.label_logits(self.weights, codes)
        surprising = self.relations.conspicuous * (wanted == 0) * (wanted @ self.relations.implies == 0)
        partial = self._among(ranking.matters_of_degree) & (wanted < 0.75)
        misfit: Floats = np.logaddexp(0, -logits) @ (wanted * ~partial) + np.logaddexp(0, logits) @ (
            2 * surprising + 3 * refused
        )
        undecided = np.logaddexp(0, -np.abs(logits))[:, self._among(ranking.all_or_nothing)]
        misfit += ranking.undecided_weight * undecided.sum(1)
        return misfit

    def codes(self, labels: Mapping[str, float], noise: Floats) -> Floats:
        """A code for each row of noise, as the generator gives it."""
        return self.generated(np.tile(self.condition(labels), (len(noise), 1)), noise)

    def generated(self, conditions: Floats, noise: Floats) -> Floats:
        """A code for each row of both."""
        return self._generator(self.weights, conditions, noise)

    def condition(self, labels: Mapping[str, float]) -> Floats:
        return condition_for(self._asked(labels), self.relations.shares)

    def code(self, draw: Draw) -> Floats:
        code: Floats = self.generated(draw.condition[None], draw.noise[None])[0]
        return code

    def impressions(self, code: Floats) -> dict[str, float]:
        """The probability of each label."""
        return networks.impressions(self.weights, code)

    def correlations(self) -> tuple[list[str], Floats] | None:
        """The commonest labels, and how they go together in the model's fonts. A GAN with no classifier has none."""
        if "correlations" not in self.weights:
            return None
        (count,) = self.weights.expect("correlated", None)
        self.weights.expect("correlations", count, count)
        return [self.description.labels[int(at)] for at in self.weights["correlated"]], self.weights["correlations"]

    def _sample(self, labels: tuple[tuple[str, float], ...]) -> Floats:
        """Codes from fixed noise, so that every seed of a prompt is asked for the same."""
        kept = self._samples = self._samples if len(self._samples) < KEPT_SAMPLES else {}
        if labels not in kept:
            kept[labels] = self.codes(dict(labels), seeded_noise(0, self.description.ranking.candidates))
        return kept[labels]

    def _among(self, labels: Sequence[str]) -> NDArray[np.bool_]:
        return np.array([label in labels for label in self.description.labels])

    def _asked(self, labels: Mapping[str, float]) -> Floats:
        return np.array([labels.get(label, 0) for label in self.description.labels], np.float32)


def seeded_noise(seed: int, rows: int) -> Floats:
    return np.random.default_rng(seed).standard_normal((rows, networks.SEMANTIC_SIZE + networks.NOISE_SIZE), np.float32)


def load_model(path: ModelPath = None) -> Model:
    """The model at `path`, or the shipped one."""
    return Model(Path(path)) if path else kept_model(None)


@lru_cache(2)
def kept_model(path: Path | None) -> Model:
    """The same, opened once in a process."""
    return Model(path or SHIPPED)


def _decoders(weights: Weights) -> list[Decoder]:
    """In the order in which they are asked."""
    if bitmaps.draws_bitmaps(weights):
        return [bitmaps.BitmapDecoder(weights)]
    networks.check_generator(weights)
    fields = FieldDecoder(weights)
    others: list[Decoder] = [BlackletterDecoder(weights, fields), fields, FieldDecoder(weights, joins=True)]
    return [OutlineDecoder(weights, fields), *others] if has_outlines(weights) else others


@cache
def _shipped_id() -> str:
    return read_description(SHIPPED).id
