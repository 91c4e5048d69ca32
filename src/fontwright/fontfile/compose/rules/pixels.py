"""A pixel font's marks and signs, which are too small to draw with a pen, and its grid."""

from dataclasses import replace

import numpy as np

from fontwright.fontfile.compose.edits import Shape, moved, united, warped
from fontwright.fontfile.compose.rules import marks
from fontwright.fontfile.compose.workshop import Rules, Workshop
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.outline import Glyph, Points, rectangle

RULES = Rules()

# Rows from the top, with "#" for a pixel.
MARKS = {r.MACRON: "###", r.BREVE: "#..# .##.", r.HOOK: "## .# #.", r.DOUBLE_ACUTE: ".#.# #.#.", r.TONOS: "# #"}
MARKS |= {r.COMMA_BELOW: ".# #.", r.OGONEK: "#. ##", r.HORN: ".# #.", r.CZECH_CARON: "# #", r.DOT: "#"}
MARKS |= {r.ACUTE: ".# #.", r.GRAVE: "#. .#", r.CIRCUMFLEX: ".#. #.#", r.TILDE: ".##.# #..#.", r.DIERESIS: "#.#"}
MARKS |= {r.RING: ".#. #.# .#."}
BOLDENED = (r.ACUTE, r.GRAVE, r.TONOS, r.COMMA_BELOW, r.OGONEK, r.HORN, r.CZECH_CARON, r.DOT)  # beside thick stems
SMALL_FIGURES = (
    *("### #.# #.# #.# ###", ".# ## .# .# .#", "### ..# ### #.. ###", "### ..# .## ..# ###", "#.# #.# ### ..# ..#"),
    *(
        "### #.. ### ..# ###",
        "### #.. ### #.# ###",
        "### ..# ..# .#. .#.",
        "### #.# ### #.# ###",
        "### #.# ### ..# ###",
    ),
)
ON_THE_BASELINE = {f"{digit}.dnom": rows for digit, rows in enumerate(SMALL_FIGURES)}
ON_THE_BASELINE |= {"⁄": "...# ...# ..#. ..#. .#.. .#.. #...", r.DOTTED_CIRCLE: ".#.#. #...# ..... #...# .#.#."}
UNDER_THE_CAP_LINE = {"†": ".#. ### .#. .#. .#. .#. .#.", "‡": ".#. ### .#. .#. .#. ### .#."}
UNDER_THE_CAP_LINE |= {"ª": ".## #.# .##", "º": "### #.# ###", "ƒ": "...## ..#.. .###. ..#.. ..#.. ..#.. ..#.. ##..."}


def _bitmap(rows: str, size: float, top_left: complex) -> Shape:
    cells = [(x, -y) for y, row in enumerate(rows.split()) for x, cell in enumerate(row) if cell == "#"]
    return warped(united([rectangle(x, y - 1, x + 1, y) for x, y in cells]), lambda points: top_left + size * points)


@RULES.making(MARKS)
def _mark(shop: Workshop, key: str) -> Glyph:
    rows = MARKS[key]
    if key in BOLDENED and shop.stem > 1.5 * shop.pixel:
        rows = " ".join(f"{row}.".replace("#.", "##") for row in rows.split())
    shape = shop.drawn_shape(key) or _bitmap(rows, shop.pixel, 0j)
    return marks.seated(shop, key, shape)


@RULES.making([*ON_THE_BASELINE, *UNDER_THE_CAP_LINE])
def _sign(shop: Workshop, key: str) -> Glyph:
    rows = ON_THE_BASELINE.get(key) or UNDER_THE_CAP_LINE[key]
    top = len(rows.split()) * shop.pixel if key in ON_THE_BASELINE else shop.cap_height
    return Glyph((rows.index(" ") + 1) * shop.pixel, _bitmap(rows, shop.pixel, complex(shop.ink("H").left, top)))


@RULES.making("Łł")
def _slashed_stem(shop: Workshop, key: str) -> Glyph:
    base, size = "L" if key == "Ł" else "l", shop.pixel
    level = round(shop.cap_height / size) // 2 * size
    left, right = shop.ink(base).span(level + size / 2)
    dots = (
        rectangle(left - size, level - size, left, level),
        rectangle(right, level + size, right + size, level + 2 * size),
    )
    before = 0 if shop.pitch else max(0, shop.ink(base).left - left + size)
    advance = shop.pitch or before + max(shop[base].advance, right + 1.5 * size)
    return shop.joined(advance, *moved((*shop.shape(base), *dots), before))


@RULES.making("Øø")
def _slashed_bowl(shop: Workshop, key: str) -> Glyph:
    base, size = "O" if key == "Ø" else "o", shop.pixel
    ink = shop.ink(base)
    rows, columns = max(round(ink.height / size), 2), round(ink.width / size)
    corners = (
        (ink.left + size * round(row * (columns - 1) / (rows - 1)), ink.bottom + size * row) for row in range(rows)
    )
    return Glyph(shop[base].advance, (*shop.shape(base), *(rectangle(x, y, x + size, y + size) for x, y in corners)))


@RULES.making(r.CEDILLA)
def _cedilla(shop: Workshop, key: str) -> Glyph:
    return Glyph(0, shop.drawn_shape(key) or shop.drawn_shape("¸") or _bitmap(".# ##", shop.pixel, 0j))


def on_grid(shop: Workshop, key: str, glyph: Glyph) -> Glyph:
    """A mark keeps its place, and is set on the grid where it is used."""
    if r.is_mark(key) or key == ".notdef":
        return glyph
    size = shop.pixel
    origin = shop.ink("H").left

    def snap(points: Points) -> Points:
        return np.asarray(origin + size * np.rint((points - origin) / size + complex(0.01, 0.01)))

    corners = [complex(shop.ink(part).left, shop.ink(part).bottom) for part, _ in glyph.components]
    places = snap(np.array([corner + at for corner, (_, at) in zip(corners, glyph.components, strict=True)])) - corners
    components = tuple((part, complex(at)) for (part, _), at in zip(glyph.components, places, strict=True))
    contours = united(warped(glyph.contours, snap)) if glyph.contours else ()
    return replace(glyph, advance=size * round(glyph.advance / size), contours=contours, components=components)
