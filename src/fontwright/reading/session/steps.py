"""One reader's session: the steps that a page, a test or a benchmark takes.

All state is in the store. Each step names its trial, and does nothing unless that trial is waiting for that step, so
any request may be sent again.
"""

import operator
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fontwright.errors import FontwrightError
from fontwright.reading.records import Outcome, Reader, Trial
from fontwright.reading.session.fonts import Runner, SessionFonts
from fontwright.reading.session.outcomes import answered, seconds_to_answer, timed
from fontwright.reading.session.schedule import current_phase, next_trial
from fontwright.reading.session.status import Status, status, task_category
from fontwright.reading.setting.setting import Setting
from fontwright.reading.store import Store
from fontwright.spaces import stored_words


class OutOfStepError(FontwrightError):
    """The session has moved on since the caller last saw its status, as when a second tab is in use."""

    def __init__(self) -> None:
        super().__init__("The session has moved on, perhaps in another tab.")


@dataclass(frozen=True)
class Shown:
    text: str
    category: str  # empty unless the reader is to press a key at its words


class Session:
    """Safe to share between threads, and to open in several processes at once."""

    def __init__(
        self, store: Store, reader: Reader, clock: Callable[[], float] = time.time, run: Runner = operator.call
    ) -> None:
        self.store = store
        self.fonts = SessionFonts(store, reader, run)
        self._id = reader.id
        self._words = stored_words(store.file(reader, "space"))
        self._in_study = store.holds_study()
        self._clock = clock

    @property
    def reader(self) -> Reader:
        return self.store.reader_by_id(self._id)

    def status(self) -> Status:
        """Voids a trial whose question has gone cold. `answer` does not: a prompt one may be delivered days later."""
        reader, trials = self._load()
        now = self._clock()
        if (asking := _waiting(trials, len(trials), Outcome.ASKING)) and seconds_to_answer(asking, now) <= 0:
            self.store.advance_trial(reader, replace(asking, outcome=Outcome.INTERRUPTED), was=Outcome.ASKING)
            reader, trials = self._load()
        current = status(reader, trials, self.store.own_passages(reader), now)
        return replace(current, words=self._words, in_study=self._in_study)

    def next_font(self, number: int) -> Setting:
        """The font of trial `number`, which must be the next."""
        reader, trials = self._load()
        return self.fonts.for_trial(reader, trials, self._upcoming(reader, trials, number))

    def found_font(self) -> Setting:
        return self.fonts.found(*self._load())

    def start(self, number: int, tab: str, font_digest: str) -> Shown:
        """Store the trial, then give out its text: to one tab only, and only if it has loaded the right font."""
        reader, trials = self._load()
        if number == len(trials) + 1:
            trial = self._upcoming(reader, trials, number)
            font = self.fonts.for_trial(reader, trials, trial)
            if font.digest != font_digest:
                raise OutOfStepError
            self.store.add_trial(reader, replace(trial, point=font.point), tab)
            trials = self.store.trials(reader)
        opened = _waiting(trials, number, Outcome.READING)
        if opened is None or self.store.tab_of(reader, number) != tab:
            raise OutOfStepError
        return Shown(opened.passage.text, task_category(reader.settings, opened))

    def finish(self, number: int, seconds: float, presses: int = 0) -> None:
        """The reader has reached the end of the passage."""
        reader, trials = self._load()
        if trial := _waiting(trials, number, Outcome.READING):
            ended = timed(trial, seconds, presses if task_category(reader.settings, trial) else None, trials[:-1])
            self.store.advance_trial(reader, ended, was=Outcome.READING)

    def abandon(self, number: int, outcome: Literal[Outcome.UNREADABLE, Outcome.INTERRUPTED]) -> None:
        reader, trials = self._load()
        if trial := _waiting(trials, number, Outcome.READING):
            self.store.advance_trial(reader, replace(trial, outcome=outcome), was=Outcome.READING)

    def answer(self, number: int, choice: int) -> None:
        reader, trials = self._load()
        if trial := _waiting(trials, number, Outcome.ASKING):
            self.store.advance_trial(reader, answered(trial, choice), was=Outcome.ASKING)

    def request_blocks(self, blocks: int) -> None:
        """Take up the offer in the status."""
        result = self.status().result
        if result and result.blocks_on_offer == blocks:
            self.store.request_blocks(self.reader, blocks)

    def prepare(self) -> None:
        """While a question is on screen, make the font that a right answer will lead to."""
        reader, trials = self._load()
        if _waiting(trials, len(trials), Outcome.ASKING):
            trials[-1] = answered(trials[-1], trials[-1].passage.answer)
            if upcoming := next_trial(reader, trials, self.store.own_passages(reader), self._clock()):
                self.fonts.for_trial(reader, trials, upcoming)

    def _load(self) -> tuple[Reader, list[Trial]]:
        """Also freezes the found font once the search has ended, which thus survives a crash at any moment."""
        reader = self.reader
        trials = self.store.trials(reader)
        if reader.found is None and current_phase(reader, trials) is None:
            font = self.fonts.found(reader, trials)
            assert font.point is not None
            self.store.freeze_found(reader, font.point, font.sfnt)
            reader = self.reader
        return reader, trials

    def _upcoming(self, reader: Reader, trials: Sequence[Trial], number: int) -> Trial:
        trial = next_trial(reader, trials, self.store.own_passages(reader), self._clock())
        if trial is None or trial.number != number or (trials and not trials[-1].ended):
            raise OutOfStepError
        return trial


def _waiting(trials: Sequence[Trial], number: int, outcome: Outcome) -> Trial | None:
    return trials[-1] if trials and trials[-1].number == number and trials[-1].outcome is outcome else None
