"""The fonts of one reader's session, each with the size that gives it the reader's x-height."""

import hashlib
import re
import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from fontwright.reading.records import Arm, Phase, Point, Reader, Trial
from fontwright.reading.replay import replay, search_trials
from fontwright.reading.store import Store
from fontwright.spaces import space_from_bytes, x_height

TRIAL_FAMILY = "Fontwright Trial"
MAX_NAME_LETTERS = 15  # keeps the family within the 31 characters that older programs show
KEPT_FONTS = 3


@dataclass(frozen=True)
class SizedFont:
    sfnt: bytes = field(repr=False)
    size_px: float
    point: Point | None  # None for the usual font

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.sfnt).hexdigest()


class SessionFonts:
    """Keeps the last few fonts, so that one made ahead of time is ready when its trial comes."""

    def __init__(self, store: Store, reader: Reader) -> None:
        self.store = store
        self.space = space_from_bytes(store.file(reader, "space"))
        self._settings = reader.settings
        self._ask = lru_cache(KEPT_FONTS)(lambda told: replay(self._settings, self.space, told).ask())
        self._make = lru_cache(KEPT_FONTS)(self.space.font)
        self._making = threading.Lock()  # a second request for a font waits for the first, and shares its result

    def for_trial(self, reader: Reader, earlier: Sequence[Trial], trial: Trial) -> SizedFont:
        """Practice starts in the usual font, which shows at once whether the browser can draw it."""
        if trial.phase is Phase.CONFIRM:
            return self.found(reader, earlier) if trial.arm is Arm.FOUND else self.usual(reader)
        if trial.phase is Phase.PRACTICE:
            return self._at((0.5,) * len(self.space.axes), TRIAL_FAMILY) if earlier else self.usual(reader)
        # The key leaves out the answer chosen, which is not yet known when a font is made ahead.
        told = tuple(replace(trial, choice=None) for trial in search_trials(earlier))
        with self._making:
            point = self._ask(told)
        return self._at(point, TRIAL_FAMILY)

    def usual(self, reader: Reader) -> SizedFont:
        return self._sized(self.store.file(reader, "usual"), None)

    def found(self, reader: Reader, trials: Sequence[Trial]) -> SizedFont:
        """The search's answer: so far, or as frozen when the search ended."""
        if reader.found is not None:
            return self._sized(self.store.file(reader, "found"), reader.found)
        point = replay(self._settings, self.space, trials).best()
        return self._at(point, family_name(reader.name, point))

    def _at(self, point: Point, family: str) -> SizedFont:
        with self._making:
            return self._sized(self._make(point, family), point)

    def _sized(self, sfnt: bytes, point: Point | None) -> SizedFont:
        return SizedFont(sfnt, self._settings.x_height_px / x_height(sfnt), point)


def family_name(reader_name: str, point: Point) -> str:
    """Plain ASCII, and different for each font, so that installing one never replaces another."""
    letters = re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", reader_name.title()))[:MAX_NAME_LETTERS]
    return f"Fontwright {letters or 'Reader'} {hashlib.sha256(repr(point).encode()).hexdigest()[:4].upper()}"
