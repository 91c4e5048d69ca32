import pytest
from fontTools.ttLib import TTFont
from typer.testing import CliRunner

import fontwright
from fontwright import FontwrightError
from fontwright.cli import app


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def test_it_writes_the_font_and_a_proof_and_reminds_of_the_licence(cut_down, tmp_path):
    source, output = cut_down("LiberationSerif-Regular"), tmp_path / "Brand.woff2"
    said = run("extend", source, "-o", output, "--languages", "tr", "--name", "Brand")
    assert said.startswith("Added to Brand for Turkish: ĞğİıŞş") and "licence" in said
    assert ord("ğ") in TTFont(output).getBestCmap() and ord("ł") not in TTFont(output).getBestCmap()
    assert output.read_bytes() == fontwright.extend(source, "tr", name="Brand").to_bytes("woff2")
    assert (tmp_path / "Brand.png").read_bytes().startswith(b"\x89PNG")


def test_it_replaces_neither_the_original_nor_another_kind_of_file(cut_down, tmp_path):
    source, notes = cut_down("LiberationSerif-Regular"), tmp_path / "notes.ttf"
    notes.write_text("mine")
    for output in (source, notes):
        with pytest.raises(FontwrightError, match="Name another"):
            run("extend", source, "-o", output)
    assert notes.read_text() == "mine"
