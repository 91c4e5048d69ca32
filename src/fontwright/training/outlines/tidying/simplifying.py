"""Taking out the nodes and faint bends that are left where one member had a detail, and the average has almost none.

As in `harmony`, the masters decide, and each change is linear and is made to every table.
"""

from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.outline import Points, bernstein, unit
from fontwright.model.outlines.school import Segments

TINY = 7.5  # units; a shorter segment becomes a point
FLAT = (1.3, 0.008, 3.2)  # units that a run may leave its chord by and be a line: at least, by length, and at most
SAME_CURVE = 1.1  # units between two curves and the one that replaces them
SLIGHT_TURN = 0.3  # radians at a node that may go
WIDEST_TURN = 1.75  # of a joined curve
AT_EXTREME, KEPT_EXTREME = 0.05, 0.3  # a node this near to an axis stays, if both its curves turn by this much
FEWEST_SEGMENTS = 4
_STEPS = np.linspace(0, 1, 9)


@dataclass
class _Segment:
    points: Points  # (tables, 4)
    straight: bool
    smooth: bool


def simplified(segments: Segments, points: Points, masters: int) -> tuple[Segments, Points]:
    cubics = np.concatenate([points, points[:, segments.following, :1]], axis=2)
    contours = []
    for first, count in zip(segments.firsts.tolist(), segments.segment_counts.tolist(), strict=True):
        rows = range(first, first + count)
        contour = [_Segment(cubics[:, row].copy(), segments.straight[row], segments.smooth[row]) for row in rows]
        for step in (_without_tiny, _straightened, _joined):
            contour = step(contour, masters)
        contours.append(contour)
    every = [segment for contour in contours for segment in contour]
    flags = np.array([(segment.straight, segment.smooth) for segment in every]).T
    counts = np.array([len(contour) for contour in contours])
    return Segments(segments.keys, segments.contour_counts, counts, *flags), np.stack(
        [one.points[:, :3] for one in every], 1
    )


def _typical(segment: _Segment, masters: int) -> list[complex]:
    points: list[complex] = (segment.points[:masters].sum(0) / masters).tolist()
    return points


def _headings(segment: _Segment, masters: int) -> Points:
    a, b, c, d = _typical(segment, masters)
    return unit(np.array([d - a, d - a] if segment.straight else [b - a, d - c]))


def _without_tiny(contour: list[_Segment], masters: int) -> list[_Segment]:
    """The neighbours are carried on to where they meet."""
    for segment in list(contour):
        a, _, _, d = _typical(segment, masters)
        if abs(d - a) >= TINY or len(contour) <= FEWEST_SEGMENTS:
            continue
        place = next(index for index, other in enumerate(contour) if other is segment)
        before, after = contour[place - 1], contour[(place + 1) % len(contour)]
        into, out = _headings(before, masters)[1], _headings(after, masters)[0]
        start, end, sine = segment.points[:, 0], segment.points[:, 3], (out * into.conjugate()).imag
        if (out * into.conjugate()).real < -0.5 and abs(d - a) > TINY / 2:
            continue  # the blunt end of a narrow wedge, whose sides would meet far off
        node = start + into * ((start - end) * out.conjugate()).imag / sine if abs(sine) > 0.7 else (start + end) / 2
        before.points[:, 2:] += (node - start)[:, None]
        after.points[:, :2] += (node - end)[:, None]
        after.smooth = abs(np.angle(out / into)) < SLIGHT_TURN and (segment.smooth or after.smooth)
        del contour[place]
    return contour


def _straightened(contour: list[_Segment], masters: int) -> list[_Segment]:
    """The longest flat runs first."""
    typical = np.array([_typical(segment, masters) for segment in contour])
    ink, count = typical @ bernstein(_STEPS).T, len(contour)
    turns = np.abs(np.angle((typical[:, 1] - typical[:, 0]) * np.roll(typical[:, 3] - typical[:, 2], 1).conj()))
    runs = []
    for first in range(count):
        for size in range(1, count - 2):
            rows = np.arange(first, first + size) % count
            chord = ink[rows[-1], -1] - ink[first, 0]
            offsets = np.abs(((ink[rows] - ink[first, 0]) * chord.conjugate()).imag) / (abs(chord) + 1e-9)
            slack = min(FLAT[0] + FLAT[1] * abs(chord), FLAT[2], 0.03 * abs(chord))
            if (size > 1 and turns[rows[-1]] > SLIGHT_TURN) or offsets.max() > 2 * FLAT[2]:
                break
            if offsets.max() < slack and not any(
                _bends_at(contour, typical, row, chord) for row in ((first, 1), (int(rows[-1]), -1))
            ):
                runs.append((abs(chord), rows.tolist()))
    taken: set[int] = set()
    dropped: set[int] = set()
    for _, run in sorted(runs, reverse=True):
        if taken.isdisjoint(run) and count - len(dropped) - len(run) + 1 >= 3:
            start, end = contour[run[0]].points[:, :1], contour[run[-1]].points[:, 3:]
            contour[run[0]] = _Segment(start + (end - start) * np.linspace(0, 1, 4), True, contour[run[0]].smooth)
            taken.update(run)
            dropped.update(run[1:])
    return [segment for row, segment in enumerate(contour) if row not in dropped]


def _bends_at(contour: list[_Segment], typical: Points, end: tuple[int, int], chord: complex) -> bool:
    """Whether a run has begun to turn into the curve beyond that end, so that a line would meet it in a kink."""
    row, way = end
    smooth = contour[row if way > 0 else (row + 1) % len(contour)].smooth
    handle = typical[row, 1] - typical[row, 0] if way > 0 else typical[row, 3] - typical[row, 2]
    return smooth and not contour[row].straight and abs(np.angle(handle * chord.conjugate())) > SLIGHT_TURN / 2


def _joined(contour: list[_Segment], masters: int) -> list[_Segment]:
    """Two curves that one cubic can stand for, or a curve and a short line."""
    place = 0
    while place < len(contour) and len(contour) > FEWEST_SEGMENTS:
        if one := _one_curve(contour[place - 1], contour[place], masters):
            contour[place - 1] = one
            del contour[place]
        else:
            place += 1
    return contour


def _one_curve(first: _Segment, second: _Segment, masters: int) -> _Segment | None:
    if not second.smooth or (first.straight and second.straight):
        return None
    (out, middle), (_, into) = _headings(first, masters), _headings(second, masters)
    turns = abs(np.angle(middle / out)), abs(np.angle(into / middle))
    at_extreme = min(abs(middle.real), abs(middle.imag)) < AT_EXTREME and min(turns) > KEPT_EXTREME
    ours, theirs = np.array(_typical(first, masters)), np.array(_typical(second, masters))
    long_line = any(one.straight and abs(own[3] - own[0]) > 4 * TINY for one, own in ((first, ours), (second, theirs)))
    if at_extreme or long_line or sum(turns) > WIDEST_TURN:
        return None
    # The two handles are scaled, and the scales sought by least squares along the normals of the old curves.
    old = np.append(bernstein(_STEPS[1:]) @ ours, bernstein(_STEPS[1:]) @ theirs)
    steps = np.diff(old, prepend=ours[0])
    t, handles = np.abs(steps).cumsum() / np.abs(steps).sum(), np.array([ours[1] - ours[0], theirs[2] - theirs[3]])
    ends, scales = (
        np.array([ours[0], ours[0], theirs[3], theirs[3]]),
        np.abs(steps).sum() / 3 / (np.abs(handles) + 1e-6),
    )
    for _ in range(4):
        cubic = ends + np.array([0, *(scales * handles), 0])
        velocity = (bernstein(t + 1e-3) - bernstein(t - 1e-3)) @ cubic / 2e-3
        t = t + ((old - bernstein(t) @ cubic) * velocity.conj()).real / (np.abs(velocity) ** 2 + 1e-6)
        across = unit(velocity).conj()
        effects, gaps = (
            (bernstein(t)[:, 1:3] * handles * across[:, None]).imag,
            ((old - bernstein(t) @ cubic) * across).imag,
        )
        scales = scales + np.linalg.solve(effects.T @ effects + 0.02 * np.eye(2), effects.T @ gaps)
    if np.abs(gaps).max() > SAME_CURVE or not 0.5 < scales.min() <= scales.max() < 6:
        return None
    a, d = first.points[:, 0], second.points[:, 3]
    b, c = a + scales[0] * (first.points[:, 1] - a), d + scales[1] * (second.points[:, 2] - d)
    return _Segment(np.column_stack([a, b, c, d]), False, first.smooth)
