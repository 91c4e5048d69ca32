import pytest

from fontwright.model.anatomy import Anatomy
from fontwright.model.controls import AMOUNTS, CHOICES
from fontwright.prompts.clauses.changes import SCALES
from fontwright.prompts.clauses.effects import STAND_INS
from fontwright.prompts.lexicon import fallbacks
from fontwright.prompts.prompt import understand

LABELS = frozenset(fallbacks())


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("bolder", {"weight": 1}),
        ("bouncier", {"bounce": 1}),
        ("a much higher waist", {"waist": 2}),
        ("low crossbars", {"waist": -1}),
        ("Heavier", {"weight": 1}),
        ("lighter", {"weight": -1}),
        ("slightly lighter", {"weight": -0.5}),
        ("less bold", {"weight": -1}),
        ("it's too heavy", {"weight": -1}),
        ("thicker strokes", {"weight": 1}),
        ("10% bolder", {"weight": 0.5}),
        ("bolder by 30 percent", {"weight": 1.5}),
        ("bolder:0.25", {"weight": 0.25}),
        ("thicker and heavier", {"weight": 1}),
        ("much much wider", {"width": 3}),
        ("not so wide", {"width": -1}),
        ("widen it a bit", {"width": 0.5}),
        ("a little bolder and a bit more condensed", {"weight": 0.5, "width": -0.5}),
        ("more slanted", {"slant": 1}),
        ("more upright", {"slant": -1}),
        ("taller x-height", {"x_height": 1}),
        ("small x-height", {"x_height": -1}),
        ("make the x-height a little lower", {"x_height": -0.5}),
        ("more contrast", {"contrast": 1}),
        ("lower contrast", {"contrast": -1}),
        ("thinner serifs", {"contrast": 1}),
        ("tight spacing", {"spacing": -1}),
        ("wider letter-spacing", {"spacing": 1}),
        ("very tightly spaced", {"spacing": -1.5}),
        ("more space between the letters", {"spacing": 1}),
        ("reduce the tracking slightly", {"spacing": -0.5}),
        ("rounded corners", {"roundness": 1}),
        ("softer", {"roundness": 1}),
        ("shorter serifs", {"serifs": -1}),
        ("long ascenders", {"ascenders": 1}),
        ("short ascenders and descenders", {"ascenders": -1, "descenders": -1}),
        ("don't make it any bolder", {}),
    ],
)
def test_a_comparative_is_a_step_and_no_label(words, changes):
    prompt = understand(words, LABELS, from_font=True)
    assert (prompt.changes, prompt.weights) == (changes, {})


@pytest.mark.parametrize(
    ("words", "forms"),
    [
        ("single-storey a", {"a": "one-storey"}),
        ("double story a and g", {"a": "two-storey", "g": "two-storey"}),
        ("two-storey g and a slashed zero", {"g": "two-storey", "slashed_zero": True}),
        ("not a two-storey a", {"a": "one-storey"}),
        ("no slashed zero", {}),
        ("I, l and 1 that differ", {"distinct_il1": True}),
        ("distinct Il1", {"distinct_il1": True}),
        ("tabular figures", {"figures": "tabular"}),
        ("monospaced digits", {"figures": "tabular"}),
    ],
)
def test_a_form_is_chosen_and_the_design_stays(words, forms):
    prompt = understand(f"serif, {words}", LABELS)
    assert (prompt.forms, prompt.weights) == (forms, {"serif": 1})
    assert Anatomy().changed({}, prompt.forms).settings == forms


@pytest.mark.parametrize("words", ["upright", "not italic", "no slant"])
def test_upright_takes_the_slant_out(words):
    prompt = understand(words, LABELS)
    assert (prompt.forms, prompt.weights) == ({"upright": True}, {"italic": -1})


@pytest.mark.parametrize(
    ("words", "weights"),
    [
        ("thick strokes", {"bold": 1}),
        ("light weight", {"thin": 1}),
        ("high contrast", {"high-contrast": 1}),
        ("extended serif", {"wide": 1, "serif": 1}),
        ("not too bold", {"bold": -0.5}),
        ("sans, to reach a wider audience", {"sans": 1}),
    ],
)
def test_what_compares_nothing_is_no_step(words, weights):
    prompt = understand(words, LABELS)
    assert (prompt.changes, prompt.weights) == ({}, weights)


def test_what_it_is_compared_with_is_the_start():
    assert understand("wider than Helvetica", LABELS).weights == understand("Helvetica", LABELS).weights
    assert understand("calmer than Helvetica", LABELS).weights["neo-grotesque"] == 1


def test_long_serifs_ask_for_a_serif_only_where_nothing_else_has_them():
    assert understand("long serifs", LABELS).weights == {"serif": 1}
    assert understand("slab, long serifs", LABELS).weights == {"slab": 1}


def test_anatomy_stands_in_for_a_withheld_label_unless_words_say_otherwise():
    assert understand("art deco", LABELS).changes == {}
    assert understand("art deco", LABELS - {"art-deco"}).changes["x_height"] < 0
    assert understand("art deco", LABELS - {"art-deco"}).changes["waist"] < 0
    assert understand("art deco, tall x-height", LABELS - {"art-deco"}).changes["x_height"] == 1


def test_bouncy_letters_bounce_but_dancers_do_not():
    assert understand("round and very bouncy", LABELS).changes == {"bounce": 1.5}
    assert understand("sans, not bouncy", LABELS).changes == understand("ballroom dancing", LABELS).changes == {}


def test_every_amount_of_anatomy_has_words_and_the_reverse():
    assert {scale.control for scale in SCALES} == AMOUNTS.keys()
    for clause in STAND_INS.values():
        assert clause.changes.keys() <= AMOUNTS.keys()
        assert all(form in CHOICES[name].values for name, form in clause.forms.items())


def test_the_explanation_gives_the_steps():
    assert understand("serif, slightly bolder, slashed zero", LABELS).explain().splitlines() == [
        "Understood as: serif; weight +0.5 steps, slashed zero",
        "  serif -> serif",
        "  slightly bolder -> weight +0.5 steps",
        "  slashed zero -> slashed zero",
    ]
