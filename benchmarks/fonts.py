"""The quality of generated fonts, measured on the files, over seeds 0, 1, 2 and so on.

python benchmarks/fonts.py [SEEDS]
"""

import io
import sys
import tempfile
from pathlib import Path

import numpy as np
import ots
from fontTools.ttLib import TTFont

import fontwright
from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters
from fontwright.glyphs.charset import ALPHANUMERIC, ASCII, LETTERS
from fontwright.glyphs.measure import measure
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font

GROUPS = {
    "text": ["sans", "serif", "slab", "humanist", "geometric", "old-style", "monospace", "business", "bold", "italic"],
    "other": ["thin", "narrow", "wide", "high-contrast"],
    "display": ["formal", "didone", "blackletter", "brush", "handwritten", "cute", "futuristic"],
}
COLUMNS = ["read %", "broken %", "counters %", "points", "baseline", "stem", "width", "contrast", "serif", "slanted %"]


def row(font):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "font.ttf").write_bytes(font)
        ots.sanitize(str(path), check=True, capture_output=True)
    file = TTFont(io.BytesIO(font))
    glyphs = {character: file["glyf"][file.getBestCmap()[ord(character)]] for character in ASCII}
    assert all(glyph.numberOfContours for glyph in glyphs.values())
    measures = measure(extract_glyphs(open_font(font), LETTERS))
    return [
        100 * legibility(font),
        100 * len(broken_glyphs(font)) / len(ALPHANUMERIC),
        100 * len(lacking_counters(font)) / len(ALPHANUMERIC),
        np.mean([len(glyphs[character].coordinates) for character in ALPHANUMERIC]),
        abs(np.median([glyphs[letter].yMin for letter in "EHILThlmnr"])),
        measures.stem,
        measures.width,
        measures.contrast,
        measures.serif,
        100 * (measures.slant >= 6),
    ]


def show(name, rows):
    print(f"{name:16}" + "".join(f"{value:11.2f}" for value in np.mean(rows, axis=0)), flush=True)


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 8)
    print(" " * 16 + "".join(f"{column:>11}" for column in COLUMNS))
    for group, prompts in GROUPS.items():
        rows = []
        for prompt in prompts:
            rows += [row(fontwright.generate(prompt, seed).to_bytes()) for seed in seeds]
            show(prompt, rows[-len(seeds) :])
        show(f"ALL {group}", rows)
