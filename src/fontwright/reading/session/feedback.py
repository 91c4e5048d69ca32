"""What a reader is told about the trial that has just ended."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from fontwright.reading.records import Outcome, Phase, Protocol, Trial

WRONG_ANSWER_FACTOR = 0.5


@dataclass(frozen=True)
class Score:
    """The paper's feedback (section 3.4.3), over the passages since the previous question."""

    words_per_minute: int  # mean
    detections: int
    targets: int
    points: int


@dataclass(frozen=True)
class Feedback:
    outcome: Outcome
    lapsed: bool  # whether it was interrupted by leaving its question too long
    correct: bool | None
    right_answer: str | None  # after a wrong one
    words_per_minute: int | None
    score: Score | None


def feedback(protocol: Protocol, trials: Sequence[Trial]) -> Feedback | None:
    """Confirmation trials give no speed, lest the reader favour a font. The paper gives it only within a score."""
    if not trials or not trials[-1].ended:
        return None
    last = trials[-1]
    open_book = last.phase is not Phase.CONFIRM
    paper = protocol is Protocol.ADAPTIFONT
    speed = last.words_per_minute if open_book and not paper else None
    return Feedback(
        outcome=last.outcome,
        lapsed=last.outcome is Outcome.INTERRUPTED and last.seconds is not None,
        correct=last.correct,
        right_answer=last.passage.options[last.passage.answer] if last.correct is False else None,
        words_per_minute=round(speed) if speed else None,
        score=score(trials) if open_book and paper and last.correct is not None else None,
    )


def score(trials: Sequence[Trial]) -> Score:
    """For the question that ends `trials`.

    The paper names the three parts but gives no formula. Here: mean speed, times the share of category words found,
    halved by a wrong answer.
    """
    start = max((index + 1 for index, trial in enumerate(trials[:-1]) if trial.correct is not None), default=0)
    read = [trial for trial in trials[start:] if trial.read]
    speed = statistics.fmean(trial.timed_speed or 0 for trial in read)
    detections = sum(trial.detections or 0 for trial in read)
    targets = sum(len(trial.passage.targets) for trial in read)
    points = speed * (detections / targets if targets else 1) * (1 if trials[-1].correct else WRONG_ANSWER_FACTOR)
    return Score(round(speed), detections, targets, round(points))
