"""The field decoder as a `Decoder`. It draws any style."""

from collections.abc import Sequence

from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.glyphs.outline import Outlines
from fontwright.model.anatomy import Anatomy
from fontwright.model.fields import drawing, networks
from fontwright.model.fields.adjusting import adjusted
from fontwright.model.fields.finishes import finished
from fontwright.model.fields.styles import styled
from fontwright.model.weights import Weights

KEPT_DRAWINGS = 4  # of 2 MB each; a family, or the sliders for weight, width and slant, then need no new one


class FieldDecoder:
    def __init__(self, weights: Weights) -> None:
        networks.check(weights)
        self._weights = weights
        self._kept: dict[tuple[bytes, str | None], GlyphSet] = {}

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        return True

    def doubt(self, code: Floats) -> float:
        return drawing.trial_haze(self._weights, code) / drawing.GOOD_ENOUGH

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        # The weight, pitch and heights of every glyph depend on the letters and figures, so those are always drawn.
        wanted = None if characters is None else "".join(sorted({*ALPHANUMERIC, *characters}))
        glyphs = styled(self._weights, code, lambda one: self.fields(one, wanted), anatomy.bold, anatomy.italic)
        return outlines_of(finished(adjusted(glyphs, anatomy), anatomy.finishes))

    def fields(self, code: Floats, characters: str | None = None) -> GlyphSet:
        """The design as it is, before it is traced. Its arrays are shared, and must not be changed."""
        key = code.tobytes(), characters
        glyphs = self._kept.pop(key, None) or drawing.draw(self._weights, code, characters)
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
