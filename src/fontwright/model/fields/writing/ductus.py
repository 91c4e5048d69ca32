"""The strokes of each letter, read from `ductus.txt`, which explains its own notation."""

import cmath
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fontwright.model.decoding.notation import characters_in, form_counts_in, lines_of

Points = NDArray[np.complexfloating]
Forms = Mapping[str, int]  # which of a name's lines a font takes; the first if it is not given

X_HEIGHT, ASCENDER, DESCENDER = 300.0, 700.0, -330.0
BALL, CUT, LIGHT = "o", "|", "~"


@dataclass(frozen=True)
class Stroke:
    knots: Points
    headings: Points  # of length 1
    start: str  # BALL, CUT or neither
    end: str
    light: bool


SOURCE = Path(__file__).with_suffix(".txt")
_lines = partial(lines_of, SOURCE)
characters = cache(partial(characters_in, SOURCE))
form_counts = partial(form_counts_in, SOURCE)


def advance(character: str) -> float | None:
    """Only a letter that joins the next has one of its own."""
    return _lines()[character][0][0]


def strokes(character: str, forms: Forms) -> list[Stroke]:
    runs: list[list[str | tuple[complex, complex]]] = [[]]
    for word in _expanded(character, forms, 0.0):
        if word == ";":
            runs.append([])
        else:
            runs[-1].append(word)
    found = []
    for run in runs:
        knots, headings = np.array([word for word in run if isinstance(word, tuple)]).T
        start, end = (word if word in (BALL, CUT) else "" for word in (run[LIGHT in run], run[-1]))
        found.append(Stroke(knots, headings, start, end, LIGHT in run))
    return found


def _expanded(name: str, forms: Forms, shift: float) -> list[str | tuple[complex, complex]]:
    words: list[str | tuple[complex, complex]] = []
    for word in map(_read, _lines()[name][forms.get(name, 0)][1]):
        match word:
            case (complex() as place, complex() as heading):
                words.append((place + shift, heading))
            case (str(part), float(further)):
                words += _expanded(part, forms, shift + further)
            case str(mark):
                words.append(mark)
    return words


@cache
def _read(word: str) -> tuple[complex, complex] | tuple[str, float] | str:
    """A knot with its heading, a part with its shift, or a mark."""
    if "@" in word:
        x, y, degrees = map(float, re.split("[,@]", word))
        return complex(x, y), cmath.rect(1, math.radians(degrees))
    return (part[1], float(part[2])) if (part := re.fullmatch(r"(.+)([+-]\d+)", word)) else word


def forms_of(character: str) -> list[tuple[int, int]]:
    """Each form of each choice that changes the character, with the choice's place in `form_counts`."""

    def knots(name: str, form: int) -> bytes:
        return b"".join(stroke.knots.tobytes() for stroke in strokes(character, {name: form}))

    return [
        (place, form)
        for place, (name, count) in enumerate(form_counts().items())
        if len({knots(name, form) for form in range(count)}) > 1
        for form in range(count)
    ]
