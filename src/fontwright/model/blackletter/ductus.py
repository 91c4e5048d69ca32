"""The strokes of each letter, read from `ductus.txt`, which explains its own notation."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from fontwright.model.decoding.notation import characters_in, form_counts_in, lines_of

Forms = Mapping[str, int]  # which of a name's lines a font takes

LEFT, RIGHT, CONTROL, DOT = "(", ")", "^", "*"
FULL, LIGHT, SMALL = "", "~", "="
PITCH, X_HEIGHT, CAP_HEIGHT, ASCENDER, DESCENDER = 200.0, 400.0, 600.0, 640.0, -200.0


class Knot(NamedTuple):
    place: complex
    kind: str  # LEFT, RIGHT, CONTROL, DOT or none


class Stroke(NamedTuple):
    knots: list[Knot]
    pen: str  # FULL, LIGHT or SMALL


SOURCE = Path(__file__).with_suffix(".txt")
_lines = partial(lines_of, SOURCE)
characters = partial(characters_in, SOURCE)
form_counts = partial(form_counts_in, SOURCE)


def uses(name: str, part: str) -> bool:
    """Whether the part is that name itself, or in any of its forms."""
    named = {word.rpartition("+")[0] for _, words in _lines()[name] for word in words} - {""}
    return name == part or any(uses(one, part) for one in named)


def advance(character: str, forms: Forms) -> float | None:
    """Only the lower case has one of its own."""
    return _lines()[character][forms.get(character, 0)][0]


def strokes(character: str, forms: Forms) -> list[Stroke]:
    """A lone plain knot stands for an ornament that the font goes without."""
    runs = (list(run) for parting, run in groupby(_words(character, forms, 0), lambda word: word == ";") if not parting)
    found = (Stroke([word for word in run if isinstance(word, Knot)], _pen(run[0])) for run in runs)
    return [stroke for stroke in found if len(stroke.knots) > 1 or stroke.knots[0].kind == DOT]


def _pen(first: Knot | str) -> str:
    return first if isinstance(first, str) else FULL


def _words(name: str, forms: Forms, shift: float) -> Iterator[Knot | str]:
    for word in _lines()[name][forms.get(name, 0)][1]:
        if knot := re.fullmatch(r"([()^*]?)(-?\d+),(-?\d+)", word):
            yield Knot(complex(int(knot[2]) + shift, int(knot[3])), knot[1])
        elif part := re.fullmatch(r"(.+)\+(\d+)", word):
            yield from _words(part[1], forms, shift + int(part[2]))
        else:
            yield word
