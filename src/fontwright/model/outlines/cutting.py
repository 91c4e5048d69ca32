"""One font of a school, at given proportions."""

from dataclasses import dataclass, replace

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Contour, Glyph, Points, unit
from fontwright.glyphs.outlined import follows_x_height
from fontwright.glyphs.proportions import Proportions
from fontwright.model.outlines.checking import CLEARANCE, unsound
from fontwright.model.outlines.fairing import faired, with_round_dots, with_round_ends
from fontwright.model.outlines.heights import at_heights
from fontwright.model.outlines.parting import parted
from fontwright.model.outlines.school import School, Segments

SHORTEST_STEM = 110.0  # units
NARROW_HAIRLINES = 0.6  # the power of a narrowing by which level strokes get thinner, so that curves stay even
# The share of the directions by stem: a light face has less ink for them to move, and a black one less white.
CHARACTER_BY_STEM = ((0.0, 40.0, 75.0, 130.0, 210.0), (0.0, 0.4, 1.0, 1.0, 0.5))
DISPUTED, DISPUTED_SHARE = {*"Q&gy3"}, 0.45  # few members agree on these, so their directions are less sure
SHORTEST_TWISTED, TWISTED = 40.0, ((0.35, 0.55), (1.0, 0.15))  # units; and the share of the directions by a tangent
# A glyph that parting leaves unsound is drawn again: with this share of the directions, and with its stem this much
# nearer to the school's own.
RETREATS = ((1.0, 0.0), (0.5, 0.0), (0.0, 0.0), (0.0, 0.1), (0.0, 0.25), (0.0, 0.5), (0.0, 1.0))


@dataclass(frozen=True)
class Cut:
    """Lengths are in units."""

    stem: float
    stretch: float  # of the school's own width at this weight
    x_height: float
    ascender: float
    descender: float
    mix: tuple[float, ...] = ()  # how far along each of the school's directions
    levels: float = 1.0  # a factor for the thickness of level strokes
    leeway: float = np.inf  # the greatest factor by which one glyph's stem may retreat from `stem`


def cut_glyphs(school: School, cut: Cut) -> dict[str, Glyph]:
    """Those that can be drawn soundly. All cuts of a school are point-compatible."""
    keys, drawn = school.segments.keys, dict[str, Glyph]()
    for character, nearer in RETREATS:
        stem = cut.stem + nearer * (school.home_stem * cut.stretch - cut.stem)
        if max(stem / cut.stem, cut.stem / stem) > cut.leeway:
            break
        points, advances = tables_at(school, replace(cut, stem=stem, mix=tuple(character * one for one in cut.mix)))
        if (faulty := unsound(school.segments, points, school.points[school.home], clear=CLEARANCE)).any():
            segments, rows = school.segments.only(faulty)
            points[rows], faulty[faulty.copy()] = parted(segments, points[rows], school.points[school.home, rows])
        made = zip(glyphs_of(school.segments, points, advances).items(), faulty, strict=True)
        drawn |= {key: glyph for (key, glyph), bad in made if not bad}
        if not faulty.any():
            break
        school = school.only(faulty)
    return {key: drawn[key] for key in keys if key in drawn}


def tables_at(school: School, cut: Cut) -> tuple[Points, Floats]:
    """Points and advances, unchecked.

    To change the width and keep the stems, the x coordinates come from the weight that stretching turns into the one
    wanted.
    """
    segments, mix = school.segments, np.zeros(school.directions)
    mix[: len(cut.mix)] = cut.mix[: school.directions]
    mix *= np.interp(cut.stem, *CHARACTER_BY_STEM)
    shares = np.where([key in DISPUTED for key in segments.keys], DISPUTED_SHARE, 1.0)
    masters, directions = np.split(school.points, [school.masters])
    across = master_shares(school, cut.stem / cut.stretch)
    down = master_shares(school, cut.levels * cut.stem * min(cut.stretch, 1) ** NARROW_HAIRLINES)
    points = np.einsum("t,tsp->sp", across, masters.real) + 1j * np.einsum("t,tsp->sp", down, masters.imag)
    moves = np.einsum("t,tsp->sp", mix, directions)
    shares *= _untwisted(segments, masters[school.home, :, 0], moves[:, 0])
    points += shares[segments.glyph, None] * moves
    points.real *= cut.stretch
    advances = across @ school.advances[: school.masters] + shares * (mix @ school.advances[school.masters :])
    own = Proportions(*school.proportions[school.home])
    wanted = own._replace(x_height=cut.x_height, ascender=cut.ascender, descender=cut.descender)
    small = np.array([follows_x_height(key) for key in segments.keys])[segments.glyph]
    points = np.where(small[:, None], at_heights(points, segments.firsts.tolist(), own, wanted), points)
    points = with_round_ends(segments, with_round_dots(segments, points), cut.stem)
    points = _on_whole_units(segments, faired(segments, points, school.points[school.home, :, 0], cut.stem))
    return points, cut.stretch * advances


def _untwisted(segments: Segments, nodes: Points, moves: Points) -> Floats:
    """Each glyph's share of the moves. One that they would twist, for a member was cut wrongly, takes little."""
    chords, changes = nodes[segments.following] - nodes, moves[segments.following] - moves
    twists = np.abs((changes * unit(chords).conj()).imag) / np.maximum(np.abs(chords), SHORTEST_TWISTED)
    most = np.zeros(len(segments.keys))
    np.maximum.at(most, segments.glyph, twists)
    return np.interp(most, *TWISTED)


def _on_whole_units(segments: Segments, points: Points) -> Points:
    """Each glyph moved until its first stem is on a whole unit, so that equal stems and serifs round alike."""
    nodes = points[:, 0]
    chords = nodes[segments.following] - nodes
    stems = segments.straight & (chords.imag < -SHORTEST_STEM) & (np.abs(chords.real) < 1)
    lefts = np.full(len(segments.keys), 1e6)
    np.minimum.at(lefts, segments.glyph[stems], nodes.real[stems])
    moved: Points = points + (np.rint(lefts) - lefts)[segments.glyph, None]
    return moved


def master_shares(school: School, stem: float) -> Floats:
    """Between the two nearest masters, or on the line through them."""
    stems, shares = school.proportions[:, 0], np.zeros(school.masters)
    upper = int(np.clip(np.searchsorted(stems, stem), 1, len(stems) - 1))
    shares[upper] = (stem - stems[upper - 1]) / (stems[upper] - stems[upper - 1])
    shares[upper - 1] = 1 - shares[upper]
    return shares


def proportions_at(school: School, stem: float) -> Proportions:
    return Proportions(*(master_shares(school, stem) @ school.proportions).tolist())


def glyphs_of(segments: Segments, points: Points, advances: Floats) -> dict[str, Glyph]:
    bounds = zip(segments.firsts.tolist(), (segments.firsts + segments.segment_counts).tolist(), strict=True)
    contours = iter([Contour(points[low:high], segments.straight[low:high]) for low, high in bounds])
    rows = zip(segments.keys, advances.tolist(), segments.contour_counts.tolist(), strict=True)
    return {key: Glyph(advance, tuple(next(contours) for _ in range(count))) for key, advance, count in rows}
