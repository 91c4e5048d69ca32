"""Which trial comes next: a pure function of a reader's settings and trials, so a session resumes where it stopped."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fontwright.reading.judging.confirmation import FIRST_BLOCKS, TRIALS_PER_BLOCK, filled_slots, next_slot
from fontwright.reading.passages import built_in
from fontwright.reading.records import Outcome, Passage, Phase, Protocol, Reader, Route, Settings, Trial
from fontwright.reading.searching import adaptifont
from fontwright.reading.searching.preference import CHOICES
from fontwright.reading.session.routes import current_route

PRACTICE_TRIALS = 2
TRIALS_BETWEEN_BREAKS = 15
SITTING_GAP_SECONDS = 30 * 60


@dataclass(frozen=True)
class Progress:
    phase: Phase | Literal[Route.CHOOSE]
    done: int
    total: int


def progress(reader: Reader, trials: Sequence[Trial]) -> tuple[Progress, Progress, Progress]:
    """Of practice, search and confirmation. Until blocks are asked for, confirmation has the size first offered."""
    practised = sum(trial.read or trial.outcome is Outcome.UNREADABLE for trial in _of(Phase.PRACTICE, trials))
    return (
        Progress(Phase.PRACTICE, practised, PRACTICE_TRIALS),
        Progress(Phase.SEARCH, _searched(reader.settings, trials), reader.settings.search_trials),
        Progress(Phase.CONFIRM, filled_slots(trials), (reader.blocks or FIRST_BLOCKS) * TRIALS_PER_BLOCK),
    )


def stretches(reader: Reader, trials: Sequence[Trial], choices: int) -> tuple[Progress, ...]:
    """The progress of each part of the reader's route. `choices` is the number that they have made."""
    route, (practice, search, confirmation) = current_route(reader), progress(reader, trials)
    chosen = (Progress(Route.CHOOSE, choices, CHOICES),) if choices or route is Route.CHOOSE else ()
    timed = {Route.SEARCH: (practice, search, confirmation), Route.TEST: (practice, confirmation)}
    return (*chosen, *timed.get(route, ())) if route else ()


def progress_line(reader: Reader, trials: Sequence[Trial], choices: int = 0) -> str:
    names = {Route.CHOOSE: "choices", Phase.SEARCH: "search trials", Phase.CONFIRM: reader.blocks and "to confirm"}
    parts = [part for part in stretches(reader, trials, choices) if names.get(part.phase)]
    return ", ".join(f"{part.done} of {part.total} {names[part.phase]}" for part in parts) or "not begun"


def current_phase(reader: Reader, trials: Sequence[Trial]) -> Phase | None:
    """None off the timed routes, and once the search and every block that the reader has asked for are done."""
    route, (practice, search, confirmation) = current_route(reader), progress(reader, trials)
    if route not in (Route.SEARCH, Route.TEST):
        return None
    if practice.done < practice.total and (reader.found is None or route is Route.TEST):
        return Phase.PRACTICE
    if reader.found is None and (search.done < search.total or not has_best_font(trials)):
        return Phase.SEARCH
    return Phase.CONFIRM if confirmation.done < reader.blocks * TRIALS_PER_BLOCK else None


def has_setting(reader: Reader, trials: Sequence[Trial]) -> bool:
    return reader.found is not None or reader.preferred is not None or has_best_font(trials)


def has_best_font(trials: Sequence[Trial]) -> bool:
    return any(trial.outcome is Outcome.COUNTED for trial in _of(Phase.SEARCH, trials))


def unread(settings: Settings, trials: Sequence[Trial], own: Sequence[Passage]) -> list[Passage]:
    """The passages never shown to the reader, in the order in which they will come.

    Their own text comes first. In the paper's protocol it comes last, because it has no category words.
    """
    shuffled = sorted(built_in(settings.language), key=lambda passage: _lot(settings.seed, "passage", passage.id))
    ordered = [*shuffled, *own] if settings.protocol is Protocol.ADAPTIFONT else [*own, *shuffled]
    shown = {trial.passage.id for trial in trials}
    return [passage for passage in ordered if passage.id not in shown]


def next_trial(reader: Reader, trials: Sequence[Trial], own: Sequence[Passage], now: float) -> Trial | None:
    """The next trial, still without its point. None if none is due, or no passage is left."""
    settings, phase = reader.settings, current_phase(reader, trials)
    passages = unread(settings, trials, own)
    if phase is None or not passages:
        return None
    if phase is Phase.PRACTICE:
        passages.sort(key=lambda passage: passage.own)
    trial = Trial(
        number=len(trials) + 1,
        phase=phase,
        passage=_with_shuffled_options(passages[0], settings.seed),
        asked=phase is not Phase.SEARCH or _searched(settings, trials) in question_positions(settings),
        sitting=_sitting(trials, passages[0], now),
        started_at=now,
    )
    if phase is Phase.CONFIRM:
        slot = next_slot(settings.seed, trials)
        return replace(trial, arm=slot.arm, block=slot.block, pair=slot.pair)
    return trial


def question_positions(settings: Settings) -> set[int]:
    """Which search trials, counted from 0, get a question: the paper's 11 in 95, at random, or by default all.

    No skimming then goes unchecked, and the next font is made while the reader answers.
    """
    share = adaptifont.QUESTIONS / adaptifont.TRIALS if settings.protocol is Protocol.ADAPTIFONT else 1
    drawn = sorted(range(settings.search_trials), key=lambda position: _lot(settings.seed, "question", position))
    return set(drawn[: max(1, round(share * settings.search_trials))])


def break_due(trials: Sequence[Trial], upcoming: Trial) -> bool:
    """Every so many trials of one phase and sitting. In confirmation it is between blocks, so as to split no pair."""
    run = [trial for trial in _of(upcoming.phase, trials) if trial.sitting == upcoming.sitting]
    if not run:
        return False
    return run[-1].block != upcoming.block if upcoming.phase is Phase.CONFIRM else len(run) % TRIALS_BETWEEN_BREAKS == 0


def _of(phase: Phase, trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.phase is phase]


def _searched(settings: Settings, trials: Sequence[Trial]) -> int:
    """The paper fixes the number of texts read, whatever the answers. The default fixes the number that count."""
    search = _of(Phase.SEARCH, trials)
    if settings.protocol is Protocol.ADAPTIFONT:
        return sum(trial.read for trial in search)
    return sum(trial.outcome is Outcome.COUNTED for trial in search)


def _sitting(trials: Sequence[Trial], passage: Passage, now: float) -> int:
    if not trials:
        return 0
    last = trials[-1]
    return last.sitting + (now - last.started_at > SITTING_GAP_SECONDS or passage.own != last.passage.own)


def _with_shuffled_options(passage: Passage, seed: int) -> Passage:
    order = sorted(range(len(passage.options)), key=lambda index: _lot(seed, passage.id, index))
    return replace(passage, options=tuple(passage.options[i] for i in order), answer=order.index(passage.answer))


def _lot(seed: int, *what: object) -> bytes:
    """A random sort key that, unlike a generator's stream, stays the same in every release."""
    return hashlib.sha256(" ".join(map(str, (seed, *what))).encode()).digest()
