"""Training the back end's kerning network on real fonts. Each family has a folder of its own.

python -m fontwright.training.kerning FONTS src/fontwright/fontfile/kerning/network.safetensors
"""

import string
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
import uharfbuzz as hb
from safetensors.numpy import save

from fontwright.files import write_atomically
from fontwright.fontfile.kerning.network import SIGNS, USUAL, forward, glyph_inputs, pair_inputs
from fontwright.fontfile.kerning.profiles import profiles
from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.sources.contours import real_outlines
from fontwright.sources.finding import find_fonts
from fontwright.sources.source import open_font, read_sfnt
from fontwright.training.corpus.packed import held_out

ALPHABETS = {
    "Latn": string.ascii_letters + "ÆŒÞßæœþð",
    "Grek": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρςστυφχψω",
    "Cyrl": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄЂЉЊЋабвгдежзиклмнопрстуфхцчшщъыьэюяєђљњћ",
}
MIN_KERNED_SHARE = 0.08  # of pairs of letters; a font with fewer was hardly kerned, and would teach that AV needs none
FONTS_OF_A_FAMILY = 3
STEPS = 12_000
FONTS_PER_BATCH = 24
GLYPHS_PER_SIDE = 18  # of each font in a batch
GLYPH_WIDTH, PAIR_WIDTH = 128, 48


@dataclass(frozen=True)
class Example:
    """One script of one font."""

    file: Path
    script: str
    characters: str
    inputs: tuple[Floats, Floats, Floats]  # from `glyph_inputs`
    kerning: Floats  # (characters, characters), in units at CAP_HEIGHT


def shaped_kerning(font: hb.Font, characters: str, script: str) -> Floats:
    """The kerning that HarfBuzz applies to each pair, in units at CAP_HEIGHT."""
    buffer = hb.Buffer()
    buffer.add_str("".join(first + second for first in characters for second in characters))
    buffer.direction, buffer.script = "ltr", script
    hb.shape(font, buffer, dict.fromkeys(("liga", "clig", "calt", "rlig", "ccmp", "rclt", "locl"), False))
    if len(positions := buffer.glyph_positions) != 2 * len(characters) ** 2:
        return np.zeros((len(characters), len(characters)))
    advances = np.array([position.x_advance for position in positions[::2]]).reshape(len(characters), -1)
    plain = np.array([font.get_glyph_h_advance(font.get_nominal_glyph(ord(c))) for c in characters])
    height = font.get_glyph_extents(font.get_nominal_glyph(ord("H"))).y_bearing
    kerning: Floats = ((advances - plain[:, None]) * CAP_HEIGHT / height).astype(np.float32)
    return kerning


def kerned_examples(folder: Path, test: bool) -> Iterator[Example]:
    """The well-kerned scripts of a few fonts of each family on that side of the split."""
    families = {family.name: list(files) for family, files in groupby(find_fonts(folder), lambda file: file.parent)}
    random = np.random.default_rng(0)
    for files, held in zip(
        families.values(), held_out(list(families), np.zeros((len(families), 0), bool)), strict=True
    ):
        if held == test:
            for index in random.permutation(len(files))[:FONTS_OF_A_FAMILY]:
                yield from _examples(files[index])


def _examples(file: Path) -> Iterator[Example]:
    font = open_font(read_sfnt(file))
    for script, alphabet in ALPHABETS.items():
        letters = "".join(letter for letter in alphabet if font.get_nominal_glyph(ord(letter)))
        if len(letters) < 0.75 * len(alphabet) or shaped_kerning(font, letters, script).astype(bool).mean() < (
            MIN_KERNED_SHARE
        ):
            continue
        # Tabular figures are left unkerned on purpose, which says nothing of their shapes.
        tabular = len({font.get_glyph_h_advance(font.get_nominal_glyph(ord(figure)) or 0) for figure in "018"}) == 1
        wanted = letters + SIGNS + string.digits * (script == "Latn" and not tabular)
        glyphs = real_outlines(font, tuple(USUAL + wanted)).glyphs
        if all(letter in glyphs for letter in USUAL):
            characters = "".join(character for character in wanted if character in glyphs)
            keys = [*characters, *USUAL]
            inputs = glyph_inputs(profiles(glyphs, keys), keys)
            yield Example(file, script, characters, inputs, shaped_kerning(font, characters, script))


def predicted(weights: Mapping[str, Floats], example: Example) -> Floats:
    glyphs, left, right = (part[: len(example.characters)] for part in example.inputs)
    return forward(weights, glyphs, glyphs, pair_inputs(right, left))


def train_kerning(examples: Sequence[Example], steps: int = STEPS) -> dict[str, Floats]:
    """The weights for `network.forward`."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    glyphs, left, right = examples[0].inputs
    shapes = {"pair": (pair_inputs(right, left).shape[-1], PAIR_WIDTH), "hidden": (PAIR_WIDTH, PAIR_WIDTH // 2)}
    for side in ("first", "second"):
        shapes |= {f"{side}.1": (glyphs.shape[1], GLYPH_WIDTH), f"{side}.2": (GLYPH_WIDTH, GLYPH_WIDTH)}
        shapes[f"{side}.3"] = GLYPH_WIDTH, PAIR_WIDTH
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights |= {f"{name}.bias": torch.zeros(shapes[name][1]) for name in shapes if not name.endswith(("pair", "3"))}
    weights["output"] = torch.zeros(PAIR_WIDTH // 2)
    optimiser = torch.optim.AdamW([weight.requires_grad_() for weight in weights.values()], weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps)
    for _ in range(steps):
        batch = []
        for index in random.integers(len(examples), size=FONTS_PER_BATCH):
            example = examples[index]
            rows, columns = random.integers(len(example.characters), size=(2, GLYPHS_PER_SIDE))
            glyphs, left, right = example.inputs
            pairs = pair_inputs(right[rows], left[columns])
            batch.append((glyphs[rows], glyphs[columns], pairs, example.kerning[rows][:, columns]))
        firsts, seconds, gaps, real = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        optimiser.zero_grad()
        torch.nn.functional.smooth_l1_loss(forward(weights, firsts, seconds, gaps), real, beta=20).backward()
        optimiser.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


if __name__ == "__main__":
    fonts, output = map(Path, sys.argv[1:])
    found = list(kerned_examples(fonts, test=False))
    print(", ".join(f"{sum(one.script == script for one in found)} {script}" for script in ALPHABETS))
    write_atomically(output, save(train_kerning(found)))
