"""The files in which the strokes of a pen's letters are written down."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Line(NamedTuple):
    advance: float | None
    words: list[str]


@cache
def lines_of(path: Path) -> dict[str, list[Line]]:
    """By name. A line is a name, perhaps an advance, a colon and words. A mark's name stands on a dotted circle."""
    lines: dict[str, list[Line]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and line.split()[0] != "#":
            heading, words = line.rsplit(": ", 1)
            name, *advance = heading.split()
            own = Line(float(advance[0]) if advance else None, words.split())
            lines.setdefault(name.removeprefix("◌"), []).append(own)
    return lines


def characters_in(path: Path) -> str:
    """The other names are those of parts."""
    return "".join(name for name in lines_of(path) if len(name) == 1)


def form_counts_in(path: Path) -> dict[str, int]:
    """Of the names that have a choice."""
    return {name: len(forms) for name, forms in lines_of(path).items() if len(forms) > 1}
