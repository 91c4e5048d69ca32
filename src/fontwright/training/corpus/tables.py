"""The tables that come with a font collection: its tags, and which family each file belongs to."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.training.corpus.positions import EVERYWHERE, Position, Profile, parse_position

MAX_TABLE_BYTES = 100_000_000
SEPARATORS = ",;\t|"
HEADER_ROWS = 10  # the headings stand within these, below any title
FILE_HEADINGS = {"file", "filename", "fontfile", "path"}
FONT_HEADINGS = FILE_HEADINGS | {"family", "font", "name", "typeface", "fontname", "fontfamily", "familyname"}
COUNTER_HEADINGS = {"", "id", "no", "nr", "number", "index", "row"}
TAG_HEADING = re.compile("tag|label|impression|keyword")
GROUPED_TAG = re.compile(r"/[^/]+/.+")
NUMBER = re.compile(r"(\d+(?:[.,]\d*)?(?:[eE][-+]?\d\d?)?)\s*%?")
FULL_SCORE = 100.0
MAX_RATING = 10  # scores that all lie at or below this are on some other scale
TICKS = {"x", "×", "✓", "✔", "☑", "y", "yes", "true", "wahr", "vrai"}
BLANKS = {"", "-", "–", "☐", "n", "no", "false", "falsch", "faux"}

Row = list[str]
Scores = dict[str, float]  # tag → 0 to 100
Tags = dict[str, Profile]  # tag → its scores, for the whole family or at positions


@dataclass(frozen=True)
class Columns:
    """What each column of a table of tags holds."""

    names: list[int]  # the first that is filled names the font
    lists: list[int]  # tags, perhaps several to a cell
    marks: dict[int, str]  # the tag that a tick in this column gives
    ratings: dict[int, str]  # the tag that a number in this column scores
    score: int | None  # the score of the row's `lists`
    grouped: bool  # the Google Fonts layout: one tag to a cell, and its score in the next
    unread: list[str]


def name_key(name: str) -> str:
    """A font's or family's name without what people type differently: case, spaces and punctuation."""
    return "".join(character for character in unicodedata.normalize("NFKC", name).casefold() if character.isalnum())


def read_tags(path: Path, say: Callable[[str], None] = lambda line: None) -> dict[str, Tags]:
    """Each name in the table with its tags. docs/corpus.md shows the layouts."""
    headings, rows = _headed(_rows(path))
    if not rows and "probability" in headings:  # a list of lacking labels, pruned to nothing
        return {}
    columns = _columns(headings, rows)
    if columns.unread:
        say(f"{path}: these columns give no tags: {', '.join(columns.unread)}.")
    table: dict[str, Tags] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        if name := next((row[column] for column in columns.names if row[column]), ""):
            name = spellings.setdefault(name_key(name), name)
            where = f"{path}: {name}"
            position = _position(row, columns, where)
            for tag, score in _scored(row, columns, where):
                profile = table.setdefault(name, {}).setdefault(tag, {})
                profile[position] = max(score, profile.get(position, 0))
    if not table:
        raise FontwrightError(f"{path} has no tags. Each row needs a font or family, then its tags.")
    best = max(score for tags in table.values() for profile in tags.values() for score in profile.values())
    if not columns.grouped and 0 < best <= MAX_RATING:
        raise FontwrightError(f"{path}: the highest score is {best:g}. Give scores from 0 to 100.")
    return table


def read_families(path: Path) -> dict[Path, str]:
    """The family of each file, from a table with `file` and `family` columns. Paths start at the table's folder."""
    headings, rows = _headed(_rows(path))
    files, families = _headed_as(headings, FILE_HEADINGS), _headed_as(headings, {"family", "fontfamily", "familyname"})
    if not (files and families):
        raise FontwrightError(f"{path} needs columns headed file and family.")
    pairs = ((row[files[0]].replace("\\", "/"), row[families[0]]) for row in rows)
    return {(path.parent / file).resolve(): " ".join(family.split()) for file, family in pairs if file and family}


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise FontwrightError(f"{path} is larger than {MAX_TABLE_BYTES // 1_000_000} MB, the limit for a table.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise FontwrightError(f"{path} is not text in UTF-8. Save a table as “CSV UTF-8”.") from error


def _rows(path: Path) -> list[Row]:
    """The rows that are not empty, without empty columns at the left."""
    lines = unicodedata.normalize("NFC", read_text(path)).replace("\0", "").splitlines(keepends=True)
    # The separator is what ends the first cell of most rows; later cells may hold lists with another.
    ends = [match[1] for line in lines[:200] if (match := re.match(r'(?:"[^"]*"|[^",;\t|])*([,;\t|])', line))]
    try:
        reader = csv.reader(lines, delimiter=max(SEPARATORS, key=ends.count), skipinitialspace=True)
        rows = [row for cells in reader if any(row := [cell.strip() for cell in cells])]
    except csv.Error as error:
        raise FontwrightError(f"{path} is not a CSV table: {error}.") from error
    margin = min((next(n for n, cell in enumerate(row) if cell) for row in rows), default=0)
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_TABLE_BYTES:
        raise FontwrightError(f"{path} has more than {MAX_TABLE_BYTES:,} cells, the limit for a table.")
    return [row[margin:] + [""] * (width - len(row)) for row in rows]


def _headed(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The headings in lower case, which are empty if the table has none, and the rows below them."""
    for top, row in enumerate(rows[:HEADER_ROWS]):
        if (sum(map(bool, row)) > 1 and _headed_as(row, FONT_HEADINGS)) or _heads_marks(row, rows[top + 1 :]):
            return [_tag(cell) for cell in row], [other for other in rows[top + 1 :] if other != row]
    return [""] * len(rows[0] if rows else []), rows


def _headed_as(headings: Row, names: set[str]) -> list[int]:
    return [column for column, heading in enumerate(headings) if name_key(heading) in names]


def _heads_marks(row: Row, below: list[Row]) -> bool:
    """Whether the row names the tags of a grid of ticks, whatever it calls the first column."""
    if not any(row[1:]) or any(_mark(cell) is not None or NUMBER.fullmatch(cell) for cell in row[1:] if cell):
        return False
    return all(_mark(cell) is not None for other in below for cell in other[1:]) and any(
        _mark(cell) for other in below for cell in other[1:]
    )


def _columns(headings: Row, rows: list[Row]) -> Columns:
    # A file's name says more than its family's, so it comes first.
    names = _headed_as(headings, FILE_HEADINGS) + _headed_as(headings, FONT_HEADINGS) or [0]
    score = next(iter(_headed_as(headings, {"score"})), None)
    rows = [row for row in rows if any(row[n] for n in names)]
    cells = {n: [row[n] for row in rows if row[n]] for n in range(len(headings)) if n not in names and n != score}
    if grouped := [n for n in cells if any(map(GROUPED_TAG.fullmatch, cells[n]))]:
        if score is None and (weights := _headed_as(headings, {"weight"})):  # as Google's older table calls it
            score = weights[0]
        return Columns(names, grouped, {}, {}, score, True, [])
    numeric = [n for n in cells if cells[n] and all(map(NUMBER.fullmatch, cells[n]))]
    ratings = {n: headings[n] for n in cells if _mostly_scores(cells[n])}
    if not any(headings) and len(cells) == 2 and 2 in ratings:
        return Columns(names, [1], {}, {}, 2, False, [])
    marks = {n: headings[n] for n in cells if headings[n] and n not in ratings and _mostly_marks(cells[n])}
    ratings = {n: tag for n, tag in ratings.items() if name_key(tag) not in COUNTER_HEADINGS}
    texts = [n for n in cells if cells[n] and n not in marks | ratings and not (headings[n] and n in numeric)]
    if any(TAG_HEADING.search(headings[n]) for n in texts):
        lists = [n for n in texts if TAG_HEADING.search(headings[n]) or not headings[n]]
        return Columns(names, lists, {}, {}, score, False, [])
    if any(_mark(cell) for n in marks for cell in cells[n]):
        ratings = {}  # numbers beside ticks are a price or a count
    if len(texts) > len(marks) + len(ratings):
        ratings = {}
    else:
        texts = []  # remarks beside a grid
    unread = [headings[n] or f"column {n + 1}" for n in cells if cells[n] and n not in {*texts, *marks, *ratings}]
    return Columns(names, texts, marks, ratings, score, False, unread)


def _position(row: Row, columns: Columns, where: str) -> Position:
    if not columns.grouped:
        return next(filter(None, map(parse_position, row)), EVERYWHERE)
    tag_column = next((n for n in columns.lists if GROUPED_TAG.fullmatch(row[n])), columns.lists[0])
    text = ",".join(cell for n, cell in enumerate(row[:tag_column]) if cell and n not in columns.names)
    if "@" not in text:
        return EVERYWHERE
    if not (position := parse_position(text)):
        raise FontwrightError(f"{where} has the axis position “{text}”. Write it as wght@700 or wdth,wght@75,700.")
    return position


def _scored(row: Row, columns: Columns, where: str) -> Iterator[tuple[str, float]]:
    """The row's tags, each with its score."""
    if columns.grouped:
        for column in [n for n in columns.lists if GROUPED_TAG.fullmatch(row[n])] or columns.lists[:1]:
            if row[column]:
                beside = "".join(row[column + 1 : column + 2])
                yield _tag(row[column]), _score(beside if columns.score is None else row[columns.score], where)
        return
    for column in columns.lists:
        if not parse_position(row[column]):
            for tag in filter(None, map(_tag, re.split("[,;|\n]", row[column]))):
                yield tag, FULL_SCORE if columns.score is None else _score(row[columns.score], where)
    for column, tag in columns.marks.items():
        if (ticked := _mark(row[column])) is None:
            raise FontwrightError(
                f"{where} has “{row[column]}” under {tag}. Mark a tag with x or 1, or leave it empty."
            )
        if ticked:
            yield tag, FULL_SCORE
    for column, tag in columns.ratings.items():
        if row[column]:
            yield tag, _score(row[column], where)


def _tag(text: str) -> str:
    return " ".join(text.casefold().split())


def _mark(cell: str) -> bool | None:
    """Whether the cell is ticked; None if it holds something else than a mark."""
    if (word := cell.casefold()) in BLANKS or word in TICKS:
        return word in TICKS
    return {0.0: False, 1.0: True}.get(_number(cell)) if NUMBER.fullmatch(cell) else None


def _mostly_marks(cells: list[str]) -> bool:
    return 2 * sum(_mark(cell) is not None for cell in cells) >= len(cells)


def _mostly_scores(cells: list[str]) -> bool:
    scores = [number for number in map(_number, filter(NUMBER.fullmatch, cells)) if number <= FULL_SCORE]
    return 2 * len(scores) > len(cells) and max(scores) > 1


def _number(text: str) -> float:
    return float(text.rstrip("%").replace(",", "."))


def _score(text: str, where: str) -> float:
    if not NUMBER.fullmatch(text) or _number(text) > FULL_SCORE:
        raise FontwrightError(f"{where} has a tag with the score “{text}”, which is not a number from 0 to 100.")
    return _number(text)
