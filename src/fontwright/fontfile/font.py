"""A named font, and the files that it can be saved as."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike, fsencode
from pathlib import Path
from urllib.parse import quote

from fontwright.errors import FontwrightError
from fontwright.files import FONT_FILE, staged_sealed, write_replacing
from fontwright.fontfile.design import Design, LineMetrics, design_font
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.sfnt import compile_sfnt
from fontwright.glyphs import Outlines

BINARY_FORMATS = ("ttf", "otf", "woff2")
FORMATS = (*BINARY_FORMATS, "ufo")


@dataclass(frozen=True)
class Font:
    design: Design
    info: FontInfo
    _compiled: dict[str, bytes] = field(default_factory=dict, init=False, repr=False, compare=False)

    def to_bytes(self, format: str = "ttf") -> bytes:
        if format not in BINARY_FORMATS:
            raise FontwrightError(f"The format must be one of {', '.join(BINARY_FORMATS)}, not “{format}”.")
        if format not in self._compiled:
            self._compiled[format] = compile_sfnt(self.design, self.info, format)
        return self._compiled[format]

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the format that the path's extension names, in place of any font there but an edited UFO."""
        path = Path(path)
        if (format := format_of(path)) != "ufo":
            write_replacing(path, self.to_bytes(format), FONT_FILE)
            return path
        from fontwright.fontfile.ufo import write_ufo

        with staged_sealed(path) as temporary:
            write_ufo(temporary, self.design, self.info)
        return path

    def css(self, file_name: str) -> str:
        """The `@font-face` rule for this font, saved as `file_name` beside the style sheet."""
        # An escape ends with a space of its own, or it swallows the name's. ASCII suits a page of any encoding.
        family = re.sub(r"[^A-Za-z0-9 &.,'!+-]", lambda match: f"\\{ord(match[0]):x} ", self.info.family)
        return (
            f'@font-face {{\n  font-family: "{family}";\n  src: url("{quote(fsencode(file_name))}") format("woff2");\n'
            f"  font-weight: {700 if self.info.bold else 400};\n"
            f"  font-style: {'italic' if self.info.italic else 'normal'};\n  font-display: swap;\n}}\n"
        )


def build_font(outlines: Outlines, info: FontInfo) -> Font:
    """Compose and kern."""
    return Font(design_font(outlines), info)


def link_family(fonts: Sequence[Font]) -> list[Font]:
    """The fonts with one line height, so that a bold word does not push its line apart."""
    lines = [font.design.line for font in fonts]
    line = LineMetrics(max(line.ascent for line in lines), max(line.descent for line in lines))
    return [replace(font, design=replace(font.design, line=line, in_family=True)) for font in fonts]


def format_of(path: Path) -> str:
    format = path.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise FontwrightError(f"{path} must end in one of {', '.join('.' + known for known in FORMATS)}.")
    return format
