"""A reader's search, rebuilt from their stored trials."""

from collections.abc import Sequence

from fontwright.reading.adaptifont import PaperSearch
from fontwright.reading.optimiser import Optimiser
from fontwright.reading.records import Phase, Protocol, Settings, Trial
from fontwright.reading.search import Search
from fontwright.spaces.protocol import FontSpace


def search_trials(trials: Sequence[Trial]) -> list[Trial]:
    """The trials that a search learns from."""
    return [trial for trial in trials if trial.phase is Phase.SEARCH and trial.words_per_minute is not None]


def replay(settings: Settings, space: FontSpace, trials: Sequence[Trial]) -> Optimiser:
    kind = PaperSearch if settings.protocol is Protocol.ADAPTIFONT else Search
    search = kind(len(space.axes), settings.seed, space.allows)
    for trial in search_trials(trials):
        assert trial.point is not None and trial.words_per_minute is not None
        search.tell(trial.point, trial.words_per_minute, trial.sitting)
    return search
