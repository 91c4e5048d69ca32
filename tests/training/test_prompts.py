import numpy as np
import pytest

from fontwright.training.gan.prompts import PromptSampler, with_labels_removed

# The labels are formal, italic and calm. Formal implies italic.
LABELS = np.array([[1, 1, 0], [0, 1, 1]], bool)
IMPLIES = np.array([[0, 1, 0], [0, 0, 0], [0, 0, 0]], bool)


def sampler(leading=True):
    return PromptSampler(LABELS, np.array([0.5, 0.5]), np.array([False, True, False]), IMPLIES, np.eye(3), leading)


def test_a_training_prompt_names_what_is_conspicuous_unless_that_is_implied():
    fonts, prompts = sampler().sample(500, np.random.default_rng(0))
    assert not (prompts & ~LABELS[fonts]).any()
    assert prompts[fonts == 1, 1].all() and not prompts[fonts == 0, 1].all()


def test_whole_prompts_are_the_fonts_labels():
    fonts, prompts = sampler().sample(50, np.random.default_rng(0), whole=True)
    assert (prompts == LABELS[fonts]).all()


def test_every_prompt_has_a_leading_label():
    assert sampler(np.array([False, False, True])).sample(500, np.random.default_rng(0))[1][:, 2].all()


def test_the_styles_of_a_family_lose_the_same_labels():
    kept = with_labels_removed(np.ones((400, 20), bool), [f"family {n // 2}" for n in range(400)], 0.8, seed=0)
    assert kept.mean() == pytest.approx(0.2, abs=0.02)
    assert (kept[::2] == kept[1::2]).all()
