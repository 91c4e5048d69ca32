"""Whether every letter is whole on the way from a script to a sans.

    python benchmarks/blends.py [SEEDS]

Each of the three steps between the ends of a five-step blend is read by Tesseract, and searched for broken letters.
"""

import sys
from dataclasses import replace
from itertools import product

import numpy as np

from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters
from fontwright.generation import make_font, recipe_for
from fontwright.glyphs.charset import ALPHANUMERIC, ASCII

SCRIPTS = ("formal", "script", "brush script")
SHARES = (0.25, 0.5, 0.75)


def main(seeds=2):
    rows = []
    for script, seed, share in product(SCRIPTS, range(int(seeds)), SHARES):
        recipe = replace(recipe_for(script, seed), partner=recipe_for("sans", seed), share=share)
        font = make_font(recipe, only=ASCII + " ").to_bytes()
        read, broken, lacking = legibility(font), broken_glyphs(font), lacking_counters(font)
        print(f"{script}, seed {seed}, at {share}: {read:.1%} read; broken {broken}; lacking a counter {lacking}")
        rows.append((read, len(broken), len(lacking)))
    (read, *_), (_, broken, lacking) = np.mean(rows, 0), np.sum(rows, 0)
    print(f"{read:.1%} read. Of {len(rows) * len(ALPHANUMERIC):,}, {broken:g} broken and {lacking:g} lack a counter.")


if __name__ == "__main__":
    main(*sys.argv[1:])
