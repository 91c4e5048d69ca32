"""One line of text, shaped and kerned in a font, as an SVG of outlines that overlap nowhere."""

import io
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from os import PathLike
from pathlib import Path
from xml.etree import ElementTree

import pathops
import uharfbuzz as hb
from fontTools.misc.arrayTools import unionRect
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import woff2

from fontwright.errors import FontwrightError
from fontwright.files import Kind, write_replacing

MAX_LENGTH = 100  # characters
MAX_MISSING_SHOWN = 8
EM_SIZE = 250  # pixels, where the picture is not given another size
MARGIN = 0.02  # em
WORD_SPACE = 0.75  # of the font's, which is made for text and pulls a name apart
# In font units. Skia gives up on some curves that nearly coincide, and not once they are moved unseen.
NUDGES = (0.0, 0.03, -0.07, 0.13)
_START = '<svg xmlns="http://www.w3.org/2000/svg" class="fontwright-wordmark"'
WORDMARK_FILE = Kind("a wordmark that Fontwright wrote", _START.encode())


@dataclass(frozen=True)
class Wordmark:
    text: str
    svg: str

    def save(self, path: str | PathLike[str]) -> Path:
        """In place of an earlier wordmark, but of no other drawing."""
        path = Path(path)
        if path.suffix.lower() != ".svg":
            raise FontwrightError(f"{path} must end in .svg.")
        write_replacing(path, self.svg.encode(), WORDMARK_FILE)
        return path


def one_line(text: str) -> str:
    """The text as it will be set. Slow work calls this first, for its refusals."""
    if len(text) > 10 * MAX_LENGTH or len(line := " ".join(unicodedata.normalize("NFC", text).split())) > MAX_LENGTH:
        raise FontwrightError(f"The text is {len(text):,} characters long; a wordmark has at most {MAX_LENGTH}.")
    if unprintable := [one for one in line if unicodedata.category(one) in ("Cc", "Cs", "Cn")]:
        raise FontwrightError(f"The text holds {named(unprintable)}, which cannot be drawn.")
    if not line:
        raise FontwrightError("The text of a wordmark cannot be empty.")
    return line


def missing_from(font: bytes, line: str) -> list[str]:
    """The characters that the font can neither draw nor compose."""
    shaped = _shaped(hb.Font(hb.Face(_unpacked(font))), line)
    return list(dict.fromkeys(line[glyph.cluster] for glyph in shaped.glyph_infos if glyph.codepoint == 0))


def named(characters: list[str]) -> str:
    names = [f"“{one}”" if one.isprintable() else f"U+{ord(one):04X}" for one in dict.fromkeys(characters)]
    return ", ".join(names[:MAX_MISSING_SHOWN]) + " and more" * (len(names) > MAX_MISSING_SHOWN)


def set_wordmark(font: bytes, text: str, description: str = "") -> Wordmark:
    """Letters that may touch are one path, and each of the others has its own."""
    line, shaper = one_line(text), hb.Font(hb.Face(font))
    if missing := missing_from(font, line):
        raise FontwrightError(f"This font has no {named(missing)}.")
    shapes = [*map(_united, _neighbours(_placed(shaper, line)))]
    if not shapes:
        raise FontwrightError("The text of a wordmark cannot be empty.")
    em, (left, top, right, bottom) = shaper.face.upem, reduce(unionRect, (shape.bounds for shape in shapes))
    margin = MARGIN * em
    width, height = right - left + 2 * margin, bottom - top + 2 * margin
    root = ElementTree.Element(
        "svg",
        {"xmlns": "http://www.w3.org/2000/svg", "class": "fontwright-wordmark", "role": "img"},
        width=_number(width * EM_SIZE / em),
        height=_number(height * EM_SIZE / em),
        viewBox=f"0 0 {_number(width)} {_number(height)}",
    )
    ElementTree.SubElement(root, "title").text = line
    if description:
        ElementTree.SubElement(root, "desc").text = "".join(filter(str.isprintable, description))
    for shape in shapes:
        shape.transform(translateX=margin - left, translateY=margin - top).draw(pen := SVGPathPen(None, _number))
        ElementTree.SubElement(root, "path", d=pen.getCommands())
    ElementTree.indent(root)
    return Wordmark(line, ElementTree.tostring(root, "unicode") + "\n")


def _unpacked(font: bytes) -> bytes:
    """HarfBuzz reads no WOFF2."""
    if not font.startswith(b"wOF2"):
        return font
    woff2.decompress(io.BytesIO(font), unpacked := io.BytesIO())
    return unpacked.getvalue()


def _shaped(font: hb.Font, line: str) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_codepoints([*map(ord, line)])
    buffer.cluster_level = hb.BufferClusterLevel.CHARACTERS
    buffer.language = "und"  # and not the locale's, so that the same text gives the same file
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return buffer


def _placed(font: hb.Font, line: str) -> Iterator[pathops.Path]:
    """Each glyph that has ink, in its place, with y downwards."""
    shaped, x = _shaped(font, line), 0.0
    pitched = len({font.get_glyph_h_advance(font.get_nominal_glyph(ord(one)) or 0) for one in " in"}) == 1
    for glyph, position in zip(shaped.glyph_infos, shaped.glyph_positions, strict=True):
        font.draw_glyph_with_pen(glyph.codepoint, (path := pathops.Path()).getPen())
        if path:
            yield path.transform(scaleY=-1, translateX=x + position.x_offset, translateY=-position.y_offset)
        x += position.x_advance
        if line[glyph.cluster] == " " and not pitched:
            x -= (1 - WORD_SPACE) * font.get_glyph_h_advance(glyph.codepoint)


def _neighbours(glyphs: Iterator[pathops.Path]) -> list[list[pathops.Path]]:
    """From left to right, in groups that share no column."""
    groups: list[list[pathops.Path]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.bounds[0]):
        if not groups or glyph.bounds[0] > max(one.bounds[2] for one in groups[-1]):
            groups.append([])
        groups[-1].append(glyph)
    return groups


def _united(glyphs: list[pathops.Path]) -> pathops.Path:
    left = glyphs[0].bounds[0]  # Skia works in single precision, so it is given small numbers
    for nudge in NUDGES:
        whole = pathops.Path()
        for number, glyph in enumerate(glyphs):
            whole.addPath(glyph.transform(translateX=nudge * (number % 2) - left, translateY=nudge * (number % 2)))
        with suppress(pathops.PathOpsError):
            whole.simplify(fix_winding=True, keep_starting_points=False)
            return whole.transform(translateX=left)
    raise FontwrightError("The letters of this text could not be joined into one outline. Try another seed.")


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
