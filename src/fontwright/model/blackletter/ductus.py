"""The strokes of each letter, read from `strokes/`. There, `common.txt` explains the notation."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from fontwright.model.decoding.notation import Line, lines_of

Forms = Mapping[str, int]  # which of a name's lines a font takes

LEFT, RIGHT, CONTROL, DOT, SQUARE = "(", ")", "^", "*", "_"
FULL, LIGHT, SMALL = "", "~", "="
PITCH, X_HEIGHT, CAP_HEIGHT, ASCENDER, DESCENDER = 200.0, 400.0, 600.0, 640.0, -200.0
STROKES = Path(__file__).with_name("strokes")


class Knot(NamedTuple):
    place: complex
    kind: str  # LEFT, RIGHT, CONTROL, DOT, SQUARE or none


class Stroke(NamedTuple):
    knots: list[Knot]
    pen: str  # FULL, LIGHT or SMALL


@dataclass(frozen=True)
class Ductus:
    """By the names of its two files. Every one has the same characters."""

    lower: str
    capitals: str

    @property
    def characters(self) -> str:
        """The other names are those of parts."""
        return "".join(sorted(name for name in _lines(self) if len(name) == 1))

    @property
    def form_counts(self) -> dict[str, int]:
        """Of the names that have a choice."""
        return {name: len(forms) for name, forms in _lines(self).items() if len(forms) > 1}

    def uses(self, name: str, part: str) -> bool:
        """Whether the part is that name itself, or in any of its forms."""
        named = {word.rpartition("+")[0] for _, words in _lines(self)[name] for word in words} - {""}
        return name == part or any(self.uses(one, part) for one in named)

    def advance(self, character: str, forms: Forms) -> float | None:
        """Only the lower case has one of its own."""
        return _lines(self)[character][forms.get(character, 0)].advance

    def strokes(self, character: str, forms: Forms) -> list[Stroke]:
        """A lone plain knot stands for an ornament that the font goes without."""
        words = self._words(character, forms, 0)
        runs = (list(run) for parting, run in groupby(words, lambda word: word == ";") if not parting)
        found = (Stroke([word for word in run if isinstance(word, Knot)], _pen(run[0])) for run in runs)
        return [stroke for stroke in found if len(stroke.knots) > 1 or stroke.knots[0].kind == DOT]

    def _words(self, name: str, forms: Forms, shift: float) -> Iterator[Knot | str]:
        for word in _lines(self)[name][forms.get(name, 0)].words:
            if knot := re.fullmatch(r"([()^*_]?)(-?\d+),(-?\d+)", word):
                yield Knot(complex(int(knot[2]) + shift, int(knot[3])), knot[1])
            elif part := re.fullmatch(r"(.+)\+(\d+)", word):
                yield from self._words(part[1], forms, shift + int(part[2]))
            else:
                yield word


@cache
def _lines(ductus: Ductus) -> dict[str, list[Line]]:
    files = ("common", f"lower/{ductus.lower}", f"capitals/{ductus.capitals}")
    return {name: forms for file in files for name, forms in lines_of(STROKES / f"{file}.txt").items()}


def _pen(first: Knot | str) -> str:
    return first if isinstance(first, str) else FULL
