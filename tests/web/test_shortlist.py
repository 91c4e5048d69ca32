"""The shortlist's file."""

import gzip
import hashlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from fontwright.errors import FontwrightError
from fontwright.web.studio.links import Link, link_in
from fontwright.web.studio.shortlist import MAX_KEPT, Entry, Shortlist

FORMAT_1 = Path(__file__).with_name("formats") / "shortlist-1.sqlite.gz"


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


def test_format_1_opens_whole_and_can_be_added_to(shortlist):
    """Commit 03f3a99 wrote it, with two letters from a test model in each font. The fourth had just been removed."""
    shortlist.path.parent.mkdir()
    shortlist.path.write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    tuning = {"weight": 0.5, "a": "one-storey", "slashed_zero": True}
    blend = Link("calm", 1, with_words="loud", with_seed=3, share=0.25, **tuning)
    entries = shortlist.entries().items()
    assert {at: (link_in(dict(parse_qsl(one.link))), one.model, one.name, one.notes) for at, one in entries} == {
        1: (Link("calm"), "fc253fca", "Plain", ""),
        2: (blend, "fc253fca", "Łódź", "name=%C5%81%C3%B3d%C5%BA"),
        3: (Link("slab serif", 2), "8dd9d812", "Elsewhere", ""),
    }
    shortlist.put_back(4), shortlist.keep(entry(0), b"new")
    digests = [hashlib.sha256(shortlist.font(number)[1]).hexdigest()[:12] for number in (1, 2, 3, 4)]
    assert digests == ["e9efe552fe04", "8afccb1d1a59", "a99e8bf18d03", "cba8a8715513"]
    assert list(shortlist.entries()) == [1, 2, 3, 4, 5] and shortlist.entries()[2].link == blend.query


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
