"""Lists of participants' names, as people type them, paste them or save them from a spreadsheet."""

import re
from collections.abc import Iterable

from fontwright.errors import FontwrightError
from fontwright.reading.identity import as_seen, folded

MAX_LIST_BYTES = 100_000
SEPARATORS = "\t,;|،؛、，；"  # between cells, or between the names in a row
EDGES = f" {SEPARATORS}"
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
HEADING = re.compile(r"(full |participant |reader )?(name|code|id)s?|namen|participants?|readers?|teilnehmer(innen)?")
EXCEL_HINT = "sep="
SHOWN_CHARACTERS = 60


def listed_names(text: str) -> list[str]:
    """One name a line. Empty rows and cells, and a heading such as “Name”, are passed over."""
    names: list[str] = []
    for number, line in enumerate(text.splitlines(), start=1):
        name = _one_name(line, f"Line {number}", "Put one name on each line")
        if HEADING.fullmatch(folded(name).replace("_", " ").removesuffix(":")):
            if names:
                raise FontwrightError(f"Line {number}, {name!r}, is a heading. Remove it, and any title above it.")
        elif name and name != EXCEL_HINT:
            names.append(name)
    return names


def argued_names(arguments: Iterable[str]) -> list[str]:
    """One name an argument. The shell leaves the commas of `Ada, Ben, Cy` on the names."""
    named = enumerate(arguments, start=1)
    return [name for n, text in named if (name := _one_name(text, f"Name {n}", "Give each name as one argument"))]


def _one_name(text: str, place: str, advice: str) -> str:
    """Nothing tells “Byron, Ada” from “Ada, Ben”, so a separator is part of a name only between quotes."""
    text = as_seen(text).strip(EDGES)
    if quoted := QUOTED.fullmatch(text):
        text = quoted[1].replace('""', '"')
    elif any(separator in text for separator in SEPARATORS):
        raise FontwrightError(
            f"{place}, {text[:SHOWN_CHARACTERS]!r}, has several names or columns. {advice}, "
            'in double quotes if it has a comma of its own: "Byron, Ada".'
        )
    elif text.startswith('"') and text.count('"') % 2:
        raise FontwrightError(f"{place}, {text[:SHOWN_CHARACTERS]!r}, opens a quote and does not close it.")
    return " ".join(text.split())
