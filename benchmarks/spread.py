"""How far apart the seeds of a whole brief are, beside those of two words.

    python benchmarks/spread.py [BRIEFS.jsonl]

The spread is the mean distance between the style codes of six seeds. "With every label" adds up a brief's words
without keeping to those that tell.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist

from fontwright import FontwrightError
from fontwright.model.model import load_model
from fontwright.prompts.prompt import terms_of, understand
from fontwright.prompts.weighing import weigh

SEEDS = range(6)
MOODS = ("calm", "elegant", "friendly", "vintage", "playful", "modern", "sturdy", "delicate")
SUBJECTS = ("serif", "sans", "script", "slab", "bakery", "wedding")


def spread(model, weights, classes):
    asked = model.asking(weights, classes)
    return pdist([model.code(model.draws(asked, seed, 1, classes)[0]) for seed in SEEDS]).mean()


if __name__ == "__main__":
    model, path = load_model(), Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("briefs.jsonl")
    labels = model.description.offered
    pairs = [understand(f"{mood} {subject}", labels) for mood in MOODS for subject in SUBJECTS]
    spreads = {"Two words": [spread(model, one.weights, one.classes) for one in pairs]}
    for line in path.read_text(encoding="utf-8").splitlines():
        try:
            brief = understand(json.loads(line)["prompt"], labels)
        except FontwrightError:
            continue
        for name, weights in (("Briefs", brief.weights), ("With every label", weigh(terms_of(brief, labels))[0])):
            spreads.setdefault(name, []).append(spread(model, weights, brief.classes))
    for name, values in spreads.items():
        print(f"{name}: median {np.median(values):.1f}, lowest tenth under {np.quantile(values, 0.1):.1f}")
