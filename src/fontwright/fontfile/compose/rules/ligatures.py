"""The ligatures of f."""

from dataclasses import replace

import numpy as np

from fontwright.fontfile.compose.edits import Shape, moved, warped
from fontwright.fontfile.compose.ink import Ink, Run, middle, step_to_clear
from fontwright.fontfile.compose.workshop import MissingPartError, Rules, Workshop, clip
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph, rectangle
from fontwright.glyphs.repertoire import LIGATURES

RULES = Rules()

FOLLOWERS = {"ﬀ": "f", "ﬁ": "i", "ﬂ": "l", "ﬃ": "ﬁ", "ﬄ": "ﬂ"}
CLEARANCE = 22.0  # units between the hook of f and what follows
MOST_BEND = 0.3  # of its reach, that the hook may be shortened or lengthened by
OVERHANG = 25.0  # units past its advance, from which the hook takes the place of the dot of i


@RULES.making(LIGATURES)
def _ligature(shop: Workshop, key: str) -> Glyph:
    follower, step = FOLLOWERS[key], shop["f"].advance
    if shop.pitch or shop.pen in (Pen.FREE, Pen.PIXEL):  # these keep their letters as they are
        if len(LIGATURES[key]) > 2 or follower == "f":
            raise MissingPartError(key)
        step = 0.75 * step if shop.pitch else step
        step = max(step, step_to_clear(shop.ink("f"), shop.ink(follower), CLEARANCE)) if shop.pitch else step
        glyph = shop.assembled(step + shop[follower].advance, ("f", 0j), (follower, complex(step)))
    else:
        glyph, step = _tied(shop, follower)
    carets = [step, step + shop[follower].anchors.get("caret_1", complex(shop["f"].advance)).real]
    return replace(glyph, anchors={f"caret_{n}": complex(carets[n - 1]) for n in range(1, len(LIGATURES[key]))})


def _tied(shop: Workshop, follower: str) -> tuple[Glyph, float]:
    """The ligature, and where its second letter starts."""
    f, step = shop.ink("f"), shop["f"].advance
    stem, (low, high) = f.widest(0.55 * shop.x_height), _crossbar(shop)
    reach = MOST_BEND * (f.right - stem[1])
    lacking = step_to_clear(f, shop.ink(follower), CLEARANCE, above=high + 20) - step
    if follower == "i" and not shop.compatible and f.right > step + OVERHANG and lacking > 0:
        follower = "ı"
        bend = clip(step + shop.ink("ı").widest(0.55 * shop.x_height)[1] + 5 - f.right, -reach, reach)
        first = _bent(shop, stem, high, bend)
    else:
        first = _bent(shop, stem, high, -clip(lacking, 0, reach))
        step = max(step, step_to_clear(Ink.of(first), shop.ink(follower), CLEARANCE, above=high + 20))
    second = moved(shop.shape(follower), step)
    if follower not in "il":
        stems = shop.ink(follower).runs(0.55 * shop.x_height) or [stem]
        second += (rectangle(middle(stem), low, step + middle(stems[0]), high),)
    return shop.joined(step + shop[follower].advance, *first, *second), step


def _crossbar(shop: Workshop) -> Run:
    """Its lower and upper edge."""
    f = shop.ink("f")
    stem = f.widest(0.55 * shop.x_height)
    end = f.band(0.8 * shop.x_height, shop.x_height + 5)[1]
    runs = f.transposed.runs((stem[1] + end) / 2)
    return min(
        runs, key=lambda run: abs(middle(run) - 0.93 * shop.x_height), default=(shop.x_height - shop.bar, shop.x_height)
    )


def _bent(shop: Workshop, stem: Run, crossbar: float, by: float) -> Shape:
    """f, with the end of its hook moved to the right."""
    arm = max(0.6 * (shop.ink("f").right - stem[1]), 1)
    return warped(
        shop.shape("f"), lambda p: p + by * np.clip((p.real - stem[1]) / arm, 0, 1) * (p.imag > crossbar + 15)
    )
