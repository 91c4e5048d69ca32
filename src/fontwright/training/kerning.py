"""Training the back end's kerning network on real fonts.

python -m fontwright.training.kerning CORPUS FONT_FOLDER src/fontwright/fontfile/kerning.safetensors
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import uharfbuzz as hb
from safetensors.numpy import save

from fontwright.files import write_atomically
from fontwright.fontfile.kerning import BANDS, KERNED, features, profiles
from fontwright.fontfile.trace.rings import find_rings
from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats, GlyphSet
from fontwright.sources.source import open_font, read_sfnt
from fontwright.training.corpus.packed import Corpus, read_corpus

MIN_KERNED_PAIRS = 300  # fonts with fewer were hardly kerned, and would teach that AV needs none
STEPS = 3000
FONTS_PER_BATCH = 16
GLYPHS_PER_SIDE = 20  # of each font in a batch
WIDTH = 64


@dataclass(frozen=True)
class Example:
    left: Floats
    right: Floats
    kerning: Floats  # (KERNED, KERNED), in units at CAP_HEIGHT


def shaped_kerning(font: hb.Font) -> Floats:
    """The kerning that HarfBuzz applies to each pair of `KERNED`, in units at CAP_HEIGHT."""
    buffer = hb.Buffer()
    buffer.add_str("".join(first + second for first in KERNED for second in KERNED))
    buffer.direction, buffer.script = "ltr", "Latn"
    hb.shape(font, buffer, dict.fromkeys(("liga", "clig", "calt", "rlig", "ccmp", "rclt"), False))
    if len(buffer.glyph_positions) != 2 * len(KERNED) ** 2:
        return np.zeros((len(KERNED), len(KERNED)))
    advances = np.array([position.x_advance for position in buffer.glyph_positions[::2]]).reshape(len(KERNED), -1)
    plain = np.array([font.get_glyph_h_advance(font.get_nominal_glyph(ord(c)) or 0) for c in KERNED])
    kerning: Floats = (
        (advances - plain[:, None]) * CAP_HEIGHT / font.get_glyph_extents(font.get_nominal_glyph(72)).y_bearing
    )
    return kerning


def kerned_fonts(corpus: Corpus, folder: Path, test: bool) -> dict[int, Floats]:
    """The real kerning of one font of each family on that side of the split, if it is well kerned."""
    complete = corpus.present[:, [corpus.characters.index(character) for character in KERNED]].all(1)
    complete &= np.array([(folder / file).is_file() for file in corpus.files])  # not a member or an instance
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(complete & (corpus.test == test)))
    chosen = {corpus.families[font]: int(font) for font in shuffled}.values()
    kernings = {font: shaped_kerning(open_font(read_sfnt(folder / corpus.files[font]))) for font in chosen}
    return {font: kerning for font, kerning in kernings.items() if np.count_nonzero(kerning) >= MIN_KERNED_PAIRS}


def example(glyphs: GlyphSet, kerning: Floats) -> Example:
    rows = [glyphs.characters.index(character) for character in KERNED]
    rings = find_rings(GlyphSet(KERNED, glyphs.fields[rows], glyphs.metrics[rows], glyphs.word_space))
    inks = np.split(rings.points, np.searchsorted(rings.glyph[rings.ring], np.arange(1, len(KERNED))))
    return Example(*profiles(inks, np.array([glyphs.advance(character) for character in KERNED])), kerning)


def train_kerning(examples: list[Example]) -> dict[str, Floats]:
    """The weights for `fontfile.kerning.predict`."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    inputs = [features(one.left, one.right) for one in examples]
    side, count = inputs[0][0].shape[1], len(KERNED)
    shapes = {
        "first": (side, WIDTH),
        "second": (side, WIDTH),
        "pair": (BANDS + 2, WIDTH),
        "first_character": (count, WIDTH),
        "second_character": (count, WIDTH),
        "hidden": (WIDTH, WIDTH // 2),
        "hidden_bias": (WIDTH // 2,),
        "output": (WIDTH // 2,),
    }
    w = {name: (0.1 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
    optimiser = torch.optim.AdamW(w.values())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=STEPS)
    for _ in range(STEPS):
        batch = []
        for font in random.integers(len(examples), size=FONTS_PER_BATCH):
            rows, columns = random.integers(count, size=(2, GLYPHS_PER_SIDE))
            (firsts, seconds, pairs), grid = inputs[font], np.ix_(rows, columns)
            batch.append((rows, columns, firsts[rows], seconds[columns], pairs[grid], examples[font].kerning[grid]))
        a, b, first, second, pair, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        hidden = pair @ w["pair"] + (first @ w["first"] + w["first_character"][a])[:, :, None]
        hidden = (hidden + (second @ w["second"] + w["second_character"][b])[:, None]).relu()
        kerning = 50 * (hidden @ w["hidden"] + w["hidden_bias"]).relu() @ w["output"]
        optimiser.zero_grad()
        torch.nn.functional.smooth_l1_loss(kerning, wanted.float(), beta=12).backward()
        optimiser.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in w.items()}


if __name__ == "__main__":
    corpus_folder, font_folder, output = map(Path, sys.argv[1:])
    packed = read_corpus(corpus_folder)
    real = kerned_fonts(packed, font_folder, test=False)
    print(f"{len(real)} kerned fonts")
    write_atomically(output, save(train_kerning([example(packed.glyphs(font), real[font]) for font in real])))
