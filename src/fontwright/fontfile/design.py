"""A finished font before it is put in any file format."""

import math
from dataclasses import dataclass

import numpy as np
from fontTools.agl import UV2AGL

from fontwright.fontfile.compose import compose, fixed_pitch
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.kerning import Kerning, kern
from fontwright.glyphs.glyphset import SLANT_PIVOT, Pen
from fontwright.glyphs.outline import Contour, Glyph, Outlines, decomposed
from fontwright.glyphs.repertoire import ALIASES

MIN_LINE_HEIGHT = 1200


@dataclass(frozen=True)
class LineMetrics:
    """Tall enough for every glyph. The styles of a family share them."""

    ascent: int
    descent: int  # positive


@dataclass(frozen=True)
class Design:
    glyphs: dict[str, Glyph]  # by glyph name, in the font's order, on whole units
    characters: dict[str, str]  # character → glyph name
    kerning: Kerning | None
    slant: float
    monospace: bool
    cap_height: int
    x_height: int
    line: LineMetrics
    in_family: bool = False

    def italic_angle(self, info: FontInfo) -> float:
        """Negative leans right. A Regular declares none, even a slanted script, or systems take it for an italic."""
        return -self.slant if info.italic else 0.0


def design_font(drawn: Outlines) -> Design:
    upright = compose(drawn)
    monospace = fixed_pitch(drawn.glyphs) is not None
    used = {name for glyph in upright.values() for name, _ in glyph.components}
    keys = sorted((key for key in upright if len(key) == 1 or key in used), key=lambda key: (len(key), key))
    names = {".notdef": ".notdef"} | {key: UV2AGL.get(ord(key[0]), f"uni{ord(key[0]):04X}") + key[1:] for key in keys}
    shear = math.tan(math.radians(drawn.slant))
    glyphs = {name: _final(upright[key], shear * (key != ".notdef"), names) for key, name in names.items()}
    characters = {key: name for key, name in names.items() if len(key) == 1}
    characters |= {alias: names[key] for alias, key in ALIASES.items() if key in names}

    flat = (decomposed(glyph, glyphs) for glyph in glyphs.values())
    heights = np.concatenate([contour.points.imag.ravel() for glyph in flat for contour in glyph.contours])
    top, depth = math.ceil(heights.max()) + 2, math.ceil(max(-heights.min(), 0)) + 2
    spare = max(0, MIN_LINE_HEIGHT - top - depth)
    cap_height = round(upright["H"].box()[3]) if "H" in upright else top
    return Design(
        glyphs,
        characters,
        None if monospace or drawn.pen is Pen.PIXEL else kern(upright),
        drawn.slant,
        monospace,
        cap_height,
        round(upright["x"].box()[3]) if "x" in upright else cap_height,
        LineMetrics(top + spare // 2, depth + spare - spare // 2),
    )


def _final(glyph: Glyph, shear: float, names: dict[str, str]) -> Glyph:
    """Slanted and rounded, without the segments that rounding shrinks to nothing."""
    contours = []
    for contour in glyph.contours:
        points = contour.points + shear * (contour.points.imag - SLANT_PIVOT) if shear else contour.points
        rounded = Contour(np.rint(points), contour.straight)
        kept = rounded.starts != rounded.ends
        if kept.all():
            contours.append(rounded)
        elif kept.sum() > 1:
            contours.append(Contour(rounded.points[kept], rounded.straight[kept]))
    components = tuple(
        (names[key], complex(round(offset.real + shear * offset.imag), round(offset.imag)))
        for key, offset in glyph.components
    )
    return Glyph(max(0, round(glyph.advance)), tuple(contours), components)
