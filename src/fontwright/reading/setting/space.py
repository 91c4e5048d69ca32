"""The settings that one reader's search moves among: a font and a layout for each point of the unit cube."""

from dataclasses import dataclass, replace
from functools import cached_property

from fontwright.reading.records import Point, Rules, Settings
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.setting import Setting
from fontwright.spaces import FontSpace
from fontwright.spaces.axis import Axis

# Each with the step to which its values are rounded. Stored points are read by these, so other ranges need new `Rules`.
LAYOUT_AXES = {
    Axis("size_px", "size", 0.8, 1.0, 1.4): 0.5,  # a factor on the size of the base layout
    Axis("line_spacing", "line spacing", 1.25, 1.6, 2.1): 0.01,
    Axis("line_length", "line length", 22.0, 33.0, 42.0): 0.5,
    Axis("word_spacing", "word spacing", 0.0, 0.04, 0.3): 0.01,
    Axis("letter_spacing", "letter spacing", -0.01, 0.01, 0.14): 0.005,
}
LAYOUT_PARTS = tuple(axis.name for axis in LAYOUT_AXES)
ROOMY = {"line length": 0.25}  # and 0.75 on the other axes: half way to the layout that fills most screens


@dataclass(frozen=True)
class SettingSpace:
    """A point's coordinates are those of the font, and then those of the layout.

    Where the layout is searched it holds all the spacing, and the font's own axes of spacing stay at none.
    """

    fonts: FontSpace
    reader: Settings

    @cached_property
    def axes(self) -> tuple[str, ...]:
        return (*self._font_axes, *self.reader.layout_axes)

    def font_point(self, point: Point) -> Point:
        at = dict(zip(self._font_axes, point, strict=False)) | self._pinned
        return tuple(at[name] for name in self.fonts.axes)

    def allows(self, point: Point) -> bool:
        return self.fonts.allows(self.font_point(point))

    def font_values(self, point: Point) -> dict[str, float]:
        """The font's coordinates in each axis's own unit."""
        values = self.fonts.settings(self.font_point(point))
        return {name: values[name] for name in self._font_axes}

    def values(self, point: Point) -> dict[str, float]:
        """All coordinates in each axis's own unit."""
        layout = {axis.name: getattr(self.layout(point), axis.key) for axis in self._layout_axes}
        return self.font_values(point) | layout

    def font(self, point: Point, family: str, *, basic: bool = False) -> bytes:
        return self.fonts.font(self.font_point(point), family, basic=basic)

    def layout(self, point: Point) -> Layout:
        return self._layout_at(point[len(self._font_axes) :])

    def setting(self, sfnt: bytes, point: Point) -> Setting:
        """`sfnt` is the font at `point`."""
        if self.reader.rules is Rules.FONT:
            return Setting.standard(sfnt, self.reader.x_height_px, point)
        return Setting(sfnt, self.layout(point), point)

    @property
    def roomy_layout(self) -> Layout:
        return self._layout_at(tuple(ROOMY.get(name, 0.75) for name in self.reader.layout_axes))

    def _layout_at(self, coordinates: Point) -> Layout:
        base = self.reader.base_layout or Layout.standard(self.reader.x_height_px)
        values = {}
        for axis, at in zip(self._layout_axes, coordinates, strict=True):
            value = axis.value(at) * (base.size_px if axis.key == "size_px" else 1)
            values[axis.key] = round(LAYOUT_AXES[axis] * round(value / LAYOUT_AXES[axis]), 3)
        return replace(base, **values)

    @cached_property
    def _layout_axes(self) -> list[Axis]:
        return [axis for axis in LAYOUT_AXES if axis.name in self.reader.layout_axes]

    @cached_property
    def _pinned(self) -> dict[str, float]:
        return self.fonts.unspaced if self.reader.layout_axes else {}

    @cached_property
    def _font_axes(self) -> list[str]:
        return [name for name in self.fonts.axes if name not in self._pinned]
