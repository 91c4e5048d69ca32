import numpy as np
import pytest

from fontwright.glyphs.outline import Contour, straight_rows
from fontwright.model.outlines.school import Segments


@pytest.fixture(scope="session")
def table():
    """Segments and points, from each glyph's contours. A contour is a `Contour`, or a polygon's corners."""

    def made(**glyphs):
        contours = [
            one
            if isinstance(one, Contour)
            else Contour(straight_rows(np.array(one, complex), np.roll(one, -1)), np.ones(len(one), bool))
            for own in glyphs.values()
            for one in own
        ]
        straight = np.concatenate([contour.straight for contour in contours])
        counts = np.array([len(own) for own in glyphs.values()]), np.array([len(c.points) for c in contours])
        return Segments(tuple(glyphs), *counts, straight, ~straight), np.concatenate([c.points for c in contours])

    return made


@pytest.fixture(scope="session")
def circle():
    def made(radius, centre=0j):
        nodes = radius * 1j ** np.arange(4)
        rows = np.column_stack([nodes, nodes * (1 + 0.5523j), 1j * nodes * (1 - 0.5523j)])
        return Contour(rows + centre, np.zeros(4, bool))

    return made
