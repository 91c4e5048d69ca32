"""What the reading search needs from a family of fonts: a font for each point of the unit cube."""

import math
import string
from collections.abc import Iterable, Mapping
from typing import Protocol, Self

from fontwright.errors import FontwrightError

X_HEIGHT = 0.5  # em, in every font of every space, so that size does not decide a trial
# All that the built-in passages use.
BASIC_CHARACTERS = frozenset(string.ascii_letters + string.digits + " .,:;-'\"‘’()/?‹ßÄÖÜäöü")

Point = Iterable[float]


class FontSpace(Protocol):
    @property
    def axes(self) -> tuple[str, ...]:
        """A name for each coordinate of a point."""

    @property
    def characters(self) -> frozenset[str]:
        """The characters that every font of the space covers."""

    @property
    def landmarks(self) -> dict[str, tuple[float, ...]]:
        """The points of known fonts, by name."""

    @property
    def reserved_names(self) -> tuple[str, ...]:
        """Names that belong to the source fonts. `font` refuses a family that holds one; see `licensing.free_name`."""

    @property
    def unspaced(self) -> dict[str, float]:
        """For each axis that only adds space between letters or words, by name: the coordinate that adds none."""

    def allows(self, point: Point) -> bool:
        """Whether a search may offer the point."""

    def settings(self, point: Point) -> dict[str, float]:
        """The point in each axis's own units, to show to people."""

    def font(self, point: Point, family: str, *, basic: bool = False) -> bytes:
        """An installable TrueType font named `family`. The same arguments give the same bytes.

        A `basic` one may lack all but `BASIC_CHARACTERS`, where that saves time.
        """

    def distinguishing(self, distinct: bool) -> Self:
        """The same space, with I, l and 1 told apart, or as its sources have them. The choice is not stored."""

    def to_bytes(self) -> bytes:
        """The whole space, for `space_from_bytes`."""


def in_unit_cube(point: Point, axes: tuple[str, ...]) -> bool:
    values = [float(value) for value in point]
    return len(values) == len(axes) and all(math.isfinite(value) and 0 <= value <= 1 for value in values)


def coordinates(point: Point, axes: tuple[str, ...]) -> list[float]:
    """The point as a list, or an error that says what a point of this space looks like."""
    values = [float(value) for value in point]
    if not in_unit_cube(values, axes):
        raise FontwrightError(f"A point of this space is {len(axes)} numbers from 0 to 1: {', '.join(axes)}.")
    return values


def describe(settings: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {value:.4g}" for name, value in settings.items())
