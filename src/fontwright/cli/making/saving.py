"""Where generated fonts go. Only a path that the user gave is ever replaced."""

from collections.abc import Sequence
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.files import portable_stem, unused_path, write_beside
from fontwright.fontfile import Font
from fontwright.fontfile.font import FORMATS, checked_format, format_of
from fontwright.fontfile.variable import VARIABLE_FORMATS, VariableFont

SOURCE_SUFFIXES = (".ufo", ".designspace")


def chosen_format(output: Path | None, format: str | None, folder: bool, variable: bool = False) -> str:
    """The format that the options ask for. `output` is a folder if `folder`, or if `is_folder` says so."""
    known = VARIABLE_FORMATS if variable else FORMATS
    format = checked_format(format.lower().removeprefix("."), known) if format else None
    if output is None or folder or is_folder(output):
        if output and output.exists() and not output.is_dir():
            raise FontwrightError(f"{output} is a file, where a folder is needed.")
        return format or "ttf"
    if format and format != format_of(output, known):
        raise FontwrightError(f"{output} does not end in .{format}.")
    return format_of(output, known)


def is_folder(path: Path) -> bool:
    """Whether `-o` names a folder to put fonts in, which need not exist yet. A UFO counts as a font."""
    return not path.suffix or (path.is_dir() and path.suffix.lower() != ".ufo")


def save_unnamed(font: Font | VariableFont, path: Path) -> Path:
    """Save at a path that the user did not give."""
    if path.suffix.lower() in SOURCE_SUFFIXES:
        return font.save(unused_path(path))
    return write_beside(path, font.to_bytes(path.suffix.lower().removeprefix(".")))


def default_stem(font: Font | VariableFont) -> str:
    """The family's name as a file name."""
    return portable_stem(font.info.postscript_name.partition("-")[0])


def save_styles(fonts: Sequence[Font | VariableFont], path: Path) -> list[Path]:
    """Save a family, each font at `path` with its style added."""
    styles = (font.info.postscript_name.partition("-")[2] for font in fonts)
    return [
        save_unnamed(font, path.with_stem(f"{path.stem}-{style}")) for font, style in zip(fonts, styles, strict=True)
    ]


def save_css(fonts: Sequence[Font | VariableFont], paths: Sequence[Path], path: Path) -> list[Path]:
    """The style sheet for those fonts, if they were saved as WOFF2."""
    if paths[0].suffix.lower() != ".woff2":
        return []
    return [write_beside(path, "\n".join(font.css(at.name) for font, at in zip(fonts, paths, strict=True)).encode())]
