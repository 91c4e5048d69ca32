"""A letter's strokes as one outline, which still does not touch itself once it is on whole units."""

import numpy as np
import pathops

from fontwright.glyphs.outline import Contour, Glyph, Points, next_in_contour
from fontwright.glyphs.paths import contours_of
from fontwright.model.blackletter.nib import Nib, sweep

PINHOLE = 700.0  # square units; a smaller counter is filled
CLEARANCE = 3.0  # units, between parts of an outline that are not
NEIGHBOURING = 30.0  # this near along it
CHORDS = 6  # for each segment
WELD = Nib(12, 12, 45)


def united(strokes: pathops.Path) -> tuple[Contour, ...]:
    """Where one stroke grazes another, a drop of ink joins them. It is added to `strokes`."""
    contours = _simplified(strokes)
    for place in (grazes := _grazes(contours)):
        sweep(strokes, [(complex(round(place.real), round(place.imag)),) * 3], WELD)
    return _simplified(strokes) if len(grazes) else contours


def _simplified(path: pathops.Path) -> tuple[Contour, ...]:
    kept = pathops.Path()
    for contour in pathops.simplify(path, keep_starting_points=False).contours:
        if contour.area > PINHOLE:
            kept.addPath(contour)
    return tuple(contours_of(kept))


def _grazes(contours: tuple[Contour, ...]) -> Points:
    """The nodes that lack `CLEARANCE`."""
    starts, sizes = Glyph(0, contours).samples(CHORDS), np.array([CHORDS * len(one.points) for one in contours])
    chords, owners = starts[next_in_contour(sizes)] - starts, np.repeat(np.arange(len(sizes)), sizes)
    lengths, gaps = np.abs(chords), starts[::CHORDS, None] - starts
    shares = np.clip((gaps * chords.conj()).real / (lengths**2 + 1e-9), 0, 1)
    node, chord = np.nonzero(np.abs(gaps - shares * chords) < CLEARANCE)
    own, along = CHORDS * node, lengths.cumsum() - lengths
    apart = np.abs(along[chord] + shares[node, chord] * lengths[chord] - along[own])
    apart = np.minimum(apart, np.bincount(owners, lengths)[owners[own]] - apart)
    places: Points = np.unique(starts[own[(owners[own] != owners[chord]) | (apart > NEIGHBOURING)]])
    return places
