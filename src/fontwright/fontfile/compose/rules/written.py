"""The Cyrillic letters that are shaped as in handwriting, made of the font's own Latin so that they match it.

An italic has them for all languages. Serbian and Macedonian change a few more there, and Bulgarian has them upright.
"""

from collections.abc import Callable, Mapping

import numpy as np

from fontwright.fontfile.compose.anchors import anchors_of
from fontwright.fontfile.compose.edits import Shape, lopped, mirrored, moved, polygon, turned, warped
from fontwright.fontfile.compose.ink import Ink, Run, length, middle
from fontwright.fontfile.compose.strokes import Knot, loop, stroke
from fontwright.fontfile.compose.workshop import MissingPartError, Rules, Workshop, clip
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Contour, Glyph
from fontwright.glyphs.repertoire import BULGARIAN, MACRON

RULES = Rules()

AS_LATIN = {"и": "u", "п": "n", "т": "m"}
CURSIVE_WIDTH = 1.25  # т is this much wider than п where they are written as m and n
STRAIGHT = 4.0  # units by which the edge of a stem may wander


def is_cursive(glyphs: Mapping[str, Glyph]) -> bool:
    """Whether drawn Cyrillic has the forms of handwriting: a т as wide as m, or a д that rises."""
    if "т" in glyphs and "п" in glyphs:
        return Ink.of(glyphs["т"].contours).width > CURSIVE_WIDTH * Ink.of(glyphs["п"].contours).width
    return "д" in glyphs and "ж" in glyphs and glyphs["д"].box()[3] > 1.15 * glyphs["ж"].box()[3]


def in_italic(shop: Workshop, key: str) -> Glyph:
    """One of `WRITTEN`. The drawn letter stays if it is cursive already."""
    return WRITTEN[key](shop, key) if needs_rewriting(shop, key) else shop.drawn[key]


def needs_rewriting(shop: Workshop, key: str) -> bool:
    """Whether a drawn letter of `WRITTEN` has its upright form, or is one that a Latin letter stands for."""
    ink, height = Ink.of(shop.drawn_shape(key)), shop.x_height
    if key in "вг":
        upright = np.ptp([ink.span(share * height)[0] for share in (0.25, 0.5, 0.75)]) < STRAIGHT
    elif key == "д":
        upright = ink.top < 1.15 * height
    else:
        upright = key in AS_LATIN or length(ink.widest(8)) > 0.8 * length(ink.span(0.5 * height))
    return shop.decided(f"upright {key}", upright)


def _latin(shop: Workshop, key: str) -> Glyph:
    return _same(shop, AS_LATIN[key])


def _same(shop: Workshop, key: str) -> Glyph:
    return shop.assembled(shop[key].advance, (key, 0j))


def _turned(shop: Workshop, key: str, height: float) -> Glyph:
    return Glyph(shop[key].advance, turned(shop.shape(key), complex(shop[key].advance, height) / 2))


def _sha(shop: Workshop, key: str) -> Glyph:
    return _turned(shop, "m", shop.x_height)


def _ghe(shop: Workshop, key: str) -> Glyph:
    return Glyph(shop["s"].advance, mirrored(shop.shape("s"), shop["s"].advance / 2))


def _is_rounded(shop: Workshop) -> bool:
    return shop.decided("rounded", length(shop.ink("n").widest(2)) < 0.6 * shop.stem)


def _stroke(shop: Workshop, *knots: Knot) -> Contour:
    return stroke(*knots, round_ends=_is_rounded(shop))


def _foot(shop: Workshop, start: float, end: float, bar: float, tooth: float, depth: float) -> Contour:
    """A bar on the baseline, with a tooth that hangs from its right end."""
    inner, top, floor = end - tooth, 1j * bar, 1j * depth
    if not _is_rounded(shop):
        return polygon(start + top, start, inner, inner + floor, end + floor, end + top)
    half, corner = tooth / 2, 0.48 * min(tooth, bar)
    return loop(
        (start + top, 180, -90),
        (start, -90, 0),
        (inner, 0, -90),
        (inner + floor + 1j * half, -90, -90),
        (inner + half + floor, 0, 0),
        (end + floor + 1j * half, 90, 90),
        (end + top - 1j * corner, 90, 90),
        (end - corner + top, 180, 180),
    )


def _as_square_as_o(shop: Workshop, contour: Contour) -> Contour:
    """With its handles as much longer than a circle's as those of o are."""
    o = shop.ink("o")
    waist = length(o.span(o.bottom + 0.1 * o.height)) / o.width  # 0.6 in an ellipse
    more, nodes = clip(1 + 1.7 * (waist - 0.6), 1, 1.45), np.column_stack([contour.starts] * 2 + [contour.ends])
    return Contour(nodes + np.where(contour.straight, 1, more)[:, None] * (contour.points - nodes), contour.straight)


def _tailed(shop: Workshop, key: str) -> Glyph:
    """ц and щ have a foot that turns down, and џ a stroke under its middle."""
    body = _sha(shop, key) if key == "щ" else Glyph(shop["u"].advance, shop.shape("u"))
    ink, depth = Ink.of(body.contours), clip(0.8 * shop.ink("p").bottom, -190, -110)
    left, right = ink.span(0.5 * shop.x_height)
    weight, bar = min(0.9 * shop.stem, 45 + 0.5 * shop.stem), max(0.95 * shop.hairline, 0.4 * shop.stem)
    if key == "џ":
        across = (left + right) / 2
        top = middle((ink.transposed.runs(across) or [(0, 0)])[0])
        post = _stroke(shop, (complex(across, top), -90, weight), (complex(across, depth), -90, weight))
        return shop.joined(body.advance, *body.contours, post)
    end = right + 28 + 0.42 * weight
    foot = _foot(shop, min(ink.span(bar / 2)[1], right) - 0.5 * shop.stem, end, bar, weight, depth)
    return shop.joined(max(body.advance, end + 0.3 * (body.advance - right)), *body.contours, foot)


def _de(shop: Workshop, key: str) -> Glyph:
    """An o, from whose right side a stroke curls up and back."""
    o, top = shop.ink("o"), shop.ink("b").top + 8
    side, hair = (o.runs(o.centre.imag) or [(o.left, o.right)])[-1], shop.hairline
    bowl_top = min(0.96 * o.top, top - 1.1 * hair - 70)
    bowl = shop.resized("o", (o.left, o.bottom, o.right, bowl_top))
    start = complex(middle(side) - 1, (o.bottom + bowl_top) / 2)
    crown, tip = complex(o.left + 0.42 * o.width, top - hair / 2), complex(o.left + 0.17 * o.width, top - hair / 2 - 22)
    weight = length(side) - 2
    rise = (start, 90, weight), (start + 0.22j * shop.x_height, 90, weight), (crown, 180, hair), (tip, 200, hair)
    return shop.joined(shop["o"].advance, *bowl, _stroke(shop, *rise))


def _ve(shop: Workshop, key: str) -> Glyph:
    """Two bowls on a round back. The Bulgarian one is as tall as b."""
    o, tall = shop.ink("o"), key != "в"
    top = shop.ink("b").top - o.bottom if tall else o.top
    stem, hair = shop.stem, min(shop.hairline, 0.2 * top)
    bar, waist = min(0.92 * hair, 0.15 * top), (0.57 if tall else 0.52) * top
    left, right = o.left + 0.15 * o.left, o.left + (1.0 if tall else 0.95) * o.width
    upper = right - (0.13 if tall else 0.05) * o.width
    back, curl = left + stem, (0.2 if tall else 0.44) * top

    def bowl(end: float, low: float, high: float, reach: float, sign: int) -> Contour:
        """A counter: flat at the waist, and round away from it."""
        flat, far = (low, high) if sign > 0 else (high, low)
        across = back + 0.54 * (end - back)
        corner = complex(back, flat)
        nodes = [(corner, -sign * 90, 0), (complex(back + 0.42 * (end - back), flat), 0, 0)]
        nodes += [(complex(end, (low + high) / 2), sign * 90, sign * 90), (complex(across, far), 180, 180)]
        nodes += [(complex(back, flat + sign * reach), -sign * 90, -sign * 90)]
        drawn = loop(*nodes)
        return drawn.reversed() if sign > 0 else drawn

    crotch = complex(upper - 0.62 * stem - 0.07 * o.width, waist + 0.08 * bar)
    outer = loop(
        (complex(left + 0.52 * (right - left), o.bottom), 0, 0),
        (complex(right, 0.5 * waist), 90, 90),
        (crotch, 165, 20),
        (complex(upper, waist + 0.54 * (top - waist)), 90, 90),
        (complex(left + 0.53 * (upper - left), top), 180, 180),
        (complex(left, top - curl - 0.1 * top * tall), -90, -90),
        (complex(left, o.bottom + curl + 0.1 * top * tall), -90, -90),
    )
    above, below = (waist + bar / 2, top - hair), (o.bottom + hair, waist - bar / 2)
    counters = (
        bowl(upper - stem, *above, (0.4 if tall else 0.08) * length(above), 1),
        bowl(right - stem, *below, (0.45 if tall else 0.15) * length(below), -1),
    )
    return Glyph(
        right + 0.9 * (shop["o"].advance - o.right), tuple(_as_square_as_o(shop, one) for one in (outer, *counters))
    )


WRITTEN: dict[str, Callable[[Workshop, str], Glyph]] = {"в": _ve, "г": _ghe, "д": _de, "ш": _sha}
WRITTEN |= dict.fromkeys(AS_LATIN, _latin) | dict.fromkeys("цщџ", _tailed)


def _one_storey_g(shop: Workshop) -> Glyph:
    """The font's own, or else its q with a hook."""
    g = shop.ink("g")
    has_stem = g.span(0.02 * shop.x_height)[1] > g.right - 0.15 * g.width
    if shop.decided("one-storey g", has_stem and len(shop.shape("g")) == 2):
        return _same(shop, "g")
    q, o = shop.ink("q"), shop.ink("o")
    level, hair = 0.02 * shop.x_height, max(shop.hairline, 0.45 * shop.stem)
    stem: Run = q.widest(o.bottom - 25)
    body = lopped(
        shop.shape("q"),
        level,
        stem,
        lambda at: (at.imag < level) & ((at.real > stem[0] - 2) | (at.imag < o.bottom - 25)),
    )
    floor, across, weight = q.bottom + o.bottom + hair / 2, middle(stem), length(stem) - 1
    hook = _stroke(
        shop,
        (complex(across, 0.2 * shop.x_height), -90, weight),
        (complex(across, 0), -90, weight),
        (complex(q.left + 0.5 * (across - q.left), floor), -180, hair),
        (complex(q.left + 0.09 * (across - q.left), floor + 38), -205, 1.1 * hair),
    )
    return shop.joined(shop["q"].advance, *body, hook)


def _check_cursive(shop: Workshop) -> None:
    if not shop.drawn_shape("д") or not (shop.italic or is_cursive(shop.drawn)):
        raise MissingPartError("д")


@RULES.making(["б.loclSRB", "д.loclSRB"])
def _serbian_bowls(shop: Workshop, key: str) -> Glyph:
    """They are written as δ and g."""
    _check_cursive(shop)
    return _one_storey_g(shop) if key[0] == "д" else Glyph(shop["δ"].advance, shop.shape("δ"))


@RULES.making(f"{letter}.loclSRB" for letter in "гпт")
def _serbian_barred(shop: Workshop, key: str) -> Glyph:
    """They are written as ı, и and ш under a bar."""
    _check_cursive(shop)
    base = {"г": "ı", "п": "и", "т": "ш"}[key[0]]
    macron, centre = shop.ink(MACRON), anchors_of(shop, base)["top"].real
    half = max(0.36 * shop.ink(base).width, 0.42 * macron.width)
    bar = shop.line(
        complex(centre - half, macron.centre.imag), complex(centre + half, macron.centre.imag), macron.height
    )
    return Glyph(shop[base].advance, (*shop.shape(base), bar))


@RULES.making(f"{letter}.loclBGR" for letter in BULGARIAN)
def _bulgarian(shop: Workshop, key: str) -> Glyph:
    """Only in a face without serifs, where a stem can be lengthened and a letter turned."""
    letter, n = key[0], shop.ink("n")
    if shop.pen is not Pen.RULED or not all(map(shop.drawn_shape, BULGARIAN)) or shop.small_caps:
        raise MissingPartError(key)
    feet = length(n.band(0, 0.1 * shop.x_height)) - length(n.span(0.4 * shop.x_height))
    if shop.decided("serifs", feet > 0.15 * shop.stem):
        raise MissingPartError(key)
    if shop.italic and letter in "гиптцшщ":  # it has these already
        raise MissingPartError(key)
    if letter in "жю":
        return Glyph(shop[letter].advance, _ascending(shop, letter))
    if letter in "Лл":
        return _turned(shop, "V", shop.cap_height) if letter == "Л" else _turned(shop, "v", shop.x_height)
    if letter == "з":
        ink = shop.ink("з")
        return Glyph(
            shop["з"].advance + 20, shop.resized("з", (ink.left, shop.ink("p").bottom, ink.right + 20, ink.top))
        )
    if letter in "Ддк":
        return _capital_de(shop) if letter == "Д" else _one_storey_g(shop) if letter == "д" else _same(shop, "k")
    return WRITTEN[letter](shop, key if letter == "в" else letter)


def _ascending(shop: Workshop, letter: str) -> Shape:
    """The stem of ж or ю, as tall as that of h."""
    ink, level = shop.ink(letter), 0.82 * shop.x_height
    runs = ink.runs(level) or [(ink.left, ink.right)]
    left, right = runs[0] if letter == "ю" else min(runs, key=lambda run: abs(middle(run) - ink.centre.real))
    rise = 1j * (shop.ink("h").top - ink.transposed.span((left + right) / 2)[1])
    return warped(
        shop.shape(letter), lambda at: at + rise * ((at.imag > level) & (at.real > left - 6) & (at.real < right + 6))
    )


def _capital_de(shop: Workshop) -> Glyph:
    """Л, on a bar with two teeth."""
    legs, depth = shop.ink("Л.loclBGR"), shop.ink("Д").bottom
    bar, tooth = shop.hairline * shop.cap_stem / shop.stem, min(0.9 * shop.cap_stem, 45 + 0.5 * shop.stem)
    left, right = legs.left, legs.right + 0.9 * tooth
    shape = moved(shop.resized("Л.loclBGR", (legs.left, bar / 2, legs.right, legs.top)), 0.45 * tooth)
    half = _foot(shop, (left + right) / 2 - 10, right, bar, tooth, depth)
    base = half, *mirrored([half], (left + right) / 2)
    return shop.joined(shop["Л.loclBGR"].advance + 0.9 * tooth + 16, *moved((*shape, *base), 8))
