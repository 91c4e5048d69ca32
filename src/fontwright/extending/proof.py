"""A picture of an extended font, with the new letters in colour among its own."""

import io
import textwrap
from collections.abc import Sequence

import uharfbuzz as hb
from PIL import Image, ImageDraw, ImageFont

from fontwright.extending.languages import Language
from fontwright.sources.source import open_font

WIDTH, MARGIN = 1800, 50  # pixels
OWN, NEW, CAPTION = (20, 20, 20), (200, 30, 30), (110, 110, 110)
LARGE, MEDIUM, TEXT = 150, 64, 36  # pixels to the em
LEADING = 1.5
CAPTION_SIZE = 17
MOST_LARGE = 12  # letters
MOST_WORDS = 6
OWN_SAMPLE = "Handgloves"
NO_LIGATURES = dict.fromkeys(("liga", "clig", "calt", "rlig"), False)

Line = tuple[int, str]  # a size of zero marks a caption


def proof(sfnt: bytes, added: str, languages: Sequence[Language]) -> bytes:
    """A PNG. Each language's sample is shown large and at text size, if the font can now set it."""
    font = open_font(sfnt)
    mapped = set(map(chr, font.face.unicodes))
    lines: list[Line] = [(0, "The font's own letters are black, and the new ones red.")]
    lines.append((LARGE, OWN_SAMPLE if set(OWN_SAMPLE) <= mapped else OWN_SAMPLE.upper()))
    for language in languages:
        sample = language.sample if "a" in mapped else language.sample.upper()
        if language.letters & set(sample) & set(added) and all(c in mapped for c in language.letters & set(sample)):
            words = "".join(c for c in sample if c in mapped or c.isspace()).split()
            lines += [(0, language.name), *_wrapped(font, _telling(words, added), LARGE)[:1]]
            lines += _wrapped(font, " ".join(words), TEXT)[:2]
    shown = [character for character in added if not character.isspace()]
    lines += [
        (0, "Every new character"),
        *_wrapped(font, " ".join(shown), LARGE if len(shown) <= MOST_LARGE else MEDIUM),
    ]

    heights = [round(LEADING * (size or 2 * CAPTION_SIZE)) for size, _ in lines]
    page = Image.new("RGB", (WIDTH, sum(heights) + 2 * MARGIN), "white")
    pen, top = ImageDraw.Draw(page), MARGIN
    faces = {size: ImageFont.truetype(io.BytesIO(sfnt), size) for size, _ in lines if size}
    for (size, text), height in zip(lines, heights, strict=True):
        baseline = top + 0.74 * height
        if size:
            for character, x in zip(text, _places(font, text, size), strict=False):
                pen.text((MARGIN + x, baseline), character, NEW if character in added else OWN, faces[size], "ls")
        else:
            name = textwrap.shorten(text.encode("ascii", "replace").decode(), 100)
            pen.text((MARGIN, baseline), name, CAPTION, ImageFont.load_default(CAPTION_SIZE), "ls")
        top += height
    file = io.BytesIO()
    page.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _telling(words: Sequence[str], added: str) -> str:
    """The words that show most of the new letters in least room."""
    unseen = set(added)
    chosen: list[str] = []
    while len(chosen) < MOST_WORDS and unseen & set("".join(words)):
        chosen.append(max(words, key=lambda word: len(unseen & set(word)) / (len(word) + 6)))
        unseen -= set(chosen[-1])
    return " ".join(chosen)


def _places(font: hb.Font, text: str, size: int) -> list[float]:
    """Where each character starts, kerned, and where the last ends; in pixels."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.guess_segment_properties()
    hb.shape(font, buffer, NO_LIGATURES)
    places = [0.0] * (len(text) + 1)
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        places[info.cluster + 1] += position.x_advance * size / font.face.upem
    for index in range(len(text)):
        places[index + 1] += places[index]
    return places


def _wrapped(font: hb.Font, text: str, size: int) -> list[Line]:
    lines = [""]
    for word in text.split():
        if lines[-1] and _places(font, f"{lines[-1]} {word}", size)[-1] > WIDTH - 2 * MARGIN:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return [(size, line) for line in lines]
