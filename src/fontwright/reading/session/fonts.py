"""The fonts of one reader's session, each with the size that gives it the reader's x-height."""

import hashlib
import logging
import operator
import re
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ParamSpec, Protocol, TypeVar

import numpy as np
from anyascii import anyascii

from fontwright.errors import FontwrightError
from fontwright.reading.optimiser import Optimiser
from fontwright.reading.records import Arm, Phase, Point, Reader, Settings, Trial
from fontwright.reading.replay import replay, search_trials
from fontwright.reading.setting.setting import Setting
from fontwright.reading.store import Store
from fontwright.spaces import BASIC_CHARACTERS, FontSpace, free_name, space_from_bytes, x_height

TRIAL_FAMILY = "Fontwright Trial"
MAX_NAME_LETTERS = 15  # keeps the family within the 31 characters that older programs show
KEPT_FONTS = 3
FALLBACKS = 6  # points of each kind that are tried when fonts fail

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
Told = tuple[Trial, ...]
Made = tuple[bytes, Point]


class Runner(Protocol):
    """Calls a function and returns its result: here, like `operator.call`, or in another process."""

    def __call__(
        self, job: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result: ...


class SessionFonts:
    """Keeps the last few fonts, so that one made ahead of time is ready when its trial comes."""

    def __init__(self, store: Store, reader: Reader, run: Runner = operator.call) -> None:
        def make(job: Callable[..., Made], *arguments: Hashable) -> Setting:
            return self._sized(*run(job, store.file(reader, "space"), *arguments))

        self.store = store
        self._x_height_px = reader.settings.x_height_px
        self._kept = lru_cache(KEPT_FONTS)(make)
        self._making = threading.Lock()  # a second request for a font waits for the first, and shares its result

    def for_trial(self, reader: Reader, earlier: Sequence[Trial], trial: Trial) -> Setting:
        """Practice starts in the usual font, which shows at once whether the browser can draw it."""
        if trial.phase is Phase.CONFIRM:
            return self.found(reader, earlier) if trial.arm is Arm.FOUND else self.usual(reader)
        basic = set(trial.passage.text) <= BASIC_CHARACTERS
        if trial.phase is Phase.PRACTICE:
            return self._made(_practice_font, reader.settings, basic) if earlier else self.usual(reader)
        return self._made(_search_font, reader.settings, _told(earlier), basic)

    def usual(self, reader: Reader) -> Setting:
        return self._sized(self.store.file(reader, "usual"), None)

    def found(self, reader: Reader, trials: Sequence[Trial]) -> Setting:
        """The search's answer: so far, or as frozen when the search ended."""
        if reader.found is not None:
            return self._sized(self.store.file(reader, "found"), reader.found)
        return self._made(_best_font, reader.settings, _told(trials), reader.name)

    def _made(self, job: Callable[..., Made], *arguments: Hashable) -> Setting:
        """`job` is given the stored space, and then the arguments."""
        with self._making:
            return self._kept(job, *arguments)

    def _sized(self, sfnt: bytes, point: Point | None) -> Setting:
        return Setting.standard(sfnt, self._x_height_px, point)


def family_name(reader_name: str, point: Point) -> str:
    """Plain ASCII, and different for each font, so that installing one never replaces another."""
    letters = re.sub("[^A-Za-z0-9]", "", anyascii(reader_name).title())[:MAX_NAME_LETTERS]
    return f"Fontwright {letters or 'Reader'} {hashlib.sha256(repr(point).encode()).hexdigest()[:4].upper()}"


def _told(trials: Sequence[Trial]) -> Told:
    """Without the answers chosen: the last is not yet known when a font is made ahead."""
    return tuple(replace(trial, choice=None) for trial in search_trials(trials))


def drawn(space: FontSpace, point: Point, family: str, *, basic: bool = False) -> bytes | None:
    """The font at `point`, or None if it cannot be made."""
    try:
        x_height(sfnt := space.font(point, family, basic=basic))
    except MemoryError:
        raise
    except Exception as error:  # a user's space can fail anywhere in the libraries that draw and compile it
        logging.getLogger(__name__).warning("A font cannot be made, and is passed over: %s", error)
        return None
    return sfnt


def leading_font(stored: bytes, reader: Reader, trials: Sequence[Trial]) -> Made:
    """The search's answer so far, in the `stored` space."""
    return _best_font(stored, reader.settings, _told(trials), reader.name)


def _practice_font(stored: bytes, settings: Settings, basic: bool) -> Made:
    return centre_font(stored) or _search_font(stored, settings, (), basic)


def _search_font(stored: bytes, settings: Settings, told: Told, basic: bool) -> Made:
    space = space_from_bytes(stored)
    search = replay(settings, space, told)
    for point in _candidates(search, search.ask, told):
        if sfnt := drawn(space, point, TRIAL_FAMILY, basic=basic):
            return sfnt, point
    raise FontwrightError("No font can be made for this passage. If it is from your own text, remove that in the menu.")


def _best_font(stored: bytes, settings: Settings, told: Told, name: str) -> Made:
    """At worst it has only the basic characters, in which the reader has read it."""
    space = space_from_bytes(stored)
    for basic in (False, True):
        search = replay(settings, space, told)
        for point in _candidates(search, search.best, told):
            if sfnt := drawn(space, point, free_name(family_name(name, point), space.reserved_names), basic=basic):
                return sfnt, point
    raise FontwrightError("No font of this space can be made any more, not even one that has been read.")


def _candidates(search: Optimiser, choose: Callable[[], Point], told: Told) -> Iterator[Point]:
    """The search's choice, and then points to fall back on, each once.

    The search is told that a font which failed is unreadable, and so turns elsewhere. Then come the fonts that were
    read fastest, and then any. Only the point that is shown is stored, so the search still replays.
    """
    failed: set[Point] = set()
    while len(failed) < FALLBACKS and (point := choose()) not in failed:
        yield point
        failed.add(point)
        search.tell(point, 0)
    fastest = sorted(told, key=lambda trial: -(trial.words_per_minute or 0))[:FALLBACKS]
    others = search.region.sample(FALLBACKS, np.random.default_rng(len(told))).tolist()
    spare = [*(trial.point for trial in fastest if trial.point and trial.words_per_minute), *map(tuple, others)]
    yield from (point for point in dict.fromkeys(spare) if point not in failed)


@lru_cache(1)
def centre_font(stored: bytes) -> Made | None:
    """Of a stored space. All participants of a study practise in it."""
    space = space_from_bytes(stored)
    centre = (0.5,) * len(space.axes)
    sfnt = drawn(space, centre, TRIAL_FAMILY)
    return None if sfnt is None else (sfnt, centre)
