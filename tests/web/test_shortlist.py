"""The shortlist's file."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fontwright.errors import FontwrightError
from fontwright.web.studio.shortlist import MAX_KEPT, Entry, Shortlist

FORMAT_1 = """
CREATE TABLE fonts (number INTEGER PRIMARY KEY AUTOINCREMENT, link TEXT NOT NULL, model TEXT NOT NULL,
    name TEXT NOT NULL, notes TEXT NOT NULL, ttf BLOB NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (link, model));
INSERT INTO fonts VALUES (7, 'words=slab&seed=2', 'abc', 'Łódź', 'from=A', x'0001', 0);
PRAGMA user_version = 1;
"""


@pytest.fixture
def shortlist(tmp_path):
    return Shortlist(tmp_path / "data" / "shortlist.sqlite3")


def entry(seed, name="Name"):
    return Entry(f"words=sans&seed={seed}", "model", name, "")


def run_in(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_looking_makes_no_file(shortlist):
    assert shortlist.entries() == {} and not shortlist.path.parent.exists()


def test_format_1_opens(shortlist):
    run_in(shortlist.path, FORMAT_1)
    assert shortlist.entries() == {7: Entry("words=slab&seed=2", "abc", "Łódź", "from=A")}
    assert shortlist.font(7) == ("Łódź", b"\x00\x01")


def test_a_font_that_is_kept_again_keeps_its_place_and_takes_the_new_name(shortlist):
    for one in (entry(0), entry(1), entry(0, "Other")):
        shortlist.keep(one, one.name.encode())
    assert list(Shortlist(shortlist.path).entries().values()) == [entry(0, "Other"), entry(1)]
    assert shortlist.font(1) == ("Other", b"Other")


def test_a_removal_can_be_undone_until_the_next_change_erases_it(shortlist):
    shortlist.keep(entry(0, "Secret"), b"secret font"), shortlist.keep(entry(1), b"")
    shortlist.remove(1)
    assert list(shortlist.entries()) == [2]
    shortlist.put_back(1)
    assert list(shortlist.entries()) == [1, 2]
    shortlist.remove(1), shortlist.remove(2)
    with pytest.raises(FontwrightError, match="no longer"):
        shortlist.put_back(1)
    assert b"secret" not in shortlist.path.read_bytes().lower()


def test_writers_at_once_lose_nothing_and_stop_at_the_limit(shortlist):
    with ThreadPoolExecutor(4) as threads:
        tries = [threads.submit(Shortlist(shortlist.path).keep, entry(seed), b"") for seed in range(MAX_KEPT + 3)]
    refusals = [str(one.exception()) for one in tries if one.exception()]
    assert refusals == ["The shortlist holds 100 fonts at most. Remove one to keep another."] * 3
    assert len(shortlist.entries()) == MAX_KEPT


def test_a_change_that_fails_half_way_changes_nothing(shortlist):
    shortlist.keep(entry(0), b"font"), shortlist.remove(1)
    with pytest.raises(FontwrightError, match="Cannot use the shortlist"):
        shortlist.keep(entry(1), None)
    shortlist.put_back(1)
    assert shortlist.entries() == {1: entry(0)}


@pytest.mark.parametrize(("newer", "message"), [(True, "newer Fontwright"), (False, "not a database")])
def test_a_newer_or_damaged_file_is_refused_and_left_alone(shortlist, newer, message):
    run_in(shortlist.path, "PRAGMA user_version = 2")
    if not newer:
        shortlist.path.write_bytes(b"my notes " * 100)
    before = shortlist.path.read_bytes()
    for act in (shortlist.entries, lambda: shortlist.keep(entry(0), b"")):
        with pytest.raises(FontwrightError, match=message):
            act()
    assert shortlist.path.read_bytes() == before
