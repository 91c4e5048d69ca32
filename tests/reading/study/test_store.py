import sqlite3
from contextlib import closing

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.records import Protocol, Settings
from fontwright.reading.store import FILE_NAME, Store
from fontwright.reading.study import StaleListError, StudyStore

SETTINGS = Settings(Protocol.DEFAULT, "de", 30, 7, 12.0, "Usual")


def create(folder, **participants):
    return StudyStore.create(folder, "Pilot", SETTINGS, space=b"s" * 1_000_000, usual=b"usual", **participants)


def query(folder, script, question="PRAGMA user_version"):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(script)
        return db.execute(question).fetchone()[0]


def test_participants_share_one_copy_of_the_files_but_no_seed_or_link(tmp_path):
    store = create(tmp_path / "one", names=["Zoë"], numbered=19)
    readers = store.readers()
    assert [reader.name for reader in readers[:3]] == ["Zoë", "P002", "P003"]
    assert len({reader.settings.seed for reader in readers}) == 20
    assert len({store.study().token, *(reader.token for reader in readers)}) == 21
    assert Store(tmp_path / "one").file(readers[5], "space") == b"s" * 1_000_000
    assert store.path.stat().st_size < 1_200_000
    again = create(tmp_path / "two", names=["Zoë"]).readers()[0]
    assert again.settings == readers[0].settings and again.token != readers[0].token


def test_one_participants_usual_font_can_differ(tmp_path):
    store = create(tmp_path, numbered=2)
    store.replace_usual(store.reader("P001"), SETTINGS, b"own")
    assert [store.file(reader, "usual") for reader in store.readers()] == [b"own", b"usual"]


@pytest.mark.parametrize(
    ("names", "numbered", "following"), [([], 2, "P003"), (["P002"], 1, "P004"), (["Ada", "p005"], 0, "P006")]
)
def test_the_number_of_one_who_withdrew_is_not_given_again(tmp_path, names, numbered, following):
    store = create(tmp_path, names=names, numbered=numbered)
    store.delete(store.readers()[-1])
    store.add_participants(numbered=1)
    assert store.readers()[-1].name == following


def test_a_repeated_request_enrols_nobody(tmp_path):
    store = create(tmp_path, numbered=1)
    store.add_participants(numbered=2, enrolled=1)
    with pytest.raises(StaleListError):
        store.add_participants(numbered=2, enrolled=1)
    assert len(store.readers()) == 3


def test_joiners_stay_in_a_name_and_marks_of_direction_go(tmp_path):
    persian = "علی\u200cرضا"
    store = StudyStore.create(
        tmp_path, persian, SETTINGS, space=b"", usual=b"", names=[f"\u200f{persian}", "山田\u3000花子"]
    )
    assert [store.study().title, *(reader.name for reader in store.readers())] == [persian, persian, "山田 花子"]
    assert store.reader("علیرضا").name == persian


@pytest.mark.parametrize(
    ("names", "numbered", "message"),
    [
        (["Bob", "ADA"], 0, "'ADA' would be in the study twice"),
        (["Bob", "x" * 61], 0, "1 to 60"),
        ([], 200, "most 200"),
    ],
)
def test_participants_are_added_all_or_none(tmp_path, names, numbered, message):
    store = create(tmp_path, names=["Ada"])
    with pytest.raises(FontwrightError, match=message):
        store.add_participants(names, numbered)
    assert len(store.readers()) == 1


def test_a_reader_with_settings_of_their_own_cannot_join(tmp_path):
    create(tmp_path)
    with pytest.raises(FontwrightError, match="holds a study"):
        Store(tmp_path).require_free("me")


def test_a_format_1_database_with_readers_is_left_as_it_is(tmp_path, stored_in_format):
    before = stored_in_format(1).read_bytes()
    with pytest.raises(FontwrightError, match="holds a study or readers already"):
        create(tmp_path, numbered=1)
    with pytest.raises(FontwrightError, match="There is no study"):
        StudyStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_an_emptied_format_1_database_becomes_a_study_whole_or_not_at_all(tmp_path, monkeypatch, stored_in_format):
    stored_in_format(1)
    query(tmp_path, "PRAGMA foreign_keys = ON; DELETE FROM readers")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("fontwright.reading.study.store.insert_reader", lambda *_: 1 / 0)
        create(tmp_path, names=["Ada"])
    assert query(tmp_path, "") == 1
    study = create(tmp_path, names=["Ada"]).study()
    assert (study.title, study.settings, study.enrolled, query(tmp_path, "")) == ("Pilot", SETTINGS, 1, 4)
