"""The style codes that answer to some words and are fit for running text."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.generation.recipe import MAX_SEED, Recipe
from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.model.anatomy import finishes_in
from fontwright.model.model import Model
from fontwright.spaces.readable import PROBE_CHARACTERS, PROPORTION_LIMITS, TEXT_RANGES, drawn_proportions

ROUNDS = 6
BEST_OF_ROUND = 24  # the better half of what the model offers for a seed
MIN_CANDIDATES = 16
NOT_FOR_TEXT = {
    "blackletter": "gothic letters",
    "formal": "the flourishes of a formal script",
    "inline": "lines inside their strokes",
    "shaded": "shaded letters",
    "distressed": "worn letters",
    "small-caps": "no true lower case",
}
# No sound font lies half-way to one of these, so a space keeps to one side of each.
CONSTRUCTIONS = ("serif", "slab", "sans", "script", "handwritten", "monospace", "italic")
MAX_SLANT = TEXT_RANGES["slnt"][2] + 2  # degrees; the layout network is out by about two


@dataclass(frozen=True)
class Candidate:
    code: Floats
    glyphs: GlyphSet  # of `PROBE_CHARACTERS`
    impressions: dict[str, float]

    @property
    def construction(self) -> tuple[bool, ...]:
        return tuple(map(self.has, CONSTRUCTIONS))

    @property
    def faults(self) -> list[str]:
        """What unfits it for running text, in words."""
        return [fault for label, fault in NOT_FOR_TEXT.items() if self.has(label)] + misproportions(self.glyphs)

    def has(self, label: str) -> bool:
        return self.impressions.get(label, 0) > 0.5


def candidate_at(model: Model, code: Floats) -> Candidate:
    return Candidate(code, model.field_decoder.in_step([code], PROBE_CHARACTERS)[0], model.impressions(code))


def readable_candidates(recipe: Recipe) -> list[Candidate]:
    """Those of the commonest construction, or an error that says what is wrong with most."""
    model, labels = recipe.model, recipe.prompt.weights
    if finishes := finishes_in(labels):
        raise unreadable(recipe, NOT_FOR_TEXT.get(finishes[0], f"{finishes[0]} letters"))
    asked = model.asking(labels, classes := recipe.prompt.classes)
    seeds = np.random.default_rng(recipe.seed).integers(MAX_SEED, size=ROUNDS).tolist()
    codes = [model.code(draw) for seed in seeds for draw in model.draws(asked, seed, BEST_OF_ROUND, classes)]
    offered = [candidate_at(model, code) for code in codes]
    readable = [candidate for candidate in offered if not candidate.faults]
    alike: dict[tuple[bool, ...], list[Candidate]] = {}
    for candidate in readable:
        alike.setdefault(candidate.construction, []).append(candidate)
    kept = max(alike.values(), key=len, default=[])
    if len(kept) < MIN_CANDIDATES:
        commonest = Counter(fault for candidate in offered for fault in candidate.faults).most_common(2)
        raise unreadable(recipe, " or ".join(fault for fault, _ in commonest) or "too little in common")
    return kept


def misproportions(glyphs: GlyphSet) -> list[str]:
    """The limits of text type that the glyphs break, in words."""
    measured = zip(PROPORTION_LIMITS.items(), drawn_proportions(glyphs).values(), strict=True)
    faults = [
        f"too {'small' if value < low else 'large'} {'an' if name[0] in 'aeiou' else 'a'} {name}"
        for (name, (low, high)), value in measured
        if not low <= value <= high
    ]
    return faults + ["too much slant"] * (abs(glyphs.slant) > MAX_SLANT)


def unreadable(recipe: Recipe, fault: str) -> FontwrightError:
    return FontwrightError(
        f"Too few fonts for “{recipe.prompt.text}” are fit for running text: they have {fault}. "
        "Try words for a text face, such as “friendly serif” or “calm rounded sans”."
    )
