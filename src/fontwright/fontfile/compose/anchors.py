"""Where marks go on each letter, and by which point each mark is held."""

from fontwright.fontfile.compose.ink import Ink, middle
from fontwright.fontfile.compose.workshop import Workshop, clip
from fontwright.glyphs import repertoire
from fontwright.glyphs.repertoire import CEDILLA, DOTTED_CIRCLE, HORN, OGONEK, REPERTOIRE

Anchors = dict[str, complex]

STEMS = "IiıjȷlιτTtJLkbhþ"  # a mark above these stands over the stem, whatever serifs and tails they have
WAISTS = "nmuиπηυUИ"  # these are centred between their stems
FOOT_STEMS = "IiılrTYPFf"
FEET = "AaEIiıu"  # an ogonek hangs from the right end of these letters' feet
BOWLS = "eOoUəƏɔƆɛƐ"  # and from the lower right of these letters' curves
WITH_CEDILLA = "CcSsTt"
OVERSHOOT = 18  # units that a letter may pass its height by before its marks rise with it
TAIL_RISE = 22.0  # units above its lowest point at which an ogonek leaves a tail


def anchors_of(shop: Workshop, key: str) -> Anchors:
    """Nothing for a glyph that takes no marks."""
    if key not in shop.anchors:
        if repertoire.is_mark(key):
            found = _of_mark(shop, key)
        elif key in repertoire.LIGATURES:  # a drawn one; its caret stands where f would end
            share = shop["f"].advance / sum(shop[letter].advance for letter in repertoire.LIGATURES[key])
            found = {"caret_1": complex(share * shop[key].advance)}
        elif own := shop[key].anchors:
            found = dict(own)
        else:
            found = _of_letter(shop, key) if key[0].isalpha() or key == DOTTED_CIRCLE else {}
        shop.anchors[key] = found
    return shop.anchors[key]


def _of_letter(shop: Workshop, key: str) -> Anchors:
    record = REPERTOIRE.get(key)
    if record and record.base and not record.marks and key not in shop.drawn:
        return anchors_of(shop, record.base)
    ink, letter = shop.ink(key), key[0]
    height = shop.cap_height if letter.isupper() else shop.x_height
    top = clip(height, ink.top - OVERSHOOT, ink.top + 10)
    if letter in "ƠơƯư":
        top = height
    if letter in STEMS:
        above = middle(ink.span(0.8 * top if letter in "kbhþl" else 0.55 * height))
    elif letter in WAISTS or letter in "ƠơƯư":
        above = middle(ink.span(0.55 * height))
    else:
        above = middle(ink.band(0.6 * height, min(ink.top, height + OVERSHOOT)))
    anchors = {"top": complex(above, top), "bottom": _bottom(ink, letter, height, above)}
    everything = letter == DOTTED_CIRCLE
    if letter in FEET:
        anchors["ogonek"] = _foot(shop, ink, letter)
    elif letter in BOWLS or everything:
        level = ink.bottom + (0.075 if letter == "e" else 0.025) * height
        anchors["ogonek"] = complex(ink.span(level)[1] - 3, level)
    if letter in WITH_CEDILLA or everything:
        inside = min(12, 0.6 * shop.hairline)
        anchors["cedilla"] = complex(middle(ink.widest(ink.bottom + 3)), ink.bottom + inside)
    if letter in "Oo" or everything:
        anchors["horn"] = complex(ink.span(0.9 * ink.top)[1], 0.9 * ink.top)
    elif letter in "Uu":
        # A written u ends in a long join, and a written U may have a short right arm.
        left, right = ink.span(0.8 * height) if letter == "u" else (ink.left, ink.right)
        summit = ink.transposed.band(left + 0.6 * (right - left), ink.right)[1]  # of the right arm
        level = min(height, summit) - 0.5 * shop.thin - (0.1 * height if shop.thin > 0.7 * shop.thick else 0)
        anchors["horn"] = complex(ink.span(level)[1], level)
    return anchors


def _bottom(ink: Ink, letter: str, height: float, above: float) -> complex:
    if letter in FOOT_STEMS:
        across = middle(ink.widest(0.3 * height))
    elif letter in WAISTS or letter in "ƠơƯư":
        across = above
    else:
        across = middle(ink.band(ink.bottom, max(ink.bottom, 0) + 0.35 * height))
    return complex(across, clip(0, ink.bottom - 10, ink.bottom + OVERSHOOT))


def _foot(shop: Workshop, ink: Ink, letter: str) -> complex:
    """The right end of a flat foot, or a little way up a tail; under a serifed stem, the stem's own edge."""
    right = ink.band(ink.bottom, 0.25 * shop.x_height)[1]
    sole = ink.transposed.band(right - shop.stem, right + 1)[0] + 2
    curl = clip((ink.span(sole + TAIL_RISE)[1] - ink.span(sole)[1] - 10) / 20, 0, 1)
    level = sole + curl * TAIL_RISE
    right = ink.span(level)[1] - 2
    return complex(min(right, ink.widest(0.3 * shop.x_height)[1] + 12) if letter in "Iiı" else right, level)


def _of_mark(shop: Workshop, key: str) -> Anchors:
    ink, plain = shop.ink(key), key.removesuffix(".case")
    if plain in repertoire.MARKS_ABOVE:
        height = shop.x_height if key == plain else shop.cap_height
        return {"_top": 1j * height, "top": complex(ink.centre.real, ink.top - 0.4 * (ink.bottom - height))}
    if key in repertoire.MARKS_BELOW:
        return {"_bottom": 0j, "bottom": 1j * (ink.bottom - 0.3 * ink.top)}
    if key == CEDILLA:
        return {"_cedilla": complex(middle(ink.span(ink.top - 3)), ink.top)}
    if key == OGONEK:
        return {"_ogonek": complex(ink.span(ink.top - 2)[1], ink.top - 2)}
    return {"_horn": 0.9j * shop.x_height} if key == HORN else {}
