"""One coordinate of the unit cube, and what it stands for."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.spaces.protocol import Point, coordinates, in_unit_cube

SPACING_KEYS = ("spacing", "letter spacing", "word spacing")


@dataclass(frozen=True)
class Axis:
    key: str  # what it sets: the tag of a font's axis, or a setting of the space
    name: str  # for people
    low: float
    middle: float  # at coordinate 0.5, where a search stays unless trials lead it away: an ordinary value
    high: float

    def value(self, coordinate: float) -> float:
        return float(np.interp(coordinate, (0, 0.5, 1), (self.low, self.middle, self.high)))

    def coordinate(self, value: float) -> float:
        """Where the value lies, or the nearer end if it is out of range."""
        return float(np.interp(value, (self.low, self.middle, self.high), (0, 0.5, 1)))

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        low, high = float(stored["low"]), float(stored["high"])
        middle = float(stored.get("middle", (low + high) / 2))  # the first spaces' axes are straight, and name none
        if not -math.inf < low < middle < high < math.inf:
            raise ValueError("an axis has no range")
        return cls(str(stored["key"]), str(stored["name"]), low, middle, high)


class WholeCube:
    """The part of a `FontSpace` that follows from the axes searched, where every point is allowed."""

    searched: tuple[Axis, ...]

    @property
    def axes(self) -> tuple[str, ...]:
        return tuple(axis.name for axis in self.searched)

    @property
    def unspaced(self) -> dict[str, float]:
        return {axis.name: axis.coordinate(0) for axis in self.searched if axis.key in SPACING_KEYS}

    def allows(self, point: Point) -> bool:
        return in_unit_cube(point, self.axes)

    def settings(self, point: Point) -> dict[str, float]:
        return {
            axis.name: axis.value(at) for axis, at in zip(self.searched, coordinates(point, self.axes), strict=True)
        }


def choose_axes(available: Sequence[Axis], wanted: Sequence[str]) -> tuple[Axis, ...]:
    """The axes that a user named, by key or name, in any letter case and with hyphens or spaces."""
    known = {plain_label(label): axis for axis in available for label in (axis.name, axis.key)}
    for label in wanted:
        if plain_label(label) not in known:
            listed = ", ".join(
                axis.name if axis.key == axis.name else f"{axis.name} ({axis.key})" for axis in available
            )
            raise FontwrightError(f"The space has no axis {label!r}. It has: {listed}.")
    return tuple(dict.fromkeys(known[plain_label(label)] for label in wanted))


def plain_label(label: str) -> str:
    return " ".join(label.casefold().replace("-", " ").replace("_", " ").split())
