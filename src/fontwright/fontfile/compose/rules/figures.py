"""Figures in their styles, superior letters, and fractions."""

import string

from fontwright.fontfile.compose.edits import fitted, lopped, moved
from fontwright.fontfile.compose.ink import Ink, step_to_clear
from fontwright.fontfile.compose.workshop import MissingPartError, Rules, Workshop, clip
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import SUPERIORS

RULES = Rules()

SHORT, DESCENDING = "012", "34579"  # among old-style figures
SMALL_HEIGHT, SMALL_WIDTH = 0.58, 0.64  # of a full figure's
SUPERIOR_RISE = 0.08  # of the cap height, above a numerator
FRACTIONS = {"¼": "14", "½": "12", "¾": "34"}
DIGITS_OF = {small: digit for digit, small in SUPERIORS.items()}


def _suffixed(*suffixes: str) -> list[str]:
    return [digit + suffix for suffix in suffixes for digit in string.digits]


def _drawn_old_style(shop: Workshop) -> bool:
    if shop.compatible or shop.pixel or not all(shop.drawn_shape(key) for key in "0189iln"):
        return False
    nought, eight = (max(c.starts.imag.max() for c in shop.drawn_shape(digit)) for digit in "08")
    return bool(nought < 0.86 * eight and min(c.starts.imag.min() for c in shop.drawn_shape("9")) < -0.1 * eight)


@RULES.making(string.digits)
def _lining(shop: Workshop, key: str) -> Glyph:
    """Old-style figures are raised to the height of their 8: among capitals, their 1 and 0 would read as I and O."""
    if key not in shop.drawn:
        raise MissingPartError(key)
    if key in "68" or not shop.drawn_shape(key) or not _drawn_old_style(shop):
        return shop.drawn[key]
    shape, eight = shop.drawn_shape(key), shop.ink("8")
    ink, flat = Ink.of(shape), eight.bottom * (key in "12457")
    bottom, top = eight.bottom - (flat if key != "5" else 0), eight.top + (flat if key != "2" else 0)
    if key == "1":
        stem = ink.widest(ink.centre.imag)
        shape = lopped(
            shape, ink.top, stem, lambda points: (points.imag > ink.centre.imag) & (points.real > stem[1] + 3)
        )
    gain = 1j * shop.hairline * clip(1 - (top - bottom) / ink.height, -0.35, 0.2)
    return shop.joined(shop.drawn[key].advance, *fitted(shape, ink, (ink.left, bottom, ink.right, top), gain))


@RULES.making(_suffixed(".osf"))
def _old_style(shop: Workshop, key: str) -> Glyph:
    digit = key[0]
    if shop.pixel:
        raise MissingPartError(key)
    if _drawn_old_style(shop) and digit in shop.drawn:
        return shop.drawn[digit]
    ink, nought, advance = shop.ink(digit), shop.ink("0"), shop[digit].advance
    drop = max(nought.top - 1.06 * shop.ink("o").top, 0)
    if digit in SHORT:
        return shop.joined(advance, *shop.resized(digit, (ink.left, ink.bottom, ink.right, ink.top - drop)))
    return shop.assembled(advance, (digit, -1j * drop * (digit in DESCENDING)))


@RULES.making(_suffixed(".tf", ".tosf"))
def _tabular(shop: Workshop, key: str) -> Glyph:
    if shop.pitch:
        raise MissingPartError(key)
    suffix = ".osf" * key.endswith("osf")
    figure = key[0] + suffix
    pitch = max(shop[digit + suffix].advance for digit in string.digits)
    return shop.assembled(pitch, (figure, complex(pitch - shop[figure].advance) / 2))


def _small(shop: Workshop, key: str, scale: float, rise: float = 0) -> Glyph:
    """Smaller, and bolder for its size by as much as its counters allow."""
    ink, across = shop.ink(key), scale * SMALL_WIDTH / SMALL_HEIGHT
    weight = clip(0.92 - shop.stem / 650, across, 0.88)
    bearing = 14 + across * clip((shop[key].advance - ink.width) / 2, 10, 60)
    width = across * ink.width + 0.5 * (weight - across) * shop.stem
    shape = shop.resized(key, (bearing, rise + scale * ink.bottom, bearing + width, rise + scale * ink.top), weight)
    return shop.joined(width + 2 * bearing, *shape)


@RULES.making(_suffixed(".dnom"))
def _denominator(shop: Workshop, key: str) -> Glyph:
    return _small(shop, key[0], SMALL_HEIGHT)


@RULES.making([*_suffixed(".numr"), *DIGITS_OF])
def _raised(shop: Workshop, key: str) -> Glyph:
    small = DIGITS_OF.get(key, key[0]) + ".dnom"
    rise = shop.ink("0").top - shop.ink("0.dnom").top + SUPERIOR_RISE * shop.cap_height * (key in DIGITS_OF)
    return shop.assembled(shop[small].advance, (small, 1j * rise))


@RULES.making("ªº")
def _ordinal(shop: Workshop, key: str) -> Glyph:
    scale = clip(0.43 * shop.cap_height / shop.x_height, 0.55, 0.72)
    return _small(shop, "a" if key == "ª" else "o", scale, shop.cap_height - scale * shop.x_height)


@RULES.making("⁄")
def _fraction_slash(shop: Workshop, key: str) -> Glyph:
    """It leans far enough for the figures to tuck in on both sides of it."""
    height, weight = shop.ink("0").top, 0.55 * shop.thin + 0.3 * shop.thick
    advance = 100 + 1.2 * weight
    foot = complex(advance / 2 - 0.3 * height, 0.3 * weight)
    return Glyph(advance, (shop.line(foot, complex(advance, height) - foot, weight),))


@RULES.making(FRACTIONS)
def _fraction(shop: Workshop, key: str) -> Glyph:
    over, under = FRACTIONS[key][0] + ".numr", FRACTIONS[key][1] + ".dnom"
    white, bearing = shop.pixel or 45, 40
    first, slash, last = shop.ink(over), shop.ink("⁄"), shop.ink(under)
    start = bearing - first.left
    at = start + max(step_to_clear(first, slash, white), first.left - slash.left)
    end = at + max(step_to_clear(slash, last, white), slash.right - last.right)
    return shop.assembled(end + last.right + bearing, (over, complex(start)), ("⁄", complex(at)), (under, complex(end)))


@RULES.making("№")
def _numero(shop: Workshop, key: str) -> Glyph:
    o, n = shop.ink("º"), shop.ink("N")
    top = 0.8 * shop.cap_height
    at = max(n.right - 30, n.span(top - 20)[1] + 55)
    level = top - o.height - 45 - shop.bar / 2
    ring = moved(shop.shape("º"), complex(at - o.left, top - o.top))
    bar = shop.line(complex(at + 8, level), complex(at + o.width - 8, level), shop.bar)
    return shop.joined(at + o.width + 45, *shop.shape("N"), *ring, bar)
