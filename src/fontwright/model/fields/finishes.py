"""Two labels that are applied by rule to a generated design, because their detail is finer than the decoder draws."""

from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np

from fontwright.glyphs.glyphset import BOTTOM, PADDING, TOP, Floats, GlyphSet, Pen
from fontwright.glyphs.measure import measure

# The design that each is applied to, where the prompt names no other.
BASES = {"pixel": {"sans": 1.0, "superellipse": 0.7}, "stencil": {"sans": 1.0, "bold": 1.0}}
OTHER_DESIGNS = ("serif", "slab", "script", "monospace", "blackletter", "didone", "handwritten", "thin")
APPLIED_FROM = 0.5  # weight

CUT_IN_THE_MIDDLE = "ACGMOQSUVWcegosvwy0235689ØøÐð"
CUT_AFTER_THE_STEM = "BDEFHKLNPRTbhkmnprþÞß"
CUT_BEFORE_THE_STEM = "Tadqu4"
BRIDGE_RANGE = (30.0, 46.0)  # units
SLIVER_SHARE = 0.045  # of a glyph's ink


def underlying(labels: Mapping[str, float]) -> dict[str, float]:
    """The labels that the generator is asked for."""
    plain = {label: weight for label, weight in labels.items() if label not in BASES or weight < 0}
    if not any(labels.get(label, 0) >= APPLIED_FROM for label in OTHER_DESIGNS):
        for finish, base in BASES.items():
            plain = base | plain if labels.get(finish, 0) >= APPLIED_FROM else plain
    return plain


def finished(glyphs: GlyphSet, labels: Mapping[str, float]) -> GlyphSet:
    if labels.get("stencil", 0) >= APPLIED_FROM:
        glyphs = _stencilled(glyphs)
    return replace(glyphs, pen=Pen.PIXEL) if labels.get("pixel", 0) >= APPLIED_FROM else glyphs


def _stencilled(glyphs: GlyphSet) -> GlyphSet:
    """Upright bridges, cut where a stencil needs them to hold its counters."""
    bridge = float(np.clip(0.3 * measure(glyphs).stem, *BRIDGE_RANGE))
    fields = glyphs.fields.copy()
    for index, character in enumerate(glyphs.characters):
        across, down = glyphs.cell_size(character)
        xs = np.arange(fields.shape[-1]) * across
        height = glyphs.metric(character, TOP) - glyphs.metric(character, BOTTOM)
        # An upright stem is a column that is ink for most of the glyph's height.
        filled = (fields[index, int(PADDING / down) : int((PADDING + height) / down) + 1] > 0).mean(0)
        stems = np.flatnonzero(np.diff(np.pad(filled[1:-1] > 0.82 * filled.max(), 1))).reshape(-1, 2)
        middles = [xs[-1] / 2] * (character in CUT_IN_THE_MIDDLE)
        if character in CUT_AFTER_THE_STEM:
            middles += [xs[last] + (bridge - across) / 2 for _, last in stems[: 2 if character == "m" else 1]]
        if character in CUT_BEFORE_THE_STEM:
            middles += [xs[before + 1] - (bridge - across) / 2 for before, _ in stems[-1:]]
        if middles:
            cut = np.minimum(fields[index], np.abs(xs[:, None] - middles).min(1) - bridge / 2)
            fields[index] = _without_slivers(cut.astype(np.float32)) if cut.max() > 5 else fields[index]
    return replace(glyphs, fields=fields)


def _without_slivers(field: Floats) -> Floats:
    _, pieces, statistics, _ = cv2.connectedComponentsWithStats((field > 0).view(np.uint8), connectivity=4)
    areas = statistics[:, cv2.CC_STAT_AREA]
    slivers = (areas < SLIVER_SHARE * areas[1:].sum()) & (areas < areas[1:].max())
    return np.where(slivers[pieces] & (pieces > 0), -field - 1, field)
