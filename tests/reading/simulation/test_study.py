from fontwright.reading.simulation import searches, study
from fontwright.reading.simulation.readers import Population


def test_fifty_trials_recover_most_of_a_large_gain():
    shares = [searches.recovered("default", Population(), seed, [50])[0] for seed in range(30)]
    assert sum(shares) / 30 > 0.65


def test_a_true_tenth_is_confirmed_for_most_readers_within_sixty_pairs():
    told = study.follow_verdicts(Population(gain=0.1), 6, lambda label: range(300))[-1]
    assert (told.pairs, told.slower) == (60, 0)
    assert told.faster >= 0.8
    assert told.covered >= 0.93


def test_few_readers_with_no_effect_are_ever_told_of_a_gain():
    told = study.follow_verdicts(Population(gain=0), 10, lambda label: range(300))[-1]
    assert 0 < told.faster <= 0.05


def test_the_papers_cluster_test_finds_a_gain_in_noise():
    claims = study.cluster_claims(Population(), lambda label: range(2))
    assert claims.significant == 1
    assert claims.median_gain > 0.1
