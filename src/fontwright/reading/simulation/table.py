"""A user's table of real reading times, with a row for each trial."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.reading.judging.screens import PLAUSIBLE_SPEEDS
from fontwright.reading.simulation.times import Sitting, Times
from fontwright.spreadsheet import Row, read_rows

NEEDED = ("reader", "passage", "words", "seconds")
ORDER = ("order", "trial")  # without either column, a reader's rows are in the order read
MIN_TRIALS = 20  # of a reader
NUMBER = re.compile(r"\+?\d*[.,]?\d+([eE][-+]?\d+)?")
GROUPED = re.compile(r"[1-9]\d{0,2}([.,\s]\d{3})+")  # as a spreadsheet may write a count
MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "-", ".")


@dataclass(frozen=True)
class Table:
    times: Times
    untimed: int  # rows left out for having no time, or a speed that is not reading
    too_few: int  # rows left out because their reader has too few


def read_times(path: Path) -> Table:
    readers: dict[str, list[tuple[float, str, float]]] = defaultdict(list)
    untimed = 0
    for place, cells in _trials(read_rows(path), path):
        if cells["seconds"].lower() in MISSING:
            untimed += 1
            continue
        words, seconds = _number(cells, "words", place), _number(cells, "seconds", place)
        if blank := next((name for name in NEEDED if not cells[name]), None):
            raise FontwrightError(f"{place} has no {blank}. Fill it in on every row.")
        order = next((_number(cells, name, place) for name in ORDER if name in cells), 0)
        if seconds and PLAUSIBLE_SPEEDS[0] <= 60 * words / seconds <= PLAUSIBLE_SPEEDS[1]:
            readers[cells["reader"]].append((order, cells["passage"], math.log(words / seconds)))
        else:
            untimed += 1
    kept = [_sitting(trials) for trials in readers.values() if len(trials) >= MIN_TRIALS]
    if not kept:
        raise FontwrightError(
            f"{path} has no reader with {MIN_TRIALS} trials at {PLAUSIBLE_SPEEDS[0]} to {PLAUSIBLE_SPEEDS[1]} words a "
            "minute. Check that the times are in seconds."
        )
    return Table(Times(tuple(kept)), untimed, sum(map(len, readers.values())) - sum(len(one.logs) for one in kept))


def _trials(rows: list[Row], path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row under the headings, by heading, with its name for a message. Titles and notes are passed over."""
    headings: Row = []
    count = 0
    for row in rows:
        if set(NEEDED) <= set(lowered := [cell.lower() for cell in row]):
            headings = lowered
            if twice := next((name for name in (*NEEDED, *ORDER) if headings.count(name) > 1), None):
                raise FontwrightError(f"{path} has two columns called {twice}. Rename one.")
        elif headings and any(row[1:]):
            count += 1
            if any(row[max(column for column, name in enumerate(headings) if name) + 1 :]):
                raise FontwrightError(f"{path}: row {count} under the headings has more cells than they do.")
            yield f"{path}: row {count} under the headings", dict(zip(headings, row, strict=True))
    if not headings:
        raise FontwrightError(f"{path} needs a row of headings with the columns {', '.join(NEEDED)}.")


def _number(cells: dict[str, str], name: str, place: str) -> float:
    """A comma is a decimal mark too: no passage takes a thousand seconds. In a count, it may part thousands."""
    if name != "seconds" and GROUPED.fullmatch(cells[name]):
        return float(re.sub(r"\D", "", cells[name]))
    if not NUMBER.fullmatch(cells[name]):
        raise FontwrightError(f"{place} has {cells[name][:30]!r} for {name}, where a plain number is needed.")
    return float(cells[name].replace(",", "."))


def _sitting(trials: list[tuple[float, str, float]]) -> Sitting:
    _, passages, logs = zip(*sorted(trials, key=lambda trial: trial[0]), strict=True)
    return Sitting(passages, np.array(logs) - np.mean(logs))
