"""The timed screens of a comparison, and what they show."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from fontwright.reading.books.comparison import Comparison, comparison_id, comparisons
from fontwright.reading.judging.screens import SCREENS_PER_PAIR, Screen, arm_of, weigh
from fontwright.reading.judging.verdict import Finding, Verdict
from fontwright.reading.records import Arm, Reader
from fontwright.reading.setting.setting import Setting
from fontwright.reading.store import Store

REVISABLE = 2  # the last screens, which turning back to them still voids
# An estimate that moved after every pair would tell a reader which setting they had just read faster in.
SCREENS_PER_LOOK = 5 * SCREENS_PER_PAIR


class Ending(StrEnum):
    """Of a screen. The values are stored."""

    OPEN = "open"
    READ = "read"  # the reader turned onward, with nothing in between
    PAUSED = "paused"  # the page was hidden or lost the focus, the list of contents was opened, or text was selected
    RESIZED = "resized"
    TURNED_BACK = "turned_back"
    JUMPED = "jumped"
    LEFT = "left"  # the page was closed or reloaded, or another tab went on
    REREAD = "reread"  # the reader came straight back to it, and so may not have finished it


@dataclass(frozen=True)
class TimedScreen:
    """It is stored before it is shown."""

    number: int  # from 0, over all books
    book: str | None  # this and the next two: None once the book is removed
    start: int | None
    stop: int | None
    words: int
    shown_at: float
    ending: Ending
    seconds: float | None
    correct: bool | None  # None if no question was answered

    @property
    def screen(self) -> Screen:
        return Screen(self.words, self.seconds if self.ending is Ending.READ else None)


def timed_screens(db: sqlite3.Connection, reader: Reader, comparison: Comparison) -> list[TimedScreen]:
    rows = db.execute(
        "SELECT number, book, start, stop, words, shown_at, ending, seconds, choice = answer FROM screens"
        " WHERE reader = ? AND comparison = ? ORDER BY number",
        (reader.id, comparison.id),
    )
    return [
        TimedScreen(
            number, book, start, stop, words, at, Ending(ending), seconds, None if right is None else right == 1
        )
        for number, book, start, stop, words, at, ending, seconds, right in rows
    ]


def weighed(count: int) -> int:
    """How many of so many screens the verdict rests on."""
    return max(0, count - REVISABLE) // SCREENS_PER_LOOK * SCREENS_PER_LOOK


def verdict_of(comparison: Comparison, screens: Sequence[TimedScreen]) -> Verdict:
    """A wrong answer voids no screen, since one setting may cause more of them. It can add a warning."""
    used = screens[: weighed(len(screens))]
    missed = [arm_of(comparison.seed, screen.number) for screen in used if screen.correct is False]
    verdict = weigh(comparison.seed, [screen.screen for screen in used]).verdict
    return replace(verdict, subject="setting", failed_checks=(missed.count(Arm.FOUND), missed.count(Arm.USUAL)))


def settled_verdict(store: Store, reader: Reader, found: Setting, usual: Setting) -> Verdict | None:
    """What the reader's books have shown of just these two settings, once that is final."""
    with store.reading() as db:
        for comparison in comparisons(db, reader):
            if comparison.settled and comparison.id == comparison_id(found, usual):
                return verdict_of(comparison, timed_screens(db, reader, comparison))
    return None


def explanation(verdict: Verdict) -> str:
    if verdict.finding is Finding.UNTESTED:
        return f"The first estimate comes after about 100 screens, and a new one every {SCREENS_PER_LOOK}."
    return verdict.explained("From your books" if verdict.settled else "From your books so far", "More reading")
