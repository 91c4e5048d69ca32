"""Building the space of some words: candidates, their main directions, and how far each stays readable."""

import itertools
from dataclasses import replace

import numpy as np

from fontwright.generation.recipe import Recipe, Words, recipe_for
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Floats, GlyphSet, Pen
from fontwright.model.model import ModelPath
from fontwright.spaces.axis import Axis
from fontwright.spaces.learned.align import to_frame
from fontwright.spaces.learned.basis import Basis
from fontwright.spaces.learned.draw import Mixture, draw
from fontwright.spaces.learned.frame import KNOTS
from fontwright.spaces.learned.space import SPACING, WEIGHT
from fontwright.spaces.readable import PROBE_CHARACTERS, largest_share
from fontwright.spaces.words.anchors import draw_anchors, is_whole, unsound_letters
from fontwright.spaces.words.candidates import candidate_at, misproportions, readable_candidates, unreadable
from fontwright.spaces.words.directions import Direction, main_directions
from fontwright.spaces.words.space import Origin, WordSpace

DIRECTIONS = 3  # with weight and spacing, as many axes as a search can afford
REACH = 1.5  # standard deviations of the candidates, each way
MIN_REACH = 0.1
RETREATS = (1.0, 0.75, 0.5)  # shares of the reach, tried in turn while the decoder is unsure of the corners
MAX_UNSOUND_LETTERS = 3
# The ends of the weight axis, tried in turn, in x-heights added to a stem. A Regular's stem is about 0.175.
LIGHTER = (-0.02, -0.01)
BOLDER = (0.06, 0.045, 0.03)
MIN_BOLDER = 0.015


def space_from_words(words: Words, seed: int = 0, model: ModelPath = None) -> WordSpace:
    """The same words, seed and model give the same space."""
    recipe = recipe_for(words, seed, model)
    candidates = readable_candidates(recipe)
    centre, directions = main_directions(candidates, DIRECTIONS)
    if faults := candidate_at(recipe.model, centre).faults:
        raise unreadable(recipe, faults[0])
    ends = _readable_ends(recipe, centre, directions)
    anchors = draw_anchors(recipe.model, _corners(centre, directions, ends), candidates[0].has("monospace"))
    basis = _basis(anchors)
    axes = [
        Axis(direction.name, direction.name, low, round((low + high) / 2, 4), high)
        for direction, (low, high) in zip(directions, ends.tolist(), strict=True)
    ]
    origin = Origin(recipe.prompt.text, recipe.seed, recipe.model.description.id, not recipe.model.is_shipped)
    available = (*axes, _readable_weight(basis), SPACING)
    return WordSpace(origin, basis, available, available, anchors[0].pen or Pen.FREE)


def _corners(centre: Floats, directions: list[Direction], ends: Floats) -> list[Floats]:
    steps = np.array([direction.step for direction in directions])
    return [centre + np.array(corner, np.float32) @ steps for corner in itertools.product(*ends)]


def _readable_ends(recipe: Recipe, centre: Floats, directions: list[Direction]) -> Floats:
    """(directions, 2). Each end is drawn in alone, and then the ends that meet in each corner together."""
    construction = candidate_at(recipe.model, centre).construction

    def acceptable(code: Floats) -> bool:
        candidate = candidate_at(recipe.model, code)
        return candidate.construction == construction and not candidate.faults

    def readable_share(step: Floats) -> float:
        return largest_share(lambda share: acceptable(centre + share * step))

    steps = np.array([direction.step for direction in directions])
    ends = np.array([[end * readable_share(end * step) for end in (-REACH, REACH)] for step in steps], np.float32)
    for sides in itertools.product((0, 1), repeat=len(steps)):
        corner = np.arange(len(steps)), np.array(sides)
        ends[corner] *= readable_share(ends[corner] @ steps)
    for share in RETREATS:
        if unsound_letters(recipe.model, _corners(centre, directions, share * ends)) <= MAX_UNSOUND_LETTERS:
            break
    return np.clip((share * ends.astype(np.float64)).round(3), (-REACH, MIN_REACH), (-MIN_REACH, REACH))


def _basis(anchors: list[GlyphSet]) -> Basis:
    """Nearby codes draw nearly the same glyphs in their boxes, so unlike real fonts they need no warps."""
    characters = anchors[0].characters
    return Basis(
        names=tuple(f"corner {number}" for number in range(len(anchors))),
        characters=characters,
        fields=np.array([list(map(to_frame, anchor.fields, anchor.metrics)) for anchor in anchors]),
        warps=np.zeros((len(anchors), len(characters), 2, KNOTS, KNOTS), np.float32),
        metrics=np.array([anchor.metrics for anchor in anchors]),
        word_spaces=np.array([anchor.word_space for anchor in anchors], np.float32),
        slants=np.array([anchor.slant for anchor in anchors], np.float32),
        sources=(),
    )


def _readable_weight(basis: Basis) -> Axis:
    """What is added to every stem: each way, until a corner gains a fault that it does not have as drawn."""

    def faults(added: float) -> set[tuple[int, str]]:
        characters = ALPHANUMERIC if added <= 0 else PROBE_CHARACTERS  # a bolder letter does not break
        found = set()
        for corner, shares in enumerate(np.eye(basis.rank).tolist()):
            font = draw(basis, Mixture(tuple(shares), added_stem=added), characters)
            broken = [c for c in characters if not is_whole(c, font.field(c))]
            found |= {(corner, fault) for fault in (*broken, *misproportions(font))}
        return found

    as_drawn = faults(0)
    low, high = (next((added for added in ends if faults(added) <= as_drawn), 0.0) for ends in (LIGHTER, BOLDER))
    high = max(high, MIN_BOLDER)
    return replace(WEIGHT, low=low, middle=0.0 if low else high / 3, high=high)
