"""Corrections to the metrics that the layout network predicts: the baseline, tracking and pitch."""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.charset import LETTERS, MARK_CARRIERS
from fontwright.glyphs.glyphset import BOTTOM, LEFT_BEARING, RIGHT_BEARING, TOP, WIDTH, Floats, GlyphSet, Pen

FLAT_FOOTED = "ABDEFHIKLPRTXYZfhiklmnrxz"
NEAR_BASELINE = 60.0  # units
OVERSHOOT = 12.0  # units
MIN_WHITE = 44.0  # units between the serifs of two upright letters
WORD_SPACE_RANGE = (200.0, 700.0)


def corrected(glyphs: GlyphSet, monospace: bool) -> GlyphSet:
    characters, metrics = glyphs.characters, glyphs.metrics.copy()
    ruled = glyphs.pen in (Pen.RULED, Pen.ROUNDED)
    if ruled and glyphs.slant <= 0:
        standing = np.array([character in FLAT_FOOTED for character in characters])
        metrics[standing & (np.abs(metrics[:, BOTTOM]) < NEAR_BASELINE), BOTTOM] = 0
    metrics = _on_the_baseline(characters, metrics)
    word_space = float(np.clip(glyphs.word_space, *WORD_SPACE_RANGE))
    if monospace:
        metrics, word_space = _on_one_pitch(characters, metrics)
    elif ruled:
        metrics = _kept_apart(characters, metrics)
    return replace(glyphs, metrics=metrics, word_space=word_space)


def _on_the_baseline(characters: str, metrics: Floats) -> Floats:
    """Each case raised or lowered as a whole, if a hand has set it off the line. Its own bounce stays."""
    metrics = metrics.copy()
    for is_case, feet in ((str.isupper, "BDEHILMNRT"), (str.islower, "ahiklmnrux")):
        bottoms = metrics[[character in feet for character in characters], BOTTOM]
        level = np.median(bottoms) if len(bottoms) else 0.0
        shift = np.clip(np.clip(level, -OVERSHOOT, 0) - level, -NEAR_BASELINE, NEAR_BASELINE)
        metrics[np.ix_([is_case(character) for character in characters], [BOTTOM, TOP])] += shift
    return metrics


def _kept_apart(characters: str, metrics: Floats) -> Floats:
    """All glyphs tracked evenly, if the serifs of upright letters would otherwise touch."""
    bearings = [LEFT_BEARING, RIGHT_BEARING]
    white = np.median(metrics[[character in "HINhilmnu" for character in characters]][:, bearings].sum(1))
    metrics = metrics.copy()
    metrics[np.ix_([c not in MARK_CARRIERS for c in characters], bearings)] += np.clip(MIN_WHITE - white, 0, 60) / 2
    return metrics


def _on_one_pitch(characters: str, metrics: Floats) -> tuple[Floats, float]:
    """Every advance made equal, by scaling each glyph's box and bearings."""
    across = np.array([LEFT_BEARING, WIDTH, RIGHT_BEARING])
    advances = metrics[:, across].sum(1)
    pitch = round(float(np.median(advances[[character in LETTERS for character in characters]])))
    spacing = np.array([character not in MARK_CARRIERS for character in characters])
    metrics = metrics.copy()
    metrics[np.ix_(spacing, across)] *= np.minimum(pitch / np.maximum(advances[spacing], 1), 1)[:, None]
    metrics[np.ix_(spacing, across[::2])] += (pitch - metrics[np.ix_(spacing, across)].sum(1, keepdims=True)) / 2
    return metrics, pitch
