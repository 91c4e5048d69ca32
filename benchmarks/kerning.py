"""The back end's kerning against the real kerning of held-out families, beside no kerning at all.

    python benchmarks/kerning.py CORPUS FONT_FOLDER

Each real font is rebuilt from its fields, and HarfBuzz shapes every pair in both. Errors are in units of a 1000 em.
"""

import sys
from pathlib import Path

import numpy as np

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.kerning import KERNED
from fontwright.fontfile.trace import outlines_of
from fontwright.sources.source import open_font
from fontwright.training.corpus.packed import read_corpus
from fontwright.training.kerning import kerned_fonts, shaped_kerning

CLASSIC_PAIRS = ["AV", "VA", "AT", "AY", "To", "Ta", "Te", "Yo", "Vo", "LT", "LY", "P.", "F,", "r.", "y.", "PA"]

if __name__ == "__main__":
    corpus = read_corpus(Path(sys.argv[1]))
    fonts = kerned_fonts(corpus, Path(sys.argv[2]), test=True)
    real = np.array(list(fonts.values()))
    rebuilt = (build_font(outlines_of(corpus.glyphs(font)), FontInfo("Rebuilt")).to_bytes() for font in fonts)
    ours = np.array([shaped_kerning(open_font(font)) for font in rebuilt])
    classic = np.zeros(real.shape, bool)
    for first, second in CLASSIC_PAIRS:
        classic[:, KERNED.index(first), KERNED.index(second)] = True
    print(f"{len(real)} families")
    for name, pairs in (
        ("all pairs", real == real),
        ("pairs kerned in the real font", real != 0),
        ("classic", classic),
    ):
        errors = [(np.abs(error).mean(), np.sqrt(np.mean(error**2))) for error in ((ours - real)[pairs], real[pairs])]
        print("{}: mean {:.1f}, RMS {:.1f}; with no kerning {:.1f}, {:.1f}".format(name, *errors[0], *errors[1]))
