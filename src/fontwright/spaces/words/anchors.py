"""The glyphs at the corners of a box of style codes, drawn so that every blend of them is sound."""

import itertools
import string
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fontwright.fontfile.soundness import COUNTERS
from fontwright.glyphs.glyphset import BOTTOM, TOP, Floats, GlyphSet, cell_size
from fontwright.model.fields.mending import haze, surplus_pieces
from fontwright.model.fields.metrics import NEAR_BASELINE, corrected
from fontwright.model.model import Model
from fontwright.spaces.learned.frame import topology
from fontwright.spaces.readable import PROBE_CHARACTERS, drawn_proportions
from fontwright.spaces.words.space import corner_shares

VARIANT_TRIES = 4
GOOD_ENOUGH = 0.04  # haze
RANK_COST = 0.01  # in haze, for each place that a variant lies behind the likeliest
FIRM_STROKE = 0.085  # x-heights; where the thin strokes of o are finer, the hairlines of other letters break
CLOSING = (0, 2, 4, 6)  # further units, tried in turn on a glyph whose hairline is not yet whole
TRACING_LOSS = 2.5  # units that smoothing may take from each side of a hairline
MAX_FIRMING = 6.0  # units on each side of a stroke


def draw_anchors(model: Model, corners: Sequence[Floats], monospace: bool) -> list[GlyphSet]:
    """A character with no sound variant has the mended field of the centre's font in all corners, in its own box."""
    centre = model.field_decoder.fields(np.mean(corners, axis=0))
    fields, metrics, unsound = _best_variants(model, corners, centre.characters)
    firm = centre.fields + _firming([centre])
    for row in np.flatnonzero(unsound).tolist():
        tried = (firm[row] + np.float32(added) for added in CLOSING)
        fields[:, row] = next((field for field in tried if is_whole(centre.characters[row], field)), firm[row])
    metrics[:, unsound] += centre.metrics[unsound] - metrics[:, unsound].mean(axis=0)
    # Half-way to a descending f, or to old-style figures, looks like a fault.
    usual = metrics.mean(axis=0)
    figures = np.array([character in string.digits for character in centre.characters])
    for held, column in ((figures | (np.abs(usual[:, BOTTOM]) < NEAR_BASELINE), BOTTOM), (figures, TOP)):
        metrics[:, held, column] = usual[held, column]
    return [
        corrected(replace(centre, fields=own_fields, metrics=own_metrics, word_space=probe.word_space), monospace)
        for probe, own_fields, own_metrics in zip(
            model.field_decoder.in_step(corners, "x"), fields, metrics, strict=True
        )
    ]


def is_whole(character: str, field: Floats) -> bool:
    """Whether it has its counters and no surplus piece, with something to spare for the tracer."""
    worn = field - TRACING_LOSS
    return topology(worn)[1] >= COUNTERS.get(character, 0) and not surplus_pieces(character, worn)


def unsound_letters(model: Model, corners: Sequence[Floats]) -> int:
    """How many of a to z would not follow the codes."""
    return int(_best_variants(model, corners, string.ascii_lowercase)[2].sum())


def _best_variants(model: Model, corners: Sequence[Floats], characters: str) -> tuple[Floats, Floats, np.ndarray]:
    """Fields and metrics by corner and character, and which characters are sound in no variant."""
    firming = _firming(model.field_decoder.in_step(corners, PROBE_CHARACTERS))
    points = itertools.product((0, 0.5, 1), repeat=len(corners).bit_length() - 1)
    blends = np.array([corner_shares(point) for point in points], np.float32)

    def judged(text: str, rank: int) -> tuple[Floats, Floats, Floats]:
        drawn = model.field_decoder.in_step(corners, text, rank)
        fields, metrics = np.array([one.fields for one in drawn]) + firming, np.array([one.metrics for one in drawn])
        costs = [_cost(character, fields[:, row], metrics[:, row], blends) for row, character in enumerate(text)]
        return fields, metrics, np.array(costs) + RANK_COST * rank

    fields, metrics, costs = judged(characters, 0)
    for rank in range(1, VARIANT_TRIES):
        if len(rows := np.flatnonzero(costs > GOOD_ENOUGH + RANK_COST * rank)):
            other_fields, other_metrics, other_costs = judged("".join(characters[row] for row in rows), rank)
            better = other_costs < costs[rows]
            fields[:, rows[better]], metrics[:, rows[better]] = other_fields[:, better], other_metrics[:, better]
            costs[rows[better]] = other_costs[better]
    return fields, metrics, np.isinf(costs)


def _cost(character: str, fields: Floats, metrics: Floats, blends: Floats) -> float:
    """The haze of the mean, or infinity if any blend has other pieces or counters than the character should."""
    blended = np.tensordot(blends, fields, 1)
    if len(set(map(topology, blended))) > 1 or not all(is_whole(character, field) for field in fields):
        return np.inf
    across, down = cell_size(metrics.mean(axis=0)).tolist()
    return haze(fields.mean(axis=0), (across, down))


def _firming(fonts: Sequence[GlyphSet]) -> np.float32:
    """What to add to every field, so that the finest of the fonts has firm hairlines."""
    lacking = max((FIRM_STROKE - drawn_proportions(font)["thin stroke"]) * font.metric("x", TOP) for font in fonts)
    return np.float32(np.clip(lacking / 2, 0, MAX_FIRMING))
