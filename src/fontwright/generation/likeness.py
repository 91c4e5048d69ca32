"""Style codes near a given one: varied by the seed, and moved by words."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.model.anatomy import FINISHES
from fontwright.model.codes.classes import Demand
from fontwright.model.codes.pinning import PINNED, pinned
from fontwright.model.describing.features import MEASURED_LABELS
from fontwright.model.model import Model, seeded_noise
from fontwright.prompts.weighing import CONTESTS, SCRIPT

POOL = 192  # generated codes, among which the style's neighbours are found
NEIGHBOURS = 8
ANCHOR_RANKS = [0, 1, 2, 4, 7, 11, 17, 25, 35, 48, 64]  # the nearest of the pool are as doubtful as the style
MISFIT_DISTANCE = 0.5  # between codes, for each nat
SHORTLIST = 3
VARIATION = 0.65  # of the spread among fonts with the same labels
PULLS = (0.2, 0.45, 0.7, 0.9)  # of the way to an anchor
CLEARER = 0.85  # the doubt that a later try must come under, as a share of the best so far
EXAMPLES = 6
EMPHASIS = 0.5  # of the way to the nearest example of the words
CONVERSIONS = np.linspace(0, 1, 11, dtype=np.float32)  # of the way to a font of the class that was named
STRIDES = np.array([1.0, 1.25, 1.5, 1.75], np.float32)
# Words for measures change nothing else. Other words replace a style's moods, but keep how it is built.
BUILD = MEASURED_LABELS | {"serif", "sans", "slab", "script", "blackletter", "handwritten", "rounded"}


def near(model: Model, like: Floats, labels: Mapping[str, float], seed: int, classes: Sequence[str]) -> Floats:
    """A variation on `like` that has the weighted labels, and without fail the classes."""
    shown, noise = model.impressions(like), seeded_noise(seed, POOL)
    # A user's font may itself be near to a training family, and to be like it is then to be as near.
    limit = model.description.ranking.most_borrowed
    most_borrowed = limit if model.borrowed(like) <= limit else 1.0
    own = {label: 1.0 for label in model.description.offered if shown[label] > 0.5}
    asked = {label: weight for label, weight in labels.items() if label not in FINISHES}
    # Most wide or thin italics are scripts, so the generator must be told when this is none.
    own |= {"script": -1.0} if own.keys() & {"serif", "sans", "slab"} else {}
    changed = _compatible(own, asked) | asked
    changed = model.asking(changed, classes) if classes else changed
    pool = model.codes(changed, noise)
    misfit = model.misfit(changed, pool)
    if asked:
        # The same noise under both conditions shows what the words do to fonts like this one.
        before = model.codes(own, noise)
        step = (pool - before)[_ranked(before, like, misfit)[:NEIGHBOURS]].mean(0)
        step += _emphasis(model, like, changed, asked, seed)
        tries = like + STRIDES[:, None] * step
        misfits = model.misfit(changed, tries)
        like = tries[np.argmax(misfits <= misfits.min() + model.description.ranking.fit_margin)]
    ranked = _ranked(pool, like, misfit)
    kindred, anchors = pool[np.sort(ranked[: POOL // 2])], pool[ranked[ANCHOR_RANKS]]
    code = _clearest(model, like + VARIATION * (kindred[:SHORTLIST] - kindred.mean(0)), anchors, most_borrowed)
    code = _in_class(code, pool[ranked], model.demand(changed, classes))
    # A new class brings its own slant and pitch, as when a roman is made a script.
    free = any(asked.get(label, 0) >= 0.5 for label in SCRIPT)
    pins = {label: changed.get(label, 0) for label in PINNED if label in asked or not free}
    return pinned(model.weights, code, {label: weight > 0 for label, weight in pins.items() if not 0 < weight < 0.75})


def _in_class(code: Floats, pool: Floats, demand: Demand) -> Floats:
    """The code, moved as far as it must be towards the first of the pool that has the classes."""
    goals = pool[demand.margins(pool) >= 0]
    if not len(goals):
        return code
    way = code + CONVERSIONS[:, None] * (goals[0] - code)
    moved: Floats = way[np.argmax(demand.margins(way) >= 0)]
    return moved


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


def _clearest(model: Model, variations: Floats, anchors: Floats, most_borrowed: float) -> Floats:
    """The decoder draws the generator's own codes best, so a doubtful variation is pulled further towards one."""
    best: Floats = variations[0]
    anchor, least = anchors[0], np.inf
    for pull in PULLS:
        for code in variations + pull * (anchor - variations):
            if (doubt := model.doubt(code)) < CLEARER * least and model.borrowed(code) <= most_borrowed:
                best, least = code, doubt
            if least <= 1:
                return best
        if pull == PULLS[0]:
            anchor = min(anchors, key=model.doubt)
    return best
