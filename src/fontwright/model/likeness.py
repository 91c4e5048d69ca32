"""Style codes near a given one: varied by the seed, and moved by words."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.model import networks
from fontwright.model.features import MEASURED_LABELS
from fontwright.model.fields.drawing import GOOD_ENOUGH, trial_haze
from fontwright.model.fields.finishes import BASES
from fontwright.model.model import FIT_MARGIN, Model, seeded_noise
from fontwright.prompts.weighing import CONTESTS, SCRIPT

POOL = 192  # generated codes, among which the style's neighbours are found
NEIGHBOURS = 8
ANCHOR_RANKS = [0, 1, 2, 4, 7, 11, 17, 25, 35, 48, 64]  # the nearest of the pool are as hazy as the style
MISFIT_DISTANCE = 0.5  # between codes, for each nat
SHORTLIST = 3
VARIATION = 0.65  # of the spread among fonts with the same labels
PULLS = (0.2, 0.45, 0.7, 0.9)  # of the way to an anchor
CLEARER = 0.85  # the haze that a later try must come under, as a share of the best so far
EXAMPLES = 6
EMPHASIS = 0.5  # of the way to the nearest example of the words
STRIDES = np.array([1.0, 1.25, 1.5, 1.75], np.float32)
# `draw` sets the pitch and the slant by these labels, so a code must leave no doubt about them.
PINNED = ("monospace", "italic")
BEYOND_DOUBT = 3.0  # logit
PIN_STEPS = 12
LONGEST_PIN_STEP = 0.3
# Words for measures change nothing else. Other words replace a style's moods, but keep how it is built.
BUILD = MEASURED_LABELS | {"serif", "sans", "slab", "script", "blackletter", "handwritten", "rounded"}


def near(model: Model, like: Floats, labels: Mapping[str, float], seed: int) -> Floats:
    """A variation on `like` that has the weighted labels."""
    shown, noise = model.impressions(like), seeded_noise(seed, POOL)
    own = {label: 1.0 for label in model.description.offered if shown[label] > 0.5}
    asked = {label: weight for label, weight in labels.items() if label not in BASES}
    # Most wide or thin italics are scripts, so the generator must be told when this is none.
    own |= {"script": -1.0} if own.keys() & {"serif", "sans", "slab"} else {}
    changed = _compatible(own, asked) | asked
    pool = model.codes(changed, noise)
    misfit = model.misfit(changed, pool)
    if asked:
        # The same noise under both conditions shows what the words do to fonts like this one.
        before = model.codes(own, noise)
        step = (pool - before)[_ranked(before, like, misfit)[:NEIGHBOURS]].mean(0)
        step += _emphasis(model, like, changed, asked, seed)
        tries = like + STRIDES[:, None] * step
        misfits = model.misfit(changed, tries)
        like = tries[np.argmax(misfits <= misfits.min() + FIT_MARGIN)]
    ranked = _ranked(pool, like, misfit)
    kindred, anchors = pool[np.sort(ranked[: POOL // 2])], pool[ranked[ANCHOR_RANKS]]
    code = _clearest(model, like + VARIATION * (kindred[:SHORTLIST] - kindred.mean(0)), anchors)
    # A new class brings its own slant and pitch, as when a roman is made a script.
    free = any(asked.get(label, 0) >= 0.5 for label in SCRIPT)
    pins = {label: changed.get(label, 0) for label in PINNED if label in asked or not free}
    return pinned(model, code, {label: weight > 0 for label, weight in pins.items() if not 0 < weight < 0.75})


def pinned(model: Model, code: Floats, labels: Mapping[str, bool]) -> Floats:
    """The code, moved down the classifier's gradient until it plainly has, or lacks, each of the labels."""
    names = model.description.labels
    columns = [names.index(label) for label in labels if label in names]
    signs = np.array([1 if labels[names[column]] else -1 for column in columns], np.float32)
    nudge = 0.05
    probes = nudge * np.eye(len(code) + 1, len(code), dtype=np.float32)  # the last is the code itself
    for _ in range(PIN_STEPS):
        margins = signs * networks.label_logits(model.weights, code + probes)[:, columns]
        doubt = np.maximum(BEYOND_DOUBT - margins, 0).sum(1)
        if doubt[-1] < 0.5:
            break
        slope = (doubt[:-1] - doubt[-1]) / nudge
        steepness = np.linalg.norm(slope) + 1e-6
        code = code - min(doubt[-1] / steepness, LONGEST_PIN_STEP) * slope / steepness
    return code


def _compatible(own: Mapping[str, float], asked: Mapping[str, float]) -> dict[str, float]:
    """Those of a style's own labels that the words leave standing."""
    wanted = {label for label, weight in asked.items() if weight >= 0.5}
    sides = [side for contest in CONTESTS if wanted & set().union(*contest) for side in contest]
    rivals = {label for side in sides if wanted.isdisjoint(side) for label in side}
    moods_stay = all(label in MEASURED_LABELS or weight < 0.5 for label, weight in asked.items())
    return {
        label: weight
        for label, weight in own.items()
        if (label not in rivals if weight > 0 else wanted.isdisjoint(SCRIPT)) and (moods_stay or label in BUILD)
    }


def _emphasis(
    model: Model, like: Floats, changed: Mapping[str, float], asked: Mapping[str, float], seed: int
) -> Floats:
    """Beside a class the generator gives a mood little say, so the style also moves towards a font of the mood."""
    strength = max(weight * (label not in MEASURED_LABELS) for label, weight in asked.items())
    if strength <= 0:
        return np.zeros_like(like)
    alone = {label: weight for label, weight in changed.items() if label in MEASURED_LABELS or label in asked}
    ways = np.array([model.code(draw) - like for draw in model.draws(alone, seed, EXAMPLES)])
    way: Floats = EMPHASIS * min(strength, 1) * ways[np.linalg.norm(ways, axis=1).argmin()]
    return way


def _ranked(codes: Floats, like: Floats, misfit: Floats) -> NDArray[np.intp]:
    return np.argsort(np.linalg.norm(codes - like, axis=1) + MISFIT_DISTANCE * misfit, kind="stable")


def _clearest(model: Model, variations: Floats, anchors: Floats) -> Floats:
    """The decoder draws the generator's own codes best, so a hazy variation is pulled further towards one of them."""
    best: Floats = variations[0]
    anchor, least = anchors[0], np.inf
    for pull in PULLS:
        for code in variations + pull * (anchor - variations):
            if (haze := trial_haze(model, code)) < CLEARER * least:
                best, least = code, haze
            if least <= GOOD_ENOUGH:
                return best
        if pull == PULLS[0]:
            anchor = min(anchors, key=lambda code: trial_haze(model, code))
    return best
