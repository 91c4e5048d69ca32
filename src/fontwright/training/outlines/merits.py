"""How well the schools of some companies passed for a designer's with blind model judges.

No measure of an outline says whether it looks drawn or assembled, but judges largely agree about it.
`benchmarks/merits.py` writes the table.
"""

import csv
from pathlib import Path

TABLE = Path(__file__).with_suffix(".csv")
BETWEEN_NAMES = " + "


def judged_merits() -> dict[tuple[str, ...], float]:
    """By the members' names: the share of a sheet's lines by which the school outranks the average one of its class."""
    with TABLE.open(encoding="utf-8", newline="") as file:
        return {tuple(row["members"].split(BETWEEN_NAMES)): float(row["merit"]) for row in csv.DictReader(file)}
