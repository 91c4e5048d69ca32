"""All that is decided once for a font: its school, proportions, pitch and slant."""

from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model.anatomy import Anatomy
from fontwright.model.outlines.choosing import Chooser, Facts
from fontwright.model.outlines.cutting import Cut, proportions_at
from fontwright.model.outlines.school import TWO_SHAPED, School

STRETCH = (0.78, 1.3)  # of a school's own width
HEIGHT_SLACK = np.array([0.1, 0.06, 0.07])  # shares by which x-height, ascender and descender may leave the school's
# The shares by which those three, the contrast, the stem and the width vary from font to font.
WHIMS = np.array([0.06, 0.035, 0.03, 0.18, 0.1, 0.04])
LEAST_X_HEIGHT = ((90.0, 170.0), (0.9, 1.01))  # as a share of the school's, by stem: a bold needs room for its counters
BOLDEST_WHIM = 110.0  # units of stem; a whim makes no font bold
SLAB_HAIRLINE, LEAST_CONTRAST = 0.62, 0.72  # with finer level strokes than that share of its stem, a slab is a serif
LEAST_ASCENT = 130.0  # units above the x-height
WEIGHT_STEP, WIDTH_STEP = 1.7, 1.25  # what an anatomy's weight and width of 1 multiply by
BOLD_STEMS = ((20.0, 85.0, 130.0, 300.0), (65.0, 148.0, 185.0, 330.0))  # a stem, and that of its bold
OVERRUN = 1.18  # how far past a school's sound stems an anatomy may go; a glyph that fails there then stays behind
ITALIC_SLANT, MORE_SLANT = 10.0, 8.0  # degrees: of a slanted roman, and added to a design that leans already


@dataclass(frozen=True)
class Plan:
    school: int
    cut: Cut
    slant: float
    stems: tuple[float, float]  # the lightest and boldest that it could have
    cursive: int | None = None  # the school of the lower case, if it is another
    typewritten: bool = False  # a proportional school's glyphs, each fitted to one pitch


def plan_for(
    chooser: Chooser, number: int, school: School, code: Floats, anatomy: Anatomy, slab: bool, typewritten: bool
) -> Plan:
    facts, wanted = Facts(*chooser.facts[:, number].tolist()), chooser.wanted(code)
    whims = chooser.whims(number, code, len(WHIMS) + len(TWO_SHAPED))
    *heights, contrast, weight, width = 1 + WHIMS * whims[: len(WHIMS)]
    stem = float(np.clip(min(weight * wanted.stem, max(wanted.stem, BOLDEST_WHIM)), facts.lightest, facts.boldest))
    own = proportions_at(school, stem)
    stretch = float(np.clip(width * wanted.width / own.width, *STRETCH)) * WIDTH_STEP**anatomy.width
    usual = np.array([own.x_height, own.ascender, own.descender])
    x_height, ascender, descender = usual * np.clip(wanted[2:] / usual * heights, 1 - HEIGHT_SLACK, 1 + HEIGHT_SLACK)
    x_height = max(x_height, float(np.interp(stem, *LEAST_X_HEIGHT)) * own.x_height)
    x_height = min(x_height, max(ascender - LEAST_ASCENT, own.x_height))

    stems = float(facts.lightest) / OVERRUN, float(facts.boldest) * OVERRUN
    stem = min(float(np.interp(stem, *BOLD_STEMS)), stems[1]) if anatomy.bold else stem
    stem *= float(np.clip(stem * WEIGHT_STEP ** np.sign(anatomy.weight), *stems) / stem) ** abs(anatomy.weight)
    stretch = float(np.clip(stretch, min(stem / stems[1], 1), max(stem / stems[0], 1)))  # see `tables_at`
    contrast = min(1 + abs(contrast - 1), max(stem / facts.lightest, 1))
    contrast = float(np.clip(own.hairline / own.stem / SLAB_HAIRLINE, LEAST_CONTRAST, 1)) if slab else contrast
    seconds = "".join(key for key, whim in zip(TWO_SHAPED, whims[len(WHIMS) :], strict=True) if whim > 0)
    cut = Cut(
        stem, stretch, round(x_height), round(ascender), round(descender), chooser.mix(number, code), contrast, seconds
    )

    if not anatomy.italic or facts.slant:
        slant = float(facts.slant) + MORE_SLANT * anatomy.italic
        return Plan(number, cut, slant + anatomy.slant, stems, None, typewritten)
    if typewritten or (italic := int(facts.italic)) == number:
        return Plan(number, cut, ITALIC_SLANT + anatomy.slant, stems, None, typewritten)
    return Plan(number, cut, float(Facts(*chooser.facts).slant[italic]) + anatomy.slant, stems, italic)
