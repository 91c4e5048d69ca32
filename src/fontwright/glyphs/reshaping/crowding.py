"""Letters with three level strokes above each other, as e, a, s and B have, are the first to run out of white."""

from itertools import pairwise

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.glyphs.reshaping.mesh import Mesh

COLUMNS = (0.3, 0.4, 0.5, 0.6, 0.7)  # of a glyph's width; several, for the middle one may be a stencil's gap
CROWDED = 3  # strokes
KEPT = 0.5  # of the white between them
LEAST_EYE = 52.0  # units between two of them, if they had that much


def spare_by_letter(mesh: Mesh, stretched: Points, x_height: float) -> Floats:
    """The units that each glyph's level strokes may gain, or must lose, once its points are `stretched`.

    An accent is not counted, so that é has the strokes of e.
    """
    corners, heights = mesh.corners @ mesh.points, mesh.corners @ stretched.imag
    firsts = np.flatnonzero(np.diff(mesh.corner_contour, prepend=-1))
    grounded = (np.minimum.reduceat(corners.imag, firsts) < x_height)[mesh.corner_contour]
    spare = np.full(len(mesh.glyphs), np.inf)
    for glyph, (low, high) in enumerate(pairwise(mesh.corner_bounds.tolist())):
        if not len(own := low + np.flatnonzero(grounded[low:high])):
            continue
        starts, ends, found = corners[own], corners[mesh.next_corner[own]], []
        for x in starts.real.min() + np.multiply(COLUMNS, np.ptp(starts.real)):
            cut = (starts.real < x) != (ends.real < x)
            if (strokes := cut.sum() // 2) >= CROWDED:
                sides = (ends - starts)[cut]
                ys = np.sort(starts[cut].imag + sides.imag * (x - starts[cut].real) / sides.real)
                white, growth = np.diff(ys)[1::2].sum(), np.ptp(heights[own][cut]) - np.ptp(starts[cut].imag)
                found.append((white + growth - max(KEPT * white, min(white, LEAST_EYE * (strokes - 1)))) / strokes)
        spare[glyph] = np.median(found) if found else np.inf
    return spare
