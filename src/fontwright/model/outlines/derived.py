"""Two kinds of face that are cut from a school made for another: an italic's lower case, and a typewriter's letters."""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import is_mark
from fontwright.model.outlines.cutting import NARROW_HAIRLINES, Cut, cut_glyphs, master_shares, proportions_at
from fontwright.model.outlines.school import School
from fontwright.model.outlines.spacing import in_cell

ITALIC_STEM, ITALIC_WIDTH = 0.96, 0.92  # of its roman's
CELL = 1.02  # a typewriter's pitch, over the mean advance of the letters that it is made from
STRETCH_STEP = 1.12  # glyphs that need about the same stretch are cut together
WIDEST_STRETCH = {True: 1.6, False: 1.1}  # for letters and figures, and for signs
CROWDED = ((0.55, 0.8), (0.8, 1.0))  # a stem's share by the squeeze, as in the m of any typewriter
CROWDING_STEM = 130.0  # units; a lighter one has room, and is thinned less


def cursive_glyphs(roman: School, italic: School, cut: Cut) -> dict[str, Glyph]:
    """The italic's lower case for that cut of the roman, half-way from its own width to what suits the roman."""
    stem = ITALIC_STEM * cut.stem
    suited = ITALIC_WIDTH * proportions_at(roman, cut.stem).width / proportions_at(italic, stem).width
    small = italic.only(np.array([key.islower() and key[0].isalpha() for key in italic.segments.keys]))
    return cut_glyphs(small, replace(cut, stem=stem, stretch=cut.stretch * suited**0.5, mix=()))


def typewritten_glyphs(school: School, cut: Cut) -> dict[str, Glyph]:
    """Too few monospace faces have serifs to make a school, so each glyph of a slab is stretched to fill one cell."""
    keys, pitch = school.segments.keys, round(CELL * cut.stretch * proportions_at(school, school.home_stem).width)
    advances = np.maximum(master_shares(school, cut.stem) @ school.advances[: school.masters], 1)
    widest = [cut.stretch * (1 if is_mark(key) else WIDEST_STRETCH[key[0].isalnum()]) for key in keys]
    steps = np.floor(np.log(np.minimum(pitch / advances, widest) / cut.stretch) / np.log(STRETCH_STEP) + 0.2)
    glyphs: dict[str, Glyph] = {}
    for step in np.unique(steps).tolist():
        glyphs |= cut_glyphs(school.only(steps == step), _stretched(cut, STRETCH_STEP**step))
    return {key: glyph if is_mark(key) else in_cell(glyph, pitch) for key, glyph in glyphs.items()}


def _stretched(cut: Cut, more: float) -> Cut:
    """Its level strokes stay about as they are, or W would be paler than the letters beside it."""
    share, stretch = float(np.interp(more, *CROWDED)) ** min(cut.stem / CROWDING_STEM, 1), cut.stretch * more
    levels = (min(cut.stretch, 1) / min(stretch, 1)) ** NARROW_HAIRLINES / share**0.5
    return replace(cut, stem=share * cut.stem, stretch=stretch, levels=levels)
