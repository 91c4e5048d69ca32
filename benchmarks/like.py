"""Whether `generate --like` keeps a design and obeys its words, on one font of each family that the model never saw.

Usage: python benchmarks/like.py CORPUS FONTS

CORPUS is the packed corpus that the model trained on, and FONTS the folder that it was packed from. Every measure is
taken from FreeType's pictures of the font files, which play no part in making them.
"""

import io
import sys
from pathlib import Path
from string import ascii_letters

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fontwright.generation import make_font, recipe_for
from fontwright.generation.api import recipe_like
from fontwright.sources.faces import open_face
from fontwright.sources.source import read_sfnt
from fontwright.training.corpus.packed import read_corpus

CAP_HEIGHT, CANVAS, THUMBNAIL = 200, 600, 48  # pixels
LIKENESSES = (("", 0), ("", 1), ("playful", 0))
STEPS = {"bolder": 1.2, "lighter": 0.83}
STROKED, STEMMED = "HOEnohu", "HIlhnu"
HEAVY = 0.17  # a stroke, as a share of the capitals' height
LEANS = np.arange(-20, 45, 0.5)  # degrees


def pictures(font, letters):
    """Each on the baseline, centred, with the capitals at one height."""
    top = -ImageFont.truetype(io.BytesIO(font), 1000).getbbox("H", anchor="ls")[1]
    face = ImageFont.truetype(io.BytesIO(font), 1000 * CAP_HEIGHT / top)
    for letter in letters:
        left, _, right, _ = face.getmask(letter).getbbox() or (0, 0, 0, 0)
        left, right = (edge + face.getbbox(letter)[0] for edge in (left, right))
        picture = Image.new("L", (CANVAS, CANVAS))
        ImageDraw.Draw(picture).text(((CANVAS - left - right) / 2, 0.62 * CANVAS), letter, 255, face, anchor="ls")
        yield np.asarray(picture)


def looks(font):
    """Two rows of unit length: the letters at their own size, and each stretched to fill a square."""
    rows = []
    for picture in pictures(font, ascii_letters):
        left, top, width, height = cv2.boundingRect(picture)
        views = (picture, picture[top : top + height, left : left + width])
        small = (cv2.resize(view, (THUMBNAIL, THUMBNAIL), interpolation=cv2.INTER_AREA) for view in views)
        rows.append([cv2.GaussianBlur(one.astype(np.float32), (0, 0), 1).ravel() for one in small])
    rows = np.array(rows) - np.mean(rows, 2, keepdims=True)
    return (rows / np.linalg.norm(rows, axis=2, keepdims=True)).transpose(1, 0, 2).reshape(2, -1) / np.sqrt(len(rows))


def stroke(font):
    """The median depth of the ink along its ridges, twice, as a share of the capitals' height."""
    depths = []
    for picture in pictures(font, STROKED):
        left, top, width, height = cv2.boundingRect(picture)
        large = cv2.resize(
            np.pad(picture[top : top + height, left : left + width], 2),
            None,
            fx=2,
            fy=2,
            interpolation=cv2.INTER_LINEAR,
        )
        depth = cv2.distanceTransform((large > 127).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        depths.append(depth[(depth > 0) & (depth + 0.3 >= cv2.dilate(depth, np.ones((3, 3))))])
    depths = np.sort(np.concatenate(depths))
    return depths[len(depths) // 2 : 9 * len(depths) // 10].mean() / CAP_HEIGHT


def lean(font):
    """The shear under which the ink of some stems piles up most."""
    piles = np.zeros(len(LEANS))
    for picture in pictures(font, STEMMED):
        down, across = np.nonzero(picture[::4] > 127)
        for index, shear in enumerate(np.tan(np.radians(LEANS))):
            piles[index] += (np.bincount(np.rint(CANVAS + across + shear * 4 * down).astype(int)) ** 2.0).sum()
    return LEANS[piles.argmax()]


def main(corpus, folder):
    fonts = {corpus.families[font]: font for font in np.flatnonzero(corpus.test)[::-1]}
    sources, made, strokes, leans = [], {one: [] for one in LIKENESSES}, [], []
    for font in fonts.values():
        path = folder / corpus.files[font]
        source, like = read_sfnt(path), recipe_like(open_face(path), "", 0, None).like

        def result(words, seed=0, like=like):
            return make_font(recipe_for(words, seed, like=like), only=ascii_letters).to_bytes()

        sources.append(looks(source))
        for words, seed in LIKENESSES:
            made[words, seed].append(looks(result(words, seed)))
        strokes.append([stroke(one) for one in (source, *map(result, STEPS))])
        if lean(source) >= 6:
            leans.append(abs(lean(result("upright"))))

    for (words, seed), results in made.items():
        for view, title in enumerate(("at their own size", "each in its own box")):
            likeness = np.array(results)[:, view] @ np.array(sources)[:, view].T
            missed = [
                name for name, row, own in zip(fonts, likeness, likeness.diagonal(), strict=True) if row.max() > own
            ]
            print(f"“{words}”, seed {seed}, letters {title}: own source nearest for {len(fonts) - len(missed)}", end="")
            print(f" of {len(fonts)}, median correlation {np.median(likeness.diagonal()):.2f}; not {', '.join(missed)}")
    strokes = np.array(strokes)
    heavy = strokes[:, 0] >= HEAVY
    for ratios, (words, wanted) in zip((strokes[:, 1:] / strokes[:, :1]).T, STEPS.items(), strict=True):
        low, middle, high = np.percentile(ratios, [10, 50, 90])
        off = [f"{name} {ratio:.2f}" for name, ratio in zip(fonts, ratios, strict=True) if abs(ratio - wanted) > 0.07]
        print(f"{words}: {middle:.2f} of the stroke, {low:.2f} to {high:.2f} for 80 %;", end=" ")
        print(f"{np.median(ratios[heavy]):.2f} for the {heavy.sum()} heavy ones; off: {', '.join(off)}")
    print(f"upright: {len(leans)} lean 6° or more; then {np.median(leans):.1f}°, at most {max(leans):.1f}°")


if __name__ == "__main__":
    main(read_corpus(Path(sys.argv[1])), Path(sys.argv[2]))
