import math

import numpy as np
import pytest

from fontwright.reading.analysis.confounders import check_confounders
from fontwright.reading.records import Outcome, Passage, Phase, Trial

PASSAGES = [
    Passage(str(n), f"w{n} " * (90 + n % 21), "?", (), 0, f"category {n % 5}", ("w",) * (1 + n % 8)) for n in range(80)
]


def checks(influence, readers=4, presses=1):
    rng = np.random.default_rng(0)

    def trial(level, n, passage):
        seconds = 60 * passage.words / math.exp(level + influence(n) + rng.normal(0, 0.1))
        return Trial(n, Phase.SEARCH, passage, False, outcome=Outcome.COUNTED, seconds=seconds, presses=presses)

    study = [[trial(5 + reader / 4, *entry) for entry in enumerate(PASSAGES)] for reader in range(readers)]
    return {check.name: check for check in check_confounders(study)}


def test_readers_of_different_speeds_show_no_confounder():
    factors = [math.exp(check.log_bayes_factor) for check in checks(lambda n: 0).values()]
    assert max(factors) < 3
    assert np.median(factors) < 1 / 3


@pytest.mark.parametrize(
    ("name", "influence"),
    [
        ("Passage", lambda n: 0.15 * math.sin(n * n)),
        ("Category of passage", lambda n: 0.15 * (n % 5 == 0)),
        ("Length of passage", lambda n: 0.01 * (n % 21)),
        ("Key presses required", lambda n: -0.02 * (n % 8)),
    ],
)
def test_a_planted_confounder_is_found(name, influence):
    assert checks(influence)[name].log_bayes_factor > math.log(100)


def test_what_the_trials_cannot_show_gets_no_bayes_factor():
    alone = checks(lambda n: 0, readers=1, presses=None)
    assert [name for name, check in alone.items() if check.obstacle] == ["Passage", "Key presses required"]
    assert all(check.log_bayes_factor is None for check in check_confounders([[]]))
