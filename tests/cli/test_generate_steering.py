import shlex
from dataclasses import replace

import pytest
from PIL import Image
from typer.testing import CliRunner

from fontwright.cli import app
from fontwright.generation import make_font, recipe_for
from fontwright.generation.commands import command_for, redraws_in
from fontwright.model.anatomy import Anatomy


def run(*words):
    return CliRunner().invoke(app, [*map(str, words)])


def test_a_recipes_command_makes_its_very_font(tmp_path):
    anatomy = Anatomy.of({"x_height": -1 / 3, "a": "one-storey", "slashed_zero": True, "redraw": {"&": 1}})
    recipe = replace(
        recipe_for("calm sans", 3), strengths=(0.5, 1), partner=recipe_for("wide sans", 2), share=0.1, anatomy=anatomy
    )
    result = run(*shlex.split(command_for(recipe))[1:], "-o", tmp_path / "a.ttf", "--no-specimen")
    assert result.exit_code == 0, result.output
    assert (tmp_path / "a.ttf").read_bytes() == make_font(recipe).to_bytes()


def test_a_bare_redraw_shows_the_choices_and_an_idle_control_is_named(tmp_path):
    result = run("generate", "sans", "--redraw", "Q", "--serifs", "1", "-o", tmp_path / "a.ttf", "--no-specimen")
    assert "this design has no serifs" in result.output
    assert str(tmp_path / "a-Q.png") in result.output
    assert Image.open(tmp_path / "a-Q.png").height > 3 * 150


def test_a_wordmarks_drawings_are_shown_in_its_text(tmp_path, monkeypatch):
    texts = []
    monkeypatch.setattr("fontwright.fontfile.specimen.sheet", lambda rows, text, size: texts.append(text) or b"")
    run("generate", "sans", "--redraw", "Q", "--text", "Quayle  & Co", "-o", tmp_path / "a.svg")
    assert texts == ["Quayle & Co"]


@pytest.mark.parametrize(
    "options",
    [
        "--x-height 2",
        "--a round",
        "--redraw gg",
        "--redraw g=9",
        "--redraw g --count 2",
        "--share 0.5",
        "--strengths x",
    ],
)
def test_bad_steering_is_refused_before_anything_is_written(tmp_path, options):
    result = run("generate", "sans", *options.split(), "-o", tmp_path / "out")
    assert type(result.exception).__name__ == "FontwrightError"
    assert not list(tmp_path.iterdir())


def test_any_character_can_be_named():
    assert redraws_in(["g=2 Q", "==1", "1:3", "e\u0301"]) == {"g": 2, "Q": None, "=": 1, "1": 3, "é": None}
