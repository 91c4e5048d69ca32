"""The white between letters, and figures of one width."""

import string
from dataclasses import replace

from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.outlined import OLD_STYLE
from fontwright.glyphs.repertoire import is_mark
from fontwright.model.outlines.spacing import tracked


def with_tracking(outlines: Outlines, units: float) -> Outlines:
    glyphs = {key: glyph if is_mark(key) else tracked(glyph, units) for key, glyph in outlines.glyphs.items()}
    return replace(outlines, glyphs=glyphs, word_space=outlines.word_space + units)


def with_tabular_figures(outlines: Outlines, pixel: float) -> Outlines:
    """Each is centred in the widest one's advance, or in a pixel font as nearly as whole pixels allow."""
    glyphs = dict(outlines.glyphs)
    for suffix in ("", OLD_STYLE):
        figures = {key: glyphs[key] for digit in string.digits if (key := digit + suffix) in glyphs}
        pitch = round(max((glyph.advance for glyph in figures.values()), default=0))
        for key, glyph in figures.items():
            margin = (pitch - glyph.advance) / 2
            glyphs[key] = replace(tracked(glyph, 2 * (margin // pixel * pixel if pixel else margin)), advance=pitch)
    return replace(outlines, glyphs=glyphs)
