"""One scribe's hand: the network's draft gives its weight and proportions, and the code's whims the rest."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pathops

from fontwright.glyphs.glyphset import CAP_HEIGHT, TOP, Floats, GlyphSet
from fontwright.glyphs.outline import Glyph
from fontwright.model.blackletter import ductus
from fontwright.model.blackletter.ductus import (
    CONTROL,
    DOT,
    FULL,
    LEFT,
    LIGHT,
    RIGHT,
    SMALL,
    SQUARE,
    Ductus,
    Forms,
    Knot,
)
from fontwright.model.blackletter.nib import Curve, Nib, sweep
from fontwright.model.blackletter.traditions import CAPITAL_WIDTHS, DUCTUS_LOTS, TRADITIONS, Range, ductus_of
from fontwright.model.blackletter.uniting import united
from fontwright.model.decoding.whims import lots
from fontwright.model.outlines.spacing import in_cell

DRAFTED = "hlmno"
# What the draft gives is brought from the first range into the second, within which the letters stay open.
STEMS = ((30.0, 100.0, 190.0), (42.0, 94.0, 138.0))
X_HEIGHTS = ((400.0, 600.0), (450.0, 560.0))
COUNTERS = ((60.0, 150.0, 400.0), (84.0, 128.0, 230.0))
STEM_RANGE = (42.0, 165.0)  # once a tradition has had its say
ASCENDERS, DESCENDERS, TALLEST = (190.0, 290.0), (170.0, 255.0), 810.0  # the first above the x-height
WAISTS, WAIST_LEVELS = (-45.0, 35.0), (90.0, 270.0, 340.0, 540.0)  # in the ductus
SHOULDERS, STEEPEST = (0.8, 1.2), 1.5
THICKNESSES = (12.0, 30.0)  # of the nib
WIDER = 1.4  # times the counters, for a wide font; a narrow one's are divided by it
LONGEST_BEND = 110.0  # units on each side of a knot
HEAVIEST_BAR = 0.2  # of the x-height
LIGHT_NIB = 0.2  # of the breadth
SMALL_NIBS = ((40.0, 110.0, 220.0), (34.0, 58.0, 76.0))  # a breadth, and that of the smaller pen
SMALL_DOT = 0.8
DOT_GAP = 22.0  # units, at least, from the x-height to the dot of i
CAPITAL_BEARING, FIGURE_BEARING, SIGN_BEARING = 18.0, 30.0, 45.0  # units
CAPITAL_STEM = 1.08  # of the lower case's
SMALL_CAPITAL_WIDTH = 0.86
CELL = 2.45  # a monospace's pitch, in stems with their counters
CROWDED = 0.7  # the power of a letter's squeeze by which its nib gets thinner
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
    ductus: Ductus
    forms: Forms
    capital_width: float  # a factor
    small_caps: bool
    monospace: bool = False
    waist: float = 0.0  # in the ductus: the rise of the capitals' middle
    shoulder: float = 1.0  # times `SHOULDER`; more makes the lower case more pointed
    steepness: float = 1.0  # times the slopes of the nib and the shoulders, and so the thickness of level strokes
    pixel: int = 0  # units; the side of the squares that it keeps to, if any
    squeeze: float = 1.0  # a factor on the strokes' places across, but not on the nib

    @property
    def pitch(self) -> int | None:
        step = self.pixel or 1
        return step * round(CELL * (self.stem + self.counter) / step) if self.monospace else None

    @property
    def nib(self) -> Nib:
        """A broad one is held flatter, or its level strokes would close the counters."""
        if self.pixel:
            return Nib(self.stem * math.sqrt(2) - self.hairline, self.hairline, 45)
        angle = min(math.radians(self.angle), math.atan(HEAVIEST_BAR * self.x_height / self.stem))
        angle = math.atan(self.steepness * math.tan(angle))
        return Nib((self.stem - self.hairline * math.sin(angle)) / math.cos(angle), self.hairline, math.degrees(angle))


def hand_of(draft: GlyphSet, code: Floats, chances: Mapping[str, float]) -> Hand:
    """The draft must have the `DRAFTED` letters. `chances` are those of the code's labels."""
    strokes = ductus_of(code)
    tradition, counts = TRADITIONS[strokes.lower], strokes.form_counts
    own_lots = lots(code, DUCTUS_LOTS + 10 + len(counts))[DUCTUS_LOTS:]
    weight, angle, thickness, counter, height, rise, depth, width, waist, shoulder, *choices = own_lots
    stem = 2 * float(np.median([np.percentile(draft.field(letter).max(1), 60) for letter in "hlmn"]))
    monospace = chances.get("monospace", 0) > 0.5
    pitch = draft.advance("m") / 3
    x_height = float(np.interp(draft.metric("o", TOP), *X_HEIGHTS)) + _within(tradition.x_heights, height)
    return Hand(
        float(np.clip(np.interp(stem, *STEMS) * _within(tradition.stems, weight), *STEM_RANGE)),
        float(np.interp(pitch - stem, *COUNTERS))
        * _within(tradition.counters, counter)
        * WIDER ** (max(chances.get("wide", 0), monospace) - chances.get("narrow", 0)),
        _within(THICKNESSES, thickness) * min(stem / STEMS[0][1], 1) ** 0.4,
        x_height,
        min(x_height + _within(ASCENDERS, rise), TALLEST),
        -_within(DESCENDERS, depth),
        _within(tradition.angles, angle),
        strokes,
        {part: int(lot * count) for (part, count), lot in zip(counts.items(), choices, strict=True)},
        _within(CAPITAL_WIDTHS[strokes.capitals], width),
        chances.get("small-caps", 0) > 0.5,
        monospace,
        _within(WAISTS, waist),
        _within(SHOULDERS, shoulder),
    )


def _within(ends: Range, lot: float) -> float:
    return ends[0] + lot * (ends[1] - ends[0])


def letter(character: str, hand: Hand) -> Glyph:
    glyph = _written(character, hand)
    if not (pitch := hand.pitch):
        return glyph
    if (squeeze := pitch / glyph.advance) < 1:
        thinner = hand.stem * (1 - squeeze**CROWDED)
        narrow = replace(hand, stem=hand.stem - thinner, counter=hand.counter + thinner, squeeze=squeeze)
        glyph = _written(character, narrow)
    return in_cell(glyph, pitch)


def _written(character: str, hand: Hand) -> Glyph:
    small_capital = hand.small_caps and character.islower() and character.upper() in hand.ductus.characters
    name = character.upper() if small_capital and len(character.upper()) == 1 else character
    nib, advance = (
        replace(hand, stem=hand.stem * (CAPITAL_STEM if character.isupper() and not hand.pixel else 1)).nib,
        hand.ductus.advance(name, hand.forms),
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
    across *= hand.squeeze
    path, tradition = pathops.Path(), TRADITIONS[hand.ductus.lower]
    for knots, pen in hand.ductus.strokes(name, hand.forms):
        if advance:
            knots = [_steeper(knot, min(hand.shoulder * hand.steepness, STEEPEST)) for knot in knots]
        elif name.isupper():
            knots = [_waisted(knot, hand.waist) for knot in knots]
        placed = [Knot(complex(across * at.real, np.interp(at.imag, ours, heights)), kind) for at, kind in knots]
        if placed[0].kind == DOT:
            _add_dot(path, placed[0].place, pen, hand, clear=bool(advance))
            continue
        own = _nib_for(pen, nib, hand.pixel)
        placed = [Knot(_snapped(at, own, hand.pixel), kind) for at, kind in placed]
        sweep(path, list(_curves(_joined(placed), tradition.bends)), own)
        for place in (knot.place for knot in placed if knot.kind == SQUARE):
            sweep(path, [(place,) * 3], Nib(2 * own.reach.real, 2 * own.reach.imag, 0))
    glyph = Glyph(0, united(path))
    if advance:
        return glyph.mapped(
            lambda points: points + across * (ductus.PITCH - tradition.closer) / 2,
            across * (advance - tradition.closer),
        )
    ink = glyph.samples(4)
    bearing = CAPITAL_BEARING if name.isalpha() else FIGURE_BEARING if name.isdigit() else SIGN_BEARING
    spaced = ink.real[ink.imag > 0] if ink.imag.max() > 0 else ink.real  # a tail may pass under its neighbour
    left, right = spaced.min() - bearing, spaced.max() + bearing
    return glyph.mapped(lambda points: points - left, right - left)


def _add_dot(path: pathops.Path, place: complex, pen: str, hand: Hand, clear: bool) -> None:
    """If it must be `clear`, it is lifted away from the x-height."""
    side = (34 + 0.5 * hand.stem) * (SMALL_DOT if pen == SMALL else 1)
    dot = Nib(2 * hand.pixel, 2 * hand.pixel, 0) if hand.pixel else Nib(side, side, 45)
    lowest = hand.x_height + (hand.pixel or DOT_GAP) + dot.reach.imag if clear else place.imag
    sweep(path, [(_snapped(complex(place.real, max(place.imag, lowest)), dot, hand.pixel),) * 3], dot)


def _snapped(place: complex, nib: Nib, pixel: int) -> complex:
    """On whole units, or so that the nib's box lies on the pixels."""
    step, phase = (pixel, nib.reach) if pixel else (1, 0j)
    steps = (place - phase) / step
    return phase + step * complex(round(steps.real), round(steps.imag))


def _nib_for(pen: str, full: Nib, pixel: int) -> Nib:
    if pixel and pen != FULL:
        return Nib(pixel, pixel, 0)
    if pen == SMALL:
        return full._replace(breadth=min(float(np.interp(full.breadth, *SMALL_NIBS)), full.breadth))
    return full._replace(breadth=max(LIGHT_NIB * full.breadth, 1.5 * full.thickness)) if pen == LIGHT else full


def _steeper(knot: Knot, steepness: float) -> Knot:
    gain, top = SHOULDER * (steepness - 1), ductus.X_HEIGHT
    lift = float(np.interp(knot.place.imag, (0, SHOULDER, top - SHOULDER, top), (0, gain, -gain, 0)))
    return Knot(knot.place + 1j * lift, knot.kind)


def _waisted(knot: Knot, rise: float) -> Knot:
    lift = float(np.interp(knot.place.imag, WAIST_LEVELS, (0, rise, rise, 0)))
    return Knot(knot.place + 1j * lift, knot.kind)


def _joined(knots: list[Knot]) -> list[Knot]:
    """With a knot half-way between any two control points."""
    joined = knots[:1]
    for before, knot in pairwise(knots):
        if before.kind == knot.kind == CONTROL:
            middle = (before.place + knot.place) / 2
            joined.append(Knot(complex(round(middle.real), round(middle.imag)), ""))
        joined.append(knot)
    return joined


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
