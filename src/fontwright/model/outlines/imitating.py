"""Letters that can stand among a real font's own."""

from dataclasses import replace
from string import ascii_letters

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Glyph, Outlines, Points
from fontwright.glyphs.proportions import Proportions, proportions_of
from fontwright.glyphs.repertoire import is_mark
from fontwright.model.outlines.cutting import Cut, cut_glyphs, proportions_at
from fontwright.model.outlines.decoder import OutlineDecoder
from fontwright.model.outlines.school import School

SCHOOLS_TRIED = 10
COMPARED = "cehkmnopsvxCEHKMOPTX"  # the Latin letters that others are most like
UNLIKE = 17.0  # units between outlines, on average; further off, a school does not pass for the font
STRETCH = (0.7, 1.4)
CORRECTIONS = 2


def imitated(decoder: OutlineDecoder, code: Floats, real: Outlines) -> Outlines | None:
    """The likest school's glyphs at the font's own heights, stems, width and spacing. None if no school is like it.

    `code` is the font's style, and `real` its outlines, with capitals `CAP_HEIGHT` tall.
    """
    if not real.glyphs.keys() >= set(ascii_letters):
        return None
    measured, tried = proportions_of(real.glyphs), []
    for number in decoder.nearest(code, measured, SCHOOLS_TRIED) if min(measured[:4]) > 0 else ():
        letters = _only(school := decoder.school(number), ascii_letters)
        if cuts := _cuts(letters, measured):
            drawn = _by_case(letters, *cuts)
            tried.append(
                (np.mean([_distance(drawn[key], real.glyphs[key]) for key in COMPARED if key in drawn]), school, cuts)
            )
    if not tried or (best := min(tried, key=lambda one: one[0]))[0] > UNLIKE:
        return None
    glyphs = _by_case(best[1], *best[2])
    pairs = [(glyphs[key], real.glyphs[key]) for key in "nouHO" if key in glyphs]
    tracking = float(np.median([_white(theirs) - _white(ours) for ours, theirs in pairs]))
    return replace(
        real,
        glyphs={key: _tracked(glyph, tracking * (not is_mark(key))) for key, glyph in glyphs.items() if key != " "},
    )


def _only(school: School, keys: str) -> School:
    return school.only(np.isin(school.segments.keys, list(keys)))


def _cuts(letters: School, wanted: Proportions) -> tuple[Cut, Cut] | None:
    """For the lower case and for capitals, corrected by measuring what they give."""
    stretch = float(np.clip(wanted.width / proportions_at(letters, wanted.stem).width, *STRETCH))
    small = capital = Cut(wanted.stem, stretch, wanted.x_height, wanted.ascender, wanted.descender)
    for _ in range(CORRECTIONS):
        if len(drawn := _by_case(letters, small, capital)) < len(ascii_letters):
            return None
        got = proportions_of(drawn)
        stretch = float(np.clip(stretch * (wanted.width - wanted.spacing) / (got.width - got.spacing), *STRETCH))
        x_height = small.x_height + wanted.x_height - got.x_height
        small = replace(small, stem=small.stem + wanted.stem - got.stem, stretch=stretch, x_height=x_height)
        capital = replace(small, stem=capital.stem + wanted.capital_stem - got.capital_stem)
    return small, capital


def _by_case(school: School, small: Cut, capital: Cut) -> dict[str, Glyph]:
    upper = np.array([key.isupper() for key in school.segments.keys])
    return cut_glyphs(school.only(~upper), small) | cut_glyphs(school.only(upper), capital)


def _distance(ours: Glyph, theirs: Glyph) -> float:
    """The root mean square from each outline to the other, once they are equally wide."""
    first, second = _along(ours), _along(theirs)
    across = second.real.min() + (first.real - first.real.min()) * np.ptp(second.real) / np.ptp(first.real)
    gaps = np.abs((across + 1j * first.imag)[:, None] - second)
    return float(np.sqrt((np.mean(gaps.min(0) ** 2) + np.mean(gaps.min(1) ** 2)) / 2))


def _along(glyph: Glyph, step: float = 12.0) -> Points:
    rings = []
    for contour in glyph.contours:
        ring = np.append(Glyph(0, (contour,)).samples(6), contour.starts[0])
        lengths = np.append(0, np.abs(np.diff(ring)).cumsum())
        rings.append(np.interp(np.arange(0, lengths[-1], step), lengths, ring))
    return np.concatenate(rings)


def _white(glyph: Glyph) -> float:
    return glyph.advance - float(np.ptp(glyph.samples(4).real))


def _tracked(glyph: Glyph, tracking: float) -> Glyph:
    return glyph.mapped(lambda points: points + tracking / 2, glyph.advance + tracking)
