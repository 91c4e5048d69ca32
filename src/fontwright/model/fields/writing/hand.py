"""A script's letters written out in the hand that the decoder drafted.

The draft gives the proportions, the weight, the contrast and the slant, and the code's lots vary them and pick the
forms. The ductus gives the strokes, so no letter can break.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from fontwright.fontfile.trace.rings import counting
from fontwright.glyphs.charset import MARK_CARRIERS
from fontwright.glyphs.glyphset import BOTTOM, TOP, WIDTH, Floats, GlyphSet, Pen
from fontwright.model.anatomy import JOINED, MORE_SLANT, Anatomy
from fontwright.model.decoding.whims import lots
from fontwright.model.fields.adjusting import WIDEST
from fontwright.model.fields.writing import ductus
from fontwright.model.fields.writing.ductus import ASCENDER, CUT, DESCENDER, X_HEIGHT, Forms, Stroke
from fontwright.model.fields.writing.nib import DOT_SIZE, Nib, Paths, Trail, box_of, field_of, paths, trail

FIELD_SIZE = 96  # cells; a capital's hairline is then about two wide
X_HIGH = "acemnou"
# What the draft gives is brought from the first range into the second, within which a script can be read.
X_HEIGHTS = ((280.0, 440.0), (315.0, 440.0))
ASCENDERS = ((580.0, 820.0), (640.0, 780.0))
DESCENDERS = ((-490.0, -250.0), (-370.0, -230.0))
SLANTS = ((0.0, 12.0, 48.0), (0.0, 12.0, 26.0))
SHADES = ((32.0, 75.0, 170.0), (34.0, 82.0, 125.0))
HAIRLINES = ((0.22, 0.4, 0.7), (0.2, 0.55, 0.85))  # shares of the shade
INFORMAL_HAIRLINE = 0.65
ROUND_NIB = 0.6  # a hairline's share of the shade, from which the pen cuts no stroke level
NARROWNESS = ((0.8, 1.3), (0.92, 1.3))  # a letter's width over the ductus's, at the same x-height
CAPITAL_WIDTHS = ((550.0, 1200.0), (0.82, 1.2))
JOINED_BELOW = -10.0  # units of white beside a letter of the draft
LIFT = 65.0  # units by which the pen otherwise stops short of the next letter
JOIN_HEIGHT = 0.75  # of the x-height; no join is higher
THINNEST, BROADEST = 17.0, 150.0  # units
PIXEL_STROKE = 70.0  # units
BOLD = 1.45  # times the shade
WORD_SPACE = 220.0  # units, at the ductus's width
ROOM_FOR_WEIGHT = 0.004  # share by which letters widen for each unit of shade beyond the least
CAPITAL_SHADE = 1.15  # of the lower case's
BEARING = 32.0  # units beside a letter that does not join
DOT_GAP = 42.0  # units of white, at least, under the dot of i
OVERHANG = 45.0  # units by which a capital's top may pass its advance
# What a font's lots range over, evenly from one number to the next.
WHIMS = (
    (0.15, 0.8, 1.1),  # a factor on the slant
    (0.95, 1.2, 1.9),  # on the shade
    (0, 0, 0.6),  # the share of the way to a monoline
    (1, 1.06, 1.32),  # a factor on the x-height
    (0.92, 1.02, 1.2),  # on the width
    (0.8, 1.15),  # on that of capitals
    (0, 0, 0, 80),  # units by which these letters dip below the line:
)
DIPPING = "hkmnt"


@dataclass(frozen=True)
class Hand:
    nib: Nib
    heights: tuple[float, float, float]  # descender, x-height, ascender
    width: float  # of the lower case, times the ductus's
    capital_width: float
    lift: float
    bounce: float = 0.0
    round_ends: bool = False


def written(
    draft: GlyphSet, code: Floats, formality: float, signs: GlyphSet, anatomy: Anatomy, chosen: Forms | None = None
) -> GlyphSet:
    """The characters of `signs`: those of the ductus in the draft's hand, and the others as they are given.

    The draft must have both cases. `formality`, from 0 to 1, allows it fine hairlines. `signs` has the anatomy already.
    `chosen` are forms to take in place of the code's.
    """
    hand, forms = _whimsical(_hand(draft, formality), code)
    hand, forms = _adjusted(hand, anatomy), {**forms, **(chosen or {})}
    fields, metrics = np.empty((len(signs.characters), FIELD_SIZE, FIELD_SIZE), np.float32), signs.metrics.copy()
    inks = _inks([key for key in ductus.characters() if key in signs.characters], hand, forms)
    for row, character in enumerate(signs.characters):
        if character in inks:
            fields[row], metrics[row] = _letter(character, inks[character], hand)
        else:
            fields[row] = cv2.resize(signs.fields[row], fields.shape[1:], interpolation=cv2.INTER_CUBIC)
    word_space = WORD_SPACE * hand.width
    return GlyphSet(signs.characters, fields, metrics, word_space, hand.nib.slant, Pen.FREE)


def _adjusted(hand: Hand, anatomy: Anatomy) -> Hand:
    """Weight goes into the shades, as with a real pen, and the letters make room for it."""
    heavier = anatomy.factor("weight") * (BOLD if anatomy.bold else 1)
    shade = min(hand.nib.shade * heavier, BROADEST)
    hairline = max(THINNEST, hand.nib.hairline * (shade / hand.nib.shade) ** 0.7)
    if "pixel" in anatomy.finishes:  # a hairline would fall between the pixels
        shade = hairline = max(shade, PIXEL_STROKE)
    nib = Nib(shade, hairline, hand.nib.slant + anatomy.slant + MORE_SLANT * anatomy.italic)
    stretch = WIDEST**anatomy.width * (1 + ROOM_FOR_WEIGHT * (shade - SHADES[1][0]))
    lift = 0.0 if JOINED in anatomy.finishes else hand.lift
    return replace(hand, nib=nib, width=stretch * hand.width, capital_width=stretch * hand.capital_width, lift=lift)


def _hand(draft: GlyphSet, formality: float) -> Hand:
    drafted = _median(draft, X_HIGH, TOP)
    x_height = float(np.interp(drafted, *X_HEIGHTS))
    descender = float(np.interp(_median(draft, "gjpqy", BOTTOM), *DESCENDERS))
    ascender = float(np.interp(_median(draft, "bdhkl", TOP), *ASCENDERS))
    thin, thick = _stroke_widths(draft)
    shade = float(np.interp(thick, *SHADES))
    evenness = max(float(np.interp(thin / thick, *HAIRLINES)), INFORMAL_HAIRLINE * (1 - formality))
    nib = Nib(shade, max(THINNEST, shade * evenness), float(np.interp(draft.slant, *SLANTS)))
    shape = np.median([draft.advance(c) / (ductus.advance(c) or 1) for c in "adhmnu"]) * X_HEIGHT / max(drafted, 1)
    width = float(np.interp(shape, *NARROWNESS)) * (x_height / X_HEIGHT) ** 0.7
    capitals = float(np.interp(_median(draft, "BDHKNPRU", WIDTH), *CAPITAL_WIDTHS))
    lift = 0.0 if draft.advance("n") - draft.metric("n", WIDTH) < JOINED_BELOW else LIFT
    return Hand(nib, (descender, x_height, ascender), width, capitals, lift)


def _median(draft: GlyphSet, letters: str, column: int) -> float:
    return float(np.median([draft.metric(letter, column) for letter in letters]))


def _stroke_widths(draft: GlyphSet) -> tuple[float, float]:
    """The thin and the thick, from the heights of the fields' ridges."""
    rows = draft.only("acdehmnou").fields.reshape(-1, draft.fields.shape[-1])
    middle = rows[:, 1:-1]
    ridges = middle[(middle > rows[:, :-2]) & (middle >= rows[:, 2:]) & (middle > 0)]
    thin, thick = 2 * np.percentile(np.append(ridges, THINNEST / 2), (20, 85))
    return thin, thick


def _whimsical(hand: Hand, code: Floats) -> tuple[Hand, Forms]:
    """The drafts of formal scripts are much alike, so the code's lots part them, and pick the forms."""
    counts = ductus.form_counts()
    drawn = lots(code, len(WHIMS) + len(counts))
    slant, shade, evenness, x_height, width, capitals, bounce = (
        float(np.interp(lot, np.linspace(0, 1, len(ends)), ends)) for lot, ends in zip(drawn, WHIMS, strict=False)
    )
    shade = min(shade * hand.nib.shade, max(hand.nib.shade, SHADES[1][1]))
    hairline = hand.nib.hairline + evenness * (shade - hand.nib.hairline)
    descender, own, ascender = hand.heights
    heights = descender, min(x_height * own, X_HEIGHTS[1][1]), ascender
    width *= hand.width * (heights[1] / own) ** 0.7
    nib = Nib(shade, min(hairline, shade), slant * hand.nib.slant)
    forms = {name: int(lot * count) for (name, count), lot in zip(counts.items(), drawn[len(WHIMS) :], strict=True)}
    round_ends = hairline > ROUND_NIB * shade
    return Hand(nib, heights, width, capitals * hand.capital_width, hand.lift, bounce, round_ends), forms


def _inks(characters: Sequence[str], hand: Hand, forms: Forms) -> dict[str, Trail]:
    owned = [(key, stroke) for key in characters for stroke in ductus.strokes(key, forms)]
    owners = [key for key, _ in owned]
    strokes = _fitted([stroke for _, stroke in owned], owners, hand)
    strokes = [_uncut(one) for one in strokes] if hand.round_ends else strokes
    strokes = [_dot_lifted(one, hand) if key in "ij" else one for key, one in zip(owners, strokes, strict=True)]
    joins = np.array([ductus.advance(key) or np.inf for key in owners])
    laid = paths(strokes)
    laid = _lifted(laid, joins * hand.width - hand.lift, JOIN_HEIGHT * hand.heights[1]) if hand.lift else laid
    shades = hand.nib.shade * np.where([_is_small(key) for key in owners], 1, CAPITAL_SHADE)
    ink, ends = trail(strokes, laid, shades, hand.nib.hairline), dict(zip(owners, laid.counts.cumsum(), strict=True))
    spans = zip(ends, (0, *ends.values()), ends.values(), strict=False)
    return {key: ink.part(slice(start, end)) for key, start, end in spans}


def _uncut(stroke: Stroke) -> Stroke:
    return replace(stroke, start=stroke.start.replace(CUT, ""), end=stroke.end.replace(CUT, ""))


def _dot_lifted(stroke: Stroke, hand: Hand) -> Stroke:
    if len(stroke.knots) > 1:
        return stroke
    lowest = hand.heights[1] + hand.round_ends * hand.nib.hairline / 2 + DOT_GAP + DOT_SIZE * hand.nib.shade / 2
    return replace(stroke, knots=stroke.knots.real + 1j * np.maximum(stroke.knots.imag, lowest))


def _is_small(character: str) -> bool:
    return bool(ductus.advance(character)) or character in MARK_CARRIERS


def _letter(character: str, ink: Trail, hand: Hand) -> tuple[Floats, list[float]]:
    """Its field and its metrics."""
    box = left, bottom, right, top = box_of(ink, hand.nib.slant)
    if _is_small(character):
        bearings = left, (ductus.advance(character) or 0) * hand.width - right
    elif character.isupper():
        # A hairline may run into the next letter, and a shade keeps its own width away.
        points, radii = ink.centres, ink.radii
        beside = (points.imag > 0) & (points.imag < 1.2 * hand.heights[1])
        bearings = BEARING, max((points.real + 3 * radii)[beside].max() + BEARING - right, -OVERHANG)
    else:
        bearings = BEARING, BEARING
    return field_of(ink, hand.nib.slant, box, FIELD_SIZE), [bearings[0], bottom, right - left, top, bearings[1]]


def _lifted(laid: Paths, edges: Floats, height: float) -> Paths:
    """Without the end of a join, which lies right of its stroke's edge and below that height."""
    points, counts = laid
    along, staying = counting(counts), (points.real <= np.repeat(edges, counts)) | (points.imag >= height)
    kept = np.maximum(np.maximum.reduceat(along * staying, counts.cumsum() - counts) + 1, 2)
    return Paths(points[along < np.repeat(kept, counts)], kept)


def _fitted(strokes: Sequence[Stroke], owners: Sequence[str], hand: Hand) -> list[Stroke]:
    """In the hand's proportions. The last turn of some letters drops below the line, as in modern calligraphy."""
    ours, theirs = (2 * DESCENDER, DESCENDER, 0, X_HEIGHT, ASCENDER, 2 * ASCENDER), hand.heights
    heights, sizes = (2 * theirs[0], theirs[0], 0, *theirs[1:], 2 * theirs[2]), [len(one.knots) for one in strokes]
    small = np.repeat([_is_small(key) for key in owners], sizes)

    def moved(points: np.ndarray) -> np.ndarray:
        ys = np.where(small, np.interp(points.imag, ours, heights), points.imag.clip(ours[0], ours[-1]))
        return np.asarray(np.where(small, hand.width, hand.capital_width) * points.real + 1j * ys)

    knots, headings = np.concatenate([one.knots for one in strokes]), np.concatenate([one.headings for one in strokes])
    knots, headings = moved(knots), moved(knots + headings) - moved(knots - headings)
    advances = np.repeat([(ductus.advance(key) or 0) if key in DIPPING else np.inf for key in owners], sizes)
    knots -= 1j * hand.bounce * ((knots.real > advances * hand.width - 190) & (knots.imag < 110))
    headings /= np.abs(headings)
    return [
        Stroke(knots[end - size : end], headings[end - size : end], one.start, one.end, one.light)
        for one, size, end in zip(strokes, sizes, np.cumsum(sizes).tolist(), strict=True)
    ]
