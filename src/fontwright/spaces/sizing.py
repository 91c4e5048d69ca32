"""Equal x-height for every font of every space."""

from fontTools.ttLib import TTFont

from fontwright.errors import FontwrightError
from fontwright.sources.source import open_font
from fontwright.spaces.protocol import X_HEIGHT


def x_height(sfnt: bytes) -> float:
    """The height of the letter x in em, from its outline: the figure that a font declares is often wrong."""
    font = open_font(sfnt)
    glyph = font.get_nominal_glyph(ord("x"))
    extents = font.get_glyph_extents(glyph) if glyph else None
    if extents is None or extents.y_bearing <= 0:
        raise FontwrightError("The font has no letter x, so its size cannot be matched.")
    return float(extents.y_bearing / font.face.upem)


def set_x_height(font: TTFont, present: float) -> None:
    """Bring an x-height of `present` em to `X_HEIGHT` by redefining the em, which rounds no outline."""
    units = round(present * font["head"].unitsPerEm)
    font["head"].unitsPerEm = round(units / X_HEIGHT)
    font["OS/2"].sxHeight = units
