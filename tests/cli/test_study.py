import pytest
from typer.testing import CliRunner

from fontwright.cli.reading.study import app
from fontwright.errors import FontwrightError
from fontwright.reading.study import StudyStore


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_study_is_created_once_with_its_settings(tmp_path):
    folder = tmp_path / "Étude 1"
    said = run("create", folder, "Ada", "--participants", 2, "--language", "DE", "--trials", 30).output
    assert "The search takes about 21 minutes. A blind test of 40 passages" in said
    with pytest.raises(FontwrightError, match="holds a study or readers already"):
        run("create", folder)
    store = StudyStore(folder)
    assert store.study().title == "Étude 1"
    assert [(one.name, one.settings.language, one.settings.search_trials) for one in store.readers()] == [
        (name, "de", 30) for name in ("Ada", "P002", "P003")
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_names_come_from_a_file_as_notepad_or_excel_saves_it(tmp_path, encoding):
    (tmp_path / "names.csv").write_bytes('Name\r\nZoë\r\n"Müller, Jörg"\r\n'.encode(encoding))
    run("create", tmp_path / "pilot", "Ada,", "--names", tmp_path / "names.csv")
    assert [reader.name for reader in StudyStore(tmp_path / "pilot").readers()] == ["Ada", "Zoë", "Müller, Jörg"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["create", "--participants", 201], "at most 200"),
        (["create", "--title", "t" * 101], "1 to 100"),
        (["create", "--trials", 301], "1 to 300"),
        (["serve"], "There is no study"),
    ],
)
def test_a_refused_command_builds_no_space_and_leaves_no_folder(tmp_path, monkeypatch, arguments, message):
    monkeypatch.delattr("fontwright.cli.reading.enrolling.chosen_space")
    with pytest.raises(FontwrightError, match=message):
        run(*arguments, tmp_path / "pilot")
    assert list(tmp_path.iterdir()) == []
