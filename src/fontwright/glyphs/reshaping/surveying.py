"""The strokes and heights of any face, be it a script, a stencil or a black one.

Two other modules measure outlines, and none of the three can stand for another. Reshaping goes by these measures,
since they are taken across the very strokes that it moves. `model.refining.gauging` measures along rows, as the eye
does; it also sizes the serifs and tail that tell I, l and 1 apart, so readers' stored fonts depend on its numbers.
Model files store the numbers of `glyphs.proportions` for each school, so those must be measured as in training.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Glyph, unit
from fontwright.glyphs.proportions import are_small_caps
from fontwright.glyphs.reshaping.mesh import mesh_of
from fontwright.glyphs.reshaping.spans import spans_of

SURVEYED = "HOEnouhlxzbdpq"
STEMS, BOWLS = "Hnuhl", "Ooz"
LEVEL = 0.75  # the cosine to the horizontal from which a stroke is a level one
USUAL_STEM = 85.0  # units


class Survey(NamedTuple):
    """In units."""

    stem: float
    hairline: float
    x_height: float  # without overshoot
    ascender: float
    descender: float  # negative
    width: float  # the mean of some common letters' ink, less a stem

    @property
    def small_caps(self) -> bool:
        return are_small_caps(self.x_height, self.ascender)


def survey_of(glyphs: Mapping[str, Glyph]) -> Survey:
    """Of upright glyphs with `SURVEYED` among them. Capitals stand in for a lower case that is not there."""
    letters = {key: glyphs[key if key in glyphs else key.upper()] for key in SURVEYED}
    mesh = mesh_of(list(letters.values()))
    (strokes, _), corners = spans_of(mesh), mesh.corners @ mesh.points
    level = np.abs(unit(corners[mesh.next_corner] - corners).real)[strokes.start] > LEVEL
    owner = np.array([*SURVEYED])[np.searchsorted(mesh.corner_bounds, strokes.start, "right") - 1]
    stem = _median(strokes.length, strokes.weight * (~level & np.isin(owner, [*STEMS]))) or USUAL_STEM
    hairline = _median(strokes.length, strokes.weight * (level & np.isin(owner, [*BOWLS]))) or stem
    inks = dict(zip(SURVEYED, np.split(corners, mesh.corner_bounds[1:-1]), strict=True))
    x_height = min(float(np.median([inks[key].imag.max() for key in "nouxz"])), CAP_HEIGHT)
    return Survey(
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
