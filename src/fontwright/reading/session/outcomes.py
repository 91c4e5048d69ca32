"""How a trial ends, and whether its time counts as reading."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from fontwright.errors import FontwrightError
from fontwright.reading.records import Outcome, Trial

MIN_WORDS_PER_MINUTE = 20
MAX_WORDS_PER_MINUTE = 900
# A slow reader who stops early stays below the fixed limit, so a trial is also held against their recent ones.
MAX_TIMES_RECENT_SPEED = 2.5
RECENT_TRIALS = 9
MIN_RECENT_TRIALS = 3
QUESTION_SECONDS = 5 * 60  # any later, a question tests memory and not reading


def timed(trial: Trial, seconds: float, presses: int | None, earlier: Sequence[Trial]) -> Trial:
    """The trial once the reader has reached the end of the passage."""
    if not 0 < seconds < float("inf"):
        raise FontwrightError(f"A reading time is a number of seconds above 0, not {seconds}.")
    trial = replace(trial, seconds=seconds, presses=presses)
    assert trial.timed_speed is not None
    if trial.timed_speed > _fastest_plausible(earlier):
        return replace(trial, outcome=Outcome.TOO_FAST)
    if trial.timed_speed < MIN_WORDS_PER_MINUTE:
        return replace(trial, outcome=Outcome.TOO_SLOW)
    return replace(trial, outcome=Outcome.ASKING if trial.asked else Outcome.COUNTED)


def answered(trial: Trial, choice: int) -> Trial:
    if not 0 <= choice < len(trial.passage.options):
        raise FontwrightError(f"The question has {len(trial.passage.options)} options, counted from 0.")
    outcome = Outcome.COUNTED if choice == trial.passage.answer else Outcome.FAILED_CHECK
    return replace(trial, choice=choice, outcome=outcome)


def seconds_to_answer(trial: Trial, now: float) -> float:
    """How much longer the trial's question may be put."""
    return trial.started_at + (trial.seconds or 0) + QUESTION_SECONDS - now


def _fastest_plausible(earlier: Sequence[Trial]) -> float:
    """Trials refused by this rule are among the recent ones, so that a reader who really speeds up is soon believed."""
    speeds = [trial.timed_speed for trial in earlier if trial.timed_speed]
    recent = [speed for speed in speeds if MIN_WORDS_PER_MINUTE <= speed <= MAX_WORDS_PER_MINUTE][-RECENT_TRIALS:]
    if len(recent) < MIN_RECENT_TRIALS:
        return MAX_WORDS_PER_MINUTE
    return min(MAX_WORDS_PER_MINUTE, MAX_TIMES_RECENT_SPEED * statistics.median(recent))
