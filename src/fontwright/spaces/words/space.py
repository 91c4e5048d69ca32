"""The space of some words. It holds its glyphs at the corners, and so needs no model once it is built."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from fontwright.fontfile import FontInfo
from fontwright.glyphs.glyphset import Pen
from fontwright.spaces import storage
from fontwright.spaces.axis import Axis, WholeCube, choose_axes
from fontwright.spaces.learned.basis import Basis, restore_basis, store_basis
from fontwright.spaces.learned.blended import Blends
from fontwright.spaces.learned.draw import Mixture
from fontwright.spaces.learned.space import SPACING, WEIGHT
from fontwright.spaces.protocol import X_HEIGHT, Point, coordinates, describe

KIND = "words"
FIRST_VERSION = 2  # of the stored format that has this kind


@dataclass(frozen=True)
class Origin:
    words: str
    seed: int
    model: str  # its id
    derived: bool = False  # the model is a user's own, so its fonts' licences are unknown


@dataclass(frozen=True)
class WordSpace(WholeCube, Blends):
    """Directions among the style codes, a weight and a spacing. The whole cube is allowed."""

    origin: Origin
    basis: Basis  # a component for each corner of the directions' box, in the order of `corner_shares`
    available: tuple[Axis, ...]  # the directions, weight and spacing
    searched: tuple[Axis, ...]  # any other stays at its middle
    pen: Pen

    @property
    def landmarks(self) -> dict[str, tuple[float, ...]]:
        return {}

    def design(self, point: Point) -> Mixture:
        given = dict(zip(self.searched, coordinates(point, self.axes), strict=True))
        *along, at_weight, at_spacing = (given.get(axis, 0.5) for axis in self.available)
        *_, weight, spacing = self.available
        shares, added = tuple(corner_shares(along)), spacing.value(at_spacing) / X_HEIGHT
        return Mixture(shares, spacing=added, added_stem=weight.value(at_weight), pen=self.pen)

    def info(self, point: Point, family: str) -> FontInfo:
        return FontInfo(family, f"“{self.origin.words}”: {describe(self.settings(point))}", derived=self.origin.derived)

    def with_axes(self, wanted: Sequence[str] | None) -> "WordSpace":
        return replace(self, searched=choose_axes(self.available, wanted)) if wanted else self

    def to_bytes(self) -> bytes:
        header, members = store_basis(self.basis)
        own = {
            "kind": KIND,
            "origin": asdict(self.origin),
            "axes": [asdict(axis) for axis in self.available],
            "searched": [axis.key for axis in self.searched],
            "pen": self.pen.name.lower(),
        }
        return storage.pack(own | header, members, FIRST_VERSION)


def corner_shares(point: Sequence[float]) -> list[float]:
    """Multilinear interpolation in the unit cube. Corners count in binary, with the first axis as the highest bit."""
    return [math.prod(parts) for parts in itertools.product(*((1 - at, at) for at in point))]


def restore(header: Mapping[str, Any], members: Mapping[str, bytes]) -> WordSpace:
    basis, available = restore_basis(header, members), tuple(map(Axis.restore, header["axes"]))
    by_key = {axis.key: axis for axis in available}
    if list(by_key)[-2:] != [WEIGHT.key, SPACING.key] or basis.rank != 2 ** (len(available) - 2):
        raise ValueError("the axes do not fit the corners")
    searched = tuple(by_key[key] for key in header["searched"])
    return WordSpace(Origin(**header["origin"]), basis, available, searched, Pen[header["pen"].upper()])
