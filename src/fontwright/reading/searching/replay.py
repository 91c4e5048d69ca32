"""A reader's search, rebuilt from their stored trials."""

from collections.abc import Sequence

from fontwright.reading.records import Phase, Point, Protocol, Settings, Trial
from fontwright.reading.searching.adaptifont import PaperSearch
from fontwright.reading.searching.optimiser import Optimiser
from fontwright.reading.searching.search import Search
from fontwright.reading.setting.space import SettingSpace
from fontwright.spaces.protocol import FontSpace


def search_trials(trials: Sequence[Trial]) -> list[Trial]:
    """The trials that a search learns from."""
    return [trial for trial in trials if trial.phase is Phase.SEARCH and trial.words_per_minute is not None]


def replay(
    settings: Settings, space: FontSpace | SettingSpace, trials: Sequence[Trial], start: Point | None = None
) -> Optimiser:
    """`start` is the point that the reader prefers, if they have chosen."""
    search: Optimiser
    if settings.protocol is Protocol.ADAPTIFONT:
        search = PaperSearch(len(space.axes), settings.seed, space.allows)
    else:
        search = Search(len(space.axes), settings.seed, space.allows, start=start, rules=settings.rules)
    for trial in search_trials(trials):
        assert trial.point is not None and trial.adjusted_speed is not None
        search.tell(trial.point, trial.adjusted_speed, trial.sitting)
    return search
