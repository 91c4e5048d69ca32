"""The proportions of type that is fit for running text, and the part of a variable font that keeps to them."""

import string
from collections.abc import Callable, Mapping
from typing import SupportsFloat

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import BOTTOM, TOP, WIDTH, Floats, GlyphSet

Location = dict[str, float]
Ranges = dict[str, tuple[float, float]]

# The registered axes, whose scales mean the same in every font: lowest, usual and highest value for text.
TEXT_RANGES = {
    "wght": (300.0, 400.0, 700.0),
    "wdth": (75.0, 100.0, 125.0),
    "opsz": (6.0, 14.0, 24.0),
    "slnt": (-12.0, 0.0, 12.0),
    "ital": (0.0, 0.0, 1.0),
}

# What `proportions` measures, in x-heights, with the lowest and highest value for text.
PROPORTION_LIMITS = {
    "stem": (0.11, 0.29),
    "thin stroke": (0.05, 0.25),
    "counter of o": (0.30, 0.95),
    "eye of e": (0.15, 0.60),
    "advance": (0.78, 1.30),
    "gap beside o": (0.09, 0.40),
    "ascender": (1.25, 1.80),
    "descender": (0.26, 0.65),
    "capital": (1.20, 1.75),
    "figure": (1.00, 1.75),
}
PROBE_X_HEIGHT = 120  # pixels
PROBE_CHARACTERS = "nolexhpH6"
NEGLIGIBLE_CHANGE = 0.03  # of a proportion's usual value
BISECTIONS = 5


def usual_location(face: hb.Face) -> Location:
    """Where the font is a regular text face. Its own default is often its thinnest master."""
    location = {axis.tag: float(axis.default_value) for axis in face.axis_infos}
    for axis in face.axis_infos:
        if axis.tag in TEXT_RANGES:
            low, usual, high = TEXT_RANGES[axis.tag]
            if axis.min_value <= high and axis.max_value >= low:
                location[axis.tag] = float(np.clip(usual, axis.min_value, axis.max_value))
    return location


def readable_ranges(face: hb.Face, tags: list[str]) -> Ranges:
    """A range about the usual location for each axis, so that no corner of the box breaks `PROPORTION_LIMITS`.

    Each end of each axis is drawn in alone first. Then, for each limit, the ends that push towards it are drawn in
    together. A font that breaks a limit by design may not get any worse in that respect.
    """
    usual = usual_location(face)
    at_usual = proportions(face, usual)
    lowest, highest = np.array(list(PROPORTION_LIMITS.values())).T
    slack = NEGLIGIBLE_CHANGE * np.abs(at_usual)
    lowest, highest = np.minimum(lowest, at_usual - slack), np.maximum(highest, at_usual + slack)

    ends: dict[tuple[str, int], float] = {}
    for axis in face.axis_infos:
        if axis.tag in tags:
            low, _, high = TEXT_RANGES.get(axis.tag, (-np.inf, 0.0, np.inf))
            if not low <= usual[axis.tag] <= high:
                low, high = -np.inf, np.inf
            ends[axis.tag, 0], ends[axis.tag, 1] = max(low, axis.min_value), min(high, axis.max_value)

    def draw_in(moved: list[tuple[str, int]], watched: int | slice, corner: list[tuple[str, int]]) -> None:
        def towards(share: float) -> Location:
            return {tag: usual[tag] + share * (ends[tag, side] - usual[tag]) for tag, side in moved}

        def within_limits(share: float) -> bool:
            measured = proportions(face, usual | {tag: ends[tag, side] for tag, side in corner} | towards(share))
            return bool(np.all(((measured >= lowest) & (measured <= highest))[watched]))

        location = towards(largest_share(within_limits))
        ends.update({(tag, side): location[tag] for tag, side in moved})

    for end in list(ends):
        draw_in([end], slice(None), [])
    change = {end: proportions(face, usual | {end[0]: value}) - at_usual for end, value in ends.items()}
    for index in range(len(PROPORTION_LIMITS)):
        for direction in (-1, 1):
            push = {end: direction * change[end][index] for end in ends}
            corner = [max((tag, 0), (tag, 1), key=push.__getitem__) for tag in tags]
            draw_in([end for end in corner if push[end] > slack[index]], index, corner)
    return {tag: (float(ends[tag, 0]), float(ends[tag, 1])) for tag in tags}


def proportions(face: hb.Face, location: Mapping[str, float]) -> Floats:
    """The measures of `PROPORTION_LIMITS`, in its order."""
    font = hb.Font(face)
    font.set_variations(dict(location))
    box = {character: font.get_glyph_extents(font.get_nominal_glyph(ord(character))) for character in "xhpHo6"}
    advance = {c: font.get_glyph_h_advance(font.get_nominal_glyph(ord(c))) for c in string.ascii_lowercase}
    x_height = max(box["x"].y_bearing, 1)
    n, o, e = (_ink(font, character, PROBE_X_HEIGHT / x_height) for character in "noe")
    across_o, down_o = o[len(o) // 2], o[:, o.shape[1] // 2]
    down_e = e[:, e.shape[1] // 2]
    in_pixels = (
        n[len(n) // 2].sum() / 2,
        min(across_o.sum(), down_o.sum()) / 2,
        (1 - across_o).sum(),
        (1 - down_e[: len(down_e) * 11 // 20]).sum(),
    )
    in_units: tuple[SupportsFloat, ...] = (
        np.mean(list(advance.values())),
        advance["o"] - box["o"].width,
        box["h"].y_bearing,
        -(box["p"].y_bearing + box["p"].height),
        box["H"].y_bearing,
        box["6"].y_bearing,
    )
    return np.concatenate([np.array(in_pixels) / PROBE_X_HEIGHT, np.array(in_units) / x_height])


def drawn_proportions(glyphs: GlyphSet) -> dict[str, float]:
    """The same measures on the fields of `PROBE_CHARACTERS`, whose lower case stands for the whole in the advance."""

    def through(character: str, vertically: bool = False) -> tuple[Floats, float]:
        """The coverage of the cells on the middle line, from its first ink to its last, and the size of a cell."""
        field, cell = glyphs.field(character), glyphs.cell_size(character)[vertically]
        line = np.clip((field.T if vertically else field)[len(field) // 2] / cell + 0.5, 0, 1)
        return np.trim_zeros(line), cell

    (n, n_cell), (o, o_cell) = through("n"), through("o")
    (down_o, down_o_cell), (down_e, down_e_cell) = through("o", True), through("e", True)
    in_units: tuple[SupportsFloat, ...] = (
        n.sum() * n_cell / 2,
        min(o.sum() * o_cell, down_o.sum() * down_o_cell) / 2,
        (1 - o[1:-1]).sum() * o_cell,
        (1 - down_e[1 : len(down_e) * 11 // 20]).sum() * down_e_cell,
        np.mean([glyphs.advance(character) for character in PROBE_CHARACTERS if character.islower()]),
        glyphs.advance("o") - glyphs.metric("o", WIDTH),
        glyphs.metric("h", TOP),
        -glyphs.metric("p", BOTTOM),
        glyphs.metric("H", TOP),
        glyphs.metric("6", TOP),
    )
    x_height = max(glyphs.metric("x", TOP), 1)
    return {name: float(size) / x_height for name, size in zip(PROPORTION_LIMITS, in_units, strict=True)}


def largest_share(acceptable: Callable[[float], bool]) -> float:
    """From 0 to 1, by bisection."""
    if acceptable(1.0):
        return 1.0
    good, bad = 0.0, 1.0
    for _ in range(BISECTIONS):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if acceptable(middle) else (good, middle)
    return good


def _ink(font: hb.Font, character: str, scale: float) -> NDArray[np.float64]:
    """Coverage from 0 to 1 over the glyph's ink box, top row first."""
    glyph = font.get_nominal_glyph(ord(character))
    box = font.get_glyph_extents(glyph)
    columns, rows = (int(np.clip(round(abs(side) * scale), 1, 4 * PROBE_X_HEIGHT)) for side in (box.width, box.height))
    raster = hb.RasterDraw()
    raster.transform = (scale, 0, 0, -scale, -box.x_bearing * scale, box.y_bearing * scale)
    raster.extents = hb.RasterExtents(0, 0, columns, rows, 0)
    raster.draw_glyph(font, glyph)
    return np.frombuffer(raster.render().buffer, np.uint8).reshape(rows, -1)[:, :columns] / 255
