"""The field decoder as a `Decoder`. It draws any style."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.charset import ALPHANUMERIC, LETTERS
from fontwright.glyphs.glyphset import WIDTH, Floats, GlyphSet
from fontwright.glyphs.outline import Outlines
from fontwright.model.anatomy import Anatomy
from fontwright.model.fields import drawing, networks
from fontwright.model.fields.adjusting import adjusted
from fontwright.model.fields.finishes import finished
from fontwright.model.fields.mending import mean_haze
from fontwright.model.fields.styles import styled
from fontwright.model.fields.writing import ductus, written
from fontwright.model.networks import impressions as impressions_of
from fontwright.model.weights import Weights

KEPT_VERDICTS = 64  # a candidate is asked about as it is chosen, and again as it is drawn
KEPT_DRAWINGS = 4  # of 2 MB each; a family, or the sliders for weight, width and slant, then need no new one
SCRIPTS = ("script", "formal")
SWASHED = "BGHKMNRW"
SHATTERS, SHATTERS_JOINED = 3.5, 2.2  # the doubt of those capitals
JOINS_WITHIN = 15.0  # units of white between two letters
# A pen's letters are whole, but its hand is a formal one. For other scripts, the network's own letters come first.
FORMAL_DOUBT, INFORMAL_DOUBT = 1.3, 6.0


class FieldDecoder:
    def __init__(self, weights: Weights) -> None:
        networks.check(weights)
        self._weights = weights
        self._writes = lru_cache(KEPT_VERDICTS)(self._shatters)
        self._kept: dict[tuple[bytes, str | None, str], GlyphSet] = {}

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        return True

    def doubt(self, code: Floats) -> float:
        if self.writes(code):
            return FORMAL_DOUBT if self._formality(code) > 0.5 else INFORMAL_DOUBT
        return drawing.trial_haze(self._weights, code) / drawing.GOOD_ENOUGH

    def writes(self, code: Floats) -> bool:
        """Whether this is a script that the network would shatter, and that is written with a pen instead."""
        return self._writes(tuple(code.tolist()))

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
        # The weight, pitch and heights of every glyph depend on the letters and figures, so those are always drawn.
        wanted = None if characters is None else "".join(sorted({*ALPHANUMERIC, *characters}))
        writes = self.writes(code)
        draw = partial(self.fields, characters=wanted, unrepaired=ductus.characters() if writes else "")
        glyphs = adjusted(styled(self._weights, code, draw, anatomy.bold, anatomy.italic), anatomy)
        if writes:
            glyphs = written(draw(code).only(LETTERS), self._formality(code), glyphs, anatomy)
        return outlines_of(finished(glyphs, anatomy.finishes))

    def fields(self, code: Floats, characters: str | None = None, unrepaired: str = "") -> GlyphSet:
        """The design as the network draws it, before it is traced. Its arrays are shared, and must not be changed."""
        key = code.tobytes(), characters, unrepaired
        glyphs = self._kept.pop(key, None) or drawing.draw(self._weights, code, characters, unrepaired)
        self._kept = dict([*self._kept.items(), (key, glyphs)][-KEPT_DRAWINGS:])
        return glyphs

    def first_draft(self, code: Floats, characters: str) -> GlyphSet:
        """Quickly, and unrepaired."""
        return drawing.first_draft(self._weights, code, characters)

    def in_step(self, codes: Sequence[Floats], characters: str, rank: int = 0) -> list[GlyphSet]:
        """Nearby codes in one set of variants, so that their fields can be blended cell by cell.

        Each character comes in the variant that is likeliest over all the codes, or in the one `rank` places behind.
        """
        return drawing.draw_in_step(self._weights, codes, characters, rank)

    def _formality(self, code: Floats) -> float:
        return impressions_of(self._weights, code).get("formal", 0.0)
