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

LOGOS = ["elegant vintage", "friendly sans", "bold slab", "old-style italic", "futuristic"]
PROMPTS = [
    "serif",
    "humanist sans",
    "clarendon",
    "thin geometric",
    "typewriter",
    "monospace",
    "handwritten",
    "wedding",
    "brush",
    "blackletter",
    "stencil",
    "pixel",
]


def picture(prompts, seeds, text, size):
    rows = [(words, [fontwright.generate(words, seed).to_bytes() for seed in range(seeds)]) for words in prompts]
    return Image.open(io.BytesIO(sheet(rows, text, size)))


def save(parts, path):
    page = Image.new("L", (max(part.width for part in parts), sum(part.height for part in parts)), 255)
    for number, part in enumerate(parts):
        page.paste(part, (0, sum(above.height for above in parts[:number])))
    page.quantize(16).save(path, optimize=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    save([picture(LOGOS, 2, "Regal Q&3", 150), picture(PROMPTS, 3, "Hamburgefonts", 58)], folder / "fonts.png")
    save([picture(load_model().description.offered, 4, "Hamburgefonts", 40)], folder / "labels.png")
