"""What is kept about a reader. The values of the enumerations are stored, so they never change."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any, Self

from fontwright.reading.setting.layout import Layout

Point = tuple[float, ...]

SEED_BITS = 48  # of a seed that is drawn for a reader; a spreadsheet keeps so many exactly


def count_words(text: str) -> int:
    """A dash that stands between spaces is not a word."""
    return sum(any(map(str.isalnum, token)) for token in text.split())


class Protocol(StrEnum):
    DEFAULT = "default"
    ADAPTIFONT = "adaptifont"


class Rules(IntEnum):
    """A reader keeps those that they began with, so that an upgrade changes nothing half way."""

    FONT = 1  # of 0.2.0 and of the paper's protocol: fonts as their space draws them, all in the standard layout
    SETTING = 2  # I, l and 1 are told apart, the layout is searched too, and the search expects small effects


class Route(StrEnum):
    """What a reader has set out to do."""

    CHOOSE = "choose"  # pick the more comfortable of two settings, again and again
    SEARCH = "search"  # the timed search, and then the blind test
    TEST = "test"  # the blind test of the preferred setting


class Plan(StrEnum):
    """The routes that are open to a reader."""

    ANY = "any"  # as they please
    CHOOSE = "choose"  # the choices, and then the blind test
    SEARCH = "search"
    BOTH = "both"  # the choices, and then the search


class Phase(StrEnum):
    PRACTICE = "practice"
    SEARCH = "search"
    CONFIRM = "confirm"


class Arm(StrEnum):
    """Which of the two fonts a confirmation trial showed."""

    FOUND = "found"
    USUAL = "usual"


class Outcome(StrEnum):
    READING = "reading"  # the text is on screen
    ASKING = "asking"  # the time is stored, and the question is on screen
    COUNTED = "counted"
    UNREADABLE = "unreadable"
    FAILED_CHECK = "failed_check"
    TOO_FAST = "too_fast"
    TOO_SLOW = "too_slow"
    INTERRUPTED = "interrupted"  # a hidden tab, a lost focus, a reload, or a question left too long


@dataclass(frozen=True)
class Passage:
    id: str
    text: str
    question: str
    options: tuple[str, ...]
    answer: int  # index into options
    category: str = ""  # empty in a reader's own text
    targets: tuple[str, ...] = ()  # every occurrence of a word of the category

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        """From the JSON object that holds its fields."""
        return cls(**{**stored, "options": tuple(stored["options"]), "targets": tuple(stored["targets"])})

    @cached_property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def own(self) -> bool:
        """Whether it was cut from the reader's own text, and so has only a word-recognition question."""
        return not self.category


@dataclass(frozen=True)
class Settings:
    """Fixed when a reader starts, so that trials are comparable. The usual setting may change until confirmation."""

    protocol: Protocol
    language: str
    search_trials: int
    seed: int
    x_height_px: float
    usual_name: str
    rules: Rules = Rules.FONT
    usual_layout: Layout | None = None  # None for the standard layout at `x_height_px`
    base_layout: Layout | None = None  # of new fonts, in the parts that are not searched; None as above
    layout_axes: tuple[str, ...] = ()  # the parts of the layout that are searched
    plan: Plan = Plan.SEARCH

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        """From the JSON object that holds its fields."""
        layouts = {key: Layout(**stored[key]) for key in ("usual_layout", "base_layout") if stored.get(key)}
        typed = {
            "protocol": Protocol(stored["protocol"]),
            "rules": Rules(stored.get("rules", cls.rules)),
            "layout_axes": tuple(stored.get("layout_axes", ())),
            "plan": Plan(stored.get("plan", cls.plan)),
        }
        return cls(**{**stored, **typed, **layouts})


@dataclass(frozen=True)
class Reader:
    id: int
    name: str
    token: str  # the unguessable part of the reader's link
    created_at: float  # seconds since the Unix epoch
    settings: Settings
    found: Point | None  # the search's answer, frozen before the first confirmation trial
    blocks: int  # confirmation blocks that the reader has asked for, finished or not
    route: Route | None = None  # the last that they picked
    preferred: Point | None = None  # the answer of their choices, frozen after the last


@dataclass(frozen=True)
class Choice:
    """Which of two settings the reader found more comfortable."""

    number: int  # from 1
    points: tuple[Point, Point]  # in the order shown
    picked: int | None  # index into points; None if neither was more comfortable
    made_at: float  # seconds since the Unix epoch


@dataclass(frozen=True)
class Trial:
    """One showing of a passage. It is stored before the text leaves the server."""

    number: int  # from 1, over all phases
    phase: Phase
    passage: Passage  # with the options in the order shown
    asked: bool  # whether the question follows
    point: Point | None = None  # None where the usual font was shown
    arm: Arm | None = None  # this and the next two: confirmation only, counted from 0
    block: int | None = None
    pair: int | None = None  # over all blocks
    sitting: int = 0  # from 0; a long pause, or a change between own and built-in text, starts the next
    started_at: float = 0.0  # seconds since the Unix epoch
    outcome: Outcome = Outcome.READING
    seconds: float | None = None  # measured in the browser; None unless the reader read to the end
    presses: int | None = None  # category key presses; None where there was no category task
    choice: int | None = None  # index into passage.options
    screens: int | None = None  # that the passage was parted into; None where the page scrolled instead
    room_px: float | None = None  # the widest line that the screen had room for
    passage_effect: float = 0.0  # on log speed, as a study's other participants had shown it when the trial began

    @property
    def ended(self) -> bool:
        return self.outcome not in (Outcome.READING, Outcome.ASKING)

    @property
    def read(self) -> bool:
        """Whether it has ended, and was read through at a plausible speed."""
        return self.outcome in (Outcome.COUNTED, Outcome.FAILED_CHECK)

    @property
    def correct(self) -> bool | None:
        """None where no question was answered."""
        return None if self.choice is None else self.choice == self.passage.answer

    @property
    def timed_speed(self) -> float | None:
        """Words per minute by the clock, whether or not the trial counts."""
        return 60 * self.passage.words / self.seconds if self.seconds else None

    @property
    def words_per_minute(self) -> float | None:
        """The speed that analyses may use: 0 for an unreadable font, None for a trial that does not count."""
        if self.outcome is Outcome.UNREADABLE:
            return 0.0
        return self.timed_speed if self.outcome is Outcome.COUNTED else None

    @property
    def adjusted_speed(self) -> float | None:
        """`words_per_minute`, as if the passage were of average difficulty."""
        speed = self.words_per_minute
        return speed and speed * math.exp(-self.passage_effect)

    @property
    def detections(self) -> int | None:
        """Category words found. A press cannot be matched to a word, so each surplus press cancels one."""
        if self.presses is None:
            return None
        targets = len(self.passage.targets)
        return max(0, targets - abs(self.presses - targets))
