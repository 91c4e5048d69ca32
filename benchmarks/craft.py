"""How well text faces are made, beside the real ones that the model never saw.

    python benchmarks/craft.py CORPUS FONTS [--model PATH]

FONTS is the folder that CORPUS was packed from. Figures are medians over seeds 0 to 11 of each prompt, and over one
regular font of each held-out family. All are measured on the font file, with capitals 700 units tall.
"""

import argparse
from pathlib import Path

import numpy as np

import fontwright
from fontwright.fontfile.dents import dents_per_glyph
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.proportions import ink_across
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt
from fontwright.training.corpus.packed import read_corpus

PROMPTS = {
    "sans": ["sans", "rounded", "geometric", "humanist sans", "bold sans"],
    "serif": ["serif", "old-style", "didone", "bold serif"],
    "slab": ["slab", "clarendon"],
}
SEEDS = range(12)
FOOT_HEIGHTS, STEM_HEIGHT, BEYOND_STEM = np.arange(-15, 90, 2) + 0.01, 120.01, 80  # units


def foot(glyph):
    """The ink about the foot of the first stem, on a grid of half units."""
    rings = [Glyph(0, (contour,)).samples(12) for contour in glyph.contours]
    starts, ends = np.concatenate(rings), np.concatenate([np.roll(ring, -1) for ring in rings])

    def crossings(height):
        cut = (starts.imag > height) != (ends.imag > height)
        return np.sort((starts + (ends - starts) * (height - starts.imag) / ((ends - starts).imag + 1e-12)).real[cut])

    middle = crossings(STEM_HEIGHT)[:2].mean()
    xs = np.arange(-300, 300, 0.5)
    return xs, np.array([np.searchsorted(crossings(height), middle + xs) % 2 for height in FOOT_HEIGHTS], bool)


def measures(sfnt):
    glyphs = real_outlines(open_font(sfnt), tuple("bdhklmn")).glyphs
    xs, own = foot(glyphs["n"])
    near = np.abs(xs) < ink_across(glyphs["n"], STEM_HEIGHT)[0] / 2 + BEYOND_STEM
    feet = np.mean([(foot(glyphs[letter])[1] ^ own)[:, near].sum() / own[:, near].sum() for letter in "mhk"])
    return dents_per_glyph(sfnt), 100 * feet, np.ptp([glyphs[letter].samples(8).imag.max() for letter in "bdhkl"])


def report(name, fonts):
    dents, feet, ascenders = np.median([measures(font) for font in fonts], axis=0)
    print(f"{name}: {len(fonts)} fonts, {dents:.2f} dents a glyph, feet {feet:.1f} %, ascenders {ascenders:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus", type=Path)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("--model")
    given = parser.parse_args()
    corpus = read_corpus(given.corpus)
    for kind, prompts in PROMPTS.items():
        held = np.flatnonzero(corpus.test & corpus.labels[:, corpus.label_names.index(kind)])
        files = [corpus.files[font] for font in held if Path(corpus.files[font]).stem == "400"]
        report(f"real {kind}", [read_sfnt(given.fonts / file) for file in files])
        fonts = [fontwright.generate(words, seed, model=given.model).to_bytes() for words in prompts for seed in SEEDS]
        report(f"generated {kind}", fonts)
