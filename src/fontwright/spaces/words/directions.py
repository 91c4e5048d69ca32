"""The main directions in which candidates' style codes differ, turned so that each has a name."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.glyphset import WIDTH, Floats
from fontwright.spaces.readable import drawn_proportions
from fontwright.spaces.words.candidates import Candidate

PRINCIPAL_COMPONENTS = 6  # the directions lie among these
# Traits that only the classifier sees, by label, and the change of probability that is plain to the eye.
JUDGED = {"rounded": "roundness", "geometric": "geometry", "superellipse": "squareness", "old-style": "old style"}
PLAIN_PROBABILITY = 0.25
# The change in each measured trait that is plain to the eye, as a share of its value.
PLAIN_SHARES = {"width": 0.06, "contrast": 0.2, "ascenders": 0.06, "serifs": 0.25}


@dataclass(frozen=True)
class Direction:
    name: str  # of the trait that grows along it
    step: Floats  # one standard deviation of the candidates


def main_directions(candidates: Sequence[Candidate], count: int) -> tuple[Floats, list[Direction]]:
    """The mean code, and directions from it that leave the weight alone, which has an axis of its own.

    The first is where some trait changes most plainly. Each later one does the same for another trait, and to a first
    approximation changes none of the earlier ones.
    """
    codes = np.array([candidate.code for candidate in candidates], np.float64)
    centre = codes.mean(axis=0)
    scores, spreads, components = np.linalg.svd(codes - centre, full_matrices=False)
    # The scores have unit variance and are uncorrelated, so regressing on them is one product.
    root = np.sqrt(len(codes))
    scores = scores[:, :PRINCIPAL_COMPONENTS] * root
    steps = (spreads[:, None] * components)[:PRINCIPAL_COMPONENTS] / root
    traits = [_traits(candidate) for candidate in candidates]
    slopes = {name: np.array([own[name] for own in traits]) @ scores / len(codes) for name in traits[0]}

    directions = []
    taken = slopes.pop("weight")
    for _ in range(count):
        slopes = {name: slope - taken * (slope @ taken) / (taken @ taken) for name, slope in slopes.items()}
        name = max(slopes, key=lambda name: float(np.linalg.norm(slopes[name])))
        taken = slopes.pop(name)
        directions.append(Direction(name, (taken / np.linalg.norm(taken) @ steps).astype(np.float32)))
    return centre.astype(np.float32), directions


def _traits(candidate: Candidate) -> dict[str, float]:
    """In units of a plain change, from an arbitrary zero."""
    size = drawn_proportions(candidate.glyphs)
    measured = {
        "width": size["advance"],
        "contrast": size["stem"] / size["thin stroke"],
        "ascenders": size["ascender"],
        "serifs": candidate.glyphs.metric("l", WIDTH) / candidate.glyphs.metric("o", WIDTH),
    }
    if not (candidate.has("serif") or candidate.has("slab")):
        del measured["serifs"]
    return (
        {"weight": size["stem"]}
        | {name: float(np.log(value)) / PLAIN_SHARES[name] for name, value in measured.items()}
        | {name: candidate.impressions.get(label, 0) / PLAIN_PROBABILITY for label, name in JUDGED.items()}
    )
