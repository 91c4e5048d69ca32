"""Letters that are made by barring, turning, enlarging or joining others."""

import cmath
import math

from fontwright.fontfile.compose.anchors import anchors_of
from fontwright.fontfile.compose.edits import lopped, mirrored, moved, polygon, turned, warped
from fontwright.fontfile.compose.ink import Ink, length, middle
from fontwright.fontfile.compose.rules.marks import dot_of
from fontwright.fontfile.compose.rules.written import AS_LATIN, is_cursive
from fontwright.fontfile.compose.workshop import MissingPartError, Rules, Workshop, clip
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Contour, Glyph

RULES = Rules()

# Where a letter is not drawn, another script's may be.
STAND_INS = {"Γ": "Г", "Г": "Γ", "Π": "П", "П": "Π", "Φ": "Ф", "Ф": "Φ", "К": "K", "κ": "к", "к": "κ", "μ": "µ"}
STAND_INS |= {"µ": "μ", "ћ": "ħ", "ꞌ": "'"}
TURNED = {"ə": "e", "ɔ": "c", "Ɔ": "C", "Һ": "Ч"}
MIRRORED = {"Ǝ": "E", "Ɛ": "З", "Є": "Э", "є": "э", "Э": "Є", "э": "є"}
ENLARGED = {"Ə": "ə", "Ŋ": "ŋ"} | {capital: capital.lower() for capital in "ЖЗЛЪЫЬЮЯЉЊ"}
SMALL_CAPITALS = "вгдилмнптцчшщъыьюяжзљњџґ"  # in a roman, these are their capitals made small
PAIRS = {"Ĳ": "IJ", "ĳ": "ij"}
BAR_BEARING = 8.0  # units, the least white beside a bar


@RULES.making(STAND_INS)
def _stand_in(shop: Workshop, key: str) -> Glyph:
    """A copy, since the other script may be left out of the font."""
    return Glyph(shop[STAND_INS[key]].advance, shop.shape(STAND_INS[key]))


@RULES.making("ɛ")
def _open_e(shop: Workshop, key: str) -> Glyph:
    """It comes only with its capital."""
    if not shop.get("Ɛ"):
        raise MissingPartError(key)
    return shop.get("ε") or Glyph(shop["з"].advance, mirrored(shop.shape("з"), shop["з"].advance / 2))


@RULES.making(TURNED)
def _turned(shop: Workshop, key: str) -> Glyph:
    advance, ink = shop[TURNED[key]].advance, shop.ink(TURNED[key])
    return Glyph(advance, turned(shop.shape(TURNED[key]), complex(advance / 2, ink.centre.imag)))


@RULES.making(MIRRORED)
def _mirrored(shop: Workshop, key: str) -> Glyph:
    advance = shop[MIRRORED[key]].advance
    return Glyph(advance, mirrored(shop.shape(MIRRORED[key]), advance / 2))


@RULES.making(ENLARGED)
def _enlarged(shop: Workshop, key: str) -> Glyph:
    """As much wider and taller than its lower case as O is than o."""
    small, large, source = shop.ink("o"), shop.ink("O"), ENLARGED[key]
    ink, across = shop.ink(source), 1 + 0.65 * (large.width / small.width - 1)
    up, bearing = large.top / small.top, 1.15 * ink.left
    box = (bearing, ink.bottom * up, bearing + ink.width * across, ink.top * up)
    shape = shop.resized(source, box, shop.cap_stem / shop.stem)
    depth = 1 / up if key == "Ŋ" else 1
    shape = warped(shape, lambda points: points + 1j * (depth - 1) * points.imag.clip(max=0))
    return shop.joined(box[2] + 1.15 * (shop[source].advance - ink.right), *shape)


@RULES.making(SMALL_CAPITALS)
def _small_cyrillic(shop: Workshop, key: str) -> Glyph:
    """For the odd one that is not drawn, which would otherwise cost the font its whole Cyrillic."""
    if not any(map(shop.drawn_shape, SMALL_CAPITALS)):
        raise MissingPartError(key)
    if not is_cursive(shop.drawn) or key in "лмнъыьюяжзљњ":
        return small_capital(shop, key.upper())
    if key not in AS_LATIN:
        raise MissingPartError(key)
    return Glyph(shop[AS_LATIN[key]].advance, shop.shape(AS_LATIN[key]))


def small_capital(shop: Workshop, capital: str) -> Glyph:
    ink, across, up = shop.ink(capital), shop["n"].advance / shop["H"].advance, shop.x_height / shop.cap_height
    box = (across * ink.left, up * ink.bottom, across * ink.right, up * ink.top)
    return shop.joined(across * shop[capital].advance, *shop.resized(capital, box, shop.stem / shop.cap_stem))


@RULES.making(PAIRS)
def _pair(shop: Workshop, key: str) -> Glyph:
    first, second = PAIRS[key][0], PAIRS[key][1]
    step = 0.6 * shop.pitch if shop.pitch else shop[first].advance
    step = max(step, shop.ink(first).right - shop.ink(second).band(0, shop.cap_height)[0] + 15)
    return shop.assembled(step + shop[second].advance, (first, 0j), (second, complex(step)))


@RULES.making("ıȷ")
def _dotless(shop: Workshop, key: str) -> Glyph:
    letter = "i" if key == "ı" else "j"
    dot, rest = dot_of(shop, letter)
    if dot or shop.compatible or shop.ink(letter).top < 1.1 * shop.x_height:
        return Glyph(shop[letter].advance, rest)
    level, stem = shop.x_height, shop.ink(letter).span(0.9 * shop.x_height)
    return shop.joined(shop[letter].advance, *lopped(rest, level, stem, lambda points: points.imag > level))


@RULES.making("Ꞌ")
def _saltillo(shop: Workshop, key: str) -> Glyph:
    ink = shop.ink("'")
    return Glyph(shop["'"].advance, shop.resized("'", (ink.left, ink.top - 1.5 * ink.height, ink.right, ink.top), 1))


def _crossed(shop: Workshop, base: str, bar: Contour) -> Glyph:
    """The letter gains what room the bar needs, unless it must join its neighbours or keep to a cell."""
    ink, advance, before = Ink.of([bar]), shop[base].advance, 0.0
    if not shop.pitch and shop.pen is not Pen.FREE:
        least = shop.pixel / 2 or BAR_BEARING
        before = max(0, min(least, shop.ink(base).left) - ink.left)
        advance = before + max(advance, ink.right + min(least, advance - shop.ink(base).right))
    glyph = shop.joined(advance, *moved((*shop.shape(base), bar), before))
    return Glyph(advance, glyph.contours, (), {name: at + before for name, at in anchors_of(shop, base).items()})


def _level_bar(shop: Workshop, base: str, level: float, ends: tuple[float, float], weight: float) -> Glyph:
    if shop.pixel:
        level, weight = (level // shop.pixel + 0.5) * shop.pixel, shop.pixel
        phase = shop.ink(base).left
        left, right = (phase + shop.pixel * round((end - phase) / shop.pixel) for end in ends)
        ends = left, right
    return _crossed(shop, base, shop.line(complex(ends[0], level), complex(ends[1], level), weight))


@RULES.making("đħ")
def _barred_ascender(shop: Workshop, key: str) -> Glyph:
    if shop.small_caps:
        return _barred(shop, key)
    base = "d" if key == "đ" else "h"
    ink, bowl = shop.ink(base), shop.ink("o").top
    room = max(ink.top - bowl, 120)
    level = bowl + (0.5 if shop.thin > 0.7 * shop.thick else 0.42) * room
    left, right = ink.span(level)
    short, long = 62.0, 0.27 * shop.ink("o").width + 20
    ends = (left - long, right + short) if key == "đ" else (left - short, right + long)
    return _level_bar(shop, base, level, ends, min(shop.bar, 0.38 * room))


@RULES.making("ĦŦŧƗɨɄʉÐӨө")
def _barred(shop: Workshop, key: str) -> Glyph:
    base = dict(zip("ĦŦŧƗɨɄʉÐӨөđħ", "HTtIiUuDOodh", strict=True))[key]
    ink, height = shop.ink(base), shop.cap_height if base.isupper() else shop.x_height
    level = {"H": 0.76, "h": 0.76, "T": 0.47, "U": 0.53}.get(base, 0.51) * height
    left, right = ink.span(level)
    reach = {"T": 0.2 * ink.width, "t": 0.2 * ink.width, "I": 85, "i": 75, "O": -0.4 * shop.stem}.get(base, 62)
    ends = left - reach, right + (1.5 if base == "t" else 1) * reach
    if base in "Dd":
        ends = ends[0], (ink.runs(level) or [(left, left)])[0][1] + 0.24 * ink.width
    elif base == "o":
        ends = left + 0.4 * shop.stem, right - 0.4 * shop.stem
    return _level_bar(shop, base, level, ends, min(shop.bar, 0.11 * height if base in "Hh" else 0.2 * height))


@RULES.making("Łł")
def _slashed_stem(shop: Workshop, key: str) -> Glyph:
    base = "L" if key == "Ł" else "l"
    ink = shop.ink(base)
    level = (0.49 if key == "Ł" else 0.53) * ink.top
    left, right = ink.span(level)
    if key == "Ł" and len(ink.runs(level + 0.15 * ink.top)) > 1:  # the bar passes under the loop of a written L
        level = 0.33 * ink.top
        left, right = ink.widest(level)
    before, after = (
        (68 + 40 * (shop.pen is Pen.FREE), min(0.3 * ink.width, 170) + 25)
        if key == "Ł" or shop.small_caps
        else (72 + 0.05 * shop.stem,) * 2
    )
    heading = complex(1, math.tan(math.radians(24 if shop.pen is Pen.FREE else 34)))
    centre, half = complex((left + right) / 2, level), (right - left) / 2
    start, end = centre - (half + before) * heading, centre + (half + after) * heading
    weight = (shop.bar + shop.thick) / 2 if shop.thin > 0.7 * shop.thick else 1.1 * shop.bar
    if shop.pen is Pen.RULED:  # its ends are cut upright, as the stem's sides are
        rise = 0.5j * weight * abs(heading)
        return _crossed(shop, base, polygon(start - rise, end - rise, end + rise, start + rise))
    return _crossed(shop, base, shop.line(start, end, weight))


@RULES.making("Øø")
def _slashed_bowl(shop: Workshop, key: str) -> Glyph:
    base = "O" if key == "Ø" else "o"
    ink = shop.ink(base)
    reach = complex(0.42 * ink.width, 0.55 * ink.height)
    return _crossed(shop, base, shop.line(ink.centre - reach, ink.centre + reach, 0.85 * shop.bar))


@RULES.making("Ŀŀ")
def _with_middle_dot(shop: Workshop, key: str) -> Glyph:
    base, dot = ("L", "·.loclCAT.case") if key == "Ŀ" else ("l", "·.loclCAT")
    at = shop.ink(base).span(0.55 * shop.cap_height)[1] + (130 if key == "Ŀ" else 55) - shop.ink(dot).left
    advance = shop.pitch or max(shop[base].advance, at + shop.ink(dot).right + 5)
    return shop.assembled(advance, (base, 0j), (dot, complex(at)))


@RULES.making("ŋ")
def _eng(shop: Workshop, key: str) -> Glyph:
    """n, with the tail of j for its right foot."""
    n, level = shop.ink("n"), 0.45 * shop.x_height
    legs = sorted(sorted(n.runs(level), key=length)[-2:])
    if len(legs) < 2:
        raise MissingPartError(key)
    leg, stem, between = legs[1], shop.ink("ȷ").widest(level), (legs[0][1] + legs[1][0]) / 2
    arch = lopped(shop.shape("n"), level, leg, lambda points: (points.imag < level) & (points.real > between))
    tail = lopped(shop.shape("ȷ"), level + 20, stem, lambda points: points.imag > level + 20)
    across = length(leg) / max(length(stem), 1)
    tail = warped(tail, lambda points: leg[1] + (points.real - stem[1]) * clip(across, 0.8, 1.25) + 1j * points.imag)
    return shop.joined(shop["n"].advance, *arch, *tail)


@RULES.making("ẞ")
def _capital_sharp_s(shop: Workshop, key: str) -> Glyph:
    """The Dresden form, on the left foot of H. Where capitals have no plain stems, it is a large ß."""
    height, stem, hair = (
        shop.cap_height,
        shop.cap_stem,
        min(shop.hairline * shop.cap_stem / shop.stem, 0.9 * shop.thick + 10),
    )
    edges = [shop.ink("H").span(share * height)[0] for share in (0.2, 0.4, 0.7)]
    if shop.pen in (Pen.FREE, Pen.PIXEL) or (max(edges) - min(edges) > 0.04 * height and not shop.compatible):
        ink = shop.ink("ß")
        wider = 0.2 * ink.width
        shape = shop.resized("ß", (ink.left, ink.bottom, ink.right + wider, max(height, 0.95 * ink.top)))
        return shop.joined(shop["ß"].advance + wider, *shape)
    level, b = 0.4 * height, shop.ink("B")
    leg = shop.ink("H").runs(0.25 * height)[:1] or [(b.left, b.left + stem)]
    left, weight = middle(leg[0]), length(leg[0])
    foot = lopped(
        shop.shape("H"), level, leg[0], lambda points: (points.imag > level) | (points.real > shop.ink("H").centre.real)
    )
    foot = warped(foot, lambda points: points.real.clip(max=leg[0][1]) + 1j * points.imag)
    right = leg[0][0] + 1.12 * (b.right - b.span(0.25 * height)[0]) + 0.3 * stem + 0.7 * max(stem - 110, 0)
    width, top = right - left, height - hair / 2
    corner, waist = complex(right - 0.1 * width, height), complex(left + 0.38 * width + 0.3 * stem, 0.56 * height)
    shoulder = left + max(0.38 * width, 0.9 * weight)
    arch = shop.stroke(
        (complex(left, level - 40), 90, weight),
        (complex(left, 0.62 * height), 90, weight),
        (complex(shoulder, top), 0, hair),
        (complex(corner.real - 0.1 * width, top), 0, hair),
    )
    slope = cmath.phase(corner - 1j * hair - waist)
    across = 0.5 * (hair + min(stem, 1.3 * hair)) / math.sin(slope)
    knee = waist + 0.5j * hair
    diagonal = polygon(
        knee - 1j * hair - across / 2, knee - 1j * hair + across / 2, knee + across / 2, corner - 0.9j * hair, corner,
        corner - 0.2 * width, corner - 0.2 * width - 1j * hair, corner - 0.9j * hair - across, knee - across / 2,
    )  # fmt: skip
    floor = shop.ink("O").bottom + hair / 2
    bowl = shop.stroke(
        (waist - 0.3 * across, 0, hair),
        (complex(right - 0.52 * stem, 0.28 * height), -90, 1.04 * stem),
        (complex(left + 0.55 * width, floor), -180, hair),
        (complex(leg[0][1] + 0.14 * width, floor + 28), -203, 1.05 * hair),
    )
    return shop.joined(right + shop["B"].advance - b.right, *foot, arch, diagonal, bowl)
