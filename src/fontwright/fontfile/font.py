"""A named font, and the files that it can be saved as."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.files import FONT_FILE, staged_sealed, write_replacing
from fontwright.fontfile.design import Design, design_font, on_one_line
from fontwright.fontfile.formats.css import font_face
from fontwright.fontfile.formats.metadata import weight_class
from fontwright.fontfile.formats.sfnt import compile_sfnt
from fontwright.fontfile.grading import BOLD, REGULAR
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.pitch import at_pitch_of
from fontwright.fontfile.wordmark import Wordmark, set_wordmark
from fontwright.glyphs.outline import Outlines

BINARY_FORMATS = ("ttf", "otf", "woff2")
FORMATS = (*BINARY_FORMATS, "ufo")


@dataclass(frozen=True)
class Font:
    design: Design
    info: FontInfo
    _compiled: dict[str, bytes] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def file_stem(self) -> str:
        return self.info.postscript_name

    def to_bytes(self, format: str = "ttf") -> bytes:
        if checked_format(format, BINARY_FORMATS) not in self._compiled:
            self._compiled[format] = compile_sfnt(self.design, self.info, format)
        return self._compiled[format]

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the format that the path's extension names, in place of any font there but an edited UFO."""
        path = Path(path)
        if (format := format_of(path)) != "ufo":
            write_replacing(path, self.to_bytes(format), FONT_FILE)
            return path
        from fontwright.fontfile.formats.ufo import write_ufo

        with staged_sealed(path) as temporary:
            write_ufo(temporary, self.design, self.info)
        return path

    def wordmark(self, text: str) -> Wordmark:
        """That text as the outlines of an SVG."""
        return set_wordmark(self.to_bytes("otf"), text, self.info.description)

    def css(self, file_name: str) -> str:
        """The `@font-face` rule for this font, saved as `file_name` beside the style sheet."""
        return font_face(self.info, file_name, [weight_class(self.design, self.info)])


def build_font(outlines: Outlines, info: FontInfo, only: str | None = None) -> Font:
    """Compose and kern. `only` makes a small font quickly, with little more than those characters."""
    return Font(design_font(outlines, only), info)


def build_family(styles: Sequence[tuple[Outlines, FontInfo]]) -> list[Font]:
    """Fonts with one line height, and the width class and pitch of the first.

    However dark they are, they declare the weights that a word processor's B button looks for.
    """
    designs = on_one_line([design_font(at_pitch_of(outlines, styles[0][0])) for outlines, _ in styles])
    grade = replace(designs[0].grade, weight=REGULAR)
    return [
        Font(replace(design, grade=grade, weights=(BOLD if info.bold else REGULAR,)), info)
        for design, (_, info) in zip(designs, styles, strict=True)
    ]


def checked_format(format: str, known: Sequence[str]) -> str:
    if format not in known:
        raise FontwrightError(f"The format must be one of {', '.join(known)}, not “{format}”.")
    return format


def format_of(path: Path, known: Sequence[str] = FORMATS) -> str:
    format = path.suffix.lower().removeprefix(".")
    if format not in known:
        raise FontwrightError(f"{path} must end in one of {', '.join('.' + one for one in known)}.")
    return format
