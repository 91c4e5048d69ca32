"""Letters that are a base with marks, or another letter's very shape."""

from dataclasses import replace

from fontwright.fontfile.compose.anchors import anchors_of
from fontwright.fontfile.compose.edits import Shape, moved, warped
from fontwright.fontfile.compose.ink import rise_to_clear, step_to_clear
from fontwright.fontfile.compose.rules.marks import gap
from fontwright.fontfile.compose.workshop import MissingPartError, Rules, Workshop, clip
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph

RULES = Rules()

Part = tuple[str, complex]

ASCENDING = "bdfhklt"  # these take the flatter marks of capitals
NARROW = "ıȷι"
AS_CAPITALS = {"ď": r.CARON, "ť": r.CARON, "ģ": r.COMMA_BELOW}  # their marks, where they are small capitals
HORNED = "ƠơƯư"
JOINTS = {r.CEDILLA: "cedilla", r.OGONEK: "ogonek", r.HORN: "horn"}
# Vietnamese sets these on the right of a circumflex: their centres lie between these shares of its width from its own.
BESIDE_CIRCUMFLEX = {r.ACUTE: (0.5, 0.68), r.GRAVE: (0.48, 0.52), r.HOOK: (0.48, 0.58)}
STACK_GAP = 26.0  # units


@RULES.making(key for key, record in r.REPERTOIRE.items() if record.base)
def _spelled(shop: Workshop, key: str) -> Glyph:
    record = r.REPERTOIRE[key]
    base, marks = record.base, record.marks
    if not marks:
        return shop.assembled(shop[base].advance, (base, 0j))
    if key in AS_CAPITALS and shop.small_caps:
        marks = (AS_CAPITALS[key],)
    if marks[0] in JOINTS:
        return _joined(shop, base, marks[0])
    if marks[0] == r.CZECH_CARON:
        return _with_czech_caron(shop, base)
    if marks[0] == r.TONOS and base.isupper():
        return _with_tonos_before(shop, base)
    anchors, parts = dict(anchors_of(shop, base)), [(base, 0j)]
    if marks[0] in r.MARKS_BELOW:
        parts.append((marks[0], _beside_tail(shop, marks[0]) if base == "y" else anchors["bottom"]))
        anchors["bottom"] = parts[-1][1] + anchors_of(shop, marks[0])["bottom"]
        marks = marks[1:]
    if marks:
        parts += _above(shop, base, marks, anchors["top"])
        last, at = parts[-1]
        anchors["top"] = complex(anchors["top"].real, at.imag + shop.ink(last).top - STACK_GAP)
    return Glyph(shop[base].advance, (), shop.assembled(0, *parts).components, anchors)


def _above(shop: Workshop, base: str, marks: tuple[str, ...], anchor: complex) -> list[Part]:
    first, tall = marks[0], base[0].isupper() or base in ASCENDING
    narrow = base[0] in NARROW and first in r.WIDE_MARKS and len(marks) == 1
    form = first + ".case" if tall else first + ".narrow" if narrow else first
    at = anchor - 1j * (shop.cap_height if tall else shop.x_height)
    if len(marks) == 1:
        if base in HORNED:  # the mark gives way to the horn
            at -= clip(step_to_clear(shop.ink(form).moved(at), shop.ink(base), STACK_GAP), 0, 90)
        return [(form, at)]
    if first in r.STACKED_MARKS:
        at, form = at + 1j * (shop.ink(form).bottom - shop.ink(first).bottom), first + ".stack"
    second = marks[1] + ".stack" if marks[1] in r.STACKED_MARKS else marks[1]
    if (form, second) not in shop.rises:
        shop.rises[form, second] = _stacked(shop, form, second)
    return [(form, at), (second, at + shop.rises[form, second])]


def _stacked(shop: Workshop, first: str, second: str) -> complex:
    """The offset that lets the second mark down as far as it will go on to the first."""
    lower, upper = shop.ink(first), shop.ink(second)
    lowest = lower.bottom + (0.25 if second == r.TONOS else 0.55) * lower.height - upper.bottom
    across = 0.0
    if first[0] == r.CIRCUMFLEX and second[0] in BESIDE_CIRCUMFLEX:
        least, most = (share * lower.width - upper.centre.real for share in BESIDE_CIRCUMFLEX[second[0]])
        across = clip(step_to_clear(lower, upper.moved(1j * lowest), STACK_GAP), least, least if shop.pixel else most)
    if shop.pixel:
        return complex(across, lower.top - upper.bottom + (0 if across else shop.pixel))
    return complex(across, max(rise_to_clear(lower, upper.moved(across), STACK_GAP), lowest))


def _beside_tail(shop: Workshop, mark: str) -> complex:
    """The dot of ỵ stands to the right of the tail, or under a tail that leaves no room there."""
    y, dot = shop.ink("y"), shop.ink(mark)
    across = max(step_to_clear(y, dot, STACK_GAP + 10), y.left + 0.72 * y.width)
    return complex(across) if across + dot.right < shop["y"].advance + 30 else anchors_of(shop, "y")["bottom"]


def _joined(shop: Workshop, base: str, mark: str) -> Glyph:
    anchors, name = dict(anchors_of(shop, base)), JOINTS[mark]
    if name not in anchors:
        raise MissingPartError(name)
    offset, ink = anchors.pop(name) - anchors_of(shop, mark)[f"_{name}"], shop.ink(mark)
    part, advance = moved(shop.shape(mark), offset), shop[base].advance
    if shop.pixel:
        part = _on_letters_grid(shop, base, mark, offset)
    elif mark == r.OGONEK:  # wherever it starts, it hangs equally low, and keeps out of the next letter's way
        top, stretch = ink.top + offset.imag, clip(1 + offset.imag / ink.height, 0.8, 1.3)
        lean = clip((ink.right + offset.real - advance - 5) / (0.7 * ink.height), 0, 0.4)
        part = warped(part, lambda points: points + complex(lean, stretch - 1) * (points.imag - top))
    if mark != r.HORN:
        anchors["bottom"] = complex(anchors["bottom"].real, ink.bottom)
    elif not shop.pitch and shop.pen is not Pen.FREE:
        advance = advance + 2 * shop.pixel if shop.pixel else max(advance, ink.right + offset.real - 25)
    return replace(shop.joined(advance, *shop.shape(base), *part), anchors=anchors)


def _on_letters_grid(shop: Workshop, base: str, mark: str, offset: complex) -> Shape:
    letter, ink = shop.ink(base), shop.ink(mark)
    if mark == r.HORN:
        corner = complex(letter.right, letter.top - shop.pixel)
    else:
        columns = round((ink.left + offset.real - letter.left) / shop.pixel)
        corner = complex(letter.left + columns * shop.pixel, letter.bottom - ink.height)
    return moved(shop.shape(mark), corner - complex(ink.left, ink.bottom))


def _with_czech_caron(shop: Workshop, base: str) -> Glyph:
    """On d, l, L and t, a caron is a stroke to the right of the stem's top."""
    letter, caron = shop.ink(base), shop.ink(r.CZECH_CARON)
    top = letter.top
    if base == "t":
        top = max(shop.ink("l").top, shop.x_height + caron.height + (shop.pixel or 35))
    rise = 1j * (top - caron.top)
    white = shop.pixel or 34 + 0.08 * shop.stem
    across = step_to_clear(letter, caron.moved(rise), white)
    if base == "t":  # it may end below the caron. Its widest stroke is its stem, and not a script's join
        across = max(across, letter.widest(0.55 * shop.x_height)[1] + white / 2 - caron.left)
    advance = shop[base].advance
    if shop.pitch:  # a wider d is squeezed into its cell
        advance = max(advance, across + caron.right) if base == "d" else advance
    elif base in "dl" and shop.pen is not Pen.FREE:
        ascender = shop.ink("l").band(top - caron.height, top)[0]  # where that of a next letter begins, as in ďk
        advance = max(advance, across + caron.right + (shop.pixel / 2 or clip(STACK_GAP - ascender, -12, STACK_GAP)))
    glyph = shop.assembled(advance, (base, 0j), (r.CZECH_CARON, across + rise))
    return replace(glyph, anchors=anchors_of(shop, base))


def _with_tonos_before(shop: Workshop, base: str) -> Glyph:
    letter, tonos = shop.ink(base), shop.ink(r.TONOS)
    rise = 1j * (shop.cap_height + (0 if shop.pixel else 15) - tonos.top)
    across = -max(
        step_to_clear(tonos.moved(rise), letter, shop.pixel or 0.6 * gap(shop)), tonos.right - letter.centre.real
    )
    room = 0 if shop.pitch else max(0, -15 - (tonos.left + across))
    glyph = shop.assembled(shop[base].advance + room, (r.TONOS, across + room + rise), (base, complex(room)))
    return replace(glyph, anchors={name: at + room for name, at in anchors_of(shop, base).items()})
