"""A style code to a `GlyphSet`."""

from collections.abc import Mapping, Sequence

import numpy as np

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats, GlyphSet, Pen, cell_size
from fontwright.model.fields import networks
from fontwright.model.fields.mending import (
    counters,
    haze,
    is_clogged,
    mean_haze,
    mend,
    strengthen,
    surplus_pieces,
    unclogged,
)
from fontwright.model.fields.metrics import corrected
from fontwright.model.fields.networks import Indices
from fontwright.model.networks import impressions as impressions_of
from fontwright.model.weights import Weights

TRIAL_LETTERS, BOWLED = "GHRSabegks", "abeg"
VARIANT_TRIES, VARIANTS_OFFERED = 10, 16
# A glyph's cost is its haze, plus these for each surplus piece and each nat of doubt about its variant.
PIECE_COST = 0.03
DOUBT_COST = 0.006
MOST_DOUBT = 4.0  # nats; so any variant that is whole is better than one in pieces
GOOD_ENOUGH = 0.022
HAZIER = 0.018  # than a character's best variant, for another to be offered
FAULT_HAZE = 0.015
ADDED_WEIGHT = ((0.1, 0.6), (0.0, 5.0))  # the share of letters that are broken, and the units added on each side
MIN_ITALIC_SLANT = 8.0
PENS = {
    Pen.FREE: ("script", "handwritten", "brush", "halloween", "blobby"),
    Pen.ROUNDED: ("rounded",),
    Pen.RULED: ("serif", "sans", "slab", "monospace", "blackletter", "techno"),
}
IN_PIECES = ("inline", "shaded", "distressed")  # by design


class _Pad:
    """Draws any character of one style code, in its likeliest variant (rank 0) or a later one."""

    def __init__(self, weights: Weights, code: Floats, ranks: int) -> None:
        self.weights, self.code, self.characters = weights, code, weights.description.characters
        self.layout = networks.layout(weights, code)
        self.ranked = networks.ranked_variants(weights, self.layout.variant_scores, ranks)

    def doubt(self, indices: Indices, rank: int) -> Floats:
        """How many nats less likely than its first each character's variant is: infinite if it has no such."""
        first, before, own = self.ranked[[0, rank - 1, rank]][:, indices]
        nats = np.minimum(self.layout.variant_scores[first] - self.layout.variant_scores[own], MOST_DOUBT)
        return np.where(own != before, nats, np.inf)

    def glyphs(self, indices: Indices, rank: int) -> tuple[Floats, Floats]:
        """Fields and metrics."""
        variants = self.ranked[rank, indices]
        boxes = networks.variant_metrics(self.weights, self.layout, indices, variants)
        return networks.decoder(self.weights, self.code, indices, variants), boxes


def trial_haze(weights: Weights, code: Floats) -> float:
    """How unsure the decoder is of a few letters of this style. One that has closed up or come apart counts as hazy."""
    draft, impressions = first_draft(weights, code, TRIAL_LETTERS), impressions_of(weights, code)
    if _pen(impressions) is Pen.FREE or _in_pieces(impressions):
        return mean_haze(draft)
    faults = sum(
        is_clogged(letter, field) or surplus_pieces(letter, field) > 0 or (letter in BOWLED and not counters(field))
        for letter, field in zip(TRIAL_LETTERS, draft.fields, strict=True)
    )
    return mean_haze(draft) + FAULT_HAZE * faults


def first_draft(weights: Weights, code: Floats, characters: str) -> GlyphSet:
    """Each character in its likeliest variant, as the networks give it."""
    pad = _Pad(weights, code, 1)
    fields, boxes = pad.glyphs(np.array([pad.characters.index(character) for character in characters]), 0)
    return GlyphSet(characters, fields, boxes, pad.layout.word_space, _slant(pad.layout, impressions_of(weights, code)))


def draw_in_step(weights: Weights, codes: Sequence[Floats], characters: str, rank: int) -> list[GlyphSet]:
    layouts = [networks.layout(weights, code) for code in codes]
    indices = np.array([weights.description.characters.index(character) for character in characters])
    scores = np.mean([layout.variant_scores for layout in layouts], axis=0)
    variants = networks.ranked_variants(weights, scores, rank + 1)[rank, indices]
    drawn = []
    for code, layout in zip(codes, layouts, strict=True):
        boxes = networks.variant_metrics(weights, layout, indices, variants)
        fields = map(strengthen, networks.decoder(weights, code, indices, variants), map(_cell, boxes))
        drawn.append(GlyphSet(characters, np.array(list(fields)), boxes, layout.word_space, layout.clear_slant))
    return drawn


def sound_variants(weights: Weights, code: Floats, character: str) -> list[int]:
    """Those that come out whole, and nearly as clear as the best. The likeliest is first."""
    pad = _Pad(weights, code, VARIANTS_OFFERED)
    if character not in pad.characters or not networks.drawn(weights)[index := pad.characters.index(character)]:
        return []
    variants = np.array([*dict.fromkeys(pad.ranked[:, index].tolist())])
    indices = np.full(len(variants), index)
    cells = map(_cell, networks.variant_metrics(weights, pad.layout, indices, variants))
    costs = np.array(
        [
            haze(field, cell) + PIECE_COST * surplus_pieces(character, strengthen(field, cell))
            for field, cell in zip(networks.decoder(weights, code, indices, variants), cells, strict=True)
        ]
    )
    return [int(variant) for variant in variants[costs < max(costs.min() + HAZIER, GOOD_ENOUGH)]]


def draw(
    weights: Weights,
    code: Floats,
    wanted: str | None = None,
    unrepaired: str = "",
    variants: Mapping[str, int] | None = None,
) -> GlyphSet:
    """A character that comes out hazy or broken is tried in other variants, unless it is given one, and then mended."""
    pad, impressions = _Pad(weights, code, VARIANT_TRIES), impressions_of(weights, code)
    for character, variant in (variants or {}).items():
        pad.ranked[:, pad.characters.index(character)] = variant
    chosen = [wanted is None or character in wanted for character in pad.characters]
    layout, indices = pad.layout, np.flatnonzero(networks.drawn(weights) & chosen)
    characters = [pad.characters[index] for index in indices]
    fields, metrics = pad.glyphs(indices, 0)
    in_pieces = _in_pieces(impressions)
    # A design whose hairlines break in many letters is finer than the fields can hold, so all of it gains weight.
    letters = [(c, field) for c, field in zip(characters, fields, strict=True) if c in LETTERS and not in_pieces]
    broken = np.mean([surplus_pieces(*letter) > 0 for letter in letters] or [False])
    added_weight = np.float32(np.interp(broken, *ADDED_WEIGHT))

    loops = in_pieces or _pen(impressions) is Pen.FREE

    def clogged(row: int, field: Floats) -> bool:
        return not loops and is_clogged(characters[row], field)

    def judged(row: int, field: Floats, box: Floats) -> tuple[Floats, float]:
        firm = strengthen(field + added_weight, _cell(box))
        surplus = 0 if in_pieces and firm.max() > 0 else surplus_pieces(characters[row], firm)
        return firm, haze(field, _cell(box)) + PIECE_COST * (surplus + clogged(row, firm))

    costs = np.zeros(len(indices))
    for row, character in enumerate(characters):
        if character not in unrepaired:
            fields[row], costs[row] = judged(row, fields[row], metrics[row])
    for rank in range(1, VARIANT_TRIES):
        doubt = pad.doubt(indices, rank)
        rows = np.flatnonzero(costs > GOOD_ENOUGH + DOUBT_COST * doubt)
        if not len(rows):
            break
        for row, field, box in zip(rows.tolist(), *pad.glyphs(indices[rows], rank), strict=True):
            firm, cost = judged(row, field, box)
            if cost + DOUBT_COST * doubt[row] < costs[row]:
                fields[row], metrics[row], costs[row] = firm, box, cost + DOUBT_COST * doubt[row]
    for row in np.flatnonzero(costs >= PIECE_COST).tolist():
        if not in_pieces or fields[row].max() <= 0:
            fields[row] = mend(characters[row], fields[row], _cell(metrics[row]))
        if clogged(row, fields[row]):
            fields[row] = unclogged(characters[row], fields[row])

    slant = _slant(layout, impressions)
    glyphs = GlyphSet("".join(characters), fields, metrics, layout.word_space, slant, _pen(impressions))
    return corrected(glyphs, monospace=impressions.get("monospace", 0) > 0.5)


def _in_pieces(impressions: dict[str, float]) -> bool:
    return any(impressions.get(label, 0) > 0.5 for label in IN_PIECES)


def _slant(layout: networks.Layout, impressions: dict[str, float]) -> float:
    return max(layout.clear_slant, MIN_ITALIC_SLANT) if impressions.get("italic", 0) > 0.5 else layout.clear_slant


def _pen(impressions: dict[str, float]) -> Pen | None:
    for pen, labels in PENS.items():
        if any(impressions.get(label, 0) > 0.5 for label in labels):
            return pen
    return None


def _cell(box: Floats) -> tuple[float, float]:
    across, down = cell_size(box).tolist()
    return across, down
