"""One scribe's hand: the network's draft gives its weight and proportions, and the code's whims the rest."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pathops

from fontwright.glyphs.glyphset import BOTTOM, CAP_HEIGHT, TOP, Floats, GlyphSet
from fontwright.glyphs.outline import Glyph
from fontwright.model.blackletter import ductus
from fontwright.model.blackletter.ductus import CONTROL, DOT, LEFT, LIGHT, RIGHT, SMALL, Forms, Knot
from fontwright.model.blackletter.nib import Curve, Nib, sweep
from fontwright.model.blackletter.uniting import united
from fontwright.model.decoding.whims import lots

DRAFTED = "hlmnopq"
# What the draft gives is brought from the first range into the second, within which the letters stay open.
STEMS = ((30.0, 100.0, 190.0), (42.0, 94.0, 138.0))
X_HEIGHTS = ((400.0, 600.0), (450.0, 560.0))
COUNTERS = ((60.0, 150.0, 400.0), (84.0, 128.0, 230.0))
ANGLES, THICKNESSES = (35.0, 47.0), (14.0, 32.0)  # of the nib
WIDER = 1.4  # times the counters, for a wide font; a narrow one's are divided by it
BENDS = ((0.0, 0.0), (0.0, 0.0), (0.0, 1.0), (1.0, 1.0))  # of a bowl's left and right: textura, fraktur and rotunda
LONGEST_BEND = 110.0  # units on each side of a knot
HEAVIEST_BAR = 0.2  # of the x-height
LIGHT_NIB = 0.2  # of the breadth
SMALL_NIBS = ((40.0, 110.0, 220.0), (34.0, 58.0, 76.0))  # a breadth, and that of the smaller pen
SMALL_DOT = 0.8
DOT_GAP = 22.0  # units, at least, from the x-height to the dot of i
CAPITAL_BEARING, FIGURE_BEARING, SIGN_BEARING = 18.0, 30.0, 45.0  # units
CAPITAL_STEM = 1.08  # of the lower case's
SMALL_CAPITAL_WIDTH = 0.86
SHOULDER = 90.0  # in the ductus: the depth of the sloping strokes at the top and the foot of the lower case


@dataclass(frozen=True)
class Hand:
    stem: float  # this and the next five are in units
    counter: float
    hairline: float
    x_height: float
    ascender: float
    descender: float
    angle: float
    bends: tuple[float, float]
    forms: Forms
    capital_width: float  # a factor
    small_caps: bool
    steepness: float = 1.0  # times the slopes of the nib and the shoulders, and so the thickness of level strokes

    @property
    def nib(self) -> Nib:
        """A broad one is held flatter, or its level strokes would close the counters."""
        angle = min(math.radians(self.angle), math.atan(HEAVIEST_BAR * self.x_height / self.stem))
        angle = math.atan(self.steepness * math.tan(angle))
        return Nib((self.stem - self.hairline * math.sin(angle)) / math.cos(angle), self.hairline, math.degrees(angle))


def hand_of(draft: GlyphSet, code: Floats, chances: Mapping[str, float]) -> Hand:
    """The draft must have the `DRAFTED` letters. `chances` are those of the code's labels."""
    counts = ductus.form_counts()
    angle, thickness, bend, weight, counter, height, depth, capitals, *choices = lots(code, 8 + len(counts))
    stem = 2 * float(np.median([np.percentile(draft.field(letter).max(1), 60) for letter in "hlmn"]))
    pitch = draft.advance("m") / 3
    x_height = float(np.interp(draft.metric("o", TOP), *X_HEIGHTS)) + 110 * (height - 0.5)
    return Hand(
        float(np.interp(stem, *STEMS)) * (0.86 + 0.36 * weight),
        float(np.interp(pitch - stem, *COUNTERS))
        * (0.8 + 0.45 * counter)
        * WIDER ** (chances.get("wide", 0) - chances.get("narrow", 0)),
        float(np.interp(thickness, (0, 1), THICKNESSES) * min(stem / STEMS[0][1], 1) ** 0.4),
        x_height,
        float(np.clip(draft.metric("l", TOP), x_height + 190, 790)),
        float(np.clip(draft.metric("p", BOTTOM), -230, -170)) - 30 * depth,
        float(np.interp(angle, (0, 1), ANGLES)),
        BENDS[int(bend * len(BENDS))],
        {name: int(lot * count) for (name, count), lot in zip(counts.items(), choices, strict=True)},
        0.9 + 0.28 * capitals,
        chances.get("small-caps", 0) > 0.5,
    )


def letter(character: str, hand: Hand) -> Glyph:
    small_capital = hand.small_caps and character.islower() and character.upper() in ductus.characters()
    name = character.upper() if small_capital and len(character.upper()) == 1 else character
    nib, advance = (
        replace(hand, stem=hand.stem * (CAPITAL_STEM if character.isupper() else 1)).nib,
        ductus.advance(name, hand.forms),
    )
    across, rise = (hand.stem + hand.counter) / ductus.PITCH, nib.reach.imag
    if advance:
        ours = (ductus.DESCENDER, 0, ductus.X_HEIGHT, ductus.ASCENDER)
        heights = (hand.descender + rise, rise - 8, hand.x_height - rise + 8, hand.ascender - rise)
    else:
        top = hand.x_height + 25 if name != character else CAP_HEIGHT
        ours = (ductus.DESCENDER, 0, ductus.CAP_HEIGHT, 2 * ductus.CAP_HEIGHT)
        heights = (hand.descender + rise, rise - 4, top - rise, 2 * top)
        across = across**0.8 * (
            SMALL_CAPITAL_WIDTH if name != character else hand.capital_width if name.isalpha() else 1.04
        )
    path = pathops.Path()
    for knots, pen in ductus.strokes(name, hand.forms):
        knots = [_steeper(knot, hand.steepness) for knot in knots] if advance else knots
        placed = [
            Knot(complex(round(across * at.real), round(np.interp(at.imag, ours, heights))), k) for at, k in knots
        ]
        if placed[0].kind == DOT:
            side = (34 + 0.5 * hand.stem) * (SMALL_DOT if pen == SMALL else 1)
            dot, place = Nib(side, side, 45), placed[0].place
            lift = max(round(hand.x_height + DOT_GAP + dot.reach.imag - place.imag), 0) if advance else 0
            sweep(path, [(place + 1j * lift,) * 3], dot)
        else:
            sweep(path, list(_curves(placed, hand.bends)), _nib_for(pen, nib))
    glyph = Glyph(0, united(path))
    if advance:
        return glyph.mapped(lambda points: points + across * ductus.PITCH / 2, across * advance)
    ink = glyph.samples(4)
    bearing = CAPITAL_BEARING if name.isalpha() else FIGURE_BEARING if name.isdigit() else SIGN_BEARING
    spaced = ink.real[ink.imag > 0] if ink.imag.max() > 0 else ink.real  # a tail may pass under its neighbour
    left, right = spaced.min() - bearing, spaced.max() + bearing
    return glyph.mapped(lambda points: points - left, right - left)


def _nib_for(pen: str, full: Nib) -> Nib:
    if pen == SMALL:
        return full._replace(breadth=min(float(np.interp(full.breadth, *SMALL_NIBS)), full.breadth))
    return full._replace(breadth=max(LIGHT_NIB * full.breadth, 1.5 * full.thickness)) if pen == LIGHT else full


def _steeper(knot: Knot, steepness: float) -> Knot:
    gain, top = SHOULDER * (steepness - 1), ductus.X_HEIGHT
    lift = float(np.interp(knot.place.imag, (0, SHOULDER, top - SHOULDER, top), (0, gain, -gain, 0)))
    return Knot(knot.place + 1j * lift, knot.kind)


def _curves(knots: list[Knot], bends: tuple[float, float]) -> Iterator[Curve]:
    """A knot that bends becomes the control point of a curve."""
    pen = knots[0].place
    for before, (at, kind), after in zip(knots, knots[1:], [*knots[2:], knots[-1]], strict=False):
        if kind == CONTROL:
            yield pen, at, (pen := after.place)
            continue
        bend = {LEFT: bends[0], RIGHT: bends[1]}.get(kind, 0) if at != after.place else 0
        start, end = (at + bend * _taken(at, other) if bend else at for other in (before, after))
        if abs(start - pen) > 0.5:
            yield pen, (pen + start) / 2, start
        if bend:
            yield start, at, end
        pen = end


def _taken(at: complex, other: Knot) -> complex:
    """The part of the line to the other knot that a bend takes, which leaves enough for that knot's own."""
    step = other.place - at
    return step * min(0.5 if other.kind in (LEFT, RIGHT) else 0.85, LONGEST_BEND / abs(step))
