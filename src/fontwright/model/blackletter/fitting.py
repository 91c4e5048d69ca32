"""The hand that writes to given measures. Reshaping its outlines instead would bend the nib's straight edges."""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Outlines
from fontwright.model.blackletter.hand import Hand, letter
from fontwright.model.refining.gauging import GAUGED, Gauge, gauge_of

STEEPNESSES = (0.4, 1.5)  # beyond them the lozenges lie flat, or the shoulders meet
ROUNDS, TOLERANCE = 10, 0.006
MOST_HAIRLINE = 0.5  # of the stem


def fitted(hand: Hand, wanted: Gauge) -> Hand:
    """Found by trial on a few letters."""
    tried = []
    for _ in range(ROUNDS):
        now = gauge_of(Outlines({key: letter(key, hand) for key in GAUGED}, 0, 0, Pen.RULED))
        amiss = np.abs(np.log(np.divide(_lengths(wanted), _lengths(now))))
        tried.append((amiss.max(), hand))
        if amiss.max() < TOLERANCE:
            break
        hand = _corrected(hand, now, wanted)
    return min(tried, key=lambda trial: trial[0])[1]


def _lengths(gauge: Gauge) -> tuple[float, ...]:
    return gauge.stem, gauge.hairline, gauge.width, gauge.x_height, gauge.ascender, gauge.depth


def _corrected(hand: Hand, now: Gauge, wanted: Gauge) -> Hand:
    stem, thicker = hand.stem * wanted.stem / now.stem, wanted.hairline / now.hairline
    steepness = float(np.clip(hand.steepness * thicker * hand.stem / stem, *STEEPNESSES))
    return replace(
        hand,
        stem=stem,
        counter=(hand.stem + hand.counter) * wanted.width / now.width - stem,
        hairline=min(hand.hairline * thicker, MOST_HAIRLINE * stem),
        steepness=steepness,
        x_height=hand.x_height + wanted.x_height - now.x_height,
        ascender=hand.ascender + wanted.ascender - now.ascender,
        descender=hand.descender - wanted.depth + now.depth,
    )
