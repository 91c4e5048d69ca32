"""One foot for the stems of n, m, h and k, even where their templates cut it differently."""

import numpy as np

from fontwright.glyphs.outline import Points
from fontwright.model.outlines.school import Segments
from fontwright.training.outlines.matching.rings import Indices

FOLLOWERS = "hkm"
ANKLE = 170.0  # units: the height at which a stem is plain
UPRIGHT = 0.12  # the tangent within which a stem's side is


def on_one_foot(segments: Segments, points: Points, masters: int) -> tuple[Segments, Points]:
    """The first foot of each follower is replaced by that of n. `points` is (tables, segments, 3)."""
    for key in FOLLOWERS:
        home = points[:masters, :, 0].mean(0)
        model, own = (_first_foot(segments, home, letter) for letter in ("n", key))
        if model is None or own is None or max(len(model), len(own)) <= 3:
            continue
        # Its own sides end where the foot of n begins, and that foot is moved under them.
        shift = (points[:, own[1], 0] - points[:, model[1], 0]).real
        foot, contour = points[:, model[1:-1]] + shift[:, None, None], segments.contour[own[0]]
        points = points.copy()
        points[:, own[-1], :2] += (points[:, model[-1], 0] + shift - points[:, own[-1], 0])[:, None]
        points[:, own[0], 2] += foot[:, 0, 0] - points[:, own[1], 0]
        first, count = segments.firsts[contour], segments.segment_counts[contour]
        kept = first + (own[-1] - first + np.arange(count - len(own) + 2)) % count
        rows = np.concatenate(
            [np.arange(first), kept, len(home) + np.arange(len(model) - 2), np.arange(first + count, len(home))]
        )
        straight, smooth = (np.append(flags, flags[model[1:-1]]) for flags in (segments.straight, segments.smooth))
        smooth[own[-1]] = segments.smooth[model[-1]]
        counts = segments.segment_counts.copy()
        counts[contour] += len(model) - len(own)
        segments = Segments(segments.keys, segments.contour_counts, counts, straight[rows], smooth[rows])
        points = np.concatenate([points, foot], axis=1)[:, rows]
    return segments, points


def _first_foot(segments: Segments, home: Points, key: str) -> Indices | None:
    """The rows from the left side of the first stem down, round its foot, and up its right side."""
    ends = home[segments.following]
    plain = (segments.glyph == segments.keys.index(key)) & (
        np.abs((ends - home).real) < UPRIGHT * np.abs((ends - home).imag)
    )
    down = np.flatnonzero(plain & (home.imag > ANKLE) & (ends.imag <= ANKLE))
    if not len(down):
        return None
    rows = [int(down[home.real[down].argmin()])]
    while len(rows) == 1 or ends[rows[-1]].imag <= ANKLE:
        rows.append(int(segments.following[rows[-1]]))
    return np.array(rows) if plain[rows[-1]] else None
