"""Bringing each measure of a drawing to what an anatomy asks, and holding the others at the design's own.

A decoder gets near by its own means, which have side effects: a bolder master has more contrast and a taller x-height.
So the drawing is measured, and reshaped by whatever is still amiss.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.model.anatomy import Anatomy
from fontwright.model.controls import AMOUNTS
from fontwright.model.refining.gauging import GAUGED, LEAST_WHITE, Gauge, gauge_of
from fontwright.model.refining.serifs import LEAST_GAP, with_serifs
from fontwright.model.refining.spacing import with_stems_closer, with_tracking

# A design may set the end of a control nearer: where another measure would have to give way. Lengths are in units.
FIRST_STEP = 0.85  # of the way to such an end; a comparative keeps its full size if that is no further
COUNTER_SPARED = 0.45  # the share of a counter that the stems may gain
THINNEST = 9.0
STURDIEST_HAIRLINE = 0.26  # of the x-height, for less contrast
THICKEST_HAIRLINE = 0.4  # the same, for more weight or less height; e, a and s then have thinner strokes than o
BOWL_SPARED = 0.2  # of the height inside o, which its top and its bottom may each gain
LEAST_GAIN = 1.18  # times the stems; a visible step comes before the other measures
CELL_GIVE = 0.016  # of a monospace letter's width, which keeps its spacing as its weight changes
SHORTEST_FOOT = 0.75  # of a foot that is no serif
NARROWEST_COUNTER = 0.45  # of the design's own
LEAST_ASCENT = 0.4  # of the room that ascenders had above the x-height
TALLEST_X_HEIGHT = 0.94  # of the capitals
SAFE_GAP = 12.0  # between two letters, if their design has that much; it comes before their spacing
CRAMPED_GAP = 32.0  # the same, in the boldest and narrowest font, whose feet would else run together
TOLERANCE, ROUNDS = 0.005, 7
TOLERANCES = Reshaping(TOLERANCE, TOLERANCE, TOLERANCE, 0.002, 0.002, 0.005)  # letters must line up to a unit
TRIED_WHOLE = 2 * len(GAUGED)  # glyphs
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
    least_gap, white = max(min(wanted.gap, SAFE_GAP), wanted.kept_gap), wanted.named("spacing") * now.counter
    if wanted.pitch or wanted.pixel:
        tracking = wanted.pitch - now.pitch if wanted.pitch else max(white - now.white, least_gap - now.gap)
        return with_tracking(drawn, tracking, wanted.pixel)
    tracking = max(white - now.white, least_gap - now.gap)
    return with_stems_closer(with_tracking(drawn, tracking), now.white + tracking - white, least_gap, now)


def wanted_gauge(own: Gauge, anatomy: Anatomy) -> Gauge:
    """`own` is the design's gauge without the anatomy's amounts."""
    span, tightest = own.stem + own.counter, _tightest_counter(own, anatomy)
    new_span = _moved(span, "width", anatomy.width, own.stem + max(NARROWEST_COUNTER * own.counter, tightest))
    pitch = own.pitch * new_span / span
    stem = _moved(own.stem, "weight", anatomy.weight, *_stem_limits(own, new_span, tightest))
    if pitch:  # the white of the cell is shared as before between the inside of a letter and its sides
        new_span = stem + own.counter + _inner_share(own) * (pitch - own.pitch - 2 * (stem - own.stem))
    capital_stem, width = own.capital_stem * stem / own.stem, own.width * new_span / span
    counter = max(new_span - stem, LEAST_WHITE)
    wanted = replace(own, stem=stem, capital_stem=capital_stem, width=width, counter=counter, pitch=pitch)
    if not (pitch or anatomy.spacing < 0):
        wanted = replace(wanted, kept_gap=min(own.gap, CRAMPED_GAP) * max(anatomy.weight, 0) * max(-anatomy.width, 0))
    return _spaced(own, _with_heights(own, wanted, anatomy), anatomy)


def _moved(value: float, name: str, amount: float, least: float = 0, most: float = np.inf) -> float:
    control = AMOUNTS[name]
    end = np.clip(value * control.factor ** np.sign(amount), min(least, value), max(most, value))
    way = np.log(end / value)
    step = np.sign(way) * min(control.comparative * np.log(control.factor), FIRST_STEP * abs(way))
    return float(value * np.exp(np.interp(abs(amount), (0, control.comparative, 1), (0, step, way))))


def _tightest_counter(own: Gauge, anatomy: Anatomy) -> float:
    """The white between letters shrinks with it, until their feet would meet. Serifs shrink with it too."""
    if own.serif or own.pitch or own.joined:
        return 0.0
    needed = min(own.gap, SAFE_GAP) + SHORTEST_FOOT * (own.white - own.gap)
    return own.counter * min(needed / own.white, SHORTEST_FOOT) / max(anatomy.factor("spacing"), 1)


def _stem_limits(own: Gauge, span: float, tightest_counter: float) -> tuple[float, float]:
    give = CELL_GIVE * span / max(abs(1 - 2 * _inner_share(own)), CELL_GIVE) if own.pitch else np.inf
    hairline = min(own.hairline + BOWL_SPARED * (own.x_height - 2 * own.hairline), THICKEST_HAIRLINE * own.x_height)
    held = min(span - tightest_counter, own.stem + give, own.stem * hairline / own.hairline)
    heaviest = min(max(held, LEAST_GAIN * own.stem), own.stem + COUNTER_SPARED * (span - own.stem))
    return max(THINNEST, min(own.stem - give, own.stem / LEAST_GAIN)), heaviest


def _inner_share(own: Gauge) -> float:
    return own.counter / (own.counter + own.white)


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
    hairline = _moved(
        hairline, "contrast", -anatomy.contrast, THINNEST, min(wanted.stem, STURDIEST_HAIRLINE * x_height)
    )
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
    pitch = own.pitch and round(wanted.pitch + white - usual)
    return replace(wanted, white=white, gap=white - feet - 2 * (serif - scale * own.serif), serif=serif, pitch=pitch)


def _reshaped_to(drawn: Outlines, wanted: Gauge) -> Outlines:
    """The change is found by trial on a few letters, or on all the glyphs if they are not many more."""
    few = replace(drawn, glyphs={key: drawn.glyphs[key] for key in GAUGED})
    few = drawn if len(drawn.glyphs) <= TRIED_WHOLE else few
    change, tried, trial = Reshaping(), [], cache(lambda change: reshaped(few, change, by_letter=True))
    for number in range(ROUNDS):
        amiss = np.log(_amiss(gauge_of(trial(change)), wanted))
        tried.append((np.abs(amiss).sum(), change))
        if (np.abs(amiss) < TOLERANCES).all():
            break
        amiss = amiss.clip(-np.log(MOST_CORRECTION), np.log(MOST_CORRECTION)) if number else amiss
        change = change.then(Reshaping(*np.exp(amiss).tolist()))
    return trial(min(tried)[1]) if few is drawn else reshaped(drawn, min(tried)[1], by_letter=True)


def _amiss(now: Gauge, wanted: Gauge) -> Reshaping:
    stem, extends = wanted.stem / now.stem, not wanted.small_caps and min(now.depth, wanted.depth) > 0
    return Reshaping(
        stem,
        stem * now.hairline / wanted.hairline,
        (wanted.stem + wanted.counter) / (now.stem + now.counter) if wanted.pitch else wanted.width / now.width,
        wanted.x_height / now.x_height,
        wanted.ascender / now.ascender if extends else 1,
        wanted.depth / now.depth if extends else 1,
    )
