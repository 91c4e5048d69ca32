"""The four kinds of blackletter, and the range within which a scribe of each may choose."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model.blackletter.ductus import Ductus
from fontwright.model.decoding.whims import lots

Range = tuple[float, float]


class Tradition(NamedTuple):
    share: float  # of the lot's range
    capitals: dict[str, float]  # the sets that go with it, and their shares
    bends: tuple[float, float]  # of the left and right of a figure's bowl
    angles: Range  # of the nib, in degrees
    stems: Range  # this and the next are factors on the draft's
    counters: Range
    x_heights: Range  # units added to the draft's
    closer: float = 0.0  # in the ductus: how much nearer two letters stand than the stems of an n


# From the most broken to the roundest, so that a small step of a code leads at most to a near relative.
TRADITIONS = {
    "textura": Tradition(
        0.24, {"doubled": 0.45, "straight": 0.35, "plain": 0.2}, (0, 0), (37, 46), (0.75, 1.3), (0.78, 1.05), (-20, 70)
    ),
    "fraktur": Tradition(
        0.28,
        {"flourished": 0.5, "straight": 0.3, "doubled": 0.2},
        (0, 1),
        (34, 44),
        (0.85, 1.35),
        (0.85, 1.15),
        (-40, 40),
    ),
    "schwabacher": Tradition(
        0.25,
        {"plain": 0.5, "flourished": 0.25, "doubled": 0.25},
        (1, 1),
        (33, 43),
        (0.85, 1.35),
        (1.0, 1.3),
        (-50, 10),
        12,
    ),
    "rotunda": Tradition(
        0.23, {"uncial": 0.75, "doubled": 0.25}, (1, 1), (31, 39), (1.05, 1.45), (0.95, 1.25), (-40, 30), 25
    ),
}
# Factors on each set's strokes.
CAPITAL_WIDTHS = {
    "plain": (0.9, 1.15),
    "straight": (0.95, 1.15),
    "uncial": (0.88, 1.05),
    "doubled": (1.0, 1.12),
    "flourished": (0.95, 1.1),
}
DUCTUS_LOTS = 2


def ductus_of(code: Floats) -> Ductus:
    """By the first `DUCTUS_LOTS` of its lots."""
    lower, capitals = lots(code, DUCTUS_LOTS)
    name = _drawn({name: tradition.share for name, tradition in TRADITIONS.items()}, lower)
    return Ductus(name, _drawn(TRADITIONS[name].capitals, capitals))


def _drawn(shares: Mapping[str, float], lot: float) -> str:
    return [*shares][np.cumsum([*shares.values()]).searchsorted(lot)]
