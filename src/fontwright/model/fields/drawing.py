"""A style code to a `GlyphSet`."""

from collections.abc import Mapping, Sequence

import numpy as np

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats, GlyphSet, Pen, cell_size
from fontwright.model.fields import networks
from fontwright.model.fields.mending import (
    DOTTED_LETTERS,
    DOTTED_SIGNS,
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
from fontwright.model.fields.pad import Pad
from fontwright.model.weights import Weights

TRIAL_LETTERS, BOWLED = "GHRSabegks", "abeg"
VARIANT_TRIES = 10
# A glyph's cost is its haze, plus these for each surplus piece and each nat of doubt about its variant.
PIECE_COST = 0.03
DOUBT_COST = 0.006
MOST_DOUBT = 4.0  # nats; so any variant that is whole is better than one in pieces
GOOD_ENOUGH = 0.022
MENDABLE = 0.045  # the most haze of a glyph that is still plainly itself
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


def trial_haze(pad: Pad) -> float:
    """How unsure the decoder is of a few letters of this style. One that has closed up or come apart counts as hazy."""
    draft = first_draft(pad, TRIAL_LETTERS)
    if _pen(pad.impressions) is Pen.FREE or _in_pieces(pad.impressions):
        return mean_haze(draft)
    faults = sum(
        is_clogged(letter, field) or surplus_pieces(letter, field) > 0 or (letter in BOWLED and not counters(field))
        for letter, field in zip(TRIAL_LETTERS, draft.fields, strict=True)
    )
    return mean_haze(draft) + FAULT_HAZE * faults


def first_draft(pad: Pad, characters: str) -> GlyphSet:
    """Each character in its likeliest variant, as the networks give it."""
    indices = np.array([pad.characters.index(character) for character in characters])
    fields, boxes = pad.glyphs(indices, pad.ranked[0, indices])
    return GlyphSet(characters, fields, boxes, pad.layout.word_space, _slant(pad.layout, pad.impressions))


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


def sound_variants(pad: Pad, character: str) -> list[int]:
    """Those that come out whole, and nearly as clear as the best. The likeliest is first."""
    if character not in pad.characters or not networks.drawn(pad.weights)[index := pad.characters.index(character)]:
        return []
    variants = np.array([*dict.fromkeys(pad.ranked[:, index].tolist())])
    fields, boxes = pad.glyphs(np.full(len(variants), index), variants)
    costs = np.array(
        [
            haze(field, cell) + PIECE_COST * surplus_pieces(character, strengthen(field, cell))
            for field, cell in zip(fields, map(_cell, boxes), strict=True)
        ]
    )
    if not (clogged := np.array([_clogged(character, field, pad.impressions) for field in fields])).all():
        costs[clogged] = np.inf
    return [int(variant) for variant in variants[costs < max(costs.min() + HAZIER, GOOD_ENOUGH)]]


def draw(
    pad: Pad, wanted: str | None = None, unrepaired: str = "", variants: Mapping[str, int] | None = None
) -> GlyphSet:
    """A character that comes out hazy or broken is tried in other variants, unless it is given one, and then mended."""
    ranked, impressions = pad.ranked.copy(), pad.impressions
    for character, variant in (variants or {}).items():
        ranked[:, pad.characters.index(character)] = variant
    chosen = [wanted is None or character in wanted for character in pad.characters]
    layout, indices = pad.layout, np.flatnonzero(networks.drawn(pad.weights) & chosen)
    characters = [pad.characters[index] for index in indices]
    ranked = ranked[:, indices]
    fields, metrics = pad.glyphs(indices, ranked[0])
    in_pieces = _in_pieces(impressions)
    # A design whose hairlines break in many letters is finer than the fields can hold, so all of it gains weight.
    letters = [(c, field) for c, field in zip(characters, fields, strict=True) if c in LETTERS and not in_pieces]
    broken = np.mean([surplus_pieces(*letter) > 0 for letter in letters] or [False])
    added_weight = np.float32(np.interp(broken, *ADDED_WEIGHT))

    closed = "" if in_pieces or _pen(impressions) is Pen.FREE or impressions.get("small-caps", 0) > 0.5 else BOWLED

    def judged(row: int, field: Floats, cell: tuple[float, float]) -> tuple[Floats, float]:
        """And what its faults cost."""
        firm = strengthen(field + added_weight, cell)
        surplus = 0 if in_pieces and firm.max() > 0 else surplus_pieces(characters[row], firm)
        unclosed = characters[row] in closed and not counters(firm)
        return firm, PIECE_COST * (surplus + (unclosed or _clogged(characters[row], firm, impressions)))

    costs, own_faults = np.zeros((2, len(indices)))
    for row, character in enumerate(characters):
        if character not in unrepaired:
            hazy = haze(fields[row], cell := _cell(metrics[row]))
            fields[row], own_faults[row] = judged(row, fields[row], cell)
            costs[row] = hazy + own_faults[row]
    # A clear letter with a small break is better mended than changed for, say, its small capital.
    most_doubt = np.where(costs - own_faults > MENDABLE, MOST_DOUBT, np.inf)
    # The narrow gaps of a heavy design look like haze, so an unlikely variant that fills them would pass for clearer.
    if _pen(impressions) in (Pen.RULED, Pen.ROUNDED):
        for row in np.flatnonzero(costs > GOOD_ENOUGH + DOUBT_COST * MOST_DOUBT).tolist():
            most_doubt[row] = most_doubt[row] if surplus_pieces(characters[row], fields[row]) else np.inf
    for rank in range(1, VARIANT_TRIES):
        doubt = DOUBT_COST * _doubt(layout, ranked, rank, most_doubt)
        rows = np.flatnonzero(costs > GOOD_ENOUGH + doubt)
        if not len(rows):
            break
        for row, field, box in zip(rows.tolist(), *pad.glyphs(indices[rows], ranked[rank, rows]), strict=True):
            if (hazy := haze(field, cell := _cell(box))) + doubt[row] >= costs[row]:
                continue
            firm, faults = judged(row, field, cell)
            # A blot is never hazy, so no gain in clearness pays for a fault.
            if faults <= own_faults[row] and hazy + faults + doubt[row] < costs[row]:
                fields[row], metrics[row], costs[row], own_faults[row] = firm, box, hazy + faults + doubt[row], faults
    for row in np.flatnonzero(costs >= PIECE_COST).tolist():
        if not in_pieces or fields[row].max() <= 0:
            fields[row] = mend(characters[row], fields[row], _cell(metrics[row]))
        if _clogged(characters[row], fields[row], impressions):
            fields[row] = unclogged(characters[row], fields[row])

    slant = _slant(layout, impressions)
    glyphs = GlyphSet("".join(characters), fields, metrics, layout.word_space, slant, _pen(impressions))
    return corrected(glyphs, monospace=impressions.get("monospace", 0) > 0.5)


def _clogged(character: str, field: Floats, impressions: dict[str, float]) -> bool:
    """A free hand's loops are no fault, and a small capital has no dot."""
    loops = _pen(impressions) is Pen.FREE and character not in DOTTED_SIGNS
    undotted = character in DOTTED_LETTERS and impressions.get("small-caps", 0) > 0.5
    return not (loops or undotted or _in_pieces(impressions)) and is_clogged(character, field)


def _doubt(layout: networks.Layout, ranked: networks.Indices, rank: int, most: Floats) -> Floats:
    """How many nats less likely than its first each character's variant is: infinite if it has no such."""
    first, before, own = ranked[[0, rank - 1, rank]]
    nats = np.minimum(layout.variant_scores[first] - layout.variant_scores[own], most)
    return np.where(own != before, nats, np.inf)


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
