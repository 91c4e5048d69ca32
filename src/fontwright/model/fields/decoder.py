"""The field decoder as a `Decoder`. It draws any style."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.charset import ALPHANUMERIC, LETTERS, TELLING
from fontwright.glyphs.glyphset import WIDTH, Floats, GlyphSet
from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.silhouettes import silhouettes
from fontwright.model.anatomy import JOINED, Anatomy
from fontwright.model.decoding.protocol import Draft, Relative, Strokes
from fontwright.model.fields import drawing, networks
from fontwright.model.fields.adjusting import WIDEST, adjusted, stem_factor
from fontwright.model.fields.finishes import finished
from fontwright.model.fields.mending import mean_haze
from fontwright.model.fields.pad import Pad
from fontwright.model.fields.styles import styled
from fontwright.model.fields.writing import ductus, written
from fontwright.model.networks import impressions as impressions_of
from fontwright.model.weights import Weights

KEPT_VERDICTS = 64  # a candidate is asked about as it is chosen, and again as it is drawn
KEPT_PADS = 12  # of 0.2 MB each, and up to 5 MB for one that is drawn whole
KEPT_DRAWINGS = 4  # of 2 MB each; a family, or the sliders for weight, width and slant, then need no new one
MEASURED = "".join(sorted(ALPHANUMERIC))
SCREENED_LETTERS = "BGMRaegks"
SCRIPTS = ("script", "formal")
SWASHED = "BGHKMNRW"
SHATTERS, SHATTERS_JOINED = 3.5, 2.2  # the doubt of those capitals
JOINS_WITHIN = 15.0  # units of white between two letters
# A pen's letters are whole, but its hand is a formal one. For other scripts, the network's own letters come first.
FORMAL_DOUBT, INFORMAL_DOUBT = 1.3, 6.0


class FieldDecoder:
    """One that `joins` draws the designs with that finish, and no others."""

    def __init__(self, weights: Weights, joins: bool = False) -> None:
        networks.check(weights)
        self._weights, self._joins = weights, joins
        self._writes = lru_cache(KEPT_VERDICTS)(self._shatters)
        self._pads = lru_cache(KEPT_PADS)(lambda numbers: Pad(weights, np.array(numbers, np.float32)))
        self._kept: dict[tuple[bytes, str | None, str], GlyphSet] = {}

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        return (JOINED in anatomy.finishes) == self._joins

    def doubt(self, code: Floats) -> float:
        if self.writes(code):
            return FORMAL_DOUBT if self._formality(code) > 0.5 else INFORMAL_DOUBT
        return drawing.trial_haze(self._pad(code)) / drawing.GOOD_ENOUGH

    def drafts(self, code: Floats) -> Iterator[Draft]:
        for letters in () if self.writes(code) else (SCREENED_LETTERS, LETTERS):
            yield Draft(letters, silhouettes(self.first_draft(code, letters), letters), may_be_a_hand=True)

    def writes(self, code: Floats) -> bool:
        """Whether a pen writes it: because it must join, or is a script that the network would shatter."""
        return self._joins or self._writes(tuple(code.tolist()))

    def _shatters(self, numbers: tuple[float, ...]) -> bool:
        impressions = impressions_of(self._weights, code := np.array(numbers, np.float32))
        has = {label for label, chance in impressions.items() if chance > 0.5}
        # A script that the model was taught is wanted for its own letters.
        if has.isdisjoint(SCRIPTS) or has.intersection(self._weights.description.training.get("taught", ())):
            return False
        draft = self.first_draft(code, SWASHED + "n")
        joins = draft.advance("n") - draft.metric("n", WIDTH) < JOINS_WITHIN
        return mean_haze(draft.only(SWASHED)) > drawing.GOOD_ENOUGH * (SHATTERS_JOINED if joins else SHATTERS)

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        return self._drawn(code, anatomy, characters)

    def strokes(self, code: Floats, anatomy: Anatomy) -> Strokes:
        """A thin design gains more by a weight than a heavy one, unless a pen writes it."""
        if self.writes(code):
            return Strokes(anatomy.factor("weight"), WIDEST**anatomy.width)
        return Strokes(stem_factor(self.fields(code, MEASURED), anatomy.weight), WIDEST**anatomy.width)

    def roundness(self, code: Floats) -> float:
        return 0.0

    def relatives(self, code: Floats, character: str) -> list[Relative]:
        """The network's variants of the character, or the forms that the pen has for it."""
        if self.writes(code) and character in ductus.characters():
            return [Relative(character, *form) for form in ductus.forms_of(character)]
        return [Relative(character, 0, variant) for variant in drawing.sound_variants(self._pad(code), character)]

    def draw_relative(self, code: Floats, anatomy: Anatomy, relative: Relative) -> Outlines:
        return self._drawn(code, anatomy, relative.character, relative)

    def _drawn(
        self, code: Floats, anatomy: Anatomy, characters: str | None, relative: Relative | None = None
    ) -> Outlines:
        # The weight, pitch and heights of every glyph depend on the letters and figures, so those are always drawn.
        wanted = None if characters is None else "".join(sorted({*MEASURED, *characters}))
        unrepaired = ductus.characters() if self.writes(code) else ""
        rewritten = relative is not None and relative.character in unrepaired

        def draw(code: Floats) -> GlyphSet:
            if relative and not rewritten:
                return drawing.draw(self._pad(code), wanted, unrepaired, {relative.character: relative.shape})
            return self.fields(code, wanted, unrepaired)

        glyphs = adjusted(styled(self._weights, code, draw, anatomy.bold, anatomy.italic), anatomy)
        if unrepaired:
            forms = {[*ductus.form_counts()][relative.source]: relative.shape} if relative and rewritten else {}
            glyphs = written(draw(code).only(LETTERS), code, self._formality(code), glyphs, anatomy, forms)
        return outlines_of(finished(glyphs, anatomy.finishes), None if characters is None else TELLING + characters)

    def fields(self, code: Floats, characters: str | None = None, unrepaired: str = "") -> GlyphSet:
        """The design as the network draws it, before it is traced. Its arrays are shared, and must not be changed."""
        key = code.tobytes(), characters, unrepaired
        glyphs = self._kept.pop(key, None) or drawing.draw(self._pad(code), characters, unrepaired)
        self._kept = dict([*self._kept.items(), (key, glyphs)][-KEPT_DRAWINGS:])
        return glyphs

    def first_draft(self, code: Floats, characters: str) -> GlyphSet:
        """Quickly, and unrepaired."""
        return drawing.first_draft(self._pad(code), characters)

    def in_step(self, codes: Sequence[Floats], characters: str, rank: int = 0) -> list[GlyphSet]:
        """Nearby codes in one set of variants, so that their fields can be blended cell by cell.

        Each character comes in the variant that is likeliest over all the codes, or in the one `rank` places behind.
        """
        return drawing.draw_in_step(self._weights, codes, characters, rank)

    def _pad(self, code: Floats) -> Pad:
        return self._pads(tuple(code.tolist()))

    def _formality(self, code: Floats) -> float:
        return impressions_of(self._weights, code).get("formal", 0.0)
