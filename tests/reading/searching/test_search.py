import math

import numpy as np
import pytest

from fontwright.errors import FontwrightError
from fontwright.reading import Search
from fontwright.reading.searching.adaptifont import PaperSearch

both_searches = pytest.mark.parametrize("kind", [Search, PaperSearch])


def bump(peak, gain=0.25, width=0.3):
    return lambda point: 250 * (1 + gain * math.exp(-0.5 * math.dist(point, peak) ** 2 / width**2))


def run(search, speed, trials):
    asked = []
    for _ in range(trials):
        asked.append(search.ask())
        search.tell(asked[-1], speed(asked[-1]))
    return asked


@pytest.mark.parametrize("peak", [(0.3,), (0.8, 0.2), (0.2, 0.7, 0.4), (1, 0, 1)])
@pytest.mark.parametrize("gain", [0.25, 2.0])
def test_finds_the_peak_without_noise(peak, gain):
    search = Search(len(peak), seed=1)
    run(search, bump(peak, gain), 40)
    assert math.dist(search.best(), peak) < 0.1


@both_searches
def test_told_trials_alone_give_the_same_next_point_and_answer(kind):
    speed, live, replayed = bump((0.2, 0.7, 0.4)), kind(seed=4), kind(seed=4)
    for point in run(live, speed, 20):
        replayed.tell(point, speed(point))
    assert (replayed.best(), replayed.ask(), replayed.ask()) == (live.best(), live.ask(), live.ask())


@both_searches
def test_seeds_start_at_different_points(kind):
    assert len({kind(seed=seed).ask() for seed in (-1, 0, 1, 2**70 + 5)}) == 4


@both_searches
def test_keeps_to_the_constraint_when_the_peak_lies_outside(kind):
    search = kind(allows=lambda point: 7 <= 13 * sum(point) <= 20)
    search.tell((1, 1, 1), 600)
    points = [*run(search, bump((1, 1, 1), width=0.6), 30), search.best()]
    assert all(7 <= 13 * sum(point) <= 20 and min(point) >= 0 and max(point) <= 1 for point in points)


@both_searches
def test_an_impossible_constraint_is_refused(kind):
    with pytest.raises(FontwrightError, match="allows none"):
        kind(allows=lambda point: False).ask()


def test_one_skimmed_passage_does_not_decide_the_answer():
    search = Search(seed=2)
    run(search, bump((0.25, 0.25, 0.25)), 40)
    search.tell((0.9, 0.9, 0.9), 600)
    assert math.dist(search.best(), (0.25, 0.25, 0.25)) < 0.1


def test_lapses_at_the_best_font_do_not_hide_it():
    search = Search(seed=2)
    run(search, bump((0.25, 0.25, 0.25)), 40)
    search.tell((0.25, 0.25, 0.25), 150)
    search.tell((0.3, 0.25, 0.2), 140)
    assert math.dist(search.best(), (0.25, 0.25, 0.25)) < 0.1


def test_a_good_day_is_not_credited_to_the_fonts_of_that_day():
    search, speed = Search(1), bump((0.2,), gain=0.15, width=0.2)
    for x in np.random.default_rng(0).uniform(0, 1, 30):
        search.tell((x,), speed((x,)), sitting=0)
    for x in np.random.default_rng(1).uniform(0.7, 1, 30):
        search.tell((x,), 1.3 * speed((x,)), sitting=1)
    assert search.best()[0] == pytest.approx(0.2, abs=0.1)


def test_learns_to_avoid_unreadable_fonts():
    search, speed = Search(seed=3), bump((0.4, 0.5, 0.5))
    asked = run(search, lambda point: 0 if point[0] > 0.6 else speed(point), 60)
    assert sum(point[0] > 0.6 for point in asked[30:]) <= 4  # random points would give 12
    assert math.dist(search.best(), (0.4, 0.5, 0.5)) < 0.25
    assert search.best()[0] <= 0.6


@both_searches
def test_goes_on_but_has_no_answer_while_every_font_is_unreadable(kind):
    search = kind()
    assert len(set(run(search, lambda point: 0, 15))) > 10
    with pytest.raises(FontwrightError, match="no readable font"):
        search.best()


@both_searches
@pytest.mark.parametrize("trials", [1, 4, 30])
def test_copes_with_identical_trials(kind, trials):
    search = kind(2)
    for _ in range(trials):
        search.tell(np.array([0.5, 0.5]), 200)
    assert all(0 <= value <= 1 for value in (*search.ask(), *search.best()))


@pytest.mark.parametrize(
    ("point", "speed"),
    [((0.5,), 200), ((0.5, 1.1), 200), ((0.5, math.nan), 200), ((0, 0), -1), ((0, 0), math.inf), ((0, 0), math.nan)],
)
def test_a_bad_trial_is_refused_and_not_kept(point, speed):
    search = Search(2)
    with pytest.raises(FontwrightError):
        search.tell(point, speed)
    assert len(search.observations) == 0


@pytest.mark.parametrize("dimensions", [0, 65])
def test_dimensions_are_limited(dimensions):
    with pytest.raises(FontwrightError, match="1 to 64"):
        Search(dimensions)


def test_noise_alone_hardly_moves_the_answer_from_its_start():
    start, moves = (0.3, 0.7) * 4, []
    for seed in range(8):
        search, rng = Search(8, seed, start=start), np.random.default_rng(seed)
        run(search, lambda point, rng=rng: 200 * rng.lognormal(0, 0.22), 50)
        moves.append(np.subtract(search.best(), start))
    assert np.sqrt(np.mean(np.square(moves))) < 0.08


def test_evidence_leads_away_from_a_wrong_start():
    search = Search(seed=0, start=(0.8, 0.8, 0.8))
    run(search, bump((0.3, 0.4, 0.3)), 50)
    assert math.dist(search.best(), (0.3, 0.4, 0.3)) < 0.15


def test_a_start_that_is_not_allowed_is_never_offered():
    search = Search(2, start=(1, 1), allows=lambda point: sum(point) < 0.6)
    assert all(sum(point) < 0.6 for point in [*run(search, bump((0.2, 0.2)), 12), search.best()])


@pytest.mark.parametrize(("options", "cause"), [({"start": (0.5,)}, "3 numbers"), ({"rules": 3}, "rules 1 to 2")])
def test_a_bad_start_or_unknown_rules_are_refused(options, cause):
    with pytest.raises(FontwrightError, match=cause):
        Search(**options)
