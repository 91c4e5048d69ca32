"""What faces what in a glyph: across its strokes, and across the white between them."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, unit
from fontwright.glyphs.reshaping.mesh import Indices, Mesh

MOST_RAYS = 300  # for a glyph; one with a texture has many more sides
FACING = (0.6, 0.9)  # the cosine between two edges, from where they begin to count as the two sides of something
# A ray along a stroke or a serif also joins two edges, but a disc on it would not fit in the ink.
FITTING = (0.7, 0.9)  # of the disc's radius
KEPT_GLYPHS = 256  # of 20 kB or so; a glyph is surveyed, and then reshaped in several trials
NOWHERE = 1e6  # units


@dataclass(frozen=True)
class Spans:
    """Each runs from the middle of one of a mesh's sides, square to it, to another side."""

    start: Indices
    end: Indices
    along: Floats  # how far along that other side
    length: Floats
    weight: Floats  # the units of outline that it stands for, less where it is doubtful


def spans_of(mesh: Mesh) -> tuple[Spans, Spans]:
    """Across the ink, and across the white."""
    corners: Points = mesh.corners @ mesh.points
    inks, whites = [], []
    for low, high in zip(mesh.corner_bounds[:-1].tolist(), mesh.corner_bounds[1:].tolist(), strict=True):
        ink, white = _spans(corners[low:high].tobytes(), (mesh.next_corner[low:high] - low).astype(np.intp).tobytes())
        inks.append(replace(ink, start=low + ink.start, end=low + ink.end))
        whites.append(replace(white, start=low + white.start, end=low + white.end))
    return _joined(inks), _joined(whites)


@lru_cache(KEPT_GLYPHS)
def _spans(corner_bytes: bytes, following_bytes: bytes) -> tuple[Spans, Spans]:
    corners, following = np.frombuffer(corner_bytes, complex), np.frombuffer(following_bytes, np.intp)
    sides = corners[following] - corners
    stride = -(-len(corners) // MOST_RAYS)
    rays, headings, middles = np.arange(0, len(corners), stride), unit(sides), corners + sides / 2
    # In a ray's own frame it starts at zero, and goes up into the ink.
    seen = (corners.astype(np.complex64) - middles[rays, None].astype(np.complex64)) * (
        headings[rays, None].conj().astype(np.complex64)
    )
    left = seen.real < 0
    ray, side = np.divmod(np.flatnonzero(left != left.take(following, 1)), len(corners))
    start, end = seen[ray, side].astype(complex), seen[ray, following[side]].astype(complex)
    along = start.real / (start.real - end.real)
    reach = np.where(side == rays[ray], 0, start.imag + along * (end.imag - start.imag))
    found = []
    for sign in (1, -1):
        lengths = np.where(sign * reach > 0.01, sign * reach, NOWHERE)
        order = np.lexsort((lengths, ray))
        hit = order[np.diff(ray[order], prepend=-1) > 0]
        hit = hit[lengths[hit] < NOWHERE]
        own, length = rays[ray[hit]], lengths[hit]
        weight = np.interp(-(headings[own] * headings[side[hit]].conj()).real, FACING, (0, 1))
        if sign > 0:
            room = np.abs(seen[ray[hit]] - (0.5j * length[:, None]).astype(np.complex64)).min(1)
            weight *= np.interp(2 * room / length, FITTING, (0, 1))
        weight *= stride * np.abs(sides[own])
        kept = weight > 0
        found.append(Spans(own[kept], side[hit][kept], along[hit][kept], length[kept], weight[kept]))
    return found[0], found[1]


def _joined(parts: list[Spans]) -> Spans:
    return Spans(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
