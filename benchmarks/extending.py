"""Strip the Cyrillic from real fonts, extend them, and compare the new letters with the designers' own.

python benchmarks/extending.py [--picture PNG] FONT...

Give it fonts that the model was not trained on. Letters that are Latin shapes are not measured.
"""

import argparse
import io
from pathlib import Path

import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont

from fontwright import FontwrightError
from fontwright.extending import extend_font
from fontwright.fontfile.compose.ink import Ink, length
from fontwright.fontfile.specimen import sheet
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt

CYRILLIC = range(0x400, 0x530)
STEMS = {"stem": "пцшщ", "cap stem": "ГПЦШЩ"}
HEIGHTS = {"x-height": "вгжзклнптцшыэюя", "cap height": "БГЖЗИЛПЦШЫЭЮЯ"}
ROUND = {"round height": "зэю"}  # with both overshoots
LIMITS = (8, 8, 2, 2, 2)  # per cent
SAMPLE = "Hand Жёлтый щегол, Дюжина"


def stripped(sfnt):
    font, file = TTFont(io.BytesIO(sfnt)), io.BytesIO()
    subsetter = subset.Subsetter(subset.Options(layout_features=["*"], name_IDs=["*"], notdef_outline=True))
    subsetter.populate(unicodes=[code for code in font.getBestCmap() if code not in CYRILLIC])
    subsetter.subset(font)
    font.save(file)
    return file.getvalue()


def measures(sfnt):
    """Each is the median over its letters. A stem is the widest stroke at half of the letter's height."""
    letters = tuple("".join([*STEMS.values(), *HEIGHTS.values()]))
    inks = {key: Ink.of(glyph.contours) for key, glyph in real_outlines(open_font(sfnt), letters).glyphs.items()}
    stems = [[length(inks[key].widest(0.5 * inks[key].top)) for key in keys] for keys in STEMS.values()]
    heights = [[inks[key].top for key in keys] for keys in HEIGHTS.values()]
    bowls = [[inks[key].height for key in keys] for keys in ROUND.values()]
    return np.array([np.median(values) for values in stems + heights + bowls])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="+", type=Path)
    parser.add_argument("--picture", type=Path, help="write each extended font beside the truth")
    options = parser.parse_args()
    print(" " * 34 + "".join(f"{name + ' %':>15}" for name in [*STEMS, *HEIGHTS, *ROUND]))
    errors, rows = [], []
    for path in options.fonts:
        name, truth = f"{path.parent.name}/{path.stem}"[-34:], read_sfnt(path)
        try:
            made = extend_font(stripped(truth), name, "ru").to_bytes()
        except FontwrightError:
            print(f"{name:34}{'refused':>15}")
            continue
        errors.append(100 * (measures(made) / measures(truth) - 1))
        rows.append((name, [made, truth]))
        print(f"{name:34}" + "".join(f"{error:+15.1f}" for error in errors[-1]), flush=True)
    print(f"{len(errors)} of {len(options.fonts)} extended")
    if errors:
        print(f"{'median error':34}" + "".join(f"{error:15.1f}" for error in np.median(np.abs(errors), axis=0)))
        print(f"{'within 8, 8, 2, 2 and 2 %':34}" + "".join(f"{n:15}" for n in (np.abs(errors) <= LIMITS).sum(0)))
    if options.picture and rows:
        options.picture.write_bytes(sheet(rows, SAMPLE, 48))
