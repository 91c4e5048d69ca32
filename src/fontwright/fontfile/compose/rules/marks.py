"""Combining marks. Each has its origin at the centre of its base, and stands as it would on a lower-case letter."""

from collections.abc import Callable

from fontwright.fontfile.compose.edits import Shape, fitted, mirrored, moved, polygon, turned, warped
from fontwright.fontfile.compose.ink import Ink, step_to_clear
from fontwright.fontfile.compose.strokes import circle
from fontwright.fontfile.compose.workshop import Rules, Workshop, clip
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph

RULES = Rules()
SHAPES: dict[str, Callable[[Workshop], Shape]] = {}  # for each mark, its shape where none is drawn

GAP = (40.0, 90.0)  # units between a lower-case letter and its mark
USUAL_GAP = 60.0
CAPITAL_GAP = 0.72  # of the lower-case gap
CAPITAL_HEIGHT = 0.8  # of the lower-case mark's
LOW_MARKS = (r.MACRON, r.DOT, r.DIERESIS, r.TILDE)  # these float higher than the pointed ones, and are not flattened
SIDE_OFFSET = {r.ACUTE: 0.2, r.GRAVE: -0.2, r.DOUBLE_ACUTE: 0.12, r.TONOS: 0.2}  # of the mark's width: it is optical


def _shape(mark: str) -> Callable[[Callable[[Workshop], Shape]], Callable[[Workshop], Shape]]:
    return lambda draw: SHAPES.setdefault(mark, draw)


def gap(shop: Workshop) -> float:
    """The white between a round lower-case letter and its acute."""
    acute = shop.drawn_shape(r.ACUTE)
    own = min(contour.starts.imag.min() for contour in acute) - shop.ink("o").top if acute else USUAL_GAP
    return shop.pixel or clip(own, *GAP)


def dot_of(shop: Workshop, letter: str) -> tuple[Shape, Shape]:
    """The dot of i or j, which is empty if it is not apart, and the rest."""
    shape = shop.shape(letter)
    bottoms = [contour.starts.imag.min() for contour in shape]
    level = max(bottoms) if shop.compatible and len(shape) > 1 else 0.85 * shop.x_height
    dot, rest = ([c for c, y in zip(shape, bottoms, strict=True) if (y >= level) == high] for high in (True, False))
    return (tuple(dot), tuple(rest)) if rest else ((), shape)


@RULES.making((*r.MARKS_ABOVE, *r.MARKS_BELOW, *r.JOINED_MARKS, r.TONOS, r.CZECH_CARON))
def _mark(shop: Workshop, key: str) -> Glyph:
    return seated(shop, key, (key != r.HORN and shop.drawn_shape(key)) or SHAPES[key](shop))


def seated(shop: Workshop, key: str, shape: Shape) -> Glyph:
    """The mark at its distance from the letter. A drawn one keeps its own, within reason."""
    if key in r.JOINED_MARKS or key == r.CZECH_CARON:
        return Glyph(0, shape)
    ink, letter = Ink.of(shape), shop.ink("o").top
    if key in r.MARKS_BELOW:
        white = shop.pixel or {r.COMMA_BELOW: 0.6, r.DOT_BELOW: 0.9}.get(key, 1.1) * gap(shop) + 15
        return Glyph(0, moved(shape, complex(-ink.centre.real, -white - ink.top)))
    if shop.drawn_shape(key):
        reach = 1.5 * abs(SIDE_OFFSET.get(key, 0)) * ink.width
        across, white = clip(ink.centre.real, -reach, reach), clip(ink.bottom - letter, GAP[0], GAP[1] + 20)
    else:
        across = SIDE_OFFSET.get(key, 0) * ink.width
        white = gap(shop) + (clip(0.4 * (_height(shop) - ink.height), 0, 35) if key in LOW_MARKS else 0)
    return Glyph(0, moved(shape, complex(across - ink.centre.real, letter + (shop.pixel or white) - ink.bottom)))


@RULES.making(mark + ".case" for mark in r.MARKS_ABOVE)
def _for_capitals(shop: Workshop, key: str) -> Glyph:
    mark = key.removesuffix(".case")
    if mark == r.CARON and (own := shop.drawn_shape(r.CIRCUMFLEX + ".case")):
        return Glyph(0, turned(own, 1j * Ink.of(own).centre.imag))
    ink = shop.ink(mark)
    across, up = (1.0, 1.0) if mark in (*LOW_MARKS, r.RING) else (1.0 if mark == r.HOOK else 1.08, CAPITAL_HEIGHT)
    bottom = shop.cap_height + (shop.pixel or 8 + CAPITAL_GAP * (ink.bottom - shop.ink("o").top))
    return _scaled(shop, mark, across, up + 0.1 * (mark == r.HOOK), bottom)


@RULES.making(mark + ".narrow" for mark in r.WIDE_MARKS)
def _for_stems(shop: Workshop, key: str) -> Glyph:
    ink = shop.ink(key[0])
    across = clip(1.1 * shop["ı"].advance / ink.width, 0.8, 1)
    if key[0] != r.DIERESIS or len(dots := shop.shape(key[0])) != 2 or shop.pixel:
        return _scaled(shop, key[0], across, 1, ink.bottom)
    left, right = sorted(dots, key=lambda dot: dot.starts.real.mean())
    closer = clip((1 - across) * ink.width, 0, 0.5 * max(right.starts.real.min() - left.starts.real.max() - 30, 0)) / 2
    return Glyph(0, tuple(moved([dot], closer if dot is left else -closer)[0] for dot in dots))


@RULES.making(mark + ".stack" for mark in r.STACKED_MARKS)
def _for_stacks(shop: Workshop, key: str) -> Glyph:
    across, up = {r.CIRCUMFLEX: (0.96, 0.8), r.BREVE: (0.96, 0.8), r.TILDE: (0.92, 0.85)}.get(key[0], (0.85, 0.85))
    return _scaled(shop, key[0], across, up, shop.ink(key[0]).bottom)


def _scaled(shop: Workshop, mark: str, across: float, up: float, bottom: float) -> Glyph:
    """It keeps half of the weight that shrinking would take."""
    ink = shop.ink(mark)
    across, up = (1, 1) if shop.pixel else (across, up)
    gain = 0.5 * shop.thin * complex(max(1 - across, 0), max(1 - up, 0))
    box = (ink.left * across, bottom, ink.right * across, bottom + ink.height * up)
    return Glyph(0, fitted(shop.shape(mark), ink, box, gain))


def _height(shop: Workshop) -> float:
    """Of a pointed mark."""
    return clip(shop.ink(r.ACUTE).height, 120, 190) if shop.drawn_shape(r.ACUTE) else 130 + 0.25 * shop.thick


def _width(shop: Workshop) -> float:
    """Of a wide mark."""
    usual = 0.48 * shop.ink("o").width + 0.9 * shop.thick
    own = shop.ink(r.CIRCUMFLEX).width if shop.drawn_shape(r.CIRCUMFLEX) else usual
    return max(clip(own, 0.85 * usual, 1.15 * usual), 2.8 * shop.thick)


def _wedge(shop: Workshop, run: float, rise: float, weight: float = 1.0) -> Shape:
    """A stroke that thickens as it rises."""
    head = weight * max(1.15 * shop.thick, 0.8 * shop.stem)
    foot = weight * 0.95 * shop.thin
    if shop.pen in (Pen.ROUNDED, Pen.FREE):
        return (shop.line(0j, complex(run, rise), foot, 0.9 * head),)
    spread, top = abs(complex(run, rise)) / rise / 2, complex(run, rise)
    return (polygon(foot * -spread, foot * spread, top + head * spread, top - head * spread),)


@_shape(r.ACUTE)
def _acute(shop: Workshop) -> Shape:
    grave = shop.drawn_shape(r.GRAVE)
    return mirrored(grave, 0) if grave else _wedge(shop, 0.72 * _height(shop), _height(shop))


@_shape(r.GRAVE)
def _grave(shop: Workshop) -> Shape:
    return mirrored(shop.shape(r.ACUTE), 0)


def _steep_acute(shop: Workshop, lean: float, across: float) -> Shape:
    """The acute, with `lean` taken out of its slope for each unit of its height."""
    return warped(shop.shape(r.ACUTE), lambda points: across * (points.real - lean * points.imag) + 1j * points.imag)


@_shape(r.DOUBLE_ACUTE)
def _double_acute(shop: Workshop) -> Shape:
    one = _steep_acute(shop, 0.05, 0.8)
    ink = Ink.of(one)
    return (*one, *moved(one, step_to_clear(ink, ink, 34 + 0.1 * shop.thick)))


@_shape(r.TONOS)
def _tonos(shop: Workshop) -> Shape:
    return shop.drawn_shape("΄") or _wedge(shop, 0.28 * _height(shop), 1.08 * _height(shop))


@_shape(r.CZECH_CARON)
def _czech_caron(shop: Workshop) -> Shape:
    rise = 175 + 0.35 * shop.thick
    return _wedge(shop, 0.13 * rise, rise, 0.95)


@_shape(r.CIRCUMFLEX)
def _circumflex(shop: Workshop) -> Shape:
    if caron := shop.drawn_shape(r.CARON) or shop.drawn_shape("ˇ"):
        return turned(caron, 0j)
    half, height = _width(shop) / 2, 0.95 * _height(shop)
    if shop.pen in (Pen.ROUNDED, Pen.FREE):
        arms = (
            shop.line(
                complex(side * (half - 0.3 * shop.thin)),
                complex(-0.2 * side * shop.thick, height),
                0.9 * shop.thin,
                shop.thick,
            )
            for side in (-1, 1)
        )
        return shop.joined(0, *arms).contours
    foot, head = 1.25 * shop.thin, 0.6 * shop.thick
    crotch = 1j * max(height - 0.5 * (shop.thick + shop.thin), 0.3 * height)
    return (polygon(-half, foot - half, crotch, half - foot, half, complex(head, height), complex(-head, height)),)


@_shape(r.CARON)
def _caron(shop: Workshop) -> Shape:
    return turned(shop.shape(r.CIRCUMFLEX), 0j)


@_shape(r.TILDE)
def _tilde(shop: Workshop) -> Shape:
    half, weight = 0.53 * _width(shop) - 0.4 * shop.thin, 0.92 * shop.thick
    end, crest = complex(half, 42 + 0.2 * weight), complex(-0.46 * half, 26 + 0.05 * weight)
    ends = 0.85 * shop.thin
    return (shop.stroke((-end, 82, ends), (crest, 0, weight), (-crest, 0, weight), (end, 82, ends)),)


@_shape(r.MACRON)
def _macron(shop: Workshop) -> Shape:
    return (shop.line(0j, complex(1.02 * _width(shop)), (2 * shop.thick + shop.thin) / 3),)


@_shape(r.BREVE)
def _breve(shop: Workshop) -> Shape:
    weight, ends = 0.95 * shop.thick, 0.85 * shop.thin
    tip = complex((_width(shop) - ends) / 2, max(0.85 * _height(shop), 1.45 * weight) - weight / 2)
    return (shop.stroke((-tip.conjugate(), -84, ends), (0j, 0, weight), (tip, 84, ends)),)


@_shape(r.CYRILLIC_BREVE)
def _cyrillic_breve(shop: Workshop) -> Shape:
    ink = shop.ink(r.BREVE)
    return fitted(shop.shape(r.BREVE), ink, (0, 0, ink.width * (1 if shop.pixel else 1.12), ink.height))


@_shape(r.DOT)
def _dot(shop: Workshop) -> Shape:
    return dot_of(shop, "i")[0] or warped(shop.shape("."), lambda points: 0.9 * points)


@_shape(r.DIERESIS)
def _dieresis(shop: Workshop) -> Shape:
    ink = shop.ink(r.DOT)
    dot = fitted(shop.shape(r.DOT), ink, (0, 0, 0.9 * ink.width, 0.9 * ink.height))
    return (*dot, *moved(dot, max(_width(shop) - 0.8 * ink.width, 0.9 * ink.width + 50)))


@_shape(r.RING)
def _ring(shop: Workshop) -> Shape:
    weight = 0.45 * shop.thin + 0.25 * shop.thick
    return circle(0j, 52 + weight), circle(0j, 52).reversed()


@_shape(r.HOOK)
def _hook(shop: Workshop) -> Shape:
    thick, thin = 0.85 * shop.thick, 0.4 * shop.thin + 0.3 * shop.thick
    side, rise = 52 + 0.3 * thick, 40 + 0.42 * thin
    start, crown = complex(-1.15 * side, 0.8 * rise), complex(-0.15 * side, rise)
    tail = complex(-0.5 * side, -1.25 * rise - 18)
    return (shop.stroke((start, 18, thin), (crown, 0, thin), (complex(side), -90, thick), (tail, -168, thin)),)


@_shape(r.COMMA_BELOW)
def _comma(shop: Workshop) -> Shape:
    ink = shop.ink(",")
    scale = clip((165 + 0.35 * shop.thick) / ink.height, 0.55, 0.9)
    return fitted(shop.shape(","), ink, (0, 0, (0.25 + 0.75 * scale) * ink.width, scale * ink.height))


SHAPES[r.COMMA_ABOVE] = lambda shop: shop.shape(r.COMMA_BELOW)
SHAPES[r.TURNED_COMMA] = lambda shop: turned(shop.shape(r.COMMA_BELOW), 0j)
SHAPES[r.DOT_BELOW] = lambda shop: shop.shape(r.DOT)
SHAPES[r.MACRON_BELOW] = lambda shop: shop.shape(r.MACRON)


@_shape(r.CEDILLA)
def _cedilla(shop: Workshop) -> Shape:
    if spacing := shop.drawn_shape("¸"):
        return moved(spacing, -Ink.of(spacing).centre.real)
    thick, thin = 0.9 * shop.thick, 0.4 * shop.thin + 0.25 * shop.thick
    side, neck, rise = 48 + 0.3 * thick, -62 - 0.2 * thin, 28 + 0.5 * thin
    knots = (complex(-22, neck), -6, thin), (complex(side, neck - rise), -90, thick)
    knots_on = (complex(-12, neck - 2 * rise), -180, thin), (complex(-75, neck - 2 * rise + 9), -195, thin)
    link = polygon(
        complex(-thin / 2, 8), complex(-22 - thin / 2, neck - thin / 2), complex(thin / 2 - 22, neck), thin / 2 + 8j
    )
    return shop.joined(0, link, shop.stroke(*knots, *knots_on)).contours


@_shape(r.OGONEK)
def _ogonek(shop: Workshop) -> Shape:
    """It leaves the letter downwards to the left, and ends under the point where it began."""
    thick, thin = 1.02 * shop.thick, 0.55 * shop.thin + 0.3 * shop.thick
    side, depth = 72 + 0.5 * thick, 180 + 0.2 * thick
    start, belly = complex(-0.6 * thin, 4), complex(-side - 12, -0.62 * depth)
    floor, tip = complex(-0.3 * side, -depth), complex(36, 15 - depth)
    knots = (start, -143, 0.7 * thin), (belly, -90, thick), (floor, 0, thin), (tip, 26, 0.88 * thin)
    return (shop.stroke(*knots, level_start=True),)


@_shape(r.HORN)
def _horn(shop: Workshop) -> Shape:
    """It starts inside the letter, which ends at the origin."""
    thick, thin = shop.thick, 0.9 * shop.thin
    level, side = 0.9j * shop.x_height, 48 + 0.5 * thick
    knots = (level - 0.8 * thin, 0, thin), (level + complex(side, 105 + 0.3 * thick), 90, thick)
    return (shop.stroke(*knots, (level + complex(side - 5, 135 + 0.45 * thick), 100, thick)),)
