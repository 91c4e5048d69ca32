"""How many fonts of display prompts follow one real family, measured on the files.

    python benchmarks/borrowing.py FONTS [--model MODEL] [--seeds 8] [--first-seed 0] [PROMPT...]

FONTS has a folder for each family, named for it, with the regular style as 400.woff2. Each letter is drawn by
FreeType, scaled to 20 × 20 pixels in its own box and blurred; its nearest likeness is the real letter that correlates
best with it. This shares no code or table with the model's own check. A label whose fonts still follow one family, or
no longer look like it, is one to withhold.
"""

import argparse
import io
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter

from fontwright.generation import make_font, recipe_for
from fontwright.glyphs.charset import LETTERS
from fontwright.model.model import load_model

PROMPTS = [
    *("active", "art deco", "artistic", "blackletter", "blobby", "brush", "childlike", "cute", "excited", "fancy"),
    *("fat face", "formal", "futuristic", "halloween", "handwritten", "happy", "heavy metal", "informal", "innovative"),
    *("learn-to-write", "loud", "medieval", "playful", "script", "sophisticated", "techno", "upright-script", "wacky"),
    *("wedding invitation", "woodtype"),
]
FOLLOWS_FROM = 0.4  # of the letters
CAP_PIXELS = 40


def ink_of(face, letter):
    left, top, right, bottom = face.getbbox(letter)
    ink = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(ink).text((1 - left, 1 - top), letter, 255, face)
    return ink


def thumbnails(font):
    large = ImageFont.truetype(io.BytesIO(font), 256)
    face = large.font_variant(size=256 * CAP_PIXELS / -large.getbbox("H", anchor="ls")[1])
    inks = (ink_of(face, letter) for letter in LETTERS)
    small = np.array([ink.resize((20, 20), Image.Resampling.BOX, ink.getbbox()) for ink in inks], np.float32)
    rows = gaussian_filter(small, (0, 0.7, 0.7)).reshape(len(LETTERS), -1)
    rows -= rows.mean(1, keepdims=True)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)


def most_followed(font, real, superfamilies):
    nearest = np.einsum("flp,lp->fl", real, thumbnails(font)).argmax(0)
    name, count = Counter(superfamilies[index] for index in nearest).most_common(1)[0]
    return count / len(LETTERS), name


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("fonts", type=Path)
    parser.add_argument("prompts", nargs="*", default=PROMPTS)
    parser.add_argument("--model")
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_intermixed_args()
    model, regulars = load_model(arguments.model), sorted(arguments.fonts.glob("*/400.woff2"))
    real = np.array([thumbnails(path.read_bytes()) for path in regulars])
    superfamilies, everything = [path.parent.name.split("-")[0] for path in regulars], []
    for prompt in arguments.prompts:
        seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
        fonts = (make_font(recipe_for(prompt, seed, model)).to_bytes() for seed in seeds)
        found = [most_followed(font, real, superfamilies) for font in fonts]
        everything += (shares := [share for share, _ in found])
        print(f"{prompt:20} median {np.median(shares):4.0%}, most {max(shares):4.0%} from {max(found)[1]}", flush=True)
    following = np.array(everything) > FOLLOWS_FROM
    print(f"{following.sum()} of {len(following)} fonts ({following.mean():.1%}) follow one family.")
    print(f"The median font has {np.median(everything):.0%} of its letters nearest to one.")
