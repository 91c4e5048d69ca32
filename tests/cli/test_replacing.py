"""No command destroys a file of another kind, or what someone added to a UFO."""

import os
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

import fontwright
from fontwright import FontwrightError
from fontwright.cli import app
from fontwright.cli.making.saving import save_css
from fontwright.files import check_replaceable
from fontwright.spaces.learned.factorise import RankErrors
from fontwright.spaces.learned.rank_plot import PLOT_FILE, PLOT_FORMATS, plot_ranks
from fontwright.spaces.opening import SHIPPED_SPACE
from fontwright.spaces.storage import SPACE_FILE


@pytest.fixture(scope="module")
def font():
    return fontwright.generate("sans")


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("corpus . -o packed --lacking", "MyFont.woff2", b"wOF2"),
        ("corpus . -o packed --lacking", "our-tags.csv", b"font,tag\nAlpha,calm"),
        ("corpus . -o packed --lacking", "corpus.json", b"{}"),
        ("space fit . -o", "readers.sqlite3", b"SQLite format 3\0"),
        ("space fit . -o", "thesis.docx", b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml"),
        ("space fit . -o new.space --plot", "thesis.pdf", b"%PDF-1.7"),
        ("space font -o", "collection.ttf", b"ttcf"),
        ("report -o", "participants.csv", b"name,email\nAda,ada@example.org"),
        ("report -o", "index.html", b"<!doctype html><title>Home</title>"),
    ],
)
def test_a_file_of_another_kind_is_kept(tmp_path, monkeypatch, command, name, content):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FontwrightError, match=f"{name} exists and is not"):
        CliRunner().invoke(app, [*command.split(), name], catch_exceptions=False)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, content)]


def test_a_space_and_its_plots_are_known_again(tmp_path):
    check_replaceable(SHIPPED_SPACE, SPACE_FILE)
    errors = RankErrors(np.eye(2), np.eye(2))
    for format in PLOT_FORMATS:
        (path := tmp_path / f"rank.{format}").write_bytes(plot_ranks(errors, 1, format))
        check_replaceable(path, PLOT_FILE)
        with pytest.raises(FontwrightError, match="not a font space"):
            check_replaceable(path, SPACE_FILE)


def test_a_font_replaces_a_font_and_nothing_else(font, tmp_path):
    (path := tmp_path / "a.ttf").write_bytes(b"OTTO, an older font")
    assert font.save(path).read_bytes() == font.to_bytes()
    path.write_text("notes")
    with pytest.raises(FontwrightError, match="not a font"):
        font.save(path)
    assert path.read_text() == "notes"


def test_a_ufo_is_replaced_only_while_nobody_has_worked_on_it(font, tmp_path):
    ufo = font.save(tmp_path / "a.ufo")
    (ufo / ".DS_Store").touch()
    font.save(ufo)
    for work in (ufo / "notes.txt", ufo / "data" / "sketch.png", ufo / "glyphs" / "a.glif"):
        before = work.read_bytes() if work.exists() else None
        work.write_bytes(b"mine")
        with pytest.raises(FontwrightError, match="work of yours"):
            font.save(ufo)
        assert work.read_bytes() == b"mine"
        work.unlink() if before is None else work.write_bytes(before)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_style_sheet_finds_a_font_whose_name_is_not_utf_8(font, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.woff2")
    (sheet,) = save_css([font], [path], path.with_suffix(".css"))
    assert 'url("caf%E9.woff2")' in sheet.read_text()
