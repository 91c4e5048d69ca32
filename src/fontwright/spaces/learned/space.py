"""The two ways to lay the unit cube over learned components: the default search's, and the paper's."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import LEFT_BEARING, RIGHT_BEARING, TOP, WIDTH
from fontwright.spaces import storage
from fontwright.spaces.axis import Axis, WholeCube, choose_axes
from fontwright.spaces.learned.basis import Basis, Source, restore_basis, store_basis
from fontwright.spaces.learned.blended import Blends
from fontwright.spaces.learned.draw import Mixture
from fontwright.spaces.protocol import X_HEIGHT, Point, coordinates, in_unit_cube

STYLE_KIND, PAPER_KIND = "styles", "paper"

WEIGHT = Axis("weight", "weight", 0.15, 0.18, 0.25)  # the stem of l, in x-heights; a Regular has about 0.175
WIDTH_FACTOR = Axis("width", "width", 0.86, 1.0, 1.16)
SPACING = Axis("spacing", "spacing", -0.005, 0.01, 0.07)  # em added to every advance, and twice as much to the space

# Section 3.4.3 of the paper. The bounds on the sum are for three components, and grow with their number.
PAPER_MAX_AMOUNT = 13.0
PAPER_SUM_PER_COMPONENT = (7 / 3, 20 / 3)


@dataclass(frozen=True)
class StyleSpace(WholeCube, Blends):
    """Blends of the components, at a weight, a width and a spacing. The whole cube is allowed.

    The axis of a component is its share of what the components before it left over; the last one takes the rest.
    """

    basis: Basis
    searched: tuple[Axis, ...]

    @property
    def landmarks(self) -> dict[str, tuple[float, ...]]:
        return {source.name: self._point_of(source) for source in self.basis.sources}

    def settings(self, point: Point) -> dict[str, float]:
        stem = self.design(point := list(point)).stem
        settings = super().settings(point)
        return settings | {axis.name: stem for axis in self.searched if axis.key == WEIGHT.key and stem}

    def design(self, point: Point) -> Mixture:
        values = dict(zip((axis.key for axis in self.searched), super().settings(point).values(), strict=True))
        shares, rest = [], 1.0
        for index in range(self.basis.rank):
            shares.append(rest * values.get(_style_key(index), 1 / (self.basis.rank - index)))
            rest -= shares[-1]
        stem = self.basis.bearable(values[WEIGHT.key], shares) if WEIGHT.key in values else None
        return Mixture(tuple(shares), stem, values.get(WIDTH_FACTOR.key, 1.0), values.get(SPACING.key, 0.0) / X_HEIGHT)

    def to_bytes(self) -> bytes:
        header, members = store_basis(self.basis)
        return storage.pack({"kind": STYLE_KIND, "axes": [asdict(axis) for axis in self.searched], **header}, members)

    def _point_of(self, source: Source) -> tuple[float, ...]:
        metrics = np.tensordot(source.shares, self.basis.metrics, 1)
        letters = metrics[[self.basis.characters.index(letter) for letter in string.ascii_lowercase]]
        advance = letters[:, [LEFT_BEARING, WIDTH, RIGHT_BEARING]].sum(axis=1).mean()
        width = float(source.advance * metrics[self.basis.characters.index("x"), TOP] / advance)
        values = {WEIGHT.key: source.stem / width, WIDTH_FACTOR.key: width, SPACING.key: 0.0}
        for index, share in enumerate(source.shares):
            values[_style_key(index)] = share / sum(source.shares[index:]) if share else 0.0
        return tuple(axis.coordinate(values[axis.key]) for axis in self.searched)


@dataclass(frozen=True)
class PaperSpace(Blends):
    """An amount from 0 to 13 of each component. Their ratio sets the style and, as with ink, their sum the weight."""

    basis: Basis
    weight: Axis = WEIGHT
    distinct: bool = field(default=False, kw_only=True)  # the paper's fonts are their components' blends

    @property
    def axes(self) -> tuple[str, ...]:
        return self.basis.names

    @property
    def landmarks(self) -> dict[str, tuple[float, ...]]:
        points = {}
        for source in self.basis.sources:
            total = self._total.value(self.weight.coordinate(source.stem)) / PAPER_MAX_AMOUNT
            points[source.name] = tuple(min(share * total, share / max(source.shares)) for share in source.shares)
        return points

    @property
    def unspaced(self) -> dict[str, float]:
        return {}

    def allows(self, point: Point) -> bool:
        point = list(point)
        if not in_unit_cube(point, self.axes):
            return False
        return bool(self._total.low <= round(sum(point) * PAPER_MAX_AMOUNT, 9) <= self._total.high)

    def settings(self, point: Point) -> dict[str, float]:
        return {name: PAPER_MAX_AMOUNT * at for name, at in zip(self.axes, coordinates(point, self.axes), strict=True)}

    def design(self, point: Point) -> Mixture:
        amounts = list(self.settings(point).values())
        total = sum(amounts)
        shares = tuple(amount / total if total else 1 / len(amounts) for amount in amounts)
        return Mixture(shares, self.basis.bearable(self.weight.value(self._total.coordinate(total)), shares))

    def to_bytes(self) -> bytes:
        header, members = store_basis(self.basis)
        return storage.pack({"kind": PAPER_KIND, "weight": asdict(self.weight), **header}, members)

    @cached_property
    def _total(self) -> Axis:
        low, high = (round(bound * self.basis.rank, 9) for bound in PAPER_SUM_PER_COMPONENT)
        return Axis("sum", "sum", low, (low + high) / 2, high)


def style_space(basis: Basis, axes: Sequence[str] | None = None) -> StyleSpace:
    """`axes` names those to search. Any other stays at an even blend, with the blend's own weight, width or spacing."""
    styles = [Axis(_style_key(index), name, 0.0, 0.5, 1.0) for index, name in enumerate(basis.names[:-1])]
    available = (*styles, WEIGHT, WIDTH_FACTOR, SPACING)
    return StyleSpace(basis, choose_axes(available, axes) if axes else available)


def check_component_names(names: Sequence[str]) -> None:
    taken = [label.casefold() for label in (*names, WEIGHT.name, WIDTH_FACTOR.name, SPACING.name)]
    if not all(taken) or len(set(taken)) < len(taken):
        raise FontwrightError("Components need names that differ from each other and from weight, width and spacing.")


def restore(header: Mapping[str, Any], members: Mapping[str, bytes]) -> StyleSpace | PaperSpace:
    basis = restore_basis(header, members)
    if header["kind"] == PAPER_KIND:
        return PaperSpace(basis, Axis.restore(header["weight"]))
    return StyleSpace(basis, tuple(map(Axis.restore, header["axes"])))


def _style_key(index: int) -> str:
    return f"style {index + 1}"
