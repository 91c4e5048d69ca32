"""Does each control change what it names, and nothing else?

    python benchmarks/anatomy.py [SEED] [steps]

Each amount is set to each of its ends, or with `steps` to what a comparative gives, for every prompt at that seed. The
measures are taken from the compiled font, with their own code and on more letters than the product steers by. A case is
kept if every other measure moves by under 3 %, or by under a unit and a half, which rounding to whole units can do.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np
from fontTools.pens.recordingPen import RecordingPen

from fontwright.generation import Recipe, make_font, recipe_for, style_of
from fontwright.generation.limits import idle_controls
from fontwright.model.anatomy import Anatomy
from fontwright.model.controls import AMOUNTS
from fontwright.model.decoding.protocol import VariableDecoder
from fontwright.sources.source import open_font

PROMPTS = (
    *("sans", "serif", "slab", "monospace", "thin geometric sans", "black sans", "narrow sans", "italic serif"),
    *(
        "elegant high-contrast serif",
        "bold serif",
        "playful",
        "handwritten",
        "blackletter",
        "techno",
        "stencil",
        "script",
    ),
)
LETTERS = "HIOTabcdehiklmnopqrsuxz"
MEASURED = {name: amount for name, amount in AMOUNTS.items() if name not in ("waist", "bounce")}
LIMIT, ROUNDING = 0.03, 1.5
STEPS = np.linspace(0, 1, 12, endpoint=False)[:, None]
CORNER = np.radians(40)  # the least turn
TOP_LEFT = np.exp(1j * np.radians((115, 135, 155)))  # several ways, for a flat edge may face one of them
DEGREES_IN_A_SHARE = 33.3  # so that 3 % of slant is one degree

Rings = list[np.ndarray]


def rings_of(font: bytes) -> tuple[dict[str, Rings], dict[str, float], float]:
    """Each letter as upright polygons, its advance, and the slant in degrees."""
    opened = open_font(font)
    rings, advances = {}, {}
    for letter in LETTERS:
        opened.draw_glyph_with_pen(glyph := opened.get_nominal_glyph(ord(letter)), pen := RecordingPen())
        parts: list[list[np.ndarray]] = []
        at = 0j
        for verb, points in pen.value:
            controls = np.array([[at, *(complex(*point) for point in points)]])
            at = controls[0, -1]
            while verb != "moveTo" and controls.shape[1] > 1:
                controls = controls[:, :-1] + STEPS * np.diff(controls)
            parts.append([]) if verb == "moveTo" else parts[-1].append(controls[:, 0])
        rings[letter] = list(map(np.concatenate, parts))
        advances[letter] = opened.get_glyph_h_advance(glyph)
    lean = np.median(np.concatenate([leans(rings[c]) for c in "HIl"]))
    upright = {letter: [ring - lean * ring.imag for ring in own] for letter, own in rings.items()}
    return upright, advances, float(np.degrees(np.arctan(lean)))


def leans(rings: Rings) -> np.ndarray:
    """Of each stroke's middle, in five steps up the letter, so that a spur or a flag is outvoted by the stem."""
    middles = [edges(rings, level).mean(1) for level in range(180, 561, 76)]
    return np.concatenate([[], *((high - low) / 76 for low, high in pairwise(middles) if len(low) == len(high))])


def edges(rings: Rings, level: float, turn: complex = 1) -> np.ndarray:
    """Where a level line enters and leaves the ink; with a `turn` of 1j, an upright one."""
    starts = np.concatenate(rings) * turn - 1j * level
    ends = np.concatenate([np.roll(ring, -1) for ring in rings]) * turn - 1j * level
    starts, ends = (one[(starts.imag > 0) != (ends.imag > 0)] for one in (starts, ends))
    return np.sort(starts.real - starts.imag * (ends - starts).real / (ends - starts).imag).reshape(-1, 2)


def corner_cut(rings: Rings, facing: complex) -> float:
    """What the radius of the letter's furthest corner that way would cut from a right angle. A sharp one cuts 0."""
    ring = max(rings, key=lambda own: (own / facing).real.max())
    ring = ring[np.abs(ring - np.roll(ring, 1)) > 1e-6]
    ring = np.roll(ring, (middle := len(ring) // 2) - np.argmax((ring / facing).real))
    steps = np.diff(ring, prepend=ring[-1], append=ring[0])
    headings, walked = np.unwrap(np.angle(steps)), np.abs(steps).cumsum()
    first, last = np.ogrid[: middle + 1, middle : len(ring)]  # of every stretch through that point
    turned = headings[last + 1] - headings[first]
    lengths = (walked[last] - walked[first]) * (1 + 1 / np.maximum(last - first, 1))
    return float((np.sqrt(2) - 1) * (lengths[turned > CORNER] / turned[turned > CORNER]).min())


def measures(font: bytes) -> dict[str, tuple[float, float]]:
    """Each is a length in units, over the length that it is judged against."""
    rings, advances, slant = rings_of(font)
    ink = {letter: np.concatenate(own) for letter, own in rings.items()}
    x_height = np.median([ink[letter].imag.max() for letter in "acemnorsuxz"])
    cuts = {c: [edges(rings[c], share * x_height) for share in (0.38, 0.42, 0.46, 0.5)] for c in "hilmnruo"}
    stem = np.median(np.concatenate([np.diff(cut).ravel() for c in "hilmnru" for cut in cuts[c]]))
    pairs = [(c, cut) for c in "hmnu" for cut in cuts[c] if len(cut) == 2 + (c == "m")]
    pairs = pairs or [("o", cut) for cut in cuts["o"]]
    counter = np.median([cut[1, 0] - cut[0, 1] for _, cut in pairs])
    white = np.median([advances[c] - np.ptp(cut) for c, cut in pairs])
    bowls = [np.ptp(ink[c].real) - np.diff(edges(rings[c], ink[c].imag.mean())).mean() for c in "oO"]
    width = np.mean([*bowls, *[np.median([cut[1].mean() - cut[0].mean() for _, cut in pairs])] * 2])
    downs = (
        edges(rings["o"], x, 1j)
        for x in np.interp((0.35, 0.42, 0.5, 0.58, 0.65), (0, 1), np.sort(ink["o"].real)[[0, -1]])
    )
    hairline = min((np.diff(down).mean() for down in downs if len(down) == 2), default=stem)
    feet = [np.ptp(ink[c].real[ink[c].imag < 60]) - np.ptp(edges(rings[c], 0.3 * ink[c].imag.max())) for c in "HITl"]
    corners = [min(corner_cut(rings[c], facing) for facing in TOP_LEFT) for c in "HITz"]
    return {
        "weight": (stem, 1),
        "width": (width, 1),
        "slant": (slant, 1),
        "x_height": (x_height, 1),
        "contrast": (hairline, stem),
        "spacing": (white, counter),
        "roundness": (np.median(corners), stem),
        "serifs": (np.median(feet) / 2, counter),
        "ascenders": (np.median([ink[letter].imag.max() for letter in "bdhkl"]), 1),
        "descenders": (-np.mean([ink[letter].imag.min() for letter in "pq"]), 1),
    }


def changes(before: dict[str, tuple[float, float]], after: dict[str, tuple[float, float]]) -> dict[str, float]:
    """Shares. One that rounding can explain is 0. Corners are judged against the stem, for a sharp one measures 0."""
    moved = {}
    for name, (length, against) in before.items():
        step = after[name][0] * against / after[name][1] - length
        whole = {"slant": DEGREES_IN_A_SHARE, "roundness": before["weight"][0]}.get(name, max(abs(length), 1))
        share = -step / (length + step) if name == "contrast" else step / whole
        moved[name] = float(share) if abs(step) > ROUNDING * (name != "slant") else 0.0
    return moved


def measured(recipe: Recipe, **amounts: float) -> dict[str, tuple[float, float]]:
    return measures(make_font(replace(recipe, anatomy=Anatomy(**amounts)), only=LETTERS).to_bytes("otf"))


def main(seed: int, steps: bool) -> None:
    named, kept, misses = defaultdict(list), defaultdict(list), defaultdict(Counter)
    for words in PROMPTS:
        recipe = recipe_for(words, seed)
        style = style_of(recipe)
        decoder = recipe.model.decoder_for(style.code, Anatomy(finishes=style.finishes))
        kind, before, idle = isinstance(decoder, VariableDecoder), measured(recipe), idle_controls(recipe)
        for name, amount in MEASURED.items():
            for end in {amount.least, amount.most} - {0} if name not in idle else ():
                moved = changes(before, measured(recipe, **{name: np.sign(end) * amount.comparative if steps else end}))
                named[kind, name, end].append(moved.pop(name))
                others = {other: by for other, by in moved.items() if other not in idle}
                off = {other: by for other, by in others.items() if abs(by) >= LIMIT}
                kept[kind, name].append(not off)
                misses[kind, name].update(off.keys())
                if off:
                    print(
                        f"{words} {seed}, {name} {end:+g}:",
                        *(f"{k} {by:+.0%}" for k, by in off.items()),
                        file=sys.stderr,
                    )
    for kind, title in ((True, "Text faces"), (False, "Traced faces")):
        print(f"\n{title}\n| Control | Median change each way | Others within 3 % | Which moved |\n|---|---|---|---|")
        for name, amount in MEASURED.items():
            ends = (f"{np.median(own):+.0%}" for end in (amount.least, amount.most) if (own := named[kind, name, end]))
            which = ", ".join(f"{other} {count}" for other, count in misses[kind, name].most_common())
            print(f"| {name} | {', '.join(ends)} | {sum(kept[kind, name])} of {len(kept[kind, name])} | {which} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0, "steps" in sys.argv)
