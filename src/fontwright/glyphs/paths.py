"""Skia's paths as contours."""

from collections.abc import Iterator

import numpy as np
import pathops

from fontwright.glyphs.outline import Contour

_POINTS_OF_VERB = np.array([1, 1, 2, 0, 3, 0])  # move, line, quadratic, conic, cubic, close


def contours_of(path: pathops.Path) -> Iterator[Contour]:
    verbs, points = np.array(path.verbs, np.intp), np.array(path.points).reshape(-1, 2) @ np.array([1, 1j])
    sizes = _POINTS_OF_VERB[verbs]
    last = sizes.cumsum() - 1
    start, end = points[last - sizes], points[last]
    moves, closes = verbs == pathops.PathVerb.MOVE, verbs == pathops.PathVerb.CLOSE
    end[closes] = end[moves][moves.cumsum()[closes] - 1]
    first, second = points[np.minimum(last - sizes + 1, last)], points[last - 1]
    straight, pull = sizes < 2, np.array([1 / 3, 1 / 3, 2 / 3, 1])[sizes]
    first, second = np.where(straight, end, first), np.where(straight, start, second)
    rows = np.column_stack([start, start + pull * (first - start), end + pull * (second - end)])
    kept = ~moves & ~(straight & (start == end))
    for low, high in zip(np.flatnonzero(moves), np.flatnonzero(closes) + 1, strict=False):
        if kept[low:high].sum() > 1:
            yield Contour(rows[low:high][kept[low:high]], straight[low:high][kept[low:high]])
