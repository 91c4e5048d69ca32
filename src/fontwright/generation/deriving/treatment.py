"""What impression words and a seed do to a design that is kept.

A style code holds too little of one font for the model to show a mood in it, so each label stands for what a type
designer would change. The table is model-written.
"""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.reshaping import Reshaping
from fontwright.glyphs.reshaping.surveying import Survey
from fontwright.model.anatomy import APPLIED_FROM, ITALIC_SLANT, SMALL_CAPS


class Treatment(NamedTuple):
    """Treatments add up. The first six are the logarithms of a `Reshaping`, and the next four an anatomy's amounts."""

    stem: float = 0.0
    contrast: float = 0.0
    width: float = 0.0
    x_height: float = 0.0
    ascender: float = 0.0
    descender: float = 0.0
    slant: float = 0.0
    spacing: float = 0.0
    roundness: float = 0.0
    serifs: float = 0.0
    squareness: float = 0.0  # this and the rest: see `model.refining.bending`
    waist: float = 0.0
    flare: float = 0.0
    bounce: float = 0.0
    beat: float = 0.0  # which letters bounce up, and which down

    def plus(self, other: "Treatment", times: float = 1.0) -> "Treatment":
        return Treatment(*(ours + times * theirs for ours, theirs in zip(self, other, strict=True)))

    @property
    def reshaping(self) -> Reshaping:
        return Reshaping(*map(math.exp, self[: len(Reshaping._fields)]))

    @property
    def sound(self) -> "Treatment":
        """Within what letters can bear."""
        return Treatment(*np.clip(self, LEAST, MOST).tolist())


T = Treatment
UNTREATED = T()
LEAST = T(-1.1, -0.9, -0.36, -0.25, -0.15, -0.3, -50, -1, 0, -1, 0, -1.3, -1, 0, -100)
MOST = T(1.7, 1.0, 0.45, 0.25, 0.2, 0.45, 20, 1, 1, 1, 1.2, 1.3, 1.5, 2, 100)
MOODS = {
    "active": T(stem=0.1, width=-0.06, slant=9, spacing=-0.2),
    "artistic": T(contrast=0.25, x_height=-0.06, ascender=0.06, waist=0.5, flare=-0.4, bounce=0.3),
    "awkward": T(contrast=-0.2, waist=-0.7, flare=-0.5, bounce=1.1),
    "blobby": T(stem=0.3, contrast=-0.3, roundness=1, flare=-0.6, bounce=0.4),
    "business": T(contrast=-0.1, width=-0.04, x_height=0.04, descender=-0.1, squareness=0.2),
    "calm": T(stem=-0.1, contrast=-0.12, width=0.05, spacing=0.35, roundness=0.2),
    "childlike": T(contrast=-0.3, x_height=-0.08, ascender=0.05, spacing=0.2, roundness=1, bounce=1.1),
    "competent": T(stem=0.08, contrast=-0.1, x_height=0.04, squareness=0.2),
    "cute": T(stem=0.14, contrast=-0.25, x_height=0.06, descender=-0.15, roundness=1, waist=-0.7, bounce=0.45),
    "didone": T(contrast=0.6, x_height=-0.03),
    "easy-reading": T(contrast=-0.25, width=0.05, x_height=0.05, spacing=0.45),
    "excited": T(stem=0.12, slant=6, flare=0.8, bounce=0.9),
    "fancy": T(stem=-0.15, contrast=0.45, x_height=-0.1, ascender=0.08, descender=0.2, serifs=0.3),
    "fat-face": T(stem=0.45, contrast=0.7, width=0.08),
    "formal": T(stem=-0.08, contrast=0.3, x_height=-0.06, ascender=0.04, spacing=0.2),
    "futuristic": T(contrast=-0.2, width=0.18, x_height=0.05, serifs=-0.6, squareness=1),
    "geometric": T(contrast=-0.3, width=0.07, x_height=-0.04),
    "glyphic": T(contrast=0.25, x_height=-0.05, spacing=0.25, serifs=-0.6),
    "grotesque": T(stem=0.06, width=-0.05, x_height=0.04, spacing=-0.15, squareness=0.2),
    "happy": T(stem=0.1, width=0.05, x_height=0.04, roundness=0.7, bounce=0.6),
    "humanist": T(contrast=0.2, x_height=-0.04, ascender=0.04, descender=0.1),
    "informal": T(contrast=-0.15, slant=3, roundness=0.7, bounce=0.6),
    "innovative": T(contrast=0.25, width=0.1, squareness=0.6, waist=-0.6),
    "loud": T(stem=0.3, x_height=0.07, spacing=-0.4),
    "modern-serif": T(contrast=0.4, x_height=0.03),
    "neo-grotesque": T(contrast=-0.12, x_height=0.05, spacing=-0.25, squareness=0.2),
    "old-style": T(contrast=-0.1, x_height=-0.09, ascender=0.04, descender=0.15, roundness=0.25),
    "playful": T(stem=0.1, contrast=-0.12, x_height=0.04, roundness=0.6, flare=0.5, bounce=1),
    "rounded": T(contrast=-0.1, roundness=1),
    "scotch": T(contrast=0.3, width=0.04, serifs=0.25),
    "sincere": T(contrast=0.08, x_height=-0.04, ascender=0.03, spacing=0.15, roundness=0.35),
    "sophisticated": T(stem=-0.2, contrast=0.4, x_height=-0.08, ascender=0.06, descender=0.12, spacing=0.35),
    "stiff": T(contrast=-0.15, width=-0.06, squareness=0.8),
    "superellipse": T(squareness=0.9),
    "techno": T(contrast=-0.25, width=0.08, serifs=-0.6, squareness=1.2),
    "transitional": T(contrast=0.2, x_height=-0.02),
    "venetian": T(contrast=-0.2, x_height=-0.12, ascender=0.04, descender=0.15, roundness=0.3),
    "vintage": T(contrast=0.12, x_height=-0.1, roundness=0.35, waist=0.9),
    "wacky": T(contrast=-0.25, waist=0.6, flare=1.2, bounce=1.7),
    "woodtype": T(stem=0.3, contrast=-0.2, width=-0.14, x_height=0.06, roundness=0.2, squareness=0.5),
}
# For each label of a measure: the measure, what such a font has of it, and the least factor that the word makes.
GOALS = {
    "thin": ("stem", 42.0, 0.8),
    "bold": ("stem", 150.0, 1.15),
    "black": ("stem", 205.0, 1.15),
    "narrow": ("width", 280.0, 0.86),
    "wide": ("width", 570.0, 1.15),
    "high-contrast": ("contrast", 3.6, 1.25),
    "monoline": ("contrast", 1.05, 1.0),
}
TREATED = {*MOODS, *GOALS, "italic"}
UNDONE = 0.5  # of a mood's treatment is taken away by its negation
# The furthest that a seed goes. It leaves the weight alone, which says most about which font this is.
WHIMS = T(0, 0.16, 0.08, 0.055, 0.035, 0.12, 0, 0.2, 0.45, 0.35, 0.2, 0.45)


def out_of_reach(weights: Mapping[str, float], own: Collection[str]) -> list[str]:
    """The labels that ask for another kind of letter than a font with those `own` labels has."""
    kinds = {label: weight for label, weight in weights.items() if label not in TREATED and abs(weight) >= APPLIED_FROM}
    reached = {*own, SMALL_CAPS}  # those are made from its capitals, but there is no way back
    return [label for label, weight in kinds.items() if (label not in reached if weight > 0 else label in own)]


def treatment_for(weights: Mapping[str, float], survey: Survey, slant: float, before: Treatment) -> Treatment:
    """`before`, and what the labels do to the font that it makes of one with that survey and that slant."""
    moods = {label: weight * (1 if weight > 0 else UNDONE) for label, weight in weights.items() if label in MOODS}
    # Many moods at once share one word's strength, or a long brief would make a caricature.
    share = max(map(abs, moods.values()), default=0) / (math.hypot(*moods.values()) or 1)
    change = UNTREATED
    for label, weight in moods.items():
        change = change.plus(MOODS[label], share * weight)
    now = {"stem": survey.stem, "width": survey.width, "contrast": survey.stem / survey.hairline}
    for name, value in now.items():
        value *= math.exp(getattr(before, name))
        steps = [
            _step(value, *GOALS[label][1:], weights[label]) for label in weights if GOALS.get(label, "_")[0] == name
        ]
        change = change._replace(**{name: max(steps, key=abs)}) if any(steps) else change
    if italic := weights.get("italic", 0):
        leans = slant + before.slant
        lean = max(ITALIC_SLANT - leans, 0) * min(italic, 1.5) if italic > 0 else -leans * min(-italic, 1)
        change = change._replace(slant=lean)
    return before.plus(change)


def whim_of(seed: int) -> Treatment:
    """Each measure moves by at least half of its range, one way or the other, so that every seed is a variant."""
    random = np.random.default_rng(seed)
    shares = random.choice([-1, 1], len(WHIMS)) * random.uniform(0.5, 1, len(WHIMS))
    return Treatment(*(shares * WHIMS).tolist())._replace(beat=random.uniform(0, 2 * math.pi))


def _step(value: float, goal: float, least: float, weight: float) -> float:
    """The logarithm of the factor on a measure. A negated label moves a font only if it has the label, or nearly."""
    way, towards = math.log(goal / value), 1 if least > 1 else -1
    if weight < 0:
        return -weight * towards * min(towards * way - 2.5 * abs(math.log(least)), 0)
    return towards * max(towards * way * min(weight, 1 + (weight - 1) / 3), abs(math.log(least)) * weight)
