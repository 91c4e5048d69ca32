"""Whether every weight and width of a variable font is sound.

    python benchmarks/axes.py [--seeds 1] [--first-seed 0] [PROMPT...]

Each glyph that has contours is drawn from the file at weights 200 to 800 in steps of 50, at the corners of the space,
and at random places in it. Skia tells whether it crosses or touches itself. At the first of the random places, and the
lightest and narrowest corner, FreeType draws the letters to find vanished hairlines. Exits with 1 on any fault.
"""

import argparse
import sys

import numpy as np

import fontwright
from fontwright.fontfile.compose.rules.written import WRITTEN
from fontwright.fontfile.soundness import pinched_glyphs, tangled_glyphs
from fontwright.glyphs.outlined import OUTLINED

PROMPTS = ["sans", "serif", "didone", "slab", "monospace", "rounded", "italic serif", "typewriter"]
DRAWN = [key for key in OUTLINED if len(key) == 1 and key.isalnum()]  # whose contours must not overlap each other
FIXED = [(weight, 100) for weight in range(200, 801, 50)] + [(800, 115), (800, 85), (200, 115), (200, 85)]
RANDOM = 5


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("prompts", nargs="*", default=PROMPTS)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--first-seed", type=int, default=0)
    options, random = parser.parse_args(), np.random.default_rng(0)
    outlines = letters = tangles = pinches = 0
    for prompt in options.prompts:
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            font = fontwright.generate_variable(prompt, seed=seed)
            file, glyphs = font.to_bytes(), font.design.glyphs
            drawn = "".join(key for key in DRAWN if glyphs[key].contours)
            apart = set(drawn) - set(
                WRITTEN if font.design.slant else ""
            )  # an italic builds these of overlapping parts
            places = FIXED + random.uniform((200, 85), (800, 115), (RANDOM, 2)).round().tolist()
            lights = places[len(FIXED) - 1 : len(FIXED) + 1]
            tangled = [(*at, n) for at in places for n in tangled_glyphs(file, {"wght": at[0], "wdth": at[1]}, apart)]
            pinched = [(*at, letter) for at in lights for letter in pinched_glyphs(file, at[::-1], drawn)]
            print(f"{prompt}, seed {seed}: tangled {tangled or 'none'}; pinched {pinched or 'none'}", flush=True)
            outlines += len(places) * sum(bool(glyph.contours) for glyph in glyphs.values())
            letters += len(lights) * len(drawn)
            tangles, pinches = tangles + len(tangled), pinches + len(pinched)
    print(f"{tangles} of {outlines:,} outlines are tangled, and {pinches} of {letters:,} letters are pinched.")
    return int(tangles + pinches > 0)


if __name__ == "__main__":
    sys.exit(main())
