from dataclasses import replace

import numpy as np
import pytest

from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters
from fontwright.generation import draw, make_font, recipe_for, style_of
from fontwright.glyphs.charset import ALPHANUMERIC, LETTERS
from fontwright.glyphs.glyphset import LEFT_BEARING, RIGHT_BEARING
from fontwright.glyphs.measure import ink_runs, measure
from fontwright.model.anatomy import JOINED, Anatomy
from fontwright.model.fields import FieldDecoder
from fontwright.model.fields.mending import surplus_pieces
from fontwright.model.fields.writing import ductus, hand, written
from fontwright.model.fields.writing.ductus import CUT, Stroke
from fontwright.model.fields.writing.nib import Nib, box_of, field_of, paths, trail
from fontwright.model.weights import Weights

NIB = Nib(shade=80, hairline=20, slant=0)


@pytest.fixture(scope="module")
def formal():
    return recipe_for("wedding invitation", 0)


@pytest.fixture(scope="module")
def draft(formal):
    return formal.model.field_decoder.first_draft(style_of(formal).code, ductus.characters())


def ink(stroke):
    return trail([stroke], paths([stroke]), np.array([NIB.shade]), NIB.hairline)


def test_a_quarter_turn_between_two_knots_is_an_arc():
    points = paths([Stroke(np.array([100, 100j]), np.array([1j, -1]), "", "", False)]).points
    assert np.abs(points) == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize(("start", "end", "width"), [(600j, 0, 80), (0, 600j, 20)], ids=["down", "up"])
def test_the_nib_spreads_only_on_the_way_down(start, end, width):
    stroke = Stroke(np.array([start, end]), np.full(2, (end - start) / 600), "", "", False)
    field = field_of(ink(stroke), 0, box_of(ink(stroke), 0), 64)
    assert ink_runs(field[32], (width + 80) / 64) == pytest.approx([width], abs=1)


def test_a_cut_stroke_ends_level_with_its_knots():
    stroke = Stroke(np.array([300j, 0]), np.full(2, -1j), CUT, CUT, False)
    assert box_of(ink(stroke), 0) == pytest.approx((-40, 0, 40, 300))


@pytest.mark.parametrize(
    ("form", "anatomy"), [(0, Anatomy(weight=-1, width=1)), (1, Anatomy()), (2, Anatomy(weight=1, width=-1, bold=True))]
)
def test_every_form_of_every_letter_is_in_one_piece(draft, form, anatomy):
    forms = {name: form % count for name, count in ductus.form_counts().items()}
    glyphs = written(draft, np.full(8, form), 1, draft, anatomy, forms)
    assert [c for c in glyphs.characters if surplus_pieces(c, glyphs.field(c))] == []


def test_weight_goes_into_the_shades_and_joins_reach_the_next_letter(draft, monkeypatch):
    monkeypatch.setattr(hand, "JOINED_BELOW", np.inf)
    regular, bold = (written(draft, np.ones(8), 1, draft.only(LETTERS), Anatomy(bold=bold)) for bold in (False, True))
    assert measure(bold).stem > 1.3 * measure(regular).stem
    for glyphs in (regular, bold):
        assert all(glyphs.metric(c, RIGHT_BEARING) + glyphs.metric("i", LEFT_BEARING) < 0 for c in "acehilmnotu")


def test_a_formal_script_is_whole_and_can_be_read(formal):
    font = make_font(formal, only=ALPHANUMERIC + " ,.?").to_bytes()
    assert broken_glyphs(font) == lacking_counters(font) == []
    assert legibility(font) > 0.88


def test_a_few_letters_come_as_they_do_among_many(formal):
    few, many = (draw(formal, text).glyphs["G"] for text in ("G", None))
    assert few.advance == many.advance and few.contours[0].points == pytest.approx(many.contours[0].points, abs=0.1)


def test_a_taught_script_keeps_its_own_letters(formal):
    weights, code = Weights(formal.model.weights.path), style_of(formal).code
    assert FieldDecoder(weights).writes(code)
    weights.description = replace(weights.description, training={"taught": ["formal"]})
    assert not FieldDecoder(weights).writes(code)


def test_codes_with_one_draft_get_different_hands(draft):
    codes = np.random.default_rng(0).normal(0, 2, (5, 128))
    hands = [written(draft, code, 1, draft.only("n"), Anatomy()) for code in codes]
    assert np.ptp([one.slant for one in hands]) > 8 and np.ptp([one.advance("n") for one in hands]) > 40


def joins(outlines):
    """Whether the ink of n runs on to the next letter."""
    return outlines.glyphs["n"].box()[2] >= outlines.glyphs["n"].advance


@pytest.mark.parametrize("words", ["cursive", "joined up handwriting", "bold connected letters", "upright cursive"])
@pytest.mark.parametrize("seed", range(2))
def test_a_script_that_is_asked_to_join_does(words, seed):
    assert joins(draw(recipe_for(words, seed), "n"))


@pytest.mark.parametrize("words", ["script", "bold script", "futuristic script"])
@pytest.mark.parametrize("seed", range(3))
def test_a_named_script_leans_or_joins(words, seed):
    outlines = draw(recipe_for(words, seed), "n")
    assert outlines.slant >= 7 or joins(outlines)


@pytest.mark.parametrize("words", ["handwritten", "brush script", "cursive serif", "monospace cursive", "not cursive"])
def test_other_words_leave_the_letters_apart(words):
    assert JOINED not in style_of(recipe_for(words)).finishes


def test_a_variation_stays_joined_unless_it_is_given_another_class():
    like = style_of(recipe_for("bold cursive"))
    assert joins(draw(recipe_for("", 3, like=like), "n"))
    assert not joins(draw(recipe_for("sans", 3, like=like), "n"))


@pytest.mark.parametrize("weight", [0, 1])
def test_a_bold_scripts_dots_stand_clear(weight):
    glyphs = draw(replace(recipe_for("bold cursive", 2), anatomy=Anatomy(weight=weight)), "i").glyphs
    stem, dot = sorted(glyphs["i"].contours, key=lambda contour: contour.starts.imag.max())
    assert dot.starts.imag.min() - stem.starts.imag.max() > 25
