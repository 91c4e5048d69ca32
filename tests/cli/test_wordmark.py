from xml.etree import ElementTree

import pathops
import pytest
from fontTools.svgLib.path import parse_path
from PIL import Image
from typer.testing import CliRunner

import fontwright
from fontwright.cli import app
from fontwright.cli.making.wordmark import write_text_sheet


def generate(*arguments):
    return CliRunner().invoke(app, ["generate", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def script():
    return fontwright.generate("formal script")


def test_the_command_and_python_write_the_same_joined_script_with_no_overlap(script, tmp_path):
    generate("formal script", "--text", "minimum", "-o", tmp_path / "logo.svg")
    svg = (tmp_path / "logo.svg").read_text(encoding="utf-8")
    assert svg == script.wordmark("minimum").svg
    assert [path.name for path in tmp_path.iterdir()] == ["logo.svg"]
    drawn = pathops.Path()
    for element in ElementTree.fromstring(svg).iterfind("{*}path"):
        parse_path(element.get("d"), drawn.getPen())
    assert drawn.area == pytest.approx(pathops.simplify(drawn).area, rel=1e-4)  # an overlap would count twice
    assert sum(contour.area > 0.02 * drawn.area for contour in drawn.contours) < len("minimum")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "logo.svg"], "give its text"),
        (["--text", "A", "-o", "font.ttf"], "one .svg file"),
        (["--text", "A", "--family"], "one .svg file"),
        (["--text", "A", "--count", 2, "-o", "logo.svg"], "-o is a folder"),
        (["--text", "A", "--count", 2, "--no-specimen"], "make none"),
        (["--text", ""], "cannot be empty"),
    ],
)
def test_options_that_disagree_are_refused(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(fontwright.FontwrightError, match=message):
        generate("serif", *arguments)
    assert not any(tmp_path.iterdir())


def test_the_sheet_shows_the_text_in_the_fonts_that_have_it(script, system_font, tmp_path, capsys):
    fonts = {"seed 0": script.to_bytes(), "seed 1": system_font("DejaVuSans").read_bytes()}
    write_text_sheet(fonts, "Zhuk Zhuk", tmp_path)
    write_text_sheet(fonts, "Жук", tmp_path)
    assert "lacks seed 0, which has no “Ж”" in capsys.readouterr().out
    both, one = (Image.open(tmp_path / name) for name in ("specimen.png", "specimen-2.png"))
    assert one.width < both.width and one.height < both.height
