"""A font with its layout, ready to be shown."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Self

from fontwright.reading.records import Point
from fontwright.reading.setting.layout import Layout
from fontwright.spaces import x_height


@dataclass(frozen=True)
class Setting:
    sfnt: bytes = field(repr=False)
    layout: Layout
    point: Point | None = None  # where a search or the reader's choices found it; None for the usual setting

    @classmethod
    def standard(cls, sfnt: bytes, x_height_px: float, point: Point | None = None) -> Self:
        return cls(sfnt, Layout.standard(x_height_px, x_height(sfnt)), point)

    def layout_for(self, x_height_em: float) -> Layout:
        """The layout in which a font of another x-height has the same x-height, line spacing and column."""
        own, ratio = self.layout, x_height_em / x_height(self.sfnt)
        return replace(
            own, size_px=own.size_px / ratio, line_spacing=own.line_spacing * ratio, line_length=own.line_length * ratio
        )

    @property
    def x_height_px(self) -> float:
        return self.layout.size_px * x_height(self.sfnt)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.sfnt + repr(self.layout).encode()).hexdigest()
