import pytest

from fontwright import FontwrightError
from fontwright.files import staged, unused_path, write_atomically, write_beside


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
