"""The tables that come with a font collection: its tags, and which family each file belongs to."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.spreadsheet import Row, read_rows
from fontwright.training.corpus.columns import (
    FAMILY_HEADINGS,
    FILE_HEADINGS,
    FULL_SCORE,
    GROUPED_TAG,
    Columns,
    find_columns,
    headed,
    headed_as,
    mark_in,
    name_key,
    score_in,
    tag_key,
)
from fontwright.training.corpus.positions import EVERYWHERE, Position, Profile, parse_position

MAX_RATING = 10  # scores that all lie at or below this are on some other scale
PROBABILITY = "probability"  # the heading of scores from 0 to 1, as in a list of lacking labels
TAG_WITH_SCORE = re.compile(r".+(?:[:=] ?[\d.]{1,4} ?%?|\([\d.]{1,3} ?%?\))")

Scores = dict[str, float]  # tag → 0 to 100
Tags = dict[str, Profile]  # tag → its scores, for the whole family or at positions


def read_tags(path: Path, say: Callable[[str], None] = lambda line: None) -> dict[str, Tags]:
    """Each name in the table with its tags. docs/corpus.md shows the layouts."""
    headings, rows = headed(read_rows(path))
    if not rows and PROBABILITY in headings:  # a list of lacking labels, pruned to nothing
        return {}
    try:
        columns = find_columns(headings, rows)
        table = _tags(headings, rows, columns)
    except FontwrightError as error:
        raise FontwrightError(f"{path}: {error}") from error
    if not table:
        raise FontwrightError(f"{path} has no tags. Each row needs a font or family, then its tags.")
    if unread := _unread(headings, rows, columns):
        say(f"{path}: these columns give no tags: {', '.join(unread)}.")
    return table


def read_families(path: Path) -> dict[Path, str]:
    """The family of each file, from a table with `file` and `family` columns. Paths start at the table's folder."""
    headings, rows = headed(read_rows(path))
    files, families = headed_as(headings, FILE_HEADINGS), headed_as(headings, FAMILY_HEADINGS)
    if not (files and families):
        raise FontwrightError(f"{path} needs columns headed file and family.")
    pairs = ((row[files[0]].replace("\\", "/"), row[families[0]]) for row in rows)
    return {(path.parent / file).resolve(): " ".join(family.split()) for file, family in pairs if file and family}


def _tags(headings: Row, rows: list[Row], columns: Columns) -> dict[str, Tags]:
    table: dict[str, Tags] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        if not (name := next((row[column] for column in columns.names if row[column]), "")):
            if tags := next((row[column] for column in columns.lists if row[column]), ""):
                raise FontwrightError(f"the row with “{tags}” names no font. Repeat the name in each row.")
            continue  # a grid's units or totals
        name = spellings.setdefault(name_key(name), name)
        position = _position(row, columns, name)
        for tag, score in (_grouped if columns.grouped else _scored)(row, headings, columns, name):
            profile = table.setdefault(name, {}).setdefault(tag, {})
            profile[position] = max(score, profile.get(position, 0))
    scored = [*columns.ratings, *(n for n in columns.scores.values() if headings[n] != PROBABILITY)]
    numbers = [number for row in rows for n in scored if (number := score_in(row[n])) is not None]
    if not columns.grouped and 0 < max(numbers, default=0) <= MAX_RATING:
        raise FontwrightError(f"the highest score is {max(numbers):g}. Give scores from 0 to 100.")
    return table


def _unread(headings: Row, rows: list[Row], columns: Columns) -> list[str]:
    if columns.grouped:
        return []
    read = {*columns.names, *columns.lists, *columns.scores.values(), *columns.marks, *columns.ratings}
    filled = (n for n in range(len(headings)) if n not in read and any(row[n] for row in rows))
    return [headings[n] or f"column {n + 1}" for n in filled if not any(parse_position(row[n]) for row in rows)]


def _position(row: Row, columns: Columns, font: str) -> Position:
    if not columns.grouped:
        return next(filter(None, map(parse_position, row)), EVERYWHERE)
    tag_column = next((n for n in columns.lists if GROUPED_TAG.fullmatch(row[n])), columns.lists[0])
    text = ",".join(cell for n, cell in enumerate(row[:tag_column]) if cell and n not in columns.names)
    if "@" not in text:
        return EVERYWHERE
    if not (position := parse_position(text)):
        raise FontwrightError(f"{font} has the axis position “{text}”. Write it as wght@700 or wdth,wght@75,700.")
    return position


def _grouped(row: Row, headings: Row, columns: Columns, font: str) -> Iterator[tuple[str, float]]:
    for column in [n for n in columns.lists if GROUPED_TAG.fullmatch(row[n])] or columns.lists[:1]:
        if row[column]:
            score = columns.scores.get(column, column + 1)
            yield tag_key(row[column]), _score("".join(row[score : score + 1]), font)


def _scored(row: Row, headings: Row, columns: Columns, font: str) -> Iterator[tuple[str, float]]:
    """The row's tags, each with its score."""
    for column in (column for column in columns.lists if not parse_position(row[column])):
        for tag in filter(None, map(tag_key, re.split("[,;|\n]", row[column]))):
            if TAG_WITH_SCORE.fullmatch(tag):
                raise FontwrightError(f"{font} has the tag “{tag}”. Give a score a column of its own.")
            at = columns.scores.get(column)
            yield tag, FULL_SCORE if at is None else _listed_score(row[at], headings[at], font)
    for column, tag in columns.marks.items():
        if (ticked := mark_in(row[column])) is None:
            raise FontwrightError(f"{font} has “{row[column]}” under {tag}. Mark a tag with x or 1, or leave it empty.")
        if ticked:
            yield tag, FULL_SCORE
    for column, tag in columns.ratings.items():
        if row[column]:
            yield tag, _score(row[column], font)


def _listed_score(cell: str, heading: str, font: str) -> float:
    if heading == PROBABILITY:
        number = _score(cell or "1", font)
        return number * FULL_SCORE if number <= 1 and "%" not in cell else number
    if cell and score_in(cell) is None and (ticked := mark_in(cell)) is not None:
        return FULL_SCORE * ticked
    return _score(cell, font)


def _score(text: str, font: str) -> float:
    if (score := score_in(text)) is None:
        raise FontwrightError(f"{font} has a tag with the score “{text}”, which is not a number from 0 to 100.")
    return score
