"""The jobs that pick a point and make its font. Each takes the stored space first, and may run in another process."""

import hashlib
import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from anyascii import anyascii

from fontwright.errors import FontwrightError
from fontwright.reading.records import Choice, Point, Rules, Settings, Trial
from fontwright.reading.searching.optimiser import Optimiser
from fontwright.reading.searching.preference import Preference
from fontwright.reading.searching.replay import replay
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.space import SettingSpace
from fontwright.spaces import free_name, space_from_bytes, x_height

TRIAL_FAMILY = "Fontwright Trial"
MAX_NAME_LETTERS = 15  # keeps the family within the 31 characters that older programs show
FALLBACKS = 6  # points of each kind that are tried when fonts fail
NO_FONT = "No font of this space can be made any more, not even one that has been read."

Told = tuple[Trial, ...]
Chosen = tuple[Choice, ...]


def setting_space(stored: bytes, settings: Settings) -> SettingSpace:
    return SettingSpace(space_from_bytes(stored).distinguishing(settings.rules is not Rules.FONT), settings)


def family_name(reader_name: str, point: Point) -> str:
    """Plain ASCII, and different for each font, so that installing one never replaces another."""
    letters = re.sub("[^A-Za-z0-9]", "", anyascii(reader_name).title())[:MAX_NAME_LETTERS]
    return f"Fontwright {letters or 'Reader'} {hashlib.sha256(repr(point).encode()).hexdigest()[:4].upper()}"


def drawn(space: SettingSpace, point: Point, family: str, *, basic: bool = False) -> Setting | None:
    """The setting at `point`, or None if its font cannot be made."""
    try:
        x_height(sfnt := space.font(point, family, basic=basic))
    except MemoryError:
        raise
    except Exception as error:  # a user's space can fail anywhere in the libraries that draw and compile it
        logging.getLogger(__name__).warning("A font cannot be made, and is passed over: %s", error)
        return None
    return space.setting(sfnt, point)


def practice_setting(stored: bytes, settings: Settings, basic: bool) -> Setting:
    return centre_setting(stored, settings) or search_setting(stored, settings, None, (), basic)


def centre_setting(stored: bytes, settings: Settings) -> Setting | None:
    """All participants of a study practise in it."""
    return _centre(stored, replace(settings, seed=0))


def search_setting(stored: bytes, settings: Settings, start: Point | None, told: Told, basic: bool) -> Setting:
    space = setting_space(stored, settings)
    search = replay(settings, space, told, start)
    for point in _candidates(search, search.ask, told):
        if setting := drawn(space, point, TRIAL_FAMILY, basic=basic):
            return setting
    raise FontwrightError("No font can be made for this passage. If it is from your own text, remove that in the menu.")


def best_setting(stored: bytes, settings: Settings, start: Point | None, told: Told, name: str) -> Setting:
    space = setting_space(stored, settings)

    def points() -> Iterator[Point]:
        search = replay(settings, space, told, start)
        return _candidates(search, search.best, told)

    return _to_keep(space, points, name)


def pair_to_choose(stored: bytes, settings: Settings, chosen: Chosen) -> tuple[Setting, Setting]:
    space, failed = setting_space(stored, settings), set[Point]()
    preference = _preference(space, chosen, failed)
    for _ in range(2 * FALLBACKS):
        points = preference.ask()
        first, second = (drawn(space, point, TRIAL_FAMILY, basic=True) for point in points)
        if first and second:
            return first, second
        failed.update(points)
    raise FontwrightError("No two fonts of this space can be made to choose between.")


def preferred_setting(stored: bytes, settings: Settings, chosen: Chosen, name: str) -> Setting:
    space = setting_space(stored, settings)
    picked = [choice.points[choice.picked or 0] for choice in reversed(chosen)]
    points = [_preference(space, chosen, set()).best(), *picked[:FALLBACKS]]
    return _to_keep(space, lambda: iter(points), name)


def _preference(space: SettingSpace, chosen: Chosen, failed: set[Point]) -> Preference:
    preference = Preference(len(space.axes), space.reader.seed, lambda at: at not in failed and space.allows(at))
    for choice in chosen:
        picked = choice.picked or 0
        preference.tell(choice.points[picked], choice.points[1 - picked], tie=choice.picked is None)
    return preference


def _to_keep(space: SettingSpace, points: Callable[[], Iterator[Point]], name: str) -> Setting:
    """The first that can be made, named for its reader. At worst it has only the basic characters."""
    for basic in (False, True):
        for point in points():
            family = free_name(family_name(name, point), space.fonts.reserved_names)
            if setting := drawn(space, point, family, basic=basic):
                return setting
    raise FontwrightError(NO_FONT)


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
def _centre(stored: bytes, settings: Settings) -> Setting | None:
    space = setting_space(stored, settings)
    return drawn(space, (0.5,) * len(space.axes), TRIAL_FAMILY)
