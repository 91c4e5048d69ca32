"""A style code to a `GlyphSet`."""

from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.charset import ALPHANUMERIC, LETTERS, MARK_CARRIERS
from fontwright.glyphs.glyphset import (
    BOTTOM,
    FIELD_SIZE,
    LEFT_BEARING,
    PADDING,
    RIGHT_BEARING,
    TOP,
    WIDTH,
    Floats,
    GlyphSet,
    Pen,
)
from fontwright.impressions import networks
from fontwright.impressions.mending import mend, strengthen, surplus_pieces
from fontwright.impressions.model import Model

VARIANT_TRIES = 3
PLAUSIBLE_VARIANT = 5.0  # nats below the likeliest
MIN_SLANT = 4.0  # degrees; less is the network's error on an upright font
MIN_SIZE = 16.0  # units
MIN_WHITE = 44.0  # units between the serifs of two upright letters
WORD_SPACE_RANGE = (200.0, 700.0)
PENS = {
    Pen.FREE: ("script", "handwritten", "brush", "halloween", "blobby"),
    Pen.ROUNDED: ("rounded",),
    Pen.RULED: ("serif", "sans", "slab", "monospace", "blackletter", "techno"),
}
IN_PIECES = ("inline", "shaded", "distressed")  # by design


@dataclass(frozen=True)
class Drawing:
    glyphs: GlyphSet
    flaws: int  # letters and digits that no variant drew whole, and that were mended


def draw(model: Model, code: Floats) -> Drawing:
    """Each character takes its likeliest variant that comes out whole."""
    weights, impressions = model.weights, model.impressions(code)
    in_pieces = any(impressions.get(label, 0) > 0.5 for label in IN_PIECES)
    layout, owners = networks.layout(weights, code), weights["owners"].astype(np.intp)
    ranked = np.lexsort((-layout.variant_scores, owners))
    indices = np.flatnonzero(weights["drawn"])
    characters = [model.description.characters[index] for index in indices]
    likeliest = np.searchsorted(owners, indices)  # positions in `ranked`

    fields = np.empty((len(indices), FIELD_SIZE, FIELD_SIZE), np.float32)
    metrics = np.empty((len(indices), layout.metrics.shape[1]), np.float32)
    surplus = np.full(len(indices), np.inf)
    for attempt in range(VARIANT_TRIES):
        variants = ranked[np.minimum(likeliest + attempt, len(ranked) - 1)]
        plausible = layout.variant_scores[variants] > layout.variant_scores[ranked[likeliest]] - PLAUSIBLE_VARIANT
        rows = np.flatnonzero((surplus > 0) & (owners[variants] == indices) & plausible)
        if not len(rows):
            break
        boxes = layout.metrics[indices[rows]] + networks.METRIC_UNIT * weights["layout.variant_metrics"][variants[rows]]
        boxes[:, WIDTH] = np.maximum(boxes[:, WIDTH], MIN_SIZE)
        boxes[:, TOP] = np.maximum(boxes[:, TOP], boxes[:, BOTTOM] + MIN_SIZE)
        for row, box, field in zip(
            rows, boxes, networks.decoder(weights, code, indices[rows], variants[rows]), strict=True
        ):
            field = strengthen(field, _cell(box))
            count = 0 if in_pieces and field.max() > 4 else surplus_pieces(characters[row], field)
            if count < surplus[row]:
                fields[row], metrics[row], surplus[row] = field, box, count
    for row in np.flatnonzero(surplus):
        fields[row] = mend(characters[row], fields[row], _cell(metrics[row]))

    word_space = float(np.clip(layout.word_space, *WORD_SPACE_RANGE))
    if impressions.get("monospace", 0) > 0.5:
        metrics, word_space = _on_one_pitch(characters, metrics)
    elif _pen(impressions) in (Pen.RULED, Pen.ROUNDED):
        metrics = _kept_apart(characters, metrics)
    slant = layout.slant if abs(layout.slant) >= MIN_SLANT else 0.0
    glyphs = GlyphSet("".join(characters), fields, metrics, word_space, slant, _pen(impressions))
    return Drawing(glyphs, sum(characters[row] in ALPHANUMERIC for row in np.flatnonzero(surplus)))


def _pen(impressions: dict[str, float]) -> Pen | None:
    for pen, labels in PENS.items():
        if any(impressions.get(label, 0) > 0.5 for label in labels):
            return pen
    return None


def _cell(box: Floats) -> tuple[float, float]:
    return float(box[WIDTH] + 2 * PADDING) / FIELD_SIZE, float(box[TOP] - box[BOTTOM] + 2 * PADDING) / FIELD_SIZE


def _kept_apart(characters: list[str], metrics: Floats) -> Floats:
    """All glyphs tracked evenly, if the serifs of upright letters would otherwise touch."""
    bearings = [LEFT_BEARING, RIGHT_BEARING]
    white = np.median(metrics[[character in "HINhilmnu" for character in characters]][:, bearings].sum(1))
    metrics = metrics.copy()
    metrics[np.ix_([c not in MARK_CARRIERS for c in characters], bearings)] += np.clip(MIN_WHITE - white, 0, 60) / 2
    return metrics


def _on_one_pitch(characters: list[str], metrics: Floats) -> tuple[Floats, float]:
    """Every advance made equal, by scaling each glyph's box and bearings."""
    across = np.array([LEFT_BEARING, WIDTH, RIGHT_BEARING])
    advances = metrics[:, across].sum(1)
    pitch = round(float(np.median(advances[[character in LETTERS for character in characters]])))
    spacing = np.array([character not in MARK_CARRIERS for character in characters])
    metrics = metrics.copy()
    metrics[np.ix_(spacing, across)] *= np.minimum(pitch / np.maximum(advances[spacing], 1), 1)[:, None]
    metrics[np.ix_(spacing, across[::2])] += (pitch - metrics[np.ix_(spacing, across)].sum(1, keepdims=True)) / 2
    return metrics, pitch
