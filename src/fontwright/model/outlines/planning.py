"""All that is decided once for a font: its school, proportions, pitch and slant."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import digits

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model.anatomy import ITALIC_SLANT, MORE_SLANT, Anatomy
from fontwright.model.controls import AMOUNTS
from fontwright.model.decoding.whims import lots
from fontwright.model.outlines.choosing import PRESENT, WIDTH_PER_STEM, Chooser, Facts, Wanted
from fontwright.model.outlines.cutting import Cut, proportions_at
from fontwright.model.outlines.school import SHAPED_SETS, School

STRETCH = {
    False: (0.85, 1.15),
    True: (0.78, 1.3),
}  # of a school's own width: for a plain face, and a wide or narrow one
WIDEST = ((0.1, 0.6), (600.0, 1000.0))  # units of width at a stem of zero, by the chance of `wide`
NEAR_WIDTH = 0.1  # the logarithm of a stretch that is not worth its distortion
HEIGHT_SLACK = 0.025  # the share by which the x-height, ascender and descender may leave the school's
STEM_WHIM = (0.9, 1.1)  # how the stem varies from font to font
LEAST_X_HEIGHT = ((90.0, 170.0), (0.9, 1.01))  # as a share of the school's, by stem: a bold needs room for its counters
LEAST_DEPTH = ((60.0, 200.0), (200.0, 230.0))  # units of descender, by stem: with less, g and y are cramped
FIRST_SHAPE_ODDS = ((105.0, 150.0), (4.5, 7.0))  # by stem, for the bold of a rare shape is mostly predicted
BOLDEST_WHIM = 110.0  # units of stem; a whim makes no font bold
LOWEST_ASCENDER = 712.0  # units, so that no l is shorter than the capitals
LEAST_ASCENT = 130.0  # units above the x-height
BOLD_STEMS = ((20.0, 85.0, 130.0, 300.0), (65.0, 148.0, 185.0, 330.0))  # a stem, and that of its bold
OVERRUN = 1.18  # how far past a school's sound stems an anatomy may go; a glyph that fails there then stays behind
LEEWAY = 1.25  # a glyph whose stem is further from the font's stands out in a word


@dataclass(frozen=True)
class Kind:
    """What the classifier and the chooser make of a code."""

    school: int
    impressions: Mapping[str, float]
    wanted: Wanted
    typewritten: bool  # a proportional school's glyphs, each fitted to one pitch


@dataclass(frozen=True)
class Plan:
    kind: Kind
    cut: Cut
    shapes: frozenset[str]  # see `School.with_shapes`
    slant: float
    stems: tuple[float, float]  # the lightest and boldest that it could have
    cursive: int | None = None  # the school of the lower case, if it is another
    italic: bool = False  # it leans by design, and not only by the anatomy's slant


def as_labelled(wanted: Wanted, impressions: Mapping[str, float]) -> Wanted:
    """A code can be far wider than its labels say, and then nobody asked for it."""
    if impressions.get("monospace", 0) > PRESENT or "wide" not in impressions:
        return wanted
    widest = float(np.interp(impressions["wide"], *WIDEST)) + WIDTH_PER_STEM * wanted.stem
    return wanted._replace(width=min(wanted.width, widest))


def plan_for(chooser: Chooser, kind: Kind, school: School, code: Floats, anatomy: Anatomy) -> Plan:
    facts = Facts(*chooser.facts[:, kind.school].tolist())
    weight, *shape_lots = lots(code, 1 + len(SHAPED_SETS))
    own = _own_cut(school, facts, kind, float(np.interp(weight, (0, 1), STEM_WHIM)))
    stems = float(facts.lightest) / OVERRUN, float(facts.boldest) * OVERRUN
    cut = _adjusted(replace(own, mix=chooser.mix(kind.school, code)), anatomy, stems)
    shapes = _shapes(school, np.array(shape_lots), own.stem, bool(facts.monospace) or kind.typewritten)
    slant, cursive = _leaning(chooser, kind, anatomy.italic)
    return Plan(kind, cut, shapes, slant + anatomy.slant, stems, cursive, slant != 0)


def _own_cut(school: School, facts: Facts, kind: Kind, weight: float) -> Cut:
    """What the code wants, as far as the school has it. `weight` is a factor for the stem."""
    wanted = kind.wanted
    marked = max(kind.impressions.get("wide", 0), kind.impressions.get("narrow", 0)) > PRESENT
    stem = float(np.clip(min(weight * wanted.stem, max(wanted.stem, BOLDEST_WHIM)), facts.lightest, facts.boldest))
    own = proportions_at(school, stem)
    miss = np.log(wanted.width / own.width)
    stretch = float(np.clip(np.exp(miss - np.clip(miss, -NEAR_WIDTH, NEAR_WIDTH)), *STRETCH[marked]))
    usual = np.array([own.x_height, own.ascender, own.descender])
    x_height, ascender, descender = usual * np.clip(wanted[2:] / usual, 1 - HEIGHT_SLACK, 1 + HEIGHT_SLACK)
    ascender = max(ascender, LOWEST_ASCENDER)
    x_height = max(x_height, float(np.interp(stem, *LEAST_X_HEIGHT)) * own.x_height)
    x_height = min(x_height, max(ascender - LEAST_ASCENT, own.x_height))
    descender = min(descender, -float(np.interp(stem, *LEAST_DEPTH)))
    return Cut(stem, stretch, round(x_height), round(ascender), round(descender), leeway=LEEWAY)


def _shapes(school: School, drawn: Floats, stem: float, pitched: bool) -> frozenset[str]:
    """Never a stranger's figures or Q, which match no letters, nor its ampersand in a narrow cell."""
    odds = float(np.interp(stem, *FIRST_SHAPE_ODDS))
    return school.shapes_by_lot(drawn, odds).difference(school.other_shapes(digits + "Q" + "&" * pitched))


def _adjusted(cut: Cut, anatomy: Anatomy, stems: tuple[float, float]) -> Cut:
    stem = min(float(np.interp(cut.stem, *BOLD_STEMS)), stems[1]) if anatomy.bold else cut.stem
    stem *= float(np.clip(stem * AMOUNTS["weight"].factor ** np.sign(anatomy.weight), *stems) / stem) ** abs(
        anatomy.weight
    )
    stretch = cut.stretch * anatomy.factor("width")
    stretch = float(np.clip(stretch, min(stem / stems[1], 1), max(stem / stems[0], 1)))  # see `tables_at`
    return replace(cut, stem=stem, stretch=stretch)


def _leaning(chooser: Chooser, kind: Kind, italic: bool) -> tuple[float, int | None]:
    """The slant, and the school of the lower case if it is another."""
    facts = Facts(*chooser.facts)
    own, cursive = float(facts.slant[kind.school]), int(facts.italic[kind.school])
    if not italic or own:
        return own + MORE_SLANT * italic, None
    if kind.typewritten or cursive == kind.school:
        return ITALIC_SLANT, None
    return float(facts.slant[cursive]), cursive
