"""A turn of the page: it ends one screen, keeps the place, and decides whether the next screen is timed.

That is decided from the text and from how the reader came to it, before the screen has a setting.
"""

import sqlite3
import time
from dataclasses import dataclass
from enum import StrEnum

from fontwright.errors import FontwrightError
from fontwright.reading.books.comparison import Comparison, comparisons
from fontwright.reading.books.evidence import REVISABLE, Ending, timed_screens, verdict_of, weighed
from fontwright.reading.books.shelf import move_to, part_at
from fontwright.reading.books.text import Part
from fontwright.reading.judging.screens import MIN_WORDS, arm_of
from fontwright.reading.judging.verdict import Finding
from fontwright.reading.passages.own_text import word_question
from fontwright.reading.records import Arm, Passage, Reader, count_words
from fontwright.reading.session import OutOfStepError
from fontwright.reading.store import Store

MAX_LACKING_SHARE = 0.01  # of a timed screen's characters, which another font then draws
SCREENS_PER_QUESTION = 45  # an odd number of stretches, so that it ends a pair's first and second by turns


class Move(StrEnum):
    ONWARD = "onward"
    BACK = "back"
    OTHER = "other"  # the book was opened, the reader jumped, or the window changed


@dataclass(frozen=True)
class Ended:
    number: int
    ending: Ending
    seconds: float | None = None
    choice: int | None = None  # among the options of its question


@dataclass(frozen=True)
class Turn:
    comparison: str | None  # the key of the one that the page cut the screen for
    move: Move
    start: int  # the places between which the next screen lies
    stop: int
    ended: Ended | None = None  # the last screen, if it was timed


@dataclass(frozen=True)
class Showing:
    side: int
    number: int | None = None  # None if it is not timed
    options: tuple[str, ...] = ()  # one of which is on the screen, to be asked after it


def turn(store: Store, reader: Reader, book: str, asked: Turn) -> Showing:
    """Sent twice, it shows the same screen untimed, since its text has then been seen."""
    with store.writing() as db:
        comparison = next(iter(comparisons(db, reader)), None)
        if (comparison.key if comparison else None) != asked.comparison:
            raise OutOfStepError
        part = part_at(db, reader, book, asked.start)
        if not asked.start <= asked.stop <= part.start + len(part.text):
            raise FontwrightError("The book has no such screen.")
        fresh = move_to(db, reader, book, asked.start, asked.stop)
        if comparison is None:
            return Showing(side=0)
        key = (reader.id, comparison.id)
        count = db.execute("SELECT count(*) FROM screens WHERE reader = ? AND comparison = ?", key).fetchone()[0]
        _end_screens(db, key, book, asked, count)
        if comparison.fixed:
            return Showing(comparison.sides.index(comparison.fixed))
        text = part.text[asked.start - part.start : asked.stop - part.start]
        if not (fresh and asked.move is Move.ONWARD and _can_be_timed(text, comparison)):
            return Showing(comparison.sides.index(arm_of(comparison.seed, max(0, count - 1))))
        question = _question(part, asked) if (count + 1) % SCREENS_PER_QUESTION == 0 else None
        screen = (count, book, asked.start, asked.stop, count_words(text), time.time(), Ending.OPEN)
        db.execute(
            "INSERT INTO screens VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, NULL)",
            (*key, *screen, question and question.answer),
        )
        if weighed(count + 1) > weighed(count):
            _look(db, reader, comparison)
        return Showing(
            comparison.sides.index(arm_of(comparison.seed, count)), count, question.options if question else ()
        )


def _end_screens(db: sqlite3.Connection, key: tuple[int, str], book: str, asked: Turn, count: int) -> None:
    """`count` screens have been timed. Only the last can be open."""
    own = "reader = ? AND comparison = ? AND ending = ?"
    ended = asked.ended if asked.ended and asked.ended.number == count - 1 else Ended(count - 1, Ending.LEFT)
    db.execute(
        f"UPDATE screens SET ending = ?, seconds = ?, choice = ? WHERE {own} AND number = ?",
        (ended.ending, ended.seconds, ended.choice, *key, Ending.OPEN, ended.number),
    )
    if asked.move is not Move.ONWARD:
        db.execute(
            f"UPDATE screens SET ending = ? WHERE {own} AND number >= ? AND book = ? AND start < ? AND stop > ?",
            (Ending.REREAD, *key, Ending.READ, count - REVISABLE, book, asked.stop, asked.start),
        )


def _can_be_timed(text: str, comparison: Comparison) -> bool:
    drawn = comparison.characters
    lacking = sum(character not in drawn and not character.isspace() for character in text)
    return count_words(text) >= MIN_WORDS and lacking <= MAX_LACKING_SHARE * len(text)


def _question(part: Part, asked: Turn) -> Passage | None:
    """Its wrong options are words of the text to come, or else from the chapter's beginning."""
    start, stop = asked.start - part.start, asked.stop - part.start
    return word_question(part.text[start:stop], [part.text[stop:], part.text[: start // 2]])


def _look(db: sqlite3.Connection, reader: Reader, comparison: Comparison) -> None:
    """A settled verdict ends the turns, and leaves the reader in the setting that it speaks for."""
    verdict = verdict_of(comparison, timed_screens(db, reader, comparison))
    if verdict.settled:
        db.execute(
            "UPDATE comparisons SET settled = 1, fixed = ? WHERE reader = ? AND id = ?",
            (Arm.USUAL if verdict.finding is Finding.SLOWER else Arm.FOUND, reader.id, comparison.id),
        )
