import pytest

from fontwright.prompts.lexicon import fallbacks
from fontwright.prompts.prompt import understand

LABELS = frozenset(fallbacks())


@pytest.mark.parametrize(
    ("mention", "scripts", "remark"),
    [
        ("with Polish and Cyrillic support", ("Cyrillic",), "a text face"),
        ("that works in French, Greek and Ukrainian", ("Greek", "Cyrillic"), "a text face"),
        ("cyrillic", ("Cyrillic",), "a text face"),
        ("for Czech text", (), "every font has those letters"),
        ("with Arabic support", (), "no font has Arabic letters"),
        ("with ligatures and good kerning", (), "every font has that"),
        ("with old-style figures", (), "onum"),
        ("with a matching italic", (), "a family has"),
        ("in capitals", (), "every font has capitals"),
        ("with flourished capitals", (), "'serif' overrules formal, script"),
    ],
)
def test_a_language_or_feature_leaves_the_design_alone_and_is_accounted_for(mention, scripts, remark):
    prompt = understand(f"serif {mention}", LABELS)
    assert (prompt.weights, prompt.changes, prompt.forms, prompt.scripts) == ({"serif": 1}, {}, {}, scripts)
    assert remark in prompt.explain()


def test_a_country_is_still_a_look():
    prompt = understand("sign for a Greek taverna", LABELS)
    assert "glyphic" in prompt.weights
    assert not prompt.scripts


def test_cyrillic_outweighs_a_script_that_is_only_implied():
    assert "script" not in understand("wedding, with Cyrillic", LABELS).weights
    named = understand("cursive, with Cyrillic", LABELS)
    assert "script" in named.weights
    assert "'cursive' is no text face, so it may lack Cyrillic" in named.steps


def test_flourished_capitals_alone_are_those_of_a_formal_script():
    assert understand("flourished capitals", LABELS).weights.keys() == {"formal", "script", "fancy"}
