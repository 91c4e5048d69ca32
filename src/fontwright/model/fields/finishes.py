"""The stencil and pixel finishes."""

from collections.abc import Collection
from dataclasses import replace

import cv2
import numpy as np

from fontwright.glyphs.glyphset import BOTTOM, PADDING, TOP, Floats, GlyphSet, Pen
from fontwright.glyphs.measure import measure
from fontwright.model.fields.mending import counters

CUT_IN_THE_MIDDLE = "ACGMOQSUVWcegosvwy0235689ØøÐð"
CUT_AFTER_THE_STEM = "BDEFHKLNPRTbhkmnprþÞß"
CUT_BEFORE_THE_STEM = "Tadqu4ÆŒ"
BRIDGE_RANGE = (30.0, 46.0)  # units
SLIVER_SHARE = 0.045  # of a glyph's ink


def finished(glyphs: GlyphSet, finishes: Collection[str]) -> GlyphSet:
    glyphs = _stencilled(glyphs) if "stencil" in finishes else glyphs
    return replace(glyphs, pen=Pen.PIXEL) if "pixel" in finishes else glyphs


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
        fields[index] = _with_counters_held(fields[index], xs, bridge)
    return replace(glyphs, fields=fields)


def _with_counters_held(field: Floats, xs: Floats, bridge: float) -> Floats:
    """Any white that ink still encloses would fall out of the sheet, so a bridge runs through its deepest place."""
    for _ in range(counters(field)):
        whites = cv2.connectedComponents(np.pad(field < 0, 1, constant_values=True).view(np.uint8), connectivity=4)[1]
        if not (enclosed := ((whites > 0) & (whites != whites[0, 0]))[1:-1, 1:-1]).any():
            break
        middle = xs[np.where(enclosed, field, 0).min(0).argmin()]
        field = np.minimum(field, np.abs(xs - middle) - bridge / 2).astype(np.float32)
    return field


def _without_slivers(field: Floats) -> Floats:
    _, pieces, statistics, _ = cv2.connectedComponentsWithStats((field > 0).view(np.uint8), connectivity=4)
    areas = statistics[:, cv2.CC_STAT_AREA]
    slivers = (areas < SLIVER_SHARE * areas[1:].sum()) & (areas < areas[1:].max())
    return np.where(slivers[pieces] & (pieces > 0), -field - 1, field)
