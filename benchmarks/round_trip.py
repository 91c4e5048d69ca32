"""What the tracer does to real fonts: each goes to fields, through the tracer, and into a TrueType font again.

python benchmarks/round_trip.py FONT... [--picture FILE.png] [--words WORDS]...

Figures are over the letters and digits, in units of a font whose capitals are 700 tall. "mean" is the distance between
the two outlines, and "worst" is its largest value in the median glyph. --words adds the dents of seeds 0 to 3.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

import fontwright
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.dents import dents_per_glyph, drawn_glyphs, evenly
from fontwright.fontfile.specimen import sheet
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import CAP_HEIGHT
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font, read_sfnt

COLUMNS = ["own dents", "dents", "mean", "worst", "CPU ms"]
SEEDS = range(4)


def distances(glyph, other):
    """From points along each glyph's outline to the other's outline."""
    rings = [[evenly(contour) for contour in one.contours] for one in (glyph, other)]
    dense = (np.concatenate([np.linspace(ring, np.roll(ring, -1), 9).ravel() for ring in own]) for own in rings)
    first, second = (np.column_stack([points.real, points.imag]) for points in dense)
    return np.append(KDTree(second).query(first[::8])[0], KDTree(first).query(second[::8])[0])


def round_trip(real):
    fields, seconds = extract_glyphs(open_font(real)), []
    for _ in range(3):
        started = time.process_time()
        outlines = outlines_of(fields)
        seconds.append(time.process_time() - started)
    traced = build_font(outlines, FontInfo("Traced")).to_bytes()
    # The traced font is at the right scale already, however tall its H came out.
    opened = open_font(traced)
    scale = opened.get_glyph_extents(opened.get_nominal_glyph(ord("H"))).y_bearing / CAP_HEIGHT
    again = (glyph.mapped(lambda points: points * scale) for glyph in drawn_glyphs(traced, ALPHANUMERIC))
    apart = list(map(distances, drawn_glyphs(real, ALPHANUMERIC), again))
    mean, worst = np.concatenate(apart).mean(), np.median([own.max() for own in apart])
    return traced, [dents_per_glyph(real), dents_per_glyph(traced), mean, worst, 1000 * min(seconds)]


def show(name, values):
    print(f"{name[-32:]:32}" + "".join(f"{value:>11.2f}" for value in values), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("fonts", nargs="+", type=Path)
    parser.add_argument("--picture", type=Path)
    parser.add_argument("--words", action="append", default=[])
    arguments = parser.parse_args()
    print(" " * 32 + "".join(f"{column:>11}" for column in COLUMNS))
    rows, shown = [], []
    for path in arguments.fonts:
        traced, row = round_trip(real := read_sfnt(path))
        show(str(path), row)
        rows.append(row)
        shown += [("drawn", [real]), ("traced", [traced])]
    show("Mean", np.mean(rows, axis=0))
    for words in arguments.words:
        found = np.mean([dents_per_glyph(fontwright.generate(words, seed).to_bytes()) for seed in SEEDS])
        print(f"{words:43}{found:>11.2f}")
    if arguments.picture:
        arguments.picture.write_bytes(sheet(shown, "RKWmbfgas &38 Qky", 250))
