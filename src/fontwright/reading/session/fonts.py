"""The settings that one reader's session shows."""

import operator
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ParamSpec, Protocol, TypeVar, cast

from fontwright.reading.records import Arm, Choice, Phase, Reader, Trial
from fontwright.reading.searching.replay import search_trials
from fontwright.reading.session.schedule import has_best_font
from fontwright.reading.setting import making
from fontwright.reading.setting.paging import Measure
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.space import SettingSpace
from fontwright.reading.setting.usual import usual_setting
from fontwright.reading.store import Store
from fontwright.spaces import BASIC_CHARACTERS

KEPT_FONTS = 3

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Runner(Protocol):
    """Calls a function and returns its result: here, like `operator.call`, or in another process."""

    def __call__(
        self, job: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result: ...


class SessionFonts:
    """Keeps the last few, so that one made ahead of time is ready when its trial comes."""

    def __init__(self, store: Store, reader: Reader, run: Runner = operator.call) -> None:
        def make(job: Callable[..., object], *arguments: Hashable) -> object:
            return run(job, store.file(reader, "space"), *arguments)

        self.store = store
        self._kept = lru_cache(KEPT_FONTS)(make)
        self._making = threading.Lock()  # a second request for a font waits for the first, and shares its result

    def space(self, reader: Reader) -> SettingSpace:
        return making.setting_space(self.store.file(reader, "space"), reader.settings)

    def for_trial(self, reader: Reader, earlier: Sequence[Trial], trial: Trial) -> Setting:
        """Practice starts in the usual setting, which shows at once whether the browser can draw its font."""
        if trial.phase is Phase.CONFIRM:
            return self.found(reader, earlier) if trial.arm is Arm.FOUND else self.usual(reader)
        basic = set(trial.passage.text) <= BASIC_CHARACTERS
        if trial.phase is Phase.SEARCH:
            return self._made(making.search_setting, reader.settings, reader.preferred, _told(earlier), basic)
        return self._made(making.practice_setting, reader.settings, basic) if earlier else self.usual(reader)

    def rivals(self, reader: Reader, earlier: Sequence[Trial], trial: Trial) -> list[Measure]:
        """What the trial's screens must have room for. In the blind test that is the same whichever arm is shown."""
        if trial.phase is Phase.CONFIRM:
            return [Measure.of(self.found(reader, earlier)), Measure.of(self.usual(reader))]
        return [Measure.of(self.for_trial(reader, earlier, trial)), Measure(self.space(reader).roomy_layout)]

    def pair(self, reader: Reader, choices: Sequence[Choice]) -> tuple[Setting, Setting]:
        """To choose between next."""
        return self._made(making.pair_to_choose, reader.settings, tuple(choices))

    def usual(self, reader: Reader) -> Setting:
        return usual_setting(reader.settings, self.store.file(reader, "usual"))

    def preferred(self, reader: Reader, choices: Sequence[Choice]) -> Setting:
        return self._made(making.preferred_setting, reader.settings, tuple(choices), reader.name)

    def found(self, reader: Reader, trials: Sequence[Trial]) -> Setting:
        """As frozen for the blind test; or else the search's answer so far; or else the preferred setting."""
        if reader.found is not None:
            return self.space(reader).setting(self.store.file(reader, "found"), reader.found)
        if reader.preferred is not None and not has_best_font(trials):
            return self.space(reader).setting(self.store.file(reader, "preferred"), reader.preferred)
        return self._made(making.best_setting, reader.settings, reader.preferred, _told(trials), reader.name)

    def _made(self, job: Callable[..., _Result], *arguments: Hashable) -> _Result:
        """`job` is given the stored space, and then the arguments."""
        with self._making:
            return cast("_Result", self._kept(job, *arguments))


def _told(trials: Sequence[Trial]) -> making.Told:
    """Without the answers chosen: the last is not yet known when a font is made ahead."""
    return tuple(replace(trial, choice=None) for trial in search_trials(trials))
