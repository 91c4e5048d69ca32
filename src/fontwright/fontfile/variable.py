"""A variable font, and the files that it can be saved as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from fontwright.errors import FontwrightError
from fontwright.files import FONT_FILE, write_replacing
from fontwright.fontfile.design import Design, design_masters, on_one_line
from fontwright.fontfile.font import checked_format, format_of
from fontwright.fontfile.formats.css import font_face
from fontwright.fontfile.formats.editing import web_font
from fontwright.fontfile.formats.stat import NORMAL, WEIGHT_NAMES
from fontwright.fontfile.grading import REGULAR, Grade, width_class
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.pitch import at_pitch_of
from fontwright.glyphs.outline import Outlines

BINARY_FORMATS = ("ttf", "woff2")
VARIABLE_FORMATS = (*BINARY_FORMATS, "designspace")


class Location(NamedTuple):
    weight: float = REGULAR
    width: float = NORMAL  # per cent


@dataclass(frozen=True)
class VariableFont:
    masters: Mapping[tuple[float, float], Design]  # by `Location`
    info: FontInfo
    _compiled: dict[str, bytes] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def axes(self) -> dict[str, tuple[float, float]]:
        """The range of each axis, by its tag."""
        weights, widths = zip(*self.masters, strict=True)
        spans = {"wdth": (min(widths), max(widths)), "wght": (min(weights), max(weights))}
        return {tag: (low, high) for tag, (low, high) in spans.items() if low < high}

    @property
    def design(self) -> Design:
        """The default master."""
        return self.masters[Location()]

    @property
    def file_stem(self) -> str:
        """By the trade's custom: Harbour[wdth,wght] and Harbour-Italic[wdth,wght]."""
        return f"{self.info.postscript_name.removesuffix('-Regular')}[{','.join(self.axes)}]"

    def to_bytes(self, format: str = "ttf") -> bytes:
        from fontwright.fontfile.formats.designspace import compile_variable

        if checked_format(format, BINARY_FORMATS) not in self._compiled:
            made = compile_variable(self.masters, self.info) if format == "ttf" else web_font(self.to_bytes(), format)
            self._compiled[format] = made
        return self._compiled[format]

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the format that the path's extension names. A designspace's UFOs go in a folder beside it."""
        from fontwright.fontfile.formats.designspace import write_designspace

        path = Path(path)
        if (format := format_of(path, VARIABLE_FORMATS)) in BINARY_FORMATS:
            write_replacing(path, self.to_bytes(format), FONT_FILE)
        else:
            write_designspace(path, self.masters, self.info)
        return path

    def css(self, file_name: str) -> str:
        """The `@font-face` rule for this font, saved as `file_name` beside the style sheet."""
        return font_face(self.info, file_name, self.axes["wght"], self.axes.get("wdth", ()))


def build_variable_family(styles: Sequence[tuple[Mapping[Location, Outlines], FontInfo]]) -> list[VariableFont]:
    """A roman and its italic. They get one line height and, if they are monospace, one pitch at each width.

    A style's masters have the same glyphs, contours and points.
    """
    first, built = styles[0][0], []
    for masters, _ in styles:
        if Location() not in masters or len({at.weight for at in masters}) < 2:
            raise FontwrightError("A variable font needs a master at weight 400 and width 100, and a second weight.")
        pitched = {at: at_pitch_of(drawn, first.get(Location(width=at.width), drawn)) for at, drawn in masters.items()}
        built += design_masters({(at.weight, at.width): drawn for at, drawn in pitched.items()}, Location())
    designs = iter(on_one_line(built))
    return [
        VariableFont({at: _placed(next(designs), at, list(masters)) for at in masters}, info)
        for masters, info in styles
    ]


def _placed(design: Design, at: Location, locations: Sequence[Location]) -> Design:
    weights, widths = zip(*locations, strict=True)
    return replace(
        design,
        grade=Grade(round(at.weight), width_class(at.width)),
        weights=tuple(weight for weight in WEIGHT_NAMES if min(weights) <= weight <= max(weights)),
        has_widths=len(set(widths)) > 1,
    )
