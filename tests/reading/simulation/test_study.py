import pytest

from fontwright.reading.simulation import study
from fontwright.reading.simulation.readers import Population


def test_at_real_noise_fifty_trials_beat_the_centre_when_there_is_a_large_gain():
    readers = Population(gain=0.25, dimensions=5, relevant=3)
    assert study.compare_searches(readers, ["default"], lambda label: range(20), [50])[0].lead.value > 0.12


def test_at_real_noise_a_small_gain_costs_far_less_than_under_the_first_rules():
    readers = Population(gain=0.05, dimensions=9, relevant=5)
    now, first, _ = study.compare_searches(readers, ["default", "0.2.0"], lambda label: range(12), [50])
    assert now.lead.value > -0.02 - 2 * now.lead.error
    assert now.lead.value > first.lead.value + 0.08


def test_chosen_pairs_beat_random_ones_and_those_beat_the_centre():
    chosen, random, centre = study.compare_choices(Population(dimensions=9), 0.1, lambda label: range(15))
    assert chosen.share.value > random.share.value > centre.share.value + 0.2


def test_passage_effects_from_a_study_confirm_a_true_tenth_for_more_readers():
    alone, helped = (
        study.follow_verdicts(Population(gain=0.1, others=others), 6, lambda label: range(200))[-1]
        for others in (0, 12)
    )
    assert alone.faster == pytest.approx(0.62, abs=0.08)  # as on real readers' times
    assert helped.faster > alone.faster + 0.1
    assert min(alone.covered, helped.covered) >= 0.93


def test_few_readers_with_no_effect_are_ever_told_of_a_gain():
    told = study.follow_verdicts(Population(gain=0), 10, lambda label: range(300))[-1]
    assert 0 < told.faster <= 0.05


def test_the_papers_cluster_test_finds_a_gain_in_noise():
    claims = study.cluster_claims(Population(), lambda label: range(2))
    assert claims.significant == 1
    assert claims.median_gain > 0.1
