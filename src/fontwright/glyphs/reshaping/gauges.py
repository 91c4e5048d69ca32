"""The strokes and heights of any face, be it a script, a stencil or a black one."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Glyph, unit
from fontwright.glyphs.reshaping.mesh import mesh_of
from fontwright.glyphs.reshaping.spans import spans_of

GAUGED = "HOEnouhlxzbdpq"
STEMS, BOWLS = "Hnuhl", "Ooz"
LEVEL = 0.75  # the cosine to the horizontal from which a stroke is a level one
USUAL_STEM = 85.0  # units
LEAST_ASCENDER = 1.08  # of the x-height, in a true lower case


class Gauges(NamedTuple):
    """In units."""

    stem: float
    hairline: float
    x_height: float  # without overshoot
    ascender: float
    descender: float  # negative
    width: float  # the mean of some common letters' ink, less a stem

    @property
    def small_caps(self) -> bool:
        return self.ascender < LEAST_ASCENDER * self.x_height


def gauges_of(glyphs: Mapping[str, Glyph]) -> Gauges:
    """Of upright glyphs with `GAUGED` among them. Capitals stand in for a lower case that is not there."""
    letters = {key: glyphs[key if key in glyphs else key.upper()] for key in GAUGED}
    mesh = mesh_of(list(letters.values()))
    (strokes, _), corners = spans_of(mesh), mesh.corners @ mesh.points
    level = np.abs(unit(corners[mesh.next_corner] - corners).real)[strokes.start] > LEVEL
    owner = np.array([*GAUGED])[np.searchsorted(mesh.corner_bounds, strokes.start, "right") - 1]
    stem = _median(strokes.length, strokes.weight * (~level & np.isin(owner, [*STEMS]))) or USUAL_STEM
    hairline = _median(strokes.length, strokes.weight * (level & np.isin(owner, [*BOWLS]))) or stem
    inks = dict(zip(GAUGED, np.split(corners, mesh.corner_bounds[1:-1]), strict=True))
    x_height = min(float(np.median([inks[key].imag.max() for key in "nouxz"])), CAP_HEIGHT)
    return Gauges(
        stem,
        hairline,
        x_height,
        max(float(np.median([inks[key].imag.max() for key in "bdhl"])), x_height),
        min(max(float(inks[key].imag.min()) for key in "pq"), 0.0),
        max(float(np.mean([np.ptp(inks[key].real) for key in "HOEnou"])) - stem, stem / 2),
    )


def _median(values: Floats, weights: Floats) -> float:
    if not weights.any():
        return 0.0
    order = np.argsort(values)
    return float(values[order][np.searchsorted(weights[order].cumsum(), weights.sum() / 2)])
