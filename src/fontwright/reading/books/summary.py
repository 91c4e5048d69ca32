"""What a reader is told of their books and of the test in them. Nothing in it says which setting a screen had."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean, median

from fontwright.reading.books.comparison import Comparison, comparisons
from fontwright.reading.books.evidence import TimedScreen, explanation, timed_screens, verdict_of
from fontwright.reading.books.shelf import Book, books
from fontwright.reading.books.switching import in_use, latest
from fontwright.reading.books.turning import MAX_LACKING_SHARE
from fontwright.reading.judging.outlook import SCREEN_WORDS, TYPICAL, Pace, reading_needed
from fontwright.reading.judging.screens import MIN_WORDS, counted_speeds
from fontwright.reading.judging.verdict import WORTHWHILE_GAIN, Finding, percent
from fontwright.reading.passages.own_text import listed
from fontwright.reading.records import Arm, Reader
from fontwright.reading.setting.differences import differences
from fontwright.reading.store import Store

OWN_PACE_SCREENS = 10  # that must count before the reader's pace replaces the typical one


@dataclass(frozen=True)
class Progress:
    """Of one comparison."""

    finding: Finding
    headline: str
    explanation: str
    tally: str
    outlook: str  # the reading that a worthwhile gain needs; once settled, what differed
    screens: int
    screens_needed: int
    usual_name: str
    began: date
    fixed: Arm | None
    settled: bool


@dataclass(frozen=True)
class Volume:
    id: str
    title: str
    words: int
    percent_read: int
    note: str  # on letters that the fonts lack


@dataclass(frozen=True)
class Shelf:
    books: tuple[Volume, ...]
    test: Progress | None  # None while the reader has no new setting
    earlier: tuple[Progress, ...]  # of settings that they had before
    outdated: bool  # whether their settings are no longer those under test
    outlook: str  # for a typical reader


def shelf(store: Store, reader: Reader) -> Shelf:
    current, newest = in_use(store, reader), latest(store, reader)
    with store.reading() as db:
        others = [one for one in comparisons(db, reader) if not current or one.id != current.id]
        earlier = [_progress(one, screens) for one in others if (screens := timed_screens(db, reader, one))]
        test = _progress(current, timed_screens(db, reader, current)) if current else None
    volumes = (
        Volume(book.id, book.title, book.words, 100 * book.place // book.length, _lacking(book, current))
        for book in books(store, reader)
    )
    outdated = bool(current and newest and current.id != newest.id)
    return Shelf(tuple(volumes), test, tuple(earlier), outdated, _needed([], [])[1])


def _progress(comparison: Comparison, screens: Sequence[TimedScreen]) -> Progress:
    verdict = verdict_of(comparison, screens)
    speeds = counted_speeds([screen.screen for screen in screens])
    counted = [(screen.words, speed) for screen, speed in zip(screens, speeds, strict=True) if speed]
    needed, outlook = _needed([words for words, _ in counted], [speed for _, speed in counted])
    if verdict.settled:  # any sooner, this would name the settings
        outlook = (
            f"{differences(comparison.found, comparison.usual).sentence} You may have seen which was which, and "
            "hoping for one can change how you read it."
        )
    return Progress(
        verdict.finding,
        "Too early to say." if verdict.finding is Finding.UNTESTED else verdict.headline,
        explanation(verdict),
        _tally(screens, [words / speed for words, speed in counted]),
        outlook,
        len(screens),
        needed,
        comparison.usual_name,
        date.fromtimestamp(comparison.began_at),
        comparison.fixed,
        comparison.settled,
    )


def _tally(screens: Sequence[TimedScreen], minutes: Sequence[float]) -> str:
    """`minutes` are those of the screens that count."""
    if not screens:
        return f"No screen has been timed yet. One needs {MIN_WORDS} words, so large text needs a large window."
    days = len({date.fromtimestamp(screen.shown_at) for screen in screens})
    tally = (
        f"Screens that count: {len(minutes):,} of {len(screens):,}, in {_duration(sum(minutes) / 60)} of reading "
        f"on {_count(days, 'day')}."
    )
    answers = [screen.correct for screen in screens if screen.correct is not None]
    return f"{tally} Right answers: {sum(answers)} of {len(answers)}." if answers else tally


def _needed(words: Sequence[int], speeds: Sequence[float]) -> tuple[int, str]:
    """From the screens that count, both settings together. The noise is that of real readers."""
    own = len(speeds) >= OWN_PACE_SCREENS
    pace = Pace(median(speeds), TYPICAL.noise) if own else TYPICAL
    screen_words = fmean(words) if own else SCREEN_WORDS
    # A screen shorter than the texts on which the noise was measured is taken to tell less, and a longer one no more.
    amount = reading_needed(WORTHWHILE_GAIN, pace, max(screen_words, SCREEN_WORDS))
    screens = int(round(amount.words / screen_words, -1))
    return screens, (
        f"A gain of {percent(WORTHWHILE_GAIN)} takes about {screens:,} screens to show, for four readers in five. "
        f"That is {round(amount.words, -4):,} words, or {_duration(amount.hours)} at "
        f"{'your' if own else 'a typical'} pace. A larger gain shows much sooner."
    )


def _lacking(book: Book, comparison: Comparison | None) -> str:
    if comparison is None:
        return ""
    lacking = {character for character in book.characters.keys() - comparison.characters if not character.isspace()}
    if not lacking:
        return ""
    often = sum(map(book.characters.__getitem__, lacking)) > MAX_LACKING_SHARE * book.length
    effect = "Few of its screens, if any, will be timed." if often else "A screen with many of them is not timed."
    return f"Another font stands in for {listed(lacking)}. {effect}"


def _duration(hours: float) -> str:
    return _count(round(hours), "hour") if hours >= 2 else _count(round(60 * hours), "minute")


def _count(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'s' * (number != 1)}"
