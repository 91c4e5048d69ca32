from typer.testing import CliRunner

from fontwright import FontwrightError
from fontwright.cli import app
from fontwright.training.corpus.tables import read_tags
from fontwright.training.corpus.tagging import Tagging
from fontwright.training.describing import lacking
from fontwright.training.describing.lacking import Lacking


def test_the_list_stays_text_and_comes_back_as_tags_of_single_fonts(packing, tmp_path, monkeypatch):
    file = "=A1.ttf#wght=700"
    found = [Lacking(file, "@Alpha", "art-deco", 0.61), Lacking(file, "@Alpha", "serif", 0.9)]
    monkeypatch.setattr(lacking, "lacking_labels", lambda corpus: found)
    table = tmp_path / "lacking.csv"
    CliRunner().invoke(app, ["corpus", str(packing[0]), "--lacking", str(table)], catch_exceptions=False)
    assert table.read_text(encoding="utf-8-sig").splitlines()[1:] == ["'=A1.ttf#wght=700,'@Alpha,art-deco,0.61"]
    tagging = Tagging([read_tags(table)])
    assert (tagging.scores([file], {}), tagging.scores(["@Alpha"], {})) == ({"art-deco": 61}, {})


def test_seven_fonts_give_an_empty_list_that_can_still_be_given_back(packing, tmp_path):
    table = tmp_path / "lacking.csv"
    CliRunner().invoke(app, ["corpus", str(packing[0]), "--lacking", str(table)], catch_exceptions=False)
    assert read_tags(table) == {}


def test_the_list_does_not_replace_a_table_of_tags(tmp_path):
    (table := tmp_path / "tags.csv").write_text("Alpha,calm")
    result = CliRunner().invoke(app, ["corpus", str(tmp_path), "-o", str(tmp_path / "out"), "--lacking", str(table)])
    assert isinstance(result.exception, FontwrightError) and "one of the collection's tables" in str(result.exception)
