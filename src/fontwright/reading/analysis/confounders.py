"""The paper's checks (section 4.1) that passages, their length and key presses did not set the speed."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import correlation, median

import numpy as np

from fontwright.reading.analysis import bayes
from fontwright.reading.records import Trial

MIN_TRIALS = 8


@dataclass(frozen=True)
class Check:
    name: str
    trials: int
    log_bayes_factor: float | None = None  # for an influence against none
    correlation: float | None = None
    obstacle: str = ""  # why there is no Bayes factor


def check_confounders(readers: Sequence[Sequence[Trial]]) -> list[Check]:
    """Over the timed trials of one or more readers, each taken as its log speed less its sitting's median."""
    timed = [entry for trials in readers for entry in _relative_speeds(trials)]
    passages = [(trial.passage.text, speed) for trial, speed in timed]
    categories = [(trial.passage.category, speed) for trial, speed in timed if not trial.passage.own]
    lengths = [(trial.passage.words, speed) for trial, speed in timed]
    pressed = [(len(trial.passage.targets), speed) for trial, speed in timed if trial.presses is not None]
    return [
        _between("Passage", passages, "Needs several readers of the same passages"),
        _between("Category of passage", categories, "Too few passages share a category"),
        _along("Length of passage", lengths, "Too few passages of different lengths"),
        _along("Key presses required", pressed, "Too few trials with the key-press task"),
    ]


def _relative_speeds(trials: Sequence[Trial]) -> list[tuple[Trial, float]]:
    sittings: dict[int, list[tuple[Trial, float]]] = defaultdict(list)
    for trial in trials:
        if trial.words_per_minute:
            sittings[trial.sitting].append((trial, math.log(trial.words_per_minute)))
    relative = []
    for entries in sittings.values():
        level = median(speed for _, speed in entries)
        relative += [(trial, speed - level) for trial, speed in entries if len(entries) > 1]
    return relative


def _between(name: str, entries: Sequence[tuple[str, float]], obstacle: str) -> Check:
    groups: dict[str, list[float]] = defaultdict(list)
    for label, speed in entries:
        groups[label].append(speed)
    repeats = len(entries) - len(groups)
    if len(groups) < 2 or repeats < MIN_TRIALS or len({speed for _, speed in entries}) < 2:
        return Check(name, len(entries), obstacle=obstacle)
    return Check(name, len(entries), bayes.anova([np.array(group) for group in groups.values()]))


def _along(name: str, entries: Sequence[tuple[int, float]], obstacle: str) -> Check:
    if len(entries) < MIN_TRIALS or not np.ptp(entries, axis=0).all():
        return Check(name, len(entries), obstacle=obstacle)
    r = correlation([value for value, _ in entries], [speed for _, speed in entries])
    return Check(name, len(entries), bayes.correlation(r, len(entries)), r)
