import os
from pathlib import Path

import pytest

from fontwright import FontwrightError
from fontwright.files import decode_text, portable_stem, staged, unused_path, write_atomically, write_beside


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "font.ttf"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), staged(path) as temporary:
        temporary.write_bytes(b"half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("font.ttf", b"old")]


def test_an_impossible_path_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FontwrightError, match="Cannot write"):
        write_atomically(tmp_path / "file" / "font.ttf", b"")


def test_writing_beside_replaces_nothing_and_repeats_nothing(tmp_path):
    names = [write_beside(tmp_path / "a.png", data).name for data in (b"one", b"two", b"one", b"two")]
    assert names == ["a.png", "a-2.png", "a.png", "a-2.png"]
    assert unused_path(tmp_path / "a.png").name == "a-3.png"


def test_a_folder_is_put_back_if_its_replacement_is_interrupted(tmp_path, monkeypatch):
    def interrupt(*paths):
        raise KeyboardInterrupt

    (tmp_path / "a.ufo/glyphs").mkdir(parents=True)
    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "a.ufo") as temporary:
        temporary.mkdir()
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "a.ufo", tmp_path / "a.ufo/glyphs"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    (path := tmp_path / "trials.csv").touch(0o600)
    write_atomically(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "font.ttf").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda asked, mode: asked != path)  # permissions do not bind root
    with pytest.raises(FontwrightError, match="the file is read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FontwrightError, match="a device or a pipe"):
        write_atomically(tmp_path / "pipe", b"")
    assert (tmp_path / "pipe").is_fifo()


def test_a_stem_has_nothing_that_windows_forbids():
    stems = [portable_stem(name) for name in ('A/é: "b"?', "nul", "Com 1", "Console", "..")]
    assert stems == ["Aéb", "nul-font", "Com1-font", "Console", "font"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["", "é", "Müller;Anna\r\n", "ÉÀÈÙ ÂÊÎÔ", "“Hi” — it’s € 5 …\n" * 30, "* * *\n" * 9 + "café", "# coding: cp1252 é"],
)
def test_text_is_read_as_notepad_and_excel_save_it(text, encoding):
    mark = "\ufeff" if encoding.startswith("utf-16") else ""
    assert decode_text((mark + text).encode(encoding), "a.txt") == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\r", b"\x81\x8d\x90", "no mark".encode("utf-16-le")])
def test_other_bytes_are_refused_by_name(data):
    with pytest.raises(FontwrightError, match=r"a\.txt is not text in UTF-8, UTF-16 or Windows-1252"):
        decode_text(data, "a.txt")
