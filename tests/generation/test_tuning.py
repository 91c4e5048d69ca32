from dataclasses import replace

import numpy as np

from fontwright.generation.generation import NO_WORDS, code_of, order
from fontwright.generation.tuning import Candidate, Tuning, tuned_style, words_of


def test_each_word_with_an_effect_has_a_strength():
    assert list(words_of(order("a formal serif, not bold"))) == ["formal", "serif", "not bold"]


def test_a_words_strength_moves_the_chosen_design_without_a_jump():
    wanted = order("bold sans", 1)
    codes = np.array([tuned_style(Tuning(Candidate(wanted), (bold, 1))).code for bold in np.linspace(0, 2, 9)])
    assert (codes[4] == code_of(wanted)).all()
    assert np.linalg.norm(np.diff(codes, axis=0), axis=1).max() < 0.26 * np.linalg.norm(codes[4] - codes[0])
    boldness = [wanted.model.impressions(code)["bold"] for code in codes]
    assert boldness[0] < 0.5 < boldness[4] < boldness[8]


def test_a_blend_runs_between_two_designs_with_the_nearer_ones_finish_and_the_stricter_licence():
    first = order("pixel")
    second = replace(order("serif"), like=code_of(order("sans")))
    near, far = (tuned_style(Tuning(Candidate(first), (), Candidate(second), share)) for share in (0.25, 1))
    np.testing.assert_allclose(near.code, 0.75 * code_of(first) + 0.25 * code_of(second), atol=1e-5)
    assert (near.finishes, far.finishes, near.derived) == (("pixel",), (), True)


def test_a_finish_goes_when_its_word_is_turned_down():
    assert tuned_style(Tuning(Candidate(order("stencil serif")), (0.4, 1))).finishes == ()


def test_a_word_turned_off_leaves_the_variation_on_the_style_that_it_moved():
    wanted = replace(order("bold"), like=code_of(order("serif")))
    unmoved = code_of(replace(wanted, prompt=NO_WORDS))
    np.testing.assert_allclose(tuned_style(Tuning(Candidate(wanted), (0,))).code, unmoved, atol=1e-5)
