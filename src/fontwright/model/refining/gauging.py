"""The measures that the controls of an anatomy name, taken from upright outlines."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import factorial
from statistics import median

from fontwright.fontfile.compose.ink import Ink, Run, length, middle
from fontwright.fontfile.compose.workshop import fixed_pitch, pixel_size
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.proportions import are_small_caps
from fontwright.model.outlines.spacing import FOOT_HEIGHT

GAUGED = "EHIOTbdehlmnopquxz"
STEM_LEVELS = (0.36, 0.44, 0.52)  # of the x-height: clear of serifs and arches
MOST_OVERSHOOT = 20.0  # units
SHORTEST_SERIF = 16.0  # units
LEAST_WHITE = 8.0  # units; a measure is no smaller, so that ratios of them stay finite


@dataclass(frozen=True)
class Gauge:
    """In units."""

    stem: float
    capital_stem: float
    hairline: float  # the top and bottom of o
    width: float  # of n, o and O between the middles of their strokes, so that it does not grow with them
    counter: float  # the white inside n and its like
    white: float  # between the stems of two such letters
    gap: float  # between their feet, or between two o's if that is less
    serif: float  # how far a foot reaches beyond its stem; 0 in a sans
    x_height: float
    ascender: float
    depth: float
    cap_height: float
    joined: bool
    small_caps: bool  # the lower case has no ascenders
    pitch: float  # of a monospace face, and 0 for any other
    pixel: float  # the side of a pixel font's pixels, and 0 for any other
    kept_gap: float = 0.0  # in a wanted gauge, the `gap` that comes before the spacing

    def named(self, control: str) -> float:
        """The measure that a control of lengths changes."""
        return {
            "weight": self.stem,
            "width": self.width,
            "x_height": self.x_height,
            "contrast": self.stem / self.hairline,
            "spacing": self.white / self.counter,
            "serifs": self.serif / self.counter,
            "ascenders": self.ascender,
            "descenders": self.depth,
        }[control]


def gauge_of(outlines: Outlines) -> Gauge:
    """They must include `GAUGED`."""
    glyphs = outlines.glyphs
    ink = cache(lambda letter: Ink.of(glyphs[letter].contours))
    o = ink("o")
    overshoot = min(max(-o.bottom, 0), MOST_OVERSHOOT)
    x_height = median([ink("x").top, ink("z").top, *(ink(letter).top - overshoot for letter in "eno")])
    ascender = median(ink(letter).top for letter in "bdhl")
    rows = [(letter, ink(letter).runs(level * x_height)) for letter in "hnu" for level in STEM_LEVELS]
    pairs = [(letter, runs) for letter, runs in rows if len(runs) == 2] or [("o", _sides(o))]
    stem = median(length(run) for _, runs in pairs for run in runs)
    # An m is often tighter than an n, and is part of the same rhythm.
    rhythm = pairs + [("m", runs) for level in STEM_LEVELS if len(runs := ink("m").runs(level * x_height)) == 3]
    arches = (o.transposed.runs(o.left + share * o.width) for share in (0.36, 0.43, 0.5, 0.57, 0.64))
    feet = min(glyphs[letter].advance - length(ink(letter).band(-FOOT_HEIGHT, FOOT_HEIGHT)) for letter in "hm")
    span = median(middle(second) - middle(first) for _, (first, second) in pairs)
    bowls = (middle(right) - middle(left) for left, right in (_sides(o), _sides(ink("O"))))
    return Gauge(
        stem=stem,
        capital_stem=median(length(ink("H").widest(share * ink("H").top)) for share in (0.24, 0.3, 0.76)),
        hairline=max(min((_mean_length(runs) for runs in arches if len(runs) == 2), default=stem), LEAST_WHITE),
        width=(2 * span + sum(bowls)) / 4,
        counter=max(median(runs[1][0] - runs[0][1] for _, runs in rhythm), LEAST_WHITE),
        white=max(_white(glyphs, rhythm), LEAST_WHITE),
        gap=min(feet, glyphs["o"].advance - o.width),
        serif=0.0 if outlines.pen is Pen.FREE else _serif(map(ink, "HIT")),
        x_height=x_height,
        ascender=ascender,
        depth=-median(ink(letter).bottom for letter in "pq"),
        cap_height=ink("H").top,
        joined=outlines.pen is Pen.FREE and median(glyphs[c].advance - ink(c).width for c in "hlmnu") < 0,
        small_caps=are_small_caps(x_height, ascender),
        pitch=fixed_pitch(glyphs) or 0.0,
        pixel=pixel_size(glyphs) if outlines.pen is Pen.PIXEL else 0.0,
    )


def can_gauge(glyphs: Mapping[str, Glyph]) -> bool:
    return all(letter in glyphs and glyphs[letter].contours for letter in GAUGED)


def _white(glyphs: Mapping[str, Glyph], rhythm: list[tuple[str, list[Run]]]) -> float:
    """Letters count equally, however many of their rows are clear: an n with a tail has far more white than an h."""
    rows, votes = Counter(letter for letter, _ in rhythm), factorial(len(STEM_LEVELS))
    return median(
        glyphs[letter].advance - (runs[-1][1] - runs[0][0])
        for letter, runs in rhythm
        for _ in range(votes // rows[letter])
    )


def _sides(o: Ink) -> list[Run]:
    runs = o.runs(o.centre.imag)
    return [runs[0], runs[-1]] if len(runs) > 1 else [(o.left, o.centre.real), (o.centre.real, o.right)]


def _mean_length(runs: list[Run]) -> float:
    return sum(map(length, runs)) / len(runs)


def _serif(capitals: Iterable[Ink]) -> float:
    reach = median(
        (length(ink.band(-FOOT_HEIGHT, FOOT_HEIGHT)) - length(ink.span(0.3 * ink.top))) / 2 for ink in capitals
    )
    return reach if reach >= SHORTEST_SERIF else 0.0
