"""What an average of outlines needs to be fair again: smooth nodes without kinks, and curves that bend one way."""

import numpy as np

from fontwright.glyphs.outline import Points, unit
from fontwright.model.outlines.school import Segments

SHORT_LINE = 8.0  # units; a shorter line does not decide the heading of the curves beside it
SLIGHT_BEND = 0.13  # radians between a handle and its chord; a slighter bend against the curve's own is a dent
FURTHEST_FAIRED, STUB = 18.0, 0.25  # units by which the middle of a curve moves; and a handle's share of its chord
FULLEST = 0.96  # of the way from a node to where its curve's two tangents meet
SHORT, SHORTEST = 70.0, 1.5  # units; a segment under the first is kept from shrinking past the second
LONGEST_SLIDE, SLIDE_SHARE = 10.0, 0.1  # units, and share of the stem: the two sides of a stroke slide apart
LARGEST_DOT, ROUND = 190.0, 0.56  # units of a quarter's chord, and a handle's share of the radius
QUARTER_SLACK, END_SLACK = 0.3, 0.22  # in radians of turn; and in stems, about half a stem across
LONGEST_END = 1.1  # a quarter of a round end: its length over its breadth
LONGEST = 0.72  # a handle, as a share of its chord


def faired(segments: Segments, points: Points, usual: Points, stem: float = np.inf) -> Points:
    """`usual` are the nodes of a sound drawing."""
    longest = min(LONGEST_SLIDE, SLIDE_SHARE * stem)
    return _evened(segments, _bent_one_way(segments, _unfolded(segments, points, usual)), longest)


def with_round_dots(segments: Segments, points: Points) -> Points:
    """The average of round dots and square ones is neither. One of four curves becomes round."""
    chords = points[segments.following, 0] - points[:, 0]
    quarters = ~segments.straight & segments.smooth & (np.abs(chords) < LARGEST_DOT)
    dots = (
        segments.outer(points[:, 0]) & (segments.segment_counts == 4) & (np.bincount(segments.contour, quarters) == 4)
    )
    rows = np.flatnonzero(dots[segments.contour])
    points, after = points.copy(), segments.following[rows]
    for column, node, way in ((1, points[rows, 0], 1), (2, points[after, 0], -1)):
        heading = unit(points[rows, column] - node)
        points[rows, column] = node + ROUND * heading * (way * chords[rows] * heading.conj()).real
    return points


def with_round_ends(segments: Segments, points: Points, stem: float) -> Points:
    """A stroke's round end is two quarters, which averaging draws out along its sides until it is a point."""
    following, preceding = segments.following, segments.preceding
    chords = points[following, 0] - points[:, 0]
    leaving, arriving = unit(points[:, 1] - points[:, 0]), unit(points[following, 0] - points[:, 2])
    square = np.abs(np.angle(arriving * leaving.conj()) - np.pi / 2) < QUARTER_SLACK
    quarters, points = ~segments.straight & segments.smooth & segments.smooth[following] & square, points.copy()
    for side, tip, heading, way in ((preceding, following, leaving, 1), (following, preceding, arriving, -1)):
        along, across = (chords * heading.conj()).real, np.abs((chords * heading.conj()).imag)
        ends = quarters & quarters[tip] & segments.straight[side] & (np.abs(across / stem - 0.5) < END_SLACK)
        rows = np.flatnonzero(ends & (along > LONGEST_END * across))
        node = (rows, 0) if way > 0 else (following[rows], 0)
        points[node] += way * ((along - LONGEST_END * across) * heading)[rows]
        points[rows, 1 if way > 0 else 2] = points[node] + way * ROUND * LONGEST_END * (across * heading)[rows]
    return points


def _unfolded(segments: Segments, points: Points, usual: Points) -> Points:
    """A small segment that has shrunk through nothing, as the tip of a serif may in a light weight, is pushed back."""
    following, preceding = segments.following, segments.preceding
    nodes, own = points[:, 0], usual[following] - usual
    heading, least = unit(own), np.where(np.abs(own) < SHORT, np.maximum(SHORTEST, 0.15 * np.abs(own)), -np.inf)
    for _ in range(3):
        lacking = np.maximum(least - ((nodes[following] - nodes) * heading.conj()).real, 0) * heading
        nodes = nodes + (lacking[preceding] - lacking) / 2
    moves = nodes - points[:, 0]
    return points + np.column_stack([moves, moves, moves[following]])


def _evened(segments: Segments, points: Points, longest: float) -> Points:
    """Each smooth node between two curves slides along its tangent, towards where they have the same curvature."""
    before = points[segments.preceding]
    tangent = points[:, 1] - before[:, 2]
    across = unit(tangent).conj()
    behind, ahead = ((before[:, 1] - points[:, 0]) * across).imag, ((points[:, 2] - points[:, 0]) * across).imag
    curved = segments.smooth & ~segments.straight & ~segments.straight[segments.preceding]
    behind, ahead, sure = np.abs(behind), np.abs(ahead), curved * (behind * ahead > 0)
    even = before[:, 2] + tangent * np.sqrt(behind) / (np.sqrt(behind) + np.sqrt(ahead) + 1e-9)
    slide = (even - points[:, 0]) * sure * np.minimum(1, np.minimum(behind, ahead) / LONGEST_SLIDE)
    room = np.minimum(
        longest, 0.3 * np.minimum(np.abs(points[:, 1] - points[:, 0]), np.abs(points[:, 0] - before[:, 2]))
    )
    return np.column_stack([points[:, 0] + unit(slide) * np.minimum(np.abs(slide), room), points[:, 1:]])


def _bent_one_way(segments: Segments, points: Points) -> Points:
    following, preceding, straight = segments.following, segments.preceding, segments.straight
    nodes = points[:, 0]
    chords = nodes[following] - nodes
    leaving = np.where(straight, chords / 3, points[:, 1] - nodes)
    arriving = np.where(straight, chords / 3, nodes[following] - points[:, 2])

    say = np.where(straight, np.where(np.abs(chords) > SHORT_LINE, 1e6, 1e-6), 1.0)
    headings = unit(say * leaving + (say * arriving)[preceding])
    out = np.where(segments.smooth & ~straight, headings, unit(leaving))
    into = np.where(segments.smooth[following] & ~straight, headings[following], unit(arriving))

    aligned = np.column_stack([nodes, nodes + np.abs(leaving) * out, nodes[following] - np.abs(arriving) * into])

    # Both angles have one sign if the curve bends one way. At a corner the heading is free to follow.
    along = unit(chords)
    first, second = np.angle(along * out.conj()), np.angle(into * along.conj())
    free_start, free_end = ~segments.smooth & ~straight, ~segments.smooth[following] & ~straight
    against = first * second < 0
    turns_start = against & free_start & (np.abs(first) < SLIGHT_BEND) & (~free_end | (np.abs(first) <= np.abs(second)))
    turns_end = against & free_end & (np.abs(second) < SLIGHT_BEND) & ~turns_start
    first = np.where(turns_start, np.clip(second, -0.02, 0.02), first)
    second = np.where(turns_end, np.clip(first, -0.02, 0.02), second)
    out = np.where(turns_start, along * np.exp(-1j * first), out)
    into = np.where(turns_end, along * np.exp(1j * second), into)

    length, opening = np.abs(chords), np.abs(np.sin(first + second)) + 1e-9
    one_way = (first * second > 0) & (np.abs(first + second) < 2.6) & ~straight
    reaches = [np.where(one_way, FULLEST * np.abs(np.sin(other)) / opening, np.inf) for other in (second, first)]
    most = np.where(np.abs(first + second) < 2.0, LONGEST, 2.0)
    ahead, behind = (
        np.minimum(np.abs(handle), length * np.clip(reach, 0.1, most))
        for handle, reach in zip((leaving, arriving), reaches, strict=True)
    )
    bent = np.column_stack([nodes, nodes + ahead * out, nodes[following] - behind * into])
    # A curve that would lose a long handle and move far, such as the flag of б, bends both ways by design.
    moves = 3 / 8 * np.abs(((bent - aligned).sum(1) * along.conj()).imag)
    return np.where(((moves > FURTHEST_FAIRED) & (np.minimum(*reaches) < STUB))[:, None], aligned, bent)
