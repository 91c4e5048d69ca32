"""From a style code to a school, and to the proportions of one font of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model.decoding.whims import lots
from fontwright.model.weights import Weights

PREFIX = "outlines."
# A school's score is its likeness to the code, from -1 to 1, less the squares of what it misses, in these units.
LIKENESS = 3.0
STEM_MISS, WIDTH_MISS = 0.13, 0.11  # as logarithms
LUCK = 1.2  # the most that a lot adds to it, so that like codes draw from several schools
WIDTH_PER_STEM = 0.45  # units that a letter widens for each unit of its stem
CHARACTER = 1.15  # the greatest length of a mix
PRESENT = 0.5  # probability from which a code has a label
BUILD_MISS = 0.6  # of a label that decides how letters are built; with more, the school cannot draw the code
TELLING, CHARACTER_MISS = 3.0, 0.72  # nor can one that lacks, by that much, a label of this weight


class Wanted(NamedTuple):
    """In units."""

    stem: float
    width: float  # as `Proportions.width`
    x_height: float
    ascender: float
    descender: float


class Facts(NamedTuple):
    """Each is an array, with a number for each school."""

    lightest: Floats  # this and the next: the stems between which its letters are sound
    boldest: Floats
    width: Floats  # at a stem of zero
    slant: Floats
    monospace: Floats  # 1 or 0
    italic: Floats  # the number of the school that draws its italic; its own if slanting does


@dataclass(frozen=True)
class Chooser:
    """S schools with up to D directions, K labels, and codes of C numbers."""

    facts: Floats  # (6, S), as `Facts`
    centre: Floats  # (C,)
    whitening: Floats  # (C, C): it plays down what differs between one family's weights
    places: Floats  # (S, C), of length 1
    favour: Floats  # (S,): evens out how often the schools are chosen
    shares: Floats  # (S, K) of a school's members that have each label
    label_weights: Floats  # (K,)
    builds: Floats  # (K,): 1 for a label such as italic, which a school must agree with
    classes: Floats  # (K,): 1 for a class of text faces
    barred: Floats  # (K,): 1 for a label that few text faces have
    waves: Floats  # (S, D, C + 1): the sine of these affine maps is the mix of a school's directions
    proportions: Floats  # (5, C + 1): an affine map to the logarithms of the sizes of `Wanted`

    @classmethod
    def of(cls, weights: Weights, code_size: int) -> "Chooser":
        schools, labels = weights.expect(f"{PREFIX}favour", None)[0], len(weights.description.labels)
        shapes = {
            "facts": (len(Facts._fields), schools),
            "centre": (code_size,),
            "whitening": (code_size, code_size),
            "places": (schools, code_size),
            "shares": (schools, labels),
            "waves": (schools, None, code_size + 1),
            "proportions": (len(Wanted._fields), code_size + 1),
        } | dict.fromkeys(("label_weights", "builds", "classes", "barred"), (labels,))
        for name, shape in shapes.items():
            weights.expect(PREFIX + name, *shape)
        chooser = cls(*(weights[PREFIX + field.name] for field in fields(cls)))
        facts = Facts(*chooser.facts)
        if not ((facts.lightest > 0) & (facts.width > 0) & (facts.italic >= 0) & (facts.italic < schools)).all():
            raise weights.damaged("what it says of its schools cannot be so")
        return chooser

    def arrays(self) -> dict[str, np.ndarray]:
        return {PREFIX + field.name: np.asarray(getattr(self, field.name), np.float32) for field in fields(self)}

    def relabelled(self, own: Sequence[str], labels: Sequence[str], foreign: Collection[str]) -> "Chooser":
        """For a model with other labels. Fonts with a `foreign` one that no school has are left to the fields."""
        columns = [own.index(label) if label in own else len(own) for label in labels]
        weights, builds, classes = (
            np.append(one, 0)[columns] for one in (self.label_weights, self.builds, self.classes)
        )
        shares = np.pad(self.shares, ((0, 0), (0, 1)))[:, columns]
        barred = np.array([self.barred[own.index(one)] if one in own else one in foreign for one in labels], float)
        return replace(self, shares=shares, label_weights=weights, builds=builds, classes=classes, barred=barred)

    def wanted(self, code: Floats) -> Wanted:
        stem, width, x_height, ascender, depth = np.exp(self.proportions @ np.append(code, 1)).tolist()
        return Wanted(stem, width, x_height, ascender, -depth)

    def mix(self, school: int, code: Floats) -> tuple[float, ...]:
        """Mostly near the edge of what the school allows, where its fonts have the most character."""
        waves = np.sin(self.waves[school] @ np.append(code, 1))
        return tuple((CHARACTER * waves / np.sqrt(waves @ waves + 0.15)).tolist())

    def scores(self, code: Floats, chances: Floats, wanted: Wanted) -> Floats:
        """For each school. `chances` are the probabilities of the labels."""
        facts, place = Facts(*self.facts), self.whitening @ (code - self.centre)
        stretch = wanted.width / (facts.width + WIDTH_PER_STEM * wanted.stem * (1 - facts.monospace))
        stem_miss = np.log(wanted.stem / np.clip(wanted.stem, facts.lightest, facts.boldest)) / STEM_MISS
        misses = (chances - self.shares) ** 2 @ self.label_weights + stem_miss**2 + (np.log(stretch) / WIDTH_MISS) ** 2
        scores: Floats = LIKENESS * self.places @ place / (np.linalg.norm(place) + 1e-6) + self.favour - misses
        return np.where((np.abs(chances - self.shares) * self.builds).max(1) > BUILD_MISS, -np.inf, scores)

    def school(self, code: Floats, chances: Floats, wanted: Wanted) -> int | None:
        """None if the code is no text face, or of a kind that no school is."""
        if (chances * self.classes).max() < PRESENT or (chances * self.barred).max() > PRESENT:
            return None
        scores = self.scores(code, chances, wanted) + LUCK * np.array(lots(code, len(self.favour)))
        generic = ((chances - self.shares) * (self.label_weights >= TELLING)).max(1) > CHARACTER_MISS
        scores[generic & (Facts(*self.facts).monospace == 0)] = -np.inf  # the pitch is most of a monospace's character
        return int(scores.argmax()) if np.isfinite(scores.max()) else None

    def kindred(self, school: int, count: int) -> list[int]:
        """The likest other schools of its build."""
        differences = self.shares - self.shares[school]
        scores = LIKENESS * self.places @ self.places[school] - differences**2 @ self.label_weights
        alike = (np.abs(differences) * self.builds).max(1) < BUILD_MISS
        return [other for other in np.argsort(-scores).tolist() if alike[other] and other != school][:count]
