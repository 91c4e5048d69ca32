"""A series' character: how it departs from the average of its build.

The nearest fonts to an unusual one are mostly plain, since plain fonts are near to everything, and their average is
plainer still. Fonts that depart from the average in the same way keep that way when they are averaged.
"""

from collections.abc import Sequence

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.letters.looks import Looks
from fontwright.training.outlines.series import Series

SEEN = "abdefgiklmnprstuvwyABCEGJKMQRSW1234567&"
ODDEST = 1.8  # times a glyph's median departure; another shape of g should not outweigh all the other letters
# Against 1 for all the glyphs: width, contrast, x-height, squareness, stem and roundness; and the describer's view.
TRAIT_WEIGHTS, VIEW_WEIGHT = np.array([0.35, 0.35, 0.12, 0.35, 0.2, 0.2]), 0.5
MOST_DEVIATIONS = 3.0


def characters(curves: Curves, looks: Looks, series: Sequence[Series]) -> Floats:
    """A row for each. That of a plain design is about 1 long, and that of an odd one 2."""
    rows: dict[Series, Floats] = {}
    for build in {one.build for one in series}:
        own = [one for one in series if one.build == build]
        views = np.array([one.point for one in own])
        views -= views.mean(0)
        views *= VIEW_WEIGHT / (np.sqrt((views**2).sum(1).mean()) + 1e-9)
        glyphs = [_departures(curves, looks, own, key) / np.sqrt(len(SEEN)) for key in SEEN]
        rows |= zip(own, np.hstack([*glyphs, _traits(looks, own), views]), strict=True)
    return np.array([rows[one] for one in series])


def _departures(curves: Curves, looks: Looks, series: Sequence[Series], key: str) -> Floats:
    """None for a series that lacks the glyph."""
    departures = np.zeros((len(series), Looks.SIZE))
    having = [at for at, one in enumerate(series) if key in curves.keys and curves.has(one.fonts[one.middle], key)]
    if having:
        own = looks.of([series[at] for at in having], key)
        sizes = np.linalg.norm(own - own.mean(0), axis=1, keepdims=True)
        departures[having] = (own - own.mean(0)) / (np.maximum(np.median(sizes), sizes / ODDEST) + 1e-9)
    return departures


def _traits(looks: Looks, series: Sequence[Series]) -> Floats:
    stem, hairline, x_height = np.array([(s.regular.stem, s.regular.hairline, s.regular.x_height) for s in series]).T
    widths, rounded = [one.set_width for one in series], ["rounded" in one.labels for one in series]
    traits = np.column_stack(
        [np.log(widths), np.log(stem / hairline), x_height, looks.squarer(series, series), np.log(stem), rounded]
    )
    deviations = (traits - traits.mean(0)) / (traits.std(0) + 1e-9)
    weighted: Floats = TRAIT_WEIGHTS * np.clip(deviations, -MOST_DEVIATIONS, MOST_DEVIATIONS)
    return weighted
