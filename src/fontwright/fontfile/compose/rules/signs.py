"""Spaces, punctuation, spacing accents and symbols."""

import cmath
import math

import numpy as np

from fontwright.fontfile.compose.edits import moved, turned, warped
from fontwright.fontfile.compose.ink import Ink, rise_to_clear, step_to_clear
from fontwright.fontfile.compose.strokes import circle
from fontwright.fontfile.compose.workshop import Rules, Workshop, clip
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.glyphset import CAP_HEIGHT
from fontwright.glyphs.outline import Glyph, Points, rectangle

RULES = Rules()

SPACING = {"´": r.ACUTE, "¨": r.DIERESIS, "ˆ": r.CIRCUMFLEX, "˜": r.TILDE, "˚": r.RING, "˘": r.BREVE, "˙": r.DOT}
SPACING |= {"˝": r.DOUBLE_ACUTE, "˛": r.OGONEK, "¸": r.CEDILLA, "ˇ": r.CARON, "¯": r.MACRON, "`": r.GRAVE, "΄": r.TONOS}
REPEATS = {"“": "‘‘", "”": "’’", "„": "‚‚", "«": "‹‹", "»": "››", "…": "..."}
THIN_SPACE = 0.6  # of the word space
ACCENT_BEARING = 60.0


@RULES.making([".notdef"])
def _notdef(shop: Workshop, key: str) -> Glyph:
    height = shop.cap_height if shop.drawn_shape("H") else CAP_HEIGHT
    return Glyph(600, (rectangle(80, 0, 520, height), rectangle(130, 50, 470, height - 50).reversed()))


@RULES.making(" \u2009\u202f")
def _space(shop: Workshop, key: str) -> Glyph:
    return Glyph(shop.word_space * (1 if key == " " else THIN_SPACE))


@RULES.making(SPACING)
def _spacing_accent(shop: Workshop, key: str) -> Glyph:
    ink = shop.ink(SPACING[key])
    return shop.assembled(ink.width + 2 * ACCENT_BEARING, (SPACING[key], complex(ACCENT_BEARING - ink.left)))


@RULES.making("΅")
def _dieresis_and_tonos(shop: Workshop, key: str) -> Glyph:
    dots, at = shop.ink(r.DIERESIS), complex(ACCENT_BEARING - shop.ink(r.DIERESIS).left)
    rise = max(rise_to_clear(dots, shop.ink(r.TONOS), 26), 30)
    return shop.assembled(dots.width + 2 * ACCENT_BEARING, (r.DIERESIS, at), (r.TONOS, at + 1j * rise))


@RULES.making("¡¿›‘")
def _turned(shop: Workshop, key: str) -> Glyph:
    source = {"¡": "!", "¿": "?", "›": "‹", "‘": "’"}[key]
    ink, advance = shop.ink(source), shop[source].advance
    pivot = complex(advance, ink.bottom + (shop.ink("o").top if key in "¡¿" else ink.top)) / 2
    return Glyph(advance, turned(shop.shape(source), pivot))


@RULES.making("’‚")
def _comma_moved(shop: Workshop, key: str) -> Glyph:
    source, top = (",", shop.ink("l").top) if key == "’" else ("’", shop.ink(".").top)
    return shop.assembled(shop[source].advance, (source, 1j * (top - shop.ink(source).top)))


@RULES.making(("·", "·.loclCAT", "·.loclCAT.case"))
def _middle_dot(shop: Workshop, key: str) -> Glyph:
    """Catalan's stands between two l's without parting them, and over the arm of an L."""
    dot, advance = shop.ink("."), shop["."].advance
    across, level = 0.0, 0.6 * shop.ink("o").top if key == "·" else 0.54 * shop.cap_height
    if key != "·" and not shop.pitch:
        tall = key.endswith(".case")
        letter = "L" if tall else "l"
        left, right = shop.ink(letter).span(level)
        right -= shop[letter].advance
        advance = 0 if tall else max(dot.width + 90 - (left - right), 20)
        across = (right + advance + left) / 2 - dot.centre.real
    return shop.assembled(advance, (".", complex(across, level - dot.centre.imag)))


@RULES.making(REPEATS)
def _repeated(shop: Workshop, key: str) -> Glyph:
    part, count = REPEATS[key][0], len(REPEATS[key])
    width = shop.ink(part).width
    pitch = width + 150 if part == "." else 1.08 * width + 45
    if part in "‹›":
        pitch = max(0.9 * width + 15, step_to_clear(shop.ink(part), shop.ink(part), 20))
    if shop.pixel:
        pitch = width + shop.pixel
    parts = ((part, complex(index * pitch)) for index in range(count))
    return shop.assembled(shop[part].advance + (count - 1) * pitch, *parts)


@RULES.making("¦")
def _broken_bar(shop: Workshop, key: str) -> Glyph:
    ink = shop.ink("|")
    # An italic's bar may stand upright, and so lean backwards here. The halves keep to its axis.
    low, high = (ink.span(ink.bottom + share * ink.height)[0] for share in (0.25, 0.75))
    axis = complex((high - low) / (0.5 * ink.height), 1)
    lower = warped(shop.shape("|"), lambda points: points - 0.6 * (points.imag - ink.bottom) * axis)
    return Glyph(shop["|"].advance, lower + moved(lower, 0.6 * ink.height * axis))


@RULES.making("−–—")
def _dash(shop: Workshop, key: str) -> Glyph:
    """Another dash made longer or shorter in its middle, so that its ends keep their shape."""
    source = "-" if key == "–" else "–"
    ink = shop.ink(source)
    left, right, rise = 40.0, 500.0 if key == "–" else 900.0, 0.0
    advance = right + left
    if key == "−":
        plus = shop.ink("+")
        left, right, rise, advance = plus.left, plus.right, plus.centre.imag - ink.centre.imag, shop["+"].advance
    end = 0.3 * min(ink.width, right - left)
    old, new = (ink.left, ink.left + end, ink.right - end, ink.right), (left, left + end, right - end, right)

    def stretch(points: Points) -> Points:
        return np.asarray(np.interp(points.real, old, new) + 1j * (points.imag + rise))

    return Glyph(advance, warped(shop.shape(source), stretch))


@RULES.making("†‡")
def _dagger(shop: Workshop, key: str) -> Glyph:
    """Its arms swell towards their ends as far as the letters have contrast."""
    top, bottom = shop.cap_height + 10, -0.12 * shop.cap_height
    half, thick = 0.36 * shop.ink("o").width + 0.3 * shop.thick, 1.1 * shop.thick
    root = thick * clip(1.3 * shop.thin / shop.thick, 0.5, 1)
    hubs = [complex(half + 50, top - 1.1 * half)] + [complex(half + 50, bottom + 1.1 * half)] * (key == "‡")
    arms = [shop.line(hub, hub + side * half, 0.9 * root, 0.9 * thick) for hub in hubs for side in (-1, 1)]
    head, foot = complex(hubs[0].real, top), complex(hubs[0].real, bottom)
    shafts = [shop.line(hubs[0], head, root, thick), shop.line(hubs[-1], foot, root, thick if key == "‡" else root)]
    shafts += [shop.line(hubs[0], hubs[1], root)] if key == "‡" else []
    return shop.joined(2 * half + 100, *arms, *shafts)


@RULES.making("ƒ")
def _florin(shop: Workshop, key: str) -> Glyph:
    top, bottom = shop.ink("l").top - shop.hairline / 2, shop.ink("p").bottom + shop.hairline / 2
    stem, hair, hook = shop.stem, shop.hairline, 75 + 0.5 * shop.stem
    lean = 0 if shop.slant else 9
    axis = complex(math.tan(math.radians(lean)), 1)
    centre = complex(1.6 * hook + 20 + 0.3 * axis.real * (top - bottom), (top + bottom) / 2)
    neck = ((top - bottom) / 2 - 1.35 * hook) * axis
    crown = complex(neck.real + 1.15 * hook, (top - bottom) / 2)
    tip = crown + complex(0.7 * hook, -10)
    upper = ((neck, 90 - lean, stem), (crown, 0, hair), (tip, -14, 1.05 * hair))
    body = shop.stroke(*((centre - at, h, w) for at, h, w in upper[::-1]), *((centre + at, h, w) for at, h, w in upper))
    hub, half = centre + (shop.x_height - shop.bar / 2 - 25 - centre.imag) * axis, 105 + 0.5 * stem
    return shop.joined(2 * centre.real, body, shop.line(hub - half, hub + 1.1 * half, shop.bar))


@RULES.making("‰")
def _per_mille(shop: Workshop, key: str) -> Glyph:
    """%, with its lower ring again. Where that is not apart from the stroke, small noughts make the sign."""
    shape, percent = shop.shape("%"), shop.ink("%")
    lowest = sorted(range(len(shape)), key=lambda at: (shape[at].starts.real - shape[at].starts.imag).mean())[-2:]
    ring = [shape[at] for at in sorted(lowest)]  # in their own order, which is the same in every master
    ink = Ink.of(ring)
    if len(shape) == 5 and (shop.compatible or ink.height < 0.75 * percent.height):
        step = ink.width + (shop.pixel or clip(0.5 * shop.thick, 20, 45))
        return Glyph(shop["%"].advance + step, shape + moved(ring, step))
    nought, slash = shop["0.dnom"].advance, shop["⁄"].advance
    places = ("0.numr", 0), ("⁄", nought), ("0.dnom", nought + slash), ("0.dnom", 2 * nought + slash)
    return shop.assembled(3 * nought + slash, *((part, complex(at)) for part, at in places))


@RULES.making(r.DOTTED_CIRCLE)
def _dotted_circle(shop: Workshop, key: str) -> Glyph:
    """It stands for the base of a mark that is shown alone."""
    dot = clip(0.4 * shop.thick, 14, 36)
    radius = shop.x_height / 2 - dot
    centre = complex(radius + dot + 50, shop.x_height / 2)
    return Glyph(2 * centre.real, tuple(circle(centre + cmath.rect(radius, n * math.tau / 12), dot) for n in range(12)))
