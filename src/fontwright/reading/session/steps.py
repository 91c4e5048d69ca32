"""One reader's session: the steps that a page, a test or a benchmark takes.

All state is in the store. Each step names its trial, and does nothing unless that trial is waiting for that step, so
any request may be sent again.
"""

import contextlib
import operator
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fontwright.errors import FontwrightError
from fontwright.reading.judging.confirmation import FIRST_BLOCKS
from fontwright.reading.records import Choice, Outcome, Phase, Reader, Route, Rules, Trial
from fontwright.reading.searching.preference import CHOICES
from fontwright.reading.session.claims import Claim, claim
from fontwright.reading.session.fonts import Runner, SessionFonts
from fontwright.reading.session.outcomes import answered, seconds_to_answer, timed
from fontwright.reading.session.routes import current_route, routes_on_offer
from fontwright.reading.session.schedule import current_phase, has_setting, next_trial
from fontwright.reading.session.status import Status, status, task_category
from fontwright.reading.setting.paging import Room, parted
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.usual import usual_may_change
from fontwright.reading.store import Store
from fontwright.reading.study.difficulty import Difficulties
from fontwright.spaces import stored_words


class OutOfStepError(FontwrightError):
    """The session has moved on since the caller last saw its status, as when a second tab is in use."""

    def __init__(self) -> None:
        super().__init__("The session has moved on, perhaps in another tab.")


@dataclass(frozen=True)
class Shown:
    text: str
    category: str  # empty unless the reader is to press a key at its words
    screens: tuple[str, ...]  # the text, a screen at a time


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
        self._difficulties = Difficulties(store, reader)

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
        choices, own = len(self.store.choices(reader)), self.store.own_passages(reader)
        current = status(reader, trials, choices, own, now, lambda: self._claim(reader, trials))
        changeable = usual_may_change(self.store, reader, trials)
        return replace(current, words=self._words, in_study=self._in_study, usual_may_change=changeable)

    def take_route(self, route: Route) -> None:
        """Take up an offer in the status."""
        reader, trials = self._load()
        if route in routes_on_offer(reader, trials):
            self.store.take_route(reader, route, FIRST_BLOCKS if route is Route.TEST else 0)

    def pair(self, number: int) -> tuple[Setting, Setting]:
        """The two settings of choice `number`, which must be the next."""
        reader = self.reader
        choices = self.store.choices(reader)
        if current_route(reader) is not Route.CHOOSE or number != len(choices) + 1 or number > CHOICES:
            raise OutOfStepError
        return self.fonts.pair(reader, choices)

    def choose(self, number: int, picked: Literal[0, 1] | None) -> None:
        """None says that neither setting is the more comfortable."""
        with contextlib.suppress(OutOfStepError):
            first, second = self.pair(number)
            assert first.point is not None and second.point is not None
            self.store.add_choice(self.reader, Choice(number, (first.point, second.point), picked, self._clock()))

    def next_font(self, number: int) -> Setting:
        """The font of trial `number`, which must be the next."""
        reader, trials = self._load()
        return self.fonts.for_trial(reader, trials, self._upcoming(reader, trials, number))

    def column_px(self, number: int) -> float:
        """The width in which to centre that trial. In the blind test it does not tell the arm."""
        reader, trials = self._load()
        trial = self._upcoming(reader, trials, number)
        shown = [self.fonts.for_trial(reader, trials, trial)]
        if trial.phase is Phase.CONFIRM:
            shown = [self.fonts.found(reader, trials), self.fonts.usual(reader)]
        return max(setting.layout.line_px for setting in shown)

    def found_font(self) -> Setting:
        reader, trials = self._load()
        if not has_setting(reader, trials):
            raise FontwrightError(f"Reader {reader.name!r} has no reading setting yet. `fontwright read` finds one.")
        return self.fonts.found(reader, trials)

    def start(self, number: int, tab: str, font_digest: str, room: Room | None = None) -> Shown:
        """Store the trial, then give out its text: to one tab only, and only if it has loaded the right font.

        Where layouts differ, the text is parted into screens for the `room` that the tab has.
        """
        reader, trials = self._load()
        room = None if reader.settings.rules is Rules.FONT else room
        if number == len(trials) + 1:
            trial = self._upcoming(reader, trials, number)
            font = self.fonts.for_trial(reader, trials, trial)
            if font.digest != font_digest:
                raise OutOfStepError
            if room:
                trial = replace(trial, screens=len(self._screens(reader, trials, trial, room)), room_px=room.width)
            if self._in_study and reader.settings.rules is not Rules.FONT:
                trial = replace(trial, passage_effect=self._difficulties.effect(trial))
            self.store.add_trial(reader, replace(trial, point=font.point), tab)
            trials = self.store.trials(reader)
        opened = _waiting(trials, number, Outcome.READING)
        if opened is None or self.store.tab_of(reader, number) != tab:
            raise OutOfStepError
        screens = self._screens(reader, trials[:-1], opened, room) if room else [opened.passage.text]
        return Shown(opened.passage.text, task_category(reader.settings, opened), tuple(screens))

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
        """Also freezes the answer of the choices or the search once they end, so it survives a crash at any moment."""
        reader = self.reader
        route, trials = current_route(reader), self.store.trials(reader)
        if route is Route.CHOOSE and reader.preferred is None and len(made := self.store.choices(reader)) >= CHOICES:
            freeze, font = self.store.freeze_preferred, self.fonts.preferred(reader, made)
        elif route is Route.SEARCH and reader.found is None and current_phase(reader, trials) is None:
            freeze, font = self.store.freeze_found, self.fonts.found(reader, trials)
        else:
            return reader, trials
        assert font.point is not None
        freeze(reader, font.point, font.sfnt)
        return self.reader, trials

    def _claim(self, reader: Reader, trials: Sequence[Trial]) -> Claim:
        return claim(self.store, reader, trials, self.fonts.found(reader, trials), self.fonts.usual(reader))

    def _screens(self, reader: Reader, earlier: Sequence[Trial], trial: Trial, room: Room) -> list[str]:
        return parted(trial.passage.text, room, self.fonts.rivals(reader, earlier, trial))

    def _upcoming(self, reader: Reader, trials: Sequence[Trial], number: int) -> Trial:
        trial = next_trial(reader, trials, self.store.own_passages(reader), self._clock())
        if trial is None or trial.number != number or (trials and not trials[-1].ended):
            raise OutOfStepError
        return trial


def _waiting(trials: Sequence[Trial], number: int, outcome: Outcome) -> Trial | None:
    return trials[-1] if trials and trials[-1].number == number and trials[-1].outcome is outcome else None
