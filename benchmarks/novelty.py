"""How far generated fonts lie from the nearest training font, beside real families that the model never saw.

    python benchmarks/novelty.py CORPUS

Each held-out family gives one font, and that font's labels give one prompt. A distance is the root mean square
difference in ink between 16 × 16 thumbnails of the 52 letters, each in its own box.
"""

import sys
from pathlib import Path

import numpy as np

import fontwright
from fontwright.glyphs.charset import LETTERS
from fontwright.model.model import load_model
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font
from fontwright.training.corpus.packed import read_corpus

TEXT_CLASSES = {"sans", "serif", "slab"}
SEEDS = 64  # in sets of eight; one set's figure depends on how many of its seeds share a school


def thumbnails(ink):
    return ink[: len(LETTERS)].reshape(-1, 16, 4, 16, 4).mean((2, 4), dtype=np.float32).ravel()


def generated(words, seed):
    return thumbnails(extract_glyphs(open_font(fontwright.generate(words, seed).to_bytes()), LETTERS).fields > 0)


def nearest(font, others):
    return np.sqrt(np.einsum("ij,ij->i", difference := others - font, difference).min() / font.size)


if __name__ == "__main__":
    corpus, offered = read_corpus(Path(sys.argv[1])), load_model().description.offered
    training = np.array(
        [thumbnails(corpus.fields[font, : len(LETTERS)] > 127) for font in np.flatnonzero(~corpus.test)]
    )
    rows = []
    for seed, font in enumerate({corpus.families[font]: font for font in np.flatnonzero(corpus.test)}.values()):
        labels = [label for label in np.array(corpus.label_names)[corpus.labels[font]] if label in offered]
        if labels:
            real, new = thumbnails(corpus.fields[font] > 127), generated(labels, seed)
            rows.append((nearest(real, training), nearest(new, training), bool(TEXT_CLASSES.intersection(labels))))
    table = np.array(rows)
    for name, part in (("all", table), ("text", table[table[:, 2] == 1]), ("display", table[table[:, 2] == 0])):
        real, new = np.median(part[:, :2], axis=0)
        print(f"{name}: {len(part)} families; real {real:.3f}, generated {new:.3f}, ratio {new / real:.2f}")
    for words in ("sans", "serif", "formal", "blackletter", "brush"):
        fonts = np.array([generated(words, seed) for seed in range(SEEDS)])
        new, eights = np.median([nearest(font, training) for font in fonts]), np.split(fonts, SEEDS // 8)
        apart = np.median([nearest(own[at], np.delete(own, at, 0)) for own in eights for at in range(8)])
        print(f"{words}: {new:.3f} to the nearest training font, {apart:.3f} to the nearest of seven other seeds")
