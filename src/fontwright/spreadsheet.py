"""CSV tables: reading them as people save them, and writing them so that they are safe to open in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.files import decode_text

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
SEPARATORS = ",;\t|"
SAMPLED_LINES = 200
MAX_TABLE_BYTES = 100_000_000
MAX_CELLS = 100_000_000

Row = list[str]


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise FontwrightError(f"{path} is larger than {MAX_TABLE_BYTES // 1_000_000} MB, the limit for a table.")
        return decode_text(path.read_bytes(), path)
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error


def read_rows(path: Path) -> list[Row]:
    return csv_rows(unicodedata.normalize("NFC", read_text(path)), path)


def csv_rows(text: str, name: str | Path) -> list[Row]:
    """The rows of the table called `name` that are not empty, all as wide, without empty columns at the left."""
    rows = [row for cells in _records(text, name) if any(row := [cell.strip() for cell in cells])]
    margin = min((next(n for n, cell in enumerate(row) if cell) for row in rows), default=0)
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_CELLS:
        raise FontwrightError(f"{name} has more than {MAX_CELLS:,} cells, the limit for a table.")
    return [row[margin:] + [""] * (width - len(row)) for row in rows]


def as_text(cell: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents."""
    table = io.StringIO()
    csv.writer(table).writerows(map(as_text, row) for row in rows)
    return table.getvalue().encode("utf-8-sig", "replace")


def _records(text: str, name: str | Path) -> Iterator[Row]:
    # A strict reader notices a quote that is left open, but would also refuse a space after one that is closed.
    lines = list(io.StringIO(re.sub(r'" +(?=[,;\t|\n]|$)', '"', re.sub("\r\n?", "\n", text))))
    # The separator is what ends the first cell of most rows; later cells may hold lists with another.
    firsts = (re.match(r'(?:"[^"]*"|[^",;\t|])*([,;\t|])', line) for line in lines[:SAMPLED_LINES])
    separator = max(SEPARATORS, key=[first[1] for first in firsts if first].count)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    # A cell may hold several lines, but not one that is itself a row: there, two stray quotes have paired up.
    swallowed_row = re.compile(rf"\n[^\n{separator}]+[{separator}]\S")
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and any(map(swallowed_row.search, cells)):
                raise csv.Error
            yield cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = 'a quote (") that is not closed at the end of its cell' if '"' in lines[line - 1] else "too long a cell"
        raise FontwrightError(f"{name}: line {line} has {cause}.") from error
