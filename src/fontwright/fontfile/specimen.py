"""Pictures of fonts, drawn from the font files themselves."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

MARGIN = 40  # pixels
SMOOTH_SIZE = 96
CAPTION_SIZE = 15
CAPTION_GREY = 110
PANGRAM = "Five quiet jugglers mixed a dozen black vowels with pale ink."
SPECIMEN_LINES = (
    (150, "Hamburgefontsiv"),
    (64, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    (64, "abcdefghijklmnopqrstuvwxyz"),
    (64, "0123456789 &@?!.,;:“”()€£%"),
    (40, "Ça va, naïve señor? Größe, smørbrød, Œuvre – “AVATAR” Today."),
    (24, PANGRAM),
    (16, "Five quiet jugglers mixed a dozen black vowels with pale ink, and sold 1,280 of them before May."),
)


def set_text(font: bytes, text: str, size: int, instance: bytes | None = None) -> Image.Image:
    """Black text on white, as tall as the font's lines and as wide as its ink."""
    face = ImageFont.truetype(io.BytesIO(font), size)
    if instance:
        face.set_variation_by_name(instance)
    ascent, descent = face.getmetrics()
    lines = text.split("\n")
    boxes = [face.getbbox(line) for line in lines]
    left = min(0, *(box[0] for box in boxes))
    picture = Image.new("L", (int(max(box[2] for box in boxes) - left) + 1, len(lines) * (ascent + descent)), 255)
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((-left, number * (ascent + descent)), line, 0, face)
    return picture


def specimen(font: bytes, caption: str) -> bytes:
    """A PNG of one font, from 150 pixels down to text size."""
    return _png([[_caption(caption)], *([_unhinted(font, text, size)] for size, text in SPECIMEN_LINES)])


def sheet(rows: Sequence[tuple[str, Sequence[bytes]]], text: str = "Hamburgefonts", size: int = 56) -> bytes:
    """A PNG with a row of fonts beside each caption."""
    return _png([[_caption(caption), *(_unhinted(font, text, size) for font in fonts)] for caption, fonts in rows])


def instances(fonts: Sequence[bytes], size: int = 56) -> bytes:
    """A PNG with a line in each named instance of those variable fonts."""
    named = [(font, name) for font in fonts for name in ImageFont.truetype(io.BytesIO(font)).get_variation_names()]
    return _png([[_caption(name.decode()), set_text(font, PANGRAM, size, name)] for font, name in named])


def _unhinted(font: bytes, text: str, size: int) -> Image.Image:
    """Small text is drawn large and reduced, so that the renderer's rounding does not pass for uneven spacing."""
    factor = max(1, SMOOTH_SIZE // size)
    return set_text(font, text, size * factor).reduce(factor)


def _caption(text: str) -> Image.Image:
    face = ImageFont.load_default(CAPTION_SIZE)
    if not text.isascii():  # Pillow's own font has no accents
        from matplotlib import get_data_path

        face = ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), CAPTION_SIZE)
    picture = Image.new("L", (int(face.getlength(text)) + 1, 2 * CAPTION_SIZE), 255)
    ImageDraw.Draw(picture).text((0, CAPTION_SIZE / 2), text, CAPTION_GREY, face)
    return picture


def _png(table: Sequence[Sequence[Image.Image]]) -> bytes:
    widths = [max(row[column].width for row in table if column < len(row)) for column in range(max(map(len, table)))]
    heights = [max(cell.height for cell in row) for row in table]
    page = Image.new("L", (sum(widths) + MARGIN * (len(widths) + 1), sum(heights) + 2 * MARGIN), 255)
    for number, row in enumerate(table):
        for column, cell in enumerate(row):
            top = MARGIN + sum(heights[:number]) + (heights[number] - cell.height) // 2
            page.paste(cell, (MARGIN * (column + 1) + sum(widths[:column]), top))
    file = io.BytesIO()
    page.save(file, "PNG", compress_level=3)
    return file.getvalue()
