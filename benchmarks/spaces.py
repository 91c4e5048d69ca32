"""Is every font that a search can offer readable?

    python benchmarks/spaces.py [SPACE_OR_VARIABLE_FONT ...] [--words WORDS]...

Builds the font at 200 random allowed points and at every corner, of the shipped space in both its forms or of the
spaces named. Exits with 1 if a glyph is empty or broken, or if Tesseract reads less than 98 % of a space's text.
"""

import argparse
import itertools
import string
import sys
import time
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters
from fontwright.sources.source import open_font
from fontwright.spaces import X_HEIGHT, FontSpace, default_space, open_space, paper_space, space_from_bytes, x_height
from fontwright.spaces.from_words import space_from_words
from fontwright.spaces.learned.space import PAPER_MAX_AMOUNT, PAPER_SUM_PER_COMPONENT

MIN_LEGIBILITY = 0.98
TEXT_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + "äöüÄÖÜßéèêñç‘’‚“”„«»–—…€£°"


def corners(space: FontSpace) -> list[tuple[float, ...]]:
    """The vertices of the allowed region: of the cube, or where the paper's bounds on the sum cut its edges."""
    size = len(space.axes)
    points = set(itertools.product((0.0, 1.0), repeat=size))
    if not all(map(space.allows, points)):
        for corner, axis, bound in itertools.product(list(points), range(size), PAPER_SUM_PER_COMPONENT):
            rest = bound * size / PAPER_MAX_AMOUNT - (sum(corner) - corner[axis])
            points.add((*corner[:axis], rest, *corner[axis + 1 :]))
    return sorted(filter(space.allows, points))


def random_points(space: FontSpace, count: int) -> list[tuple[float, ...]]:
    rng = np.random.default_rng(0)
    drawn = (tuple(rng.random(len(space.axes)).tolist()) for _ in itertools.count())
    return list(itertools.islice(filter(space.allows, drawn), count))


def empty_glyphs(sfnt: bytes) -> list[str]:
    font = open_font(sfnt)
    glyphs = {character: font.get_nominal_glyph(ord(character)) for character in TEXT_CHARACTERS}
    return [character for character, glyph in glyphs.items() if not glyph or not font.get_glyph_extents(glyph).width]


def measure(name: str, space: FontSpace, count: int, ocr: bool) -> bool:
    vertices = corners(space)
    read, seconds, faulty = [], [], 0
    for point in vertices + random_points(space, count):
        start = time.process_time()
        sfnt = space.font(point, "Benchmark")
        seconds.append(time.process_time() - start)
        read += [legibility(sfnt)] if ocr else []
        faults = empty_glyphs(sfnt) + broken_glyphs(sfnt) + lacking_counters(sfnt)
        faults += ["x-height"] * (x_height(sfnt) != X_HEIGHT)
        faulty += bool(faults)
        if faults or (ocr and read[-1] < MIN_LEGIBILITY):
            print(f"{name} {np.round(point, 3).tolist()}:", *faults, *read[-1:], file=sys.stderr)
    cells = (
        name,
        len(space.axes),
        f"{count} + {len(vertices)}",
        faulty,
        *((f"{np.mean(read):.2%}", f"{min(read):.1%}", sum(r < MIN_LEGIBILITY for r in read)) if ocr else "–––"),
        f"{np.median(seconds):.2f} s",
    )
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    return not faulty and (not ocr or bool(np.mean(read) >= MIN_LEGIBILITY))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--words", action="append", default=[], help="the space of these words; repeat it for more")
    parser.add_argument("--points", type=int, default=200)
    parser.add_argument("--no-ocr", action="store_true", help="check the glyphs only, in half the time")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    threadpool_limits(1)
    spaces = {path.stem: open_space(path) for path in arguments.files}
    for words in arguments.words:
        start = time.process_time()
        stored = space_from_words(words).to_bytes()
        spaces[f"“{words}”"] = built = space_from_bytes(stored)
        cost = f"{time.process_time() - start:.1f} s, {len(stored) / 1e6:.1f} MB"
        print(f"{words}: {cost}; {', '.join(built.axes)}", file=sys.stderr)
    spaces = spaces or {"Default": default_space(), "Paper": paper_space()}
    print("| Space | Axes | Points + corners | Faulty fonts | Mean read | Worst font | Fonts under 98 % | CPU a font |")
    print("|---" * 8 + "|")
    passed = [measure(name, space, arguments.points, not arguments.no_ocr) for name, space in spaces.items()]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
