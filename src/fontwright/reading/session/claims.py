"""What a reader is told: beforehand, of the time and of what it can show; afterwards, of what their result is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from fontwright.reading.books import evidence
from fontwright.reading.judging.confirmation import FIRST_BLOCKS, PAIRS_PER_BLOCK, TRIALS_PER_BLOCK, finished_pairs
from fontwright.reading.judging.outlook import minutes, pace_of, showable_gain
from fontwright.reading.judging.verdict import Finding, Verdict, percent, verdict
from fontwright.reading.records import Phase, Reader, Rules, Settings, Trial
from fontwright.reading.searching.preference import CHOICES
from fontwright.reading.session.schedule import PRACTICE_TRIALS, has_best_font
from fontwright.reading.setting.differences import Differences, Row, differences
from fontwright.reading.setting.setting import Setting
from fontwright.reading.store import Store

SECONDS_A_CHOICE = 30  # an allowance for reading some lines in each setting
LONG_TEST_BLOCKS = 6
DIFFERENCES = {Finding.FASTER, Finding.SLOWER}


class Standing(StrEnum):
    PREFERENCE = "preference"  # the reader's choices led to it
    SEARCHED = "searched"  # the timed search's answer, final or so far
    GAIN = "gain"  # a blind test has shown that it is read faster than the usual setting


@dataclass(frozen=True)
class Outlook:
    choices: int
    choice_minutes: int
    search_minutes: int  # with the practice
    test: str  # how long the blind test takes, and the gain that it can show


@dataclass(frozen=True)
class Claim:
    standing: Standing
    verdict: Verdict  # of the test that it rests on
    headline: str
    explanation: str
    differences: Differences | None  # None under the rules that compare only fonts

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.differences.rows if self.differences else ()

    @property
    def differed(self) -> str:
        """In words, with what that means for a verdict."""
        if self.differences is None:
            return ""
        sentences = [self.differences.sentence]
        if self.verdict.pairs and self.differences.phrases:
            sentences.append("The test compares them as wholes, and cannot say which part mattered.")
        if self.verdict.pairs:
            sentences.append("You may have seen which was which, and hoping for one can change how you read it.")
        return " ".join(sentences)


def outlook(settings: Settings, trials: Sequence[Trial]) -> Outlook:
    """At the reader's own pace, once it is known. An unfinished block is left out: its speeds are secret."""
    finished = len(finished_pairs(trials))
    pace = pace_of([trial for trial in trials if trial.pair is None or trial.pair < finished])
    blocks = finished // PAIRS_PER_BLOCK + 1 if finished else FIRST_BLOCKS
    passages = blocks * TRIALS_PER_BLOCK - 2 * finished
    length = f"about {minutes(passages, pace):.0f} minutes"
    gain = f"a gain in speed of about {percent(showable_gain(blocks, pace))} or more"
    if finished:
        test = f"Another {passages} passages take {length}. With them the test can show {gain}."
    else:
        test = (
            f"A blind test of {passages} passages takes {length}, and can show {gain}. One of "
            f"{LONG_TEST_BLOCKS * TRIALS_PER_BLOCK} can show {percent(showable_gain(LONG_TEST_BLOCKS, pace))}. "
            f"Ordinary fonts mostly differ by less than {percent(0.05)}, so “no measurable difference” is likely."
        )
    search_minutes = max(1, round(minutes(PRACTICE_TRIALS + settings.search_trials, pace)))
    return Outlook(CHOICES, round(CHOICES * SECONDS_A_CHOICE / 60), search_minutes, test)


def subject(reader: Reader) -> str:
    return "font" if reader.settings.rules is Rules.FONT else "setting"


def reader_verdict(reader: Reader, trials: Sequence[Trial]) -> Verdict:
    return verdict(trials, subject(reader))


def claim(store: Store, reader: Reader, trials: Sequence[Trial], new: Setting, usual: Setting) -> Claim:
    """It rests on the passages, unless the reader's books have an answer and the passages show no difference."""
    tested = passages = reader_verdict(reader, trials)
    standing = Standing.SEARCHED if has_best_font(trials) or reader.preferred is None else Standing.PREFERENCE
    headline, explanation, opposed = tested.headline, tested.explanation, False
    if books := evidence.settled_verdict(store, reader, new, usual):
        books = replace(books, subject=passages.subject)
        opposed = {books.finding, passages.finding} == DIFFERENCES
        if passages.finding in DIFFERENCES:
            explanation += _beside("in your books", books)
        else:
            tested, headline = books, books.headline
            explanation = evidence.explanation(books) + (_beside("with passages", passages) if passages.pairs else "")
    if opposed:
        headline = "Your two tests disagree."
    elif tested.finding is Finding.FASTER:
        standing = Standing.GAIN
    elif standing is Standing.PREFERENCE and not tested.pairs:
        headline = "This is the setting that you prefer."
        explanation = (
            f"It follows from your {CHOICES} choices. It is a preference, and says nothing of how fast you read: "
            "only a blind test can."
        )
    if reader.settings.rules is Rules.FONT:
        return Claim(standing, tested, headline, explanation, None)
    rooms = [trial.room_px for trial in trials if trial.phase is Phase.CONFIRM and trial.room_px]
    return Claim(standing, tested, headline, explanation, differences(new, usual, max(rooms, default=None)))


def _beside(where: str, other: Verdict) -> str:
    return (
        f" The test {where} says: {other.summary.lower()}. The two are judged apart, so each has its own chance of "
        "a false result."
    )
