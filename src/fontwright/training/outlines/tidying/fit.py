"""How closely a school's letters are set."""

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.glyphs.repertoire import is_mark
from fontwright.model.outlines.school import Segments

CLOSE, TIGHTENING = 45.0, 0.4  # units of white between two o's, and the share of any more that is taken out
LEAST_BEARING = 5.0  # units that are left, so that v and w do not touch


def tightened(segments: Segments, points: Points, advances: Floats, masters: int) -> tuple[Points, Floats]:
    """Most training fonts are spaced for small text alone, and their average looks loose in a heading."""
    xs, spaced = points[:masters, :, 0].real, np.array([key != " " and not is_mark(key) for key in segments.keys])
    lefts, rights = np.full((2, masters, len(spaced)), np.inf)
    np.minimum.at(lefts.T, segments.glyph, xs.T)
    np.minimum.at(rights.T, segments.glyph, (advances[:masters, segments.glyph] - xs).T)
    most = TIGHTENING * np.maximum((lefts + rights)[:, segments.keys.index("o"), None] - CLOSE, 0) / 2
    less = np.zeros((2, *advances.shape))
    less[:, :masters] = spaced * np.clip(np.array([lefts, rights]) - LEAST_BEARING, 0, most)
    return points - less[0][:, segments.glyph, None], advances - less.sum(0)


def on_one_pitch(segments: Segments, points: Points, advances: Floats, masters: int) -> tuple[Points, Floats]:
    """Every glyph but a mark centred in the cell of n, in each master, and squeezed if it came from a wider one."""
    pitch = advances[:masters, segments.keys.index("n")].mean()
    spacing = np.array([not is_mark(key) for key in segments.keys])
    cells = pitch * spacing * (np.arange(len(advances)) < masters)[:, None]
    widest = np.zeros(len(spacing))
    np.maximum.at(
        widest, segments.glyph, 2 * np.abs(points[:masters, :, 0].real - advances[:masters, segments.glyph] / 2).mean(0)
    )
    squeeze = np.where(spacing, np.minimum(1, pitch / (widest + 1e-9)), 1)
    shifts = (cells - squeeze * advances) / 2
    return squeeze[segments.glyph, None] * points.real + shifts[:, segments.glyph, None] + 1j * points.imag, cells
