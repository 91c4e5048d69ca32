import pytest

from fontwright.errors import FontwrightError
from fontwright.spaces import open_space, space_from_bytes, storage
from fontwright.spaces.opening import SHIPPED_SPACE


def test_a_newer_version_is_refused():
    with pytest.raises(FontwrightError, match=r"version 3.*upgrade"):
        space_from_bytes(storage.pack({}, {}, version=3))


@pytest.mark.parametrize("length", [0, 3, 5000])
def test_a_truncated_space_is_refused(length):
    with pytest.raises(FontwrightError, match="damaged"):
        space_from_bytes(SHIPPED_SPACE.read_bytes()[:length])


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "other"},
        {"characters": "abc"},
        {"axes": [{"key": "width"}]},
        {"sources": [{"name": "a", "copyright": "", "licence": "", "shares": [1], "stem": 0.2, "advance": 1}]},
    ],
)
def test_a_header_that_does_not_fit_is_refused(change):
    header, members = storage.unpack(SHIPPED_SPACE.read_bytes())
    with pytest.raises(FontwrightError, match="damaged"):
        space_from_bytes(storage.pack(header | change, members))


def test_a_file_of_another_kind_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("no font")
    with pytest.raises(FontwrightError, match=r"notes\.txt"):
        open_space(tmp_path / "notes.txt")


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(FontwrightError, match="Cannot read"):
        open_space(tmp_path / "absent.space")
