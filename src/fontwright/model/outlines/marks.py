"""Keeping marks as light as their letters. Few light fonts have every mark, so a school's lightest ones lag behind."""

from collections.abc import Mapping

import numpy as np

from fontwright.fontfile.compose.edits import thickened
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.outline import Glyph, Points

# A mark's mean stroke as a share of the letters', by the letters' in units. Real fonts keep to about this.
HEAVIEST = ((20.0, 30.0, 42.0, 75.0), (0.92, 0.82, 0.74, 0.7))
STROKES = (r.CIRCUMFLEX, r.CARON, r.TILDE, r.MACRON, r.BREVE, r.CYRILLIC_BREVE, r.RING, r.HOOK, r.CEDILLA, r.OGONEK)
WEDGES = (r.ACUTE, r.GRAVE, r.DOUBLE_ACUTE, r.COMMA_BELOW)
ALLOWANCES = dict.fromkeys((*STROKES, *"¸ˇ¯"), 1.0) | dict.fromkeys(WEDGES, 1.1)
MOST_THINNING = 0.35  # of a stroke
THINNEST = 12.0  # units; no part of a mark is thinned below it
ACROSS = 1.3  # a point is on the other side of a stroke if the way round to it is this many times the straight way
SAMPLES = 6  # on a segment


def lightened(glyphs: Mapping[str, Glyph]) -> dict[str, Glyph]:
    """Those marks that are too heavy for o and n, thinned. Each keeps its nodes and its contrast."""
    if not {"o", "n"} <= glyphs.keys():
        return {}
    letters = (mean_stroke(glyphs["o"]) + mean_stroke(glyphs["n"])) / 2
    most = letters * float(np.interp(letters, *HEAVIEST))
    excess = {key: 1 - most * more / mean_stroke(glyphs[key]) for key, more in ALLOWANCES.items() if key in glyphs}
    return {key: _thinned(glyphs[key], min(share, MOST_THINNING)) for key, share in excess.items() if share > 0}


def mean_stroke(glyph: Glyph) -> float:
    """Twice its area over its perimeter."""
    rings = _rings(glyph)
    points, steps = np.concatenate(rings), np.concatenate([np.diff(ring, append=ring[0]) for ring in rings])
    return float(abs((points.conj() * steps).imag.sum()) / np.abs(steps).sum())


def _rings(glyph: Glyph) -> list[Points]:
    return [Glyph(0, (contour,)).samples(SAMPLES) for contour in glyph.contours]


def _thinned(glyph: Glyph, share: float) -> Glyph:
    rings, contours = _rings(glyph), []
    for contour, ring in zip(glyph.contours, rings, strict=True):
        reached = np.abs(np.diff(ring, prepend=ring[-1])).cumsum()
        way = np.abs(reached[::SAMPLES, None] - reached)
        straight = np.abs(contour.starts[:, None] - ring)
        strokes = straight.min(1, where=np.minimum(way, reached[-1] - way) > ACROSS * straight + 1, initial=np.inf)
        for other in (other for other in rings if other is not ring):
            strokes = np.minimum(strokes, np.abs(contour.starts[:, None] - other).min(1))
        strokes = np.minimum(strokes, 2 * mean_stroke(glyph))
        contours.append(thickened(contour, -(0.5 + 0.5j) * np.clip(strokes - THINNEST, 0, share * strokes)))
    return Glyph(glyph.advance, tuple(contours))
