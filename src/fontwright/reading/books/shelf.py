"""A reader's books in the database, each with their place in it and the stretches that they have seen."""

import json
import sqlite3
import time
from collections import Counter
from dataclasses import dataclass

from fontwright.errors import FontwrightError
from fontwright.reading.books.text import BookText, Chapter, Kind, Paragraph, Part, Style
from fontwright.reading.records import Reader, count_words
from fontwright.reading.store import Store

MAX_BOOKS = 100


@dataclass(frozen=True)
class Book:
    id: str  # a digest of its text, so that a book which is added again keeps its place
    title: str
    language: str
    length: int  # the place of its end
    words: int
    place: int  # where the last screen shown began
    characters: dict[str, int]  # how often each occurs


@dataclass(frozen=True)
class Outline:
    contents: tuple[Chapter, ...]
    parts: tuple[int, ...]  # where each begins


def add_book(store: Store, reader: Reader, text: BookText) -> str:
    """Gives its id."""
    id, characters = text.digest, json.dumps(Counter(text.text))
    row = (reader.id, id, text.title, text.language, len(text.text), count_words(text.text), characters)
    parts = [(reader.id, id, part.start, json.dumps(part.paragraphs, ensure_ascii=False)) for part in text.parts]
    with store.writing() as db:
        held = [book["id"] for book in db.execute("SELECT id FROM books WHERE reader = ?", (reader.id,))]
        if id in held:
            return id
        if len(held) >= MAX_BOOKS:
            raise FontwrightError(f"A reader may keep {MAX_BOOKS} books. Remove one first.")
        values = (*row, json.dumps(text.contents), time.time())
        db.execute("INSERT INTO books VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, '[]', ?)", values)
        db.executemany("INSERT INTO book_parts VALUES (?, ?, ?, ?)", parts)
    return id


def remove_book(store: Store, reader: Reader, id: str) -> None:
    """Its screens keep their times and nothing of the book: a test that could drop some could be steered."""
    with store.writing() as db:
        db.execute("DELETE FROM books WHERE reader = ? AND id = ?", (reader.id, id))
        db.execute(
            "UPDATE screens SET book = NULL, start = NULL, stop = NULL WHERE reader = ? AND book = ?", (reader.id, id)
        )


def books(store: Store, reader: Reader) -> list[Book]:
    """The last read comes first."""
    with store.reading() as db:
        return [
            _book(row) for row in db.execute("SELECT * FROM books WHERE reader = ? ORDER BY -used_at", (reader.id,))
        ]


def book(store: Store, reader: Reader, id: str) -> tuple[Book, Outline]:
    with store.reading() as db:
        row = _row(db, reader, id)
        starts = db.execute(
            "SELECT start FROM book_parts WHERE reader = ? AND book = ? ORDER BY start", (reader.id, id)
        )
        contents = tuple(Chapter(*chapter) for chapter in json.loads(row["contents"]))
        return _book(row), Outline(contents, tuple(start for (start,) in starts))


def part_at(db: sqlite3.Connection, reader: Reader, id: str, place: int) -> Part:
    row = db.execute(
        "SELECT start, paragraphs FROM book_parts WHERE reader = ? AND book = ? AND start <= ?"
        " ORDER BY start DESC LIMIT 1",
        (reader.id, id, place),
    ).fetchone()
    if row is None:
        raise _gone()
    paragraphs = (
        Paragraph(Kind(kind), tuple((text, Style(style)) for text, style in runs))
        for kind, runs in json.loads(row["paragraphs"])
    )
    return Part(row["start"], tuple(paragraphs))


def move_to(db: sqlite3.Connection, reader: Reader, id: str, start: int, stop: int) -> bool:
    """Keep the place, and that the text up to `stop` has been seen. Gives whether none of it had been."""
    seen: list[list[int]] = json.loads(_row(db, reader, id)["seen"])
    fresh = all(last <= start or stop <= first for first, last in seen)
    near = [place for first, last in seen if first <= stop and start <= last for place in (first, last)]
    apart = [[first, last] for first, last in seen if stop < first or last < start]
    merged = json.dumps(sorted([*apart, [min([start, *near]), max([stop, *near])]]))
    db.execute(
        "UPDATE books SET place = ?, seen = ?, used_at = ? WHERE reader = ? AND id = ?",
        (start, merged, time.time(), reader.id, id),
    )
    return fresh


def _row(db: sqlite3.Connection, reader: Reader, id: str) -> sqlite3.Row:
    row: sqlite3.Row | None = db.execute("SELECT * FROM books WHERE reader = ? AND id = ?", (reader.id, id)).fetchone()
    if row is None:
        raise _gone()
    return row


def _gone() -> FontwrightError:
    return FontwrightError("That book is not among yours. It may have been removed.")


def _book(row: sqlite3.Row) -> Book:
    characters = json.loads(row["characters"])
    return Book(row["id"], row["title"], row["language"], row["length"], row["words"], row["place"], characters)
