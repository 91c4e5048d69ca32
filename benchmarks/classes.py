"""Whether a font has the class that its words name, beside every other label.

    python benchmarks/classes.py [MODEL]

Every pair is judged on its style code by the model's classifier. That also chose the code, so the font is drawn too,
and its file judged by the describer. Exits with 1 if either share misses the target.
"""

import sys
from collections import Counter

from fontwright.generation import make_font, recipe_for, style_of
from fontwright.glyphs.charset import LETTERS
from fontwright.model.describing import describe_font
from fontwright.model.model import load_model

RIVALS = ("serif", "sans", "slab", "script", "blackletter")
NAMED = (*RIVALS, "monospace")
SEEDS = 2
TARGET = 0.95


def has_class(impressions, named):
    """It must be the likeliest of the rivals. A slab is a serif too."""
    if named not in RIVALS:
        return impressions[named] > 0.5
    return max(RIVALS, key=impressions.get) in ({"serif", "slab"} if named == "serif" else {named})


def report(title, cases, judge):
    misses = Counter(words for words, named, seed in cases if not has_class(judge(words, seed), named))
    share = 1 - misses.total() / len(cases)
    print(f"{title}: {share:.1%} of {len(cases)}. Missed: {', '.join(misses) or 'none'}", flush=True)
    return share


def main(path=None):
    model = load_model(path)
    offered = model.description.offered
    pairs = [(f"{label} {named}", named) for named in NAMED if named in offered for label in offered if label != named]
    # Of two classes the last counts, but "sans serif" is one name.
    cases = [(words, named, seed) for words, named in pairs if words != "sans serif" for seed in range(SEEDS)]

    def by_code(words, seed):
        return model.impressions(style_of(recipe_for(words, seed, model)).code)

    def by_file(words, seed):
        return describe_font(make_font(recipe_for(words, seed, model), only=LETTERS).to_bytes(), model)

    shares = report("Codes", cases, by_code), report("Drawn", cases, by_file)
    return int(min(shares) < TARGET)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
