"""The pictures in the README and the model card: the first seeds of each prompt, whatever they look like.

python benchmarks/sheets.py docs/pictures
"""

import io
import sys
from pathlib import Path

from PIL import Image

import fontwright
from fontwright.fontfile.specimen import sheet
from fontwright.model.model import load_model

PROMPTS = [
    "elegant vintage",
    "friendly sans",
    "bold slab",
    "old-style italic",
    "thin geometric",
    "futuristic",
    "monospace",
    "handwritten",
    "wedding",
    "brush",
    "blackletter",
    "halloween",
    "stencil",
    "pixel",
]


def save(prompts, seeds, size, path):
    rows = [(words, [fontwright.generate(words, seed).to_bytes() for seed in range(seeds)]) for words in prompts]
    Image.open(io.BytesIO(sheet(rows, size=size))).quantize(16).save(path, optimize=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    save(PROMPTS, 3, 52, folder / "fonts.png")
    save(load_model().description.offered, 4, 40, folder / "labels.png")
