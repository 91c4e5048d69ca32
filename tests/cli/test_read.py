import sqlite3
import sys

import pytest
import typer
from typer.testing import CliRunner

from fontwright.cli import main
from fontwright.cli.reading.read import read
from fontwright.errors import FontwrightError
from fontwright.reading.passages import built_in
from fontwright.reading.session import Session
from fontwright.reading.store import Store

FONTS = "/usr/share/fonts/truetype/liberation"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("FONTWRIGHT_DATA", str(tmp_path))
    return Store(tmp_path)


@pytest.fixture
def run(store, monkeypatch):
    def interrupted(app, listener):
        raise KeyboardInterrupt

    monkeypatch.setattr("fontwright.web.server.serve", interrupted)
    app = typer.Typer()
    app.command()(read)
    return lambda *arguments, typed=None: CliRunner().invoke(
        app, [*map(str, arguments), "--no-browser", "--port", "0"], input=typed, catch_exceptions=False
    )


def test_the_same_command_continues_the_same_reader(run, store, tmp_path):
    (tmp_path / "mein Text.md").write_text(built_in("en")[0].text, encoding="utf-8")
    command = ("Zoë", "--language", "DE", "--trials", 30, "--axis", "weight", "--text", tmp_path / "mein Text.md")
    first, second = run(*command), run(*command)
    (reader,) = store.readers()
    assert (first.exit_code, second.exit_code) == (0, 0)
    assert f"/r/{reader.token}/" in first.output and f"/r/{reader.token}/" in second.output
    assert (reader.settings.language, len(store.own_passages(reader))) == ("de", 1)
    assert reader.settings.layout_axes == ()  # --axis names all that is searched
    assert run("--list").output == "Zoë\tdefault\tde\tnot begun\n"


def test_the_usual_layout_is_given_in_numbers_and_what_is_kept_is_not_searched(run, store):
    command = ("--usual-size", 16, "--usual-letter-spacing", 0.05, "--keep", "size", "--keep", "Line-Length")
    run(*command), run(*command), run("--usual-line-spacing", 1.4)
    settings = store.reader("me").settings
    usual = settings.usual_layout
    assert (usual.size_px, usual.line_spacing, usual.letter_spacing) == (16, 1.4, 0.05)
    assert settings.layout_axes == ("line spacing", "word spacing", "letter spacing")
    with pytest.raises(FontwrightError, match="usual size or the x-height, not both"):
        run("other", "--usual-size", 16, "--x-height", 9)


def test_a_setting_that_would_spoil_stored_trials_is_refused_and_not_ignored(run):
    run()
    for option, began in (
        (["--language", "de"], "--language en"),
        (["--protocol", "adaptifont"], "--protocol default"),
        (["--trials", "20"], "--trials 50"),
        (["--route", "both"], "--route any"),
        (["--keep", "size"], "another --keep"),
        (["--axis", "weight"], "another --space or --axis"),
    ):
        with pytest.raises(FontwrightError, match=f"'me' began with {began}, which cannot change"):
            run(*option)
    assert "Usual font: Liberation Mono." in run("--usual", f"{FONTS}/LiberationMono-Regular.ttf").output


def test_a_static_font_is_no_space(run, store):
    with pytest.raises(FontwrightError, match="static font"):
        run("--space", f"{FONTS}/LiberationSans-Regular.ttf")
    assert store.readers() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Zo\udceb"], "printable characters"),  # a Latin-1 name, given to a UTF-8 system
        (["--usual", "~no-such-user/a.ttf"], "Cannot read"),
        (["--words", "sans", "--trials", 301], "1 to 300"),
    ],
)
def test_bad_input_is_refused_before_any_space_is_built_from_words(run, monkeypatch, arguments, message):
    monkeypatch.delattr("fontwright.spaces.from_words.space_from_words")
    with pytest.raises(FontwrightError, match=message):
        run(*arguments)


def test_nobody_is_invited_to_read_where_no_trial_could_be_saved(run, monkeypatch):
    run()
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, **_: connect(f"{path.as_uri()}?mode=ro", uri=True))
    with pytest.raises(FontwrightError, match="readonly"):
        run()
    assert run("--list").output.startswith("me\t")


def test_a_refused_start_leaves_no_database(run, store):
    with pytest.raises(FontwrightError, match="No font family called"):
        run("--usual", "Nowhere Sans")
    assert not store.path.exists()


def test_deleting_needs_a_yes(run, store):
    run("Ada")
    assert run("ada", "--delete", typed="\n").exit_code == 1
    assert len(store.readers()) == 1
    run("ada", "--delete", typed="y\n")
    assert store.readers() == []


def test_a_reader_of_words_continues_without_building_their_space_again(run, store, monkeypatch):
    assert run("--words", "calm sans").output.startswith("Drawing the fonts for 'calm sans'.")
    monkeypatch.setattr("fontwright.spaces.from_words.space_from_words", lambda *_: pytest.fail("built again"))
    assert run("--words", "Calm  sans").exit_code == run().exit_code == 0
    assert Session(store, store.reader("me")).status().words == "calm sans"
    with pytest.raises(FontwrightError, match="began with --words 'calm sans', which cannot change"):
        run("--words", "friendly serif")
    with pytest.raises(FontwrightError, match="--words or --space, not both"):
        run("Ada", "--words", "calm", "--space", "a.space")


def test_an_added_text_is_listed_previewed_and_removed_by_its_name_or_its_path(run, tmp_path):
    text = built_in("de")[0].text
    (tmp_path / "Buch.txt").write_text(text, encoding="utf-16")
    run("--text", tmp_path / "Buch.txt")
    assert run("--list-texts").output == "Buch.txt\t1 of 1 passages unread\n"
    assert run("--preview-text", "Buch.txt").output.split() == [*text.split()[:8], "…"]
    with pytest.raises(FontwrightError, match="not both"):
        run("--remove-text", "Buch.txt", "--text", tmp_path / "Buch.txt")
    assert run("--remove-text", tmp_path / "Buch.txt").output.startswith("Removed Buch.txt, with 1 unread passage.")
    assert run("--list-texts").output == "Reader 'me' has added no text.\n"
    assert (tmp_path / "Buch.txt").exists()


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        "read --list --data",
        "read --delete --data",
        "read --list-texts --data",
        "read --preview-text a.txt --data",
        "read --remove-text a.txt --data",
        "report --data",
        "study serve",
    ],
)
def test_looking_in_the_wrong_folder_creates_nothing(command, exists, tmp_path, monkeypatch, capsys):
    if exists:
        (tmp_path / "typo").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["fontwright", *command.split(), "typo"])
    with pytest.raises(SystemExit):
        main()
    assert " in typo." in "".join(capsys.readouterr())
    assert [path.name for path in tmp_path.rglob("*")] == ["typo"] * exists
