"""A blind test of text faces at 150 px.

    python benchmarks/blind.py CORPUS FONTS FOLDER [--seed N] [--model PATH]

FONTS is the folder that CORPUS was packed from. One font of each of 24 held-out text superfamilies is drawn by lot,
and its labels are the prompt of one generated font. The 48 lines are shuffled onto sheets in FOLDER. The key is
printed instead, for a judge must not see it.
"""

import argparse
import json
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import fontwright
from fontwright.fontfile.specimen import set_text
from fontwright.model.model import load_model
from fontwright.sources.source import read_sfnt
from fontwright.training.corpus.packed import read_corpus, superfamily
from fontwright.training.outlines.series import DISPLAY_LABELS, TEXT_CLASSES

EACH, SIZE, LINES_PER_SHEET, WIDTH, LINE_HEIGHT = 24, 150, 6, 1500, 200
TEXTS = ("Quick & Wry 38", "Regal Whisky 5&2", "Maps & Quays 96", "Brisk Swing & 47")


def held_out_text_fonts(corpus, random):
    families = defaultdict(list)
    for font in np.flatnonzero(corpus.test):
        labels = set(np.array(corpus.label_names)[corpus.labels[font]].tolist())
        if labels & TEXT_CLASSES and not labels & DISPLAY_LABELS:
            families[superfamily(corpus.families[font])].append((font, labels))
    chosen = random.choice(sorted(families), EACH, replace=False)
    return [families[name][random.integers(len(families[name]))] for name in chosen]


def write_sheets(folder, lines):
    """Each line is a font file's bytes and a text."""
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(lines), LINES_PER_SHEET):
        sheet = Image.new("L", (WIDTH, LINES_PER_SHEET * LINE_HEIGHT), 255)
        for row, (data, text) in enumerate(lines[first : first + LINES_PER_SHEET]):
            line = set_text(data, text, SIZE)
            sheet.paste(line.crop(Image.eval(line, lambda grey: 255 - grey).getbbox()), (60, row * LINE_HEIGHT + 20))
            ImageDraw.Draw(sheet).text((6, row * LINE_HEIGHT + 80), str(first + row + 1), 0, font_size=28)
        sheet.save(folder / f"{first // LINES_PER_SHEET + 1}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name in ("corpus", "fonts", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model")
    given = parser.parse_args()
    corpus, random = read_corpus(given.corpus), np.random.default_rng(given.seed)
    offered, lines = set(load_model(given.model).description.offered), []
    for font, labels in held_out_text_fonts(corpus, random):
        words, seed = sorted(labels & offered), int(random.integers(1_000_000))
        lines.append((f"real: {corpus.files[font]}", read_sfnt(given.fonts / corpus.files[font])))
        generated = fontwright.generate(words, seed, model=given.model)
        lines.append((f"generated: {' '.join(words)}, seed {seed}", generated.to_bytes()))
    lines = [lines[index] for index in random.permutation(len(lines))]
    write_sheets(given.folder, [(data, text) for (_, data), text in zip(lines, cycle(TEXTS))])
    print(json.dumps({number: name for number, (name, _) in enumerate(lines, 1)}, indent=1))
