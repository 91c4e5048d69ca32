"""A font with its layout, ready to be shown."""

import hashlib
from dataclasses import dataclass, field
from typing import Self

from fontwright.reading.records import Point
from fontwright.reading.setting.layout import Layout
from fontwright.spaces import x_height

# Of the standard layout, in x-heights. The reading page's style sheet has them too.
LEADING, MEASURE = 3.2, 67.2


@dataclass(frozen=True)
class Setting:
    sfnt: bytes = field(repr=False)
    layout: Layout
    point: Point | None = None  # where a search or the reader's choices found it; None for the usual setting

    @classmethod
    def standard(cls, sfnt: bytes, x_height_px: float, point: Point | None = None) -> Self:
        """In the layout that gives every font the same x-height, line spacing and column."""
        height = x_height(sfnt)
        return cls(sfnt, Layout(x_height_px / height, LEADING * height, MEASURE * height), point)

    @property
    def x_height_px(self) -> float:
        return self.layout.size_px * x_height(self.sfnt)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.sfnt + repr(self.layout).encode()).hexdigest()
