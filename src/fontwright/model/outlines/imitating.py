"""Letters that can stand among a real font's own."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from string import ascii_letters

import numpy as np

from fontwright.fontfile.compose.edits import thickened
from fontwright.fontfile.compose.ink import Ink
from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Contour, Glyph, Outlines, Points, neighbours, straight_rows
from fontwright.glyphs.proportions import MEASURED_LETTERS, Proportions, are_small_caps, proportions_of
from fontwright.glyphs.repertoire import is_mark
from fontwright.model.outlines.cutting import Cut, cut_glyphs, proportions_at
from fontwright.model.outlines.decoder import OutlineDecoder
from fontwright.model.outlines.heights import OVERSHOOT
from fontwright.model.outlines.school import School
from fontwright.model.outlines.spacing import tracked

SCHOOLS_TRIED = 10
COMPARED = "cehkmnopsvxCEHKMOPTX"  # the Latin letters that others are most like
UNLIKE = 16.5  # units between outlines, on average; further off, a school does not pass for the font
STRETCH = (0.7, 1.4)
CORRECTIONS = 2
HAIRLINE_CHANGE = 0.3  # of a school's own, at most
FLAT_TOPPED = "uvwxz"  # though in an italic as many as three of them are curled


def imitated(decoder: OutlineDecoder, code: Floats, real: Outlines, keys: Collection[str]) -> dict[str, Glyph] | None:
    """The likest school's glyphs for `keys`, at the font's heights, strokes and spacing. None if no school is like it.

    `code` is the font's style, and `real` its outlines, with capitals `CAP_HEIGHT` tall. Of a font whose lower case is
    drawn as capitals, only the capitals are matched.
    """
    if not real.glyphs.keys() >= set(ascii_letters):
        return None
    measured, tried = proportions_of(real.glyphs), []
    measured = measured._replace(x_height=_flat_height(real.glyphs))
    capitals = are_small_caps(measured.x_height, measured.ascender)
    compared = [key for key in COMPARED if key.isupper() or not capitals]
    for number in decoder.nearest(code, measured, SCHOOLS_TRIED) if min(measured[:4]) > 0 else ():
        letters = _only(school := decoder.school(number), ascii_letters)
        if cuts := _capital_cuts(letters, real.glyphs, measured.capital_stem) if capitals else _cuts(letters, measured):
            drawn = _by_case(letters, *cuts)
            distances = [_distance(drawn[key], real.glyphs[key]) for key in compared if key in drawn]
            tried.append((np.mean(distances), school, cuts))
    alike = (one for one in sorted(tried, key=lambda one: one[0]) if one[0] <= UNLIKE)
    glyphs: dict[str, Glyph] = {}
    for _, school, cuts in alike:  # a glyph that is unsound in one school may be sound in the next
        drawn = _by_case(school, *cuts)
        glyphs = max(glyphs, drawn, key=lambda own: (sum(key in own for key in keys), bool(own)))
        if all(key in glyphs for key in keys):
            break
    if not glyphs.keys() >= {*MEASURED_LETTERS, *FLAT_TOPPED}:
        return None
    got = proportions_of(glyphs)
    for bowl in "O" if capitals else "Oo":
        glyphs |= _overshooting_as(real.glyphs, glyphs, bowl, 2 * got.hairline)
    gain = measured.bar - got.bar if capitals else (measured.hairline - got.hairline + measured.bar - got.bar) / 2
    gain = float(np.clip(gain / got.hairline, -HAIRLINE_CHANGE, HAIRLINE_CHANGE) * got.hairline)
    pairs = [(glyphs[key], real.glyphs[key]) for key in ("HOE" if capitals else "nouHO")]
    tracking = float(np.median([white_of(theirs) - white_of(ours) for ours, theirs in pairs]))
    shift = float(np.median([off_centre(theirs) - off_centre(ours) for ours, theirs in pairs]))

    def fitted(key: str) -> Glyph:
        return tracked(_with_hairlines(glyphs[key], gain, key, got.x_height), tracking).mapped(lambda at: at + shift)

    return {key: glyph if is_mark(key) else fitted(key) for key, glyph in glyphs.items() if key in keys}


def _flat_height(glyphs: Mapping[str, Glyph]) -> float:
    """The x-height without any overshoot, which may differ above and below."""
    return sorted(Ink.of(glyphs[key].contours).top for key in FLAT_TOPPED)[1]


def _overshooting_as(real: Mapping[str, Glyph], glyphs: dict[str, Glyph], bowl: str, reach: float) -> dict[str, Glyph]:
    """The letters of that bowl's case. They pass the baseline and their height by as much as the real font's do."""
    height = CAP_HEIGHT if bowl.isupper() else _flat_height(glyphs)
    ours, theirs = Ink.of(glyphs[bowl].contours), Ink.of(real[bowl].contours)
    letters = {key: glyph for key, glyph in glyphs.items() if key.isalpha() and key.isupper() == bowl.isupper()}
    for line, own, wanted in ((0, ours.bottom, theirs.bottom), (height, ours.top, theirs.top)):
        letters = {
            key: _with_overshoot(glyph, line, own - line, wanted - line, reach) for key, glyph in letters.items()
        }
    return letters


def _with_overshoot(glyph: Glyph, line: float, own: float, wanted: float, reach: float) -> Glyph:
    """Each crest that passes the line moves, and so does the crest of a counter within `reach` of it.

    `own` and `wanted` are the overshoots of a bowl, negative below the baseline. Nothing that lies on the line moves.
    """
    side, counts = 1 if line else -1, np.array([len(contour.points) for contour in glyph.contours])
    points = np.concatenate([contour.points for contour in glyph.contours])
    straight, (before, after) = np.concatenate([contour.straight for contour in glyph.contours]), neighbours(counts)
    past = side * (points.imag - line)
    crests = past[:, 0] > np.maximum(past[:, 1], past[before, 2]) - 0.5
    outer = crests & (past[:, 0] > 1) & (past[:, 0] < OVERSHOOT)
    if not outer.any():
        return glyph
    change = np.clip(side * wanted, 0, OVERSHOOT) - side * own
    distances = np.abs(points[:, :1] - points[outer, 0])
    inner = crests & ~straight & ~straight[before] & (past[:, 0] < -OVERSHOOT / 2) & (distances.min(1) < reach)
    shares = np.minimum(past[outer, 0] / max(side * own, 1), 1)[distances.argmin(1)] * (outer | inner)
    points = points + 1j * side * change * np.column_stack([shares, shares, shares[after]])
    points[straight] = straight_rows(points[:, 0], points[after, 0])[straight]
    parts = zip(np.split(points, counts.cumsum()[:-1]), glyph.contours, strict=True)
    return replace(glyph, contours=tuple(Contour(rows, contour.straight) for rows, contour in parts))


def _with_hairlines(glyph: Glyph, gain: float, key: str, x_height: float) -> Glyph:
    """Its level strokes are thicker by `gain`, and its edges stay on the baseline and at its heights."""
    if not key.isalpha():
        return glyph
    height = CAP_HEIGHT if key.isupper() else x_height

    def inset(points: Points) -> Points:
        return np.asarray(points + 1j * np.interp(points.imag, (0, height), (gain / 2, -gain / 2)))

    return replace(glyph, contours=tuple(thickened(contour.mapped(inset), 0.5j * gain) for contour in glyph.contours))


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
        x_height = small.x_height + wanted.x_height - _flat_height(drawn)
        small = replace(small, stem=small.stem + wanted.stem - got.stem, stretch=stretch, x_height=x_height)
        capital = replace(small, stem=capital.stem + wanted.capital_stem - got.capital_stem)
    return small, capital


def _capital_cuts(letters: School, real: Mapping[str, Glyph], stem: float) -> tuple[Cut, Cut] | None:
    """As `_cuts`, by the capitals alone. The lower case keeps the school's own heights."""
    own = proportions_at(letters, stem)
    cut = Cut(stem * own.stem / own.capital_stem, 1.0, own.x_height, own.ascender, own.descender)
    for _ in range(CORRECTIONS + 1):
        if len(drawn := cut_glyphs(letters, cut)) < len(ascii_letters):
            return None
        ours, theirs = (sum(one[key].advance - white_of(one[key]) for key in "EHOS") for one in (drawn, real))
        stretch = float(np.clip(cut.stretch * theirs / ours, *STRETCH))
        cut = replace(cut, stem=cut.stem + stem - proportions_of(drawn).capital_stem, stretch=stretch)
    return cut, cut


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


def white_of(glyph: Glyph) -> float:
    return glyph.advance - float(np.ptp(glyph.samples(4).real))


def off_centre(glyph: Glyph) -> float:
    """How far right of the middle of its advance its ink lies."""
    return Ink.of(glyph.contours).centre.real - glyph.advance / 2
