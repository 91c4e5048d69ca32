"""Bringing each measure of a drawing to what an anatomy asks, and holding the others at the design's own.

A decoder gets near by its own means, which have side effects: a bolder master has more contrast and a taller x-height.
So the drawing is measured, and reshaped by whatever is still amiss.
"""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.model.anatomy import Anatomy
from fontwright.model.controls import AMOUNTS
from fontwright.model.decoder import Strokes
from fontwright.model.refining.gauging import GAUGED, Gauge, gauge_of
from fontwright.model.refining.serifs import LEAST_GAP, with_serifs
from fontwright.model.refining.spacing import with_tracking

# Each control goes to the end of its range in even steps, and the design may set that end nearer. Lengths are in units.
COUNTER_SPARED = 0.45  # the share of a counter that the stems may gain
THINNEST = 9.0
THICKEST_HAIRLINE = 0.26  # of the x-height, for an e has three level strokes
NARROWEST_COUNTER = 0.45  # of the design's own
LEAST_ASCENT = 0.4  # of the room that ascenders had above the x-height
TALLEST_X_HEIGHT = 0.94  # of the capitals
SAFE_GAP = 12.0  # between two letters, if their design has that much; it comes before their spacing
TOLERANCE, ROUNDS = 0.01, 5
TOLERANCES = Reshaping(TOLERANCE, TOLERANCE, TOLERANCE, 0.002, 0.002, 0.005)  # letters must line up to a unit
MOST_CORRECTION = 1.1  # in a later round; a measure that is further off is not to be trusted


def matched(drawn: Outlines, wanted: Gauge) -> Outlines:
    if not wanted.pixel:
        drawn = _reshaped_to(drawn, wanted)
    now = gauge_of(drawn)
    if now.serif and wanted.serif and not wanted.pixel:
        longer = wanted.named("serifs") / now.named("serifs")
        now = gauge_of(drawn := with_serifs(drawn, longer)) if abs(longer - 1) > TOLERANCE else now
    if wanted.joined and not wanted.pitch:
        return drawn
    least_gap, white = min(wanted.gap, SAFE_GAP), wanted.named("spacing") * now.counter
    tracking = wanted.pitch - now.pitch if wanted.pitch else max(white - now.white, least_gap - now.gap)
    return with_tracking(drawn, round(tracking / wanted.pixel) * wanted.pixel if wanted.pixel else tracking)


def wanted_gauge(own: Gauge, anatomy: Anatomy, strokes: Strokes | None = None) -> Gauge:
    """`own` is the design's gauge without the anatomy's amounts. `strokes` are a decoder's own for two of them."""
    span = own.stem + own.counter
    new_span = _moved(span, "width", anatomy.width, own.stem + NARROWEST_COUNTER * own.counter)
    heaviest = own.stem + COUNTER_SPARED * (new_span - own.stem)
    stem = _moved(own.stem, "weight", anatomy.weight, THINNEST, heaviest)
    if strokes:
        stem = own.stem * strokes.stem
        new_span = max(span * strokes.width, stem + (1 - COUNTER_SPARED) * NARROWEST_COUNTER * own.counter)
    capital_stem, width = own.capital_stem * stem / own.stem, own.width * new_span / span
    wanted = replace(own, stem=stem, capital_stem=capital_stem, width=width, counter=new_span - stem)
    return _spaced(own, _with_heights(own, wanted, anatomy), anatomy)


def _moved(value: float, name: str, amount: float, least: float = 0, most: float = np.inf) -> float:
    end = np.clip(value * AMOUNTS[name].factor ** np.sign(amount), min(least, value), max(most, value))
    return float(value * (end / value) ** abs(amount))


def _with_heights(own: Gauge, wanted: Gauge, anatomy: Anatomy) -> Gauge:
    """And with the hairline, for which they must have room."""
    room, ascender, depth = LEAST_ASCENT * (own.ascender - own.x_height), own.ascender, own.depth
    if not own.small_caps:
        ascender = _moved(ascender, "ascenders", anatomy.ascenders, own.x_height + room)
        depth *= anatomy.factor("descenders")
    tallest = own.cap_height if own.small_caps else min(ascender - room, TALLEST_X_HEIGHT * own.cap_height)
    x_height = _moved(own.x_height, "x_height", anatomy.x_height, most=tallest)
    thickest = max(THICKEST_HAIRLINE * x_height, own.hairline * min(x_height / own.x_height, 1))
    hairline = float(np.clip(own.hairline * wanted.stem / own.stem, min(THINNEST, own.hairline), thickest))
    hairline = _moved(hairline, "contrast", -anatomy.contrast, THINNEST, min(wanted.stem, thickest))
    return replace(wanted, hairline=hairline, x_height=x_height, ascender=ascender, depth=depth)


def _spaced(own: Gauge, wanted: Gauge, anatomy: Anatomy) -> Gauge:
    """The white between letters, and the serifs that stand in it, keep their proportion to the white inside."""
    scale = wanted.counter / own.counter
    usual, serif = scale * own.white, scale * own.serif
    feet = scale * max(own.white - own.gap, 0)
    serif_growth = _moved(serif, "serifs", min(anatomy.serifs, 0)) - serif if serif else 0
    white = _moved(usual, "spacing", anatomy.spacing, feet + 2 * serif_growth + LEAST_GAP)
    if serif:
        serif = _moved(serif, "serifs", anatomy.serifs, most=serif + (white - feet - LEAST_GAP) / 2)
    pitch = own.pitch and round(own.pitch * wanted.width / own.width + white - usual)
    return replace(wanted, white=white, gap=white - feet - 2 * (serif - scale * own.serif), serif=serif, pitch=pitch)


def _reshaped_to(drawn: Outlines, wanted: Gauge) -> Outlines:
    """The change is found by trial on a few letters."""
    few = replace(drawn, glyphs={key: drawn.glyphs[key] for key in GAUGED})
    change, tried = Reshaping(), []
    for number in range(ROUNDS):
        amiss = np.log(_amiss(gauge_of(reshaped(few, change)), wanted))
        tried.append((np.abs(amiss).sum(), change))
        if (np.abs(amiss) < TOLERANCES).all():
            break
        amiss = amiss.clip(-np.log(MOST_CORRECTION), np.log(MOST_CORRECTION)) if number else amiss
        change = change.then(Reshaping(*np.exp(amiss).tolist()))
    return reshaped(drawn, min(tried)[1])


def _amiss(now: Gauge, wanted: Gauge) -> Reshaping:
    stem, extends = wanted.stem / now.stem, not wanted.small_caps and min(now.depth, wanted.depth) > 0
    return Reshaping(
        stem,
        stem * now.hairline / wanted.hairline,
        wanted.width / now.width,
        wanted.x_height / now.x_height,
        wanted.ascender / now.ascender if extends else 1,
        wanted.depth / now.depth if extends else 1,
    )
