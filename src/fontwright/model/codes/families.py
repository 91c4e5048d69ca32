"""Which of its training families a font is nearest to.

For a font or two of each family, the model holds a sketch of each letter: the first few principal components of its
silhouette. That is enough to tell which family's letter is nearest, and far too little to draw it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.glyphs.silhouettes import SIZE, silhouettes
from fontwright.model.decoding.protocol import Draft
from fontwright.model.weights import Weights
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font

MEANS, AXES, SKETCHES = "families.means", "families.axes", "families.sketches"
RELATIVES = "families.relatives"  # for each row, a number that it shares with its superfamily
PROTECTED = "families.protected"  # whether generated fonts must keep away from it
ITALICS = "families.italics"  # whether the row is a sloped style of a family that also has an upright one
NAMED = 3
CLOSE = 0.5  # of a font's letters


@dataclass(frozen=True)
class Resemblance:
    family: str
    share: float  # of a font's letters have their nearest likeness in this family or its relatives
    protected: bool


class FamilyTable:
    def __init__(self, weights: Weights) -> None:
        self._weights, self._names = weights, weights.description.families
        weights.expect(MEANS, len(LETTERS), SIZE**2)
        _, size = weights.expect(SKETCHES, len(self._names), None)
        if size % len(LETTERS):
            raise weights.damaged(f"the shape of {SKETCHES} does not fit its other arrays")
        weights.expect(AXES, size, SIZE**2)
        for name in (RELATIVES, PROTECTED, ITALICS):
            weights.expect(name, len(self._names))

    def nearest(self, glyphs: GlyphSet) -> list[Resemblance]:
        """Every superfamily that is nearest for some letter, by its nearest member. The greatest share is first."""
        letters = "".join(letter for letter in LETTERS if letter in glyphs.characters)
        return self._resemblances(self._distances(silhouettes(glyphs, letters), letters))

    def borrowed(self, drafts: Iterable[Draft]) -> float:
        """The greatest share of the letters that are nearest to one protected family. A plain copy needs one draft.

        A sloped hand is near to many italics, which can hide the one hand that it follows. So they are also left out.
        """
        share = 0.0
        for draft in drafts:
            distances = self._distances(draft.silhouettes, draft.letters)
            found = self._resemblances(distances)
            if draft.may_be_a_hand:
                found += self._resemblances(np.where(self._weights[ITALICS][:, None] > 0, np.inf, distances))
            if (share := max((one.share for one in found if one.protected), default=0.0)) > CLOSE:
                break
        return share

    def sentence_on(self, sfnt: bytes) -> str:
        return sentence(self.nearest(extract_glyphs(open_font(sfnt), LETTERS)))

    def _resemblances(self, distances: Floats) -> list[Resemblance]:
        rows, relatives = distances.argmin(0).tolist(), self._weights[RELATIVES].tolist()
        shares = Counter(relatives[row] for row in rows)
        members = {relatives[row]: row for row, _ in reversed(Counter(rows).most_common())}
        return [
            Resemblance(self._names[members[kin]], count / len(rows), bool(self._weights[PROTECTED][members[kin]]))
            for kin, count in shares.most_common()
        ]

    def _distances(self, pictures: Floats, letters: str) -> Floats:
        """Squared, by row and letter, less what all the rows have in common."""
        columns, (sketches, lengths) = [LETTERS.index(letter) for letter in letters], self._sketches
        own = sketched(pictures, self._weights[MEANS][columns], _by_letter(self._weights)[columns])
        return np.array([lengths[at] - 2 * (sketches[at] @ one) for at, one in zip(columns, own, strict=True)]).T

    @cached_property
    def _sketches(self) -> tuple[Floats, Floats]:
        """By letter and row, with their squared lengths."""
        by_row = self._weights.rows(SKETCHES, slice(None)).reshape(len(self._names), len(LETTERS), -1)
        sketches = np.ascontiguousarray(by_row.swapaxes(0, 1))
        return sketches, np.einsum("lfd,lfd->lf", sketches, sketches)


def sentence(nearest: Sequence[Resemblance]) -> str:
    first, *others = nearest[:NAMED]
    shares = [f"{first.family} ({first.share:.0%} of its letters)", *(f"{o.family} ({o.share:.0%})" for o in others)]
    verdict = f" It follows {first.family} closely." * (first.share > CLOSE)
    return f"Nearest training families: {', '.join(shares)}.{verdict}"


def sketched(pictures: Floats, means: Floats, axes: Floats) -> Floats:
    """Silhouettes (..., letters, pixels) along axes (letters, components, pixels)."""
    sketches: Floats = np.einsum("...lp,lcp->...lc", pictures - means, axes)
    return sketches


def _by_letter(weights: Weights) -> Floats:
    return weights[AXES].reshape(len(LETTERS), -1, SIZE**2)
