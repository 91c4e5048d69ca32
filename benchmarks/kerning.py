"""The back end's kerning against the real kerning of held-out families, beside no kerning at all.

    python benchmarks/kerning.py FONTS

Each real font is rebuilt from its outlines, and HarfBuzz shapes every pair in both. Errors are in units of a 1000 em.
"""

import sys
from pathlib import Path

import numpy as np

from fontwright.fontfile import FontInfo, build_font
from fontwright.glyphs.outlined import OUTLINED
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt
from fontwright.training.kerning import ALPHABETS, kerned_examples, shaped_kerning

CLASSIC_PAIRS = {
    "Latn": "AV VA AT AY To Ta Te Yo Vo LT LY P. F, r. y. PA",
    "Grek": "ΑΥ ΥΑ ΑΤ ΤΑ Το Τα Γα Γο ΓΑ ΛΥ ΡΑ Ρ.",
    "Cyrl": "ГА Го Га ТА То Та УА Уд АУ АЧ РА Р. г.",
}


def compared(example):
    """A row for each pair: our kerning, the real one, and whether the pair is a classic."""
    outlines = real_outlines(open_font(read_sfnt(example.file)), (*OUTLINED, *example.characters))
    rebuilt = open_font(build_font(outlines, FontInfo("Rebuilt")).to_bytes())
    if not all(rebuilt.get_nominal_glyph(ord(character)) for character in example.characters):
        return np.zeros((0, 3))
    ours = shaped_kerning(rebuilt, example.characters, example.script)
    classics = CLASSIC_PAIRS[example.script].split()
    classic = [first + second in classics for first in example.characters for second in example.characters]
    return np.column_stack([ours.ravel(), example.kerning.ravel(), classic])


if __name__ == "__main__":
    examples = list(kerned_examples(Path(sys.argv[1]), test=True))
    for script in ALPHABETS:
        fonts = [rows for one in examples if one.script == script and len(rows := compared(one))]
        ours, real, classic = np.concatenate(fonts).T
        print(f"{script}, {len(fonts)} fonts")
        for name, pairs in (
            ("all pairs", slice(None)),
            ("kerned in the real font", real != 0),
            ("classic", classic > 0),
        ):
            print(
                f"  {name}: {np.abs(ours - real)[pairs].mean():.1f}; with no kerning {np.abs(real[pairs]).mean():.1f}"
            )
