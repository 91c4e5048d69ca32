"""A style code to a `GlyphSet`."""

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import BOTTOM, TOP, WIDTH, Floats, GlyphSet, Pen, cell_size
from fontwright.model import networks
from fontwright.model.fields.mending import haze, mend, strengthen, surplus_pieces
from fontwright.model.fields.metrics import corrected
from fontwright.model.model import Model
from fontwright.model.weights import Weights

TRIAL_LETTERS = "GHRSabegks"
VARIANT_TRIES = 4
# A glyph's cost is its haze, plus these for each surplus piece and each nat of doubt about its variant.
PIECE_COST = 0.03
DOUBT_COST = 0.006
GOOD_ENOUGH = 0.022
ADDED_WEIGHT = ((0.1, 0.6), (0.0, 5.0))  # the share of letters that are broken, and the units added on each side
MIN_SLANT = 4.0  # degrees; less is the network's error on an upright font
MIN_ITALIC_SLANT = 8.0
MIN_SIZE = 16.0  # units
PENS = {
    Pen.FREE: ("script", "handwritten", "brush", "halloween", "blobby"),
    Pen.ROUNDED: ("rounded",),
    Pen.RULED: ("serif", "sans", "slab", "monospace", "blackletter", "techno"),
}
IN_PIECES = ("inline", "shaded", "distressed")  # by design


class _Pad:
    """Draws any character of one style code, in its likeliest variant (rank 0) or a later one."""

    def __init__(self, model: Model, code: Floats) -> None:
        self.weights, self.code, self.characters = model.weights, code, model.description.characters
        self.layout, self.owners = networks.layout(self.weights, code), self.weights["owners"].astype(np.intp)
        self.ranked = np.lexsort((-self.layout.variant_scores, self.owners))

    def variants(self, indices: NDArray[np.intp], rank: int) -> tuple[NDArray[np.intp], Floats]:
        """Each character's variant, and how many nats less likely than its first that is: infinite if it has none."""
        firsts = np.searchsorted(self.owners, indices)
        variants = self.ranked[np.minimum(firsts + rank, len(self.ranked) - 1)]
        doubt = self.layout.variant_scores[self.ranked[firsts]] - self.layout.variant_scores[variants]
        return variants, np.where(self.owners[variants] == indices, doubt, np.inf)

    def glyphs(self, indices: NDArray[np.intp], variants: NDArray[np.intp]) -> tuple[Floats, Floats]:
        """Fields and metrics."""
        boxes = variant_boxes(self.weights, self.layout, indices, variants)
        return networks.decoder(self.weights, self.code, indices, variants), boxes


def variant_boxes(
    weights: Weights, layout: networks.Layout, indices: NDArray[np.intp], variants: NDArray[np.intp]
) -> Floats:
    """The metrics of those characters in those variants, with no box too small to draw in."""
    boxes: Floats = layout.metrics[indices] + networks.METRIC_UNIT * weights["layout.variant_metrics"][variants]
    boxes[:, WIDTH] = np.maximum(boxes[:, WIDTH], MIN_SIZE)
    boxes[:, TOP] = np.maximum(boxes[:, TOP], boxes[:, BOTTOM] + MIN_SIZE)
    return boxes


def trial_haze(model: Model, code: Floats) -> float:
    """How unsure the decoder is of a few letters of this style."""
    pad = _Pad(model, code)
    indices = np.array([pad.characters.index(letter) for letter in TRIAL_LETTERS])
    fields, boxes = pad.glyphs(indices, pad.variants(indices, 0)[0])
    return float(np.mean([haze(field, _cell(box)) for field, box in zip(fields, boxes, strict=True)]))


def draw(model: Model, code: Floats) -> GlyphSet:
    """A character that comes out hazy or broken is tried in other variants, and the best is mended."""
    pad, impressions = _Pad(model, code), model.impressions(code)
    layout, indices = pad.layout, np.flatnonzero(model.weights["drawn"])
    characters = [pad.characters[index] for index in indices]
    fields, metrics = pad.glyphs(indices, pad.variants(indices, 0)[0])
    in_pieces = any(impressions.get(label, 0) > 0.5 for label in IN_PIECES)
    # A design whose hairlines break in many letters is finer than the fields can hold, so all of it gains weight.
    letters = [(c, field) for c, field in zip(characters, fields, strict=True) if c in LETTERS and not in_pieces]
    broken = np.mean([surplus_pieces(*letter) > 0 for letter in letters] or [False])
    added_weight = np.float32(np.interp(broken, *ADDED_WEIGHT))

    def judged(row: int, field: Floats, box: Floats) -> tuple[Floats, float]:
        firm = strengthen(field + added_weight, _cell(box))
        surplus = 0 if in_pieces and firm.max() > 0 else surplus_pieces(characters[row], firm)
        return firm, haze(field, _cell(box)) + PIECE_COST * surplus

    costs = np.empty(len(indices))
    for row in range(len(indices)):
        fields[row], costs[row] = judged(row, fields[row], metrics[row])
    for rank in range(1, VARIANT_TRIES):
        variants, doubt = pad.variants(indices, rank)
        rows = np.flatnonzero(costs > GOOD_ENOUGH + DOUBT_COST * doubt)
        if not len(rows):
            break
        for row, field, box in zip(rows.tolist(), *pad.glyphs(indices[rows], variants[rows]), strict=True):
            firm, cost = judged(row, field, box)
            if cost + DOUBT_COST * doubt[row] < costs[row]:
                fields[row], metrics[row], costs[row] = firm, box, cost + DOUBT_COST * doubt[row]
    for row in np.flatnonzero(costs >= PIECE_COST).tolist():
        if not in_pieces or fields[row].max() <= 0:
            fields[row] = mend(characters[row], fields[row], _cell(metrics[row]))

    slant = layout.slant if abs(layout.slant) >= MIN_SLANT else 0.0
    slant = max(slant, MIN_ITALIC_SLANT) if impressions.get("italic", 0) > 0.5 else slant
    glyphs = GlyphSet("".join(characters), fields, metrics, layout.word_space, slant, _pen(impressions))
    return corrected(glyphs, monospace=impressions.get("monospace", 0) > 0.5)


def _pen(impressions: dict[str, float]) -> Pen | None:
    for pen, labels in PENS.items():
        if any(impressions.get(label, 0) > 0.5 for label in labels):
            return pen
    return None


def _cell(box: Floats) -> tuple[float, float]:
    across, down = cell_size(box).tolist()
    return across, down
