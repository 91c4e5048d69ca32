"""Small capitals, made from a design's own capitals."""

from dataclasses import replace
from functools import cache

from fontwright.fontfile.compose.edits import moved
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.repertoire import LIGATURES, REPERTOIRE
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.model.outlines.spacing import tracked
from fontwright.model.refining.gauging import GAUGED, gauge_of

WIDER = 1.06  # than a capital that is merely reduced
STEM = 0.94  # of the lower case's; capitals are darker than it at one stem
LEAST_STEM = 0.83  # of the capitals', which in an old-style face is far more than the lower case's
TRACKING = 0.07  # of their height
SIGNS = "µªº"  # they are in the lower case, but have no capital
CAPITALS = {"ȷ": "J"}  # that `str.upper` does not know


def with_small_capitals(outlines: Outlines) -> Outlines:
    """In place of the lower case, at its x-height and with its strokes. Pixels cannot shrink, so theirs are whole."""
    glyphs, gauge = outlines.glyphs, gauge_of(outlines)
    small = [key for key in glyphs if key[0].islower() and key not in SIGNS]
    # A letter such as у is drawn as a Latin one, though its capital is not.
    twins = [key for key, twin in _twins().items() if key.islower() and _spelled(key) != _spelled(twin)]
    spelled = {key: _spelled(key) for key in (*small, *twins) if key not in LIGATURES}
    spelled = {key: capitals for key, capitals in spelled.items() if glyphs.keys() >= set(capitals)}
    capitals = {key: glyphs[key] for key in (*GAUGED, *"".join(spelled.values()))}
    if not gauge.pixel:
        size = min(gauge.x_height / gauge.cap_height, 1)
        across = 1 if gauge.pitch else size
        stem = max(max(STEM * gauge.stem / gauge.capital_stem, LEAST_STEM) / across, 1)
        change = Reshaping(stem, contrast=size / across, width=1.0 if gauge.pitch else WIDER)
        capitals = {
            key: tracked(
                one.mapped(lambda points: across * points.real + 1j * size * points.imag, across * one.advance),
                0 if gauge.pitch else TRACKING * gauge.x_height,
            )
            for key, one in reshaped(replace(outlines, glyphs=capitals), change).glyphs.items()
        }
    made = {key: _in_a_row([capitals[one] for one in letters], gauge.pitch) for key, letters in spelled.items()}
    return replace(outlines, glyphs={key: one for key, one in glyphs.items() if key not in small} | made)


@cache
def _twins() -> dict[str, str]:
    return {key: one.base for key, one in REPERTOIRE.items() if one.base and not one.marks}


def _spelled(key: str) -> str:
    """In the capitals that are drawn."""
    return "".join(_twins().get(capital, capital) for capital in CAPITALS.get(key) or key[0].upper())


def _in_a_row(letters: list[Glyph], pitch: float) -> Glyph:
    """ß is two."""
    row = letters[0]
    for letter in letters[1:]:
        row = Glyph(row.advance + letter.advance, (*row.contours, *moved(letter.contours, row.advance)))
    return row.mapped(lambda points: points.real / len(letters) + 1j * points.imag, pitch) if pitch else row
