import sqlite3
import stat
from contextlib import closing
from dataclasses import replace

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.records import Arm, Outcome, Passage, Phase, Protocol, Settings, Trial
from fontwright.reading.store import NEWEST_VERSION, Store, UnknownReaderError

SETTINGS = Settings(Protocol.ADAPTIFONT, "de", 95, 7, 10.0, "Arial")
PASSAGE = Passage("de-001", "Ein Bär.", "Wer?", tuple("abcdef"), 4, "Tiere", ("Bär",))
OWN = Passage("own-1", "My secret diary.", "Which?", tuple("abcdef"), 0)
TRIAL = Trial(1, Phase.CONFIRM, PASSAGE, True, (0.25, 0.1), Arm.FOUND, 0, 3, 2, 1.5e9, Outcome.COUNTED, 24.5, 1, 4)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "Zoë’s data")


def add(store, name="Zoë"):
    return store.add_reader(name, SETTINGS, space=b"space", usual=b"usual", own=[OWN])


def test_what_is_stored_comes_back_in_another_process(store):
    reader = add(store)
    store.add_trial(reader, TRIAL)
    reopened = Store(store.path.parent)
    assert reopened.reader(" ZOE\u0308 ") == reopened.reader_by_token(reader.token) == reader
    assert (reopened.trials(reader), reopened.own_passages(reader)) == ([TRIAL], [OWN])
    assert stat.S_IMODE(store.path.stat().st_mode) == 0o600


def test_nothing_is_made_until_the_first_reader_whom_every_process_then_sees(store):
    assert (store.readers(), store.holds_study(), store.has_token("any")) == ([], False, False)
    store.require_free("Zoë")
    store.require_writable()
    assert not store.path.parent.exists()
    reader = add(Store(store.path.parent))
    assert store.readers() == [reader]


def test_the_first_write_wins(store):
    reader = add(store)
    store.add_trial(reader, TRIAL, "first")
    store.add_trial(reader, replace(TRIAL, seconds=1.0), "second")
    store.advance_trial(reader, replace(TRIAL, seconds=2.0), was=Outcome.READING)
    store.freeze_found(reader, (0.1,), b"first")
    store.freeze_found(reader, (0.2,), b"second")
    assert (store.trials(reader), store.tab_of(reader, 1)) == ([TRIAL], "first")
    assert (store.reader("Zoë").found, store.file(reader, "found")) == ((0.1,), b"first")


def test_deleting_leaves_no_trace_of_one_reader_and_all_of_another(store):
    other = store.add_reader("Bob", SETTINGS, space=b"space", usual=b"usual")
    store.add_trial(other, TRIAL)
    reader = add(store)
    store.add_trial(reader, replace(TRIAL, passage=OWN))
    store.delete(reader)
    with pytest.raises(UnknownReaderError):
        store.reader_by_token(reader.token)
    left = b"".join(file.read_bytes() for file in store.path.parent.iterdir())
    assert [trace for trace in ("Zoë", "secret diary", reader.token) if trace.encode() in left] == []
    assert store.trials(other) == [TRIAL]


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "two\nlines", "ZOË", "Zo\u200cë", "\u200c", "\udcff"])
def test_an_unusable_or_taken_name_is_refused(store, name):
    add(store)
    with pytest.raises(FontwrightError, match=r"printable characters|already a reader"):
        add(store, name)


def test_a_name_that_looks_like_sql_stays_a_name(store):
    name = "x'); DROP TABLE readers; --"
    add(store, name)
    assert [reader.name for reader in store.readers()] == [name]


@pytest.mark.parametrize(
    ("pragma", "message"),
    [(f"user_version = {NEWEST_VERSION + 1}", "newer Fontwright"), ("application_id = 1", "not a Fontwright")],
)
def test_a_newer_or_foreign_database_is_refused(store, pragma, message):
    add(store)
    with closing(sqlite3.connect(store.path)) as db:
        db.execute(f"PRAGMA {pragma}")
    with pytest.raises(FontwrightError, match=message):
        Store(store.path.parent)


def test_a_damaged_database_is_refused_and_left_alone(store):
    store.make()
    store.path.write_text("no database " * 100)
    with pytest.raises(FontwrightError, match="not a database"):
        Store(store.path.parent)
    assert store.path.read_text() == "no database " * 100
