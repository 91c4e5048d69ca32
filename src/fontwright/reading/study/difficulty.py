"""How hard each passage is, as a study's other participants have shown it."""

import math

from fontwright.reading.judging.passage_effects import Timing, passage_effects
from fontwright.reading.passages import built_in
from fontwright.reading.records import Reader, Trial
from fontwright.reading.store import Store

FRESH_SECONDS = 5 * 60  # older effects are as valid, only less exact


class Difficulties:
    def __init__(self, store: Store, reader: Reader) -> None:
        self._store, self._reader = store, reader
        self._learned_at = -math.inf
        self._effects: dict[str, float] = {}

    def effect(self, trial: Trial) -> float:
        """Of its passage on log speed. It is 0 for one that nobody else has read, such as a reader's own."""
        if trial.started_at - self._learned_at > FRESH_SECONDS:
            words = {passage.id: passage.words for passage in built_in(self._reader.settings.language)}
            self._effects = passage_effects(
                Timing(reader, sitting, passage, 60 * words[passage] / seconds)
                for reader, sitting, passage, seconds in self._store.others_times(self._reader)
                if passage in words
            )
            self._learned_at = trial.started_at
        return self._effects.get(trial.passage.id, 0.0)
