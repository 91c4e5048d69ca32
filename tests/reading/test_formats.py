"""What earlier releases stored. The expected values are those that the code which wrote each file read back."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest
from fontTools.ttLib import TTFont

from fontwright.reading.books.evidence import Ending
from fontwright.reading.books.summary import shelf
from fontwright.reading.books.turning import Ended, Move, Turn, turn
from fontwright.reading.export import trials_csv
from fontwright.reading.judging.verdict import verdict
from fontwright.reading.records import Protocol, Rules, Settings
from fontwright.reading.session import Session
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.paging import Room
from fontwright.reading.store import NEWEST_VERSION, Store
from fontwright.reading.study import StudyStore

STUDY_SEED = 11936564497262
ZOE = {  # her link, seed and found font, and the first passage and arm
    1: ("ECobQUSm_9Vt7P2ZTpZ5SyHt", 7, (0.41470019668507446, 0.46975983515527464), "de-063", "usual"),
    2: ("5j4hsLpxNkfDxWPV4FfvLPTk", STUDY_SEED, (0.5290996626006486, 0.36481708756200876), "de-101", "found"),
    3: ("Zf3xj4xnYh2L6a8LjB_1YrTb", STUDY_SEED, (0.5290996626006486, 0.36481708756200876), "de-101", "found"),
}


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_reader_opens_whole_and_unchanged_and_reads_on(stored_in_format, version):
    path = stored_in_format(version)
    before, store = path.read_bytes(), Store(path.parent)
    token, seed, found, passage, arm = ZOE[version]
    reader = store.reader_by_token(token)
    assert (version_of(path), store.holds_study()) == (version, version > 1)
    assert (reader.name, reader.found, reader.blocks) == ("Zoë", found, 2)
    assert reader.settings == Settings(Protocol.DEFAULT, "de", 3, seed, 12.0, "Bars")
    assert [(own.text[:17], own.words) for own in store.own_passages(reader)] == [("Along some coasts", 104)]
    rows = list(csv.DictReader(io.StringIO(trials_csv(store, [reader]).decode("utf-8-sig"))))
    assert [row["words_per_minute"] for row in rows] == ["200.0", "210.0", "220.0", "230.0", "240.0", "250.0", ""]
    assert (rows[0]["passage"], rows[5]["arm"], rows[6]["outcome"]) == (passage, arm, "failed_check")
    assert TTFont(io.BytesIO(store.file(reader, "found"))).getBestCmap()[ord("ä")]
    assert store.choices(reader) == []
    assert path.read_bytes() == before

    session = Session(store, reader)
    assert session.start(8, "tab", session.next_font(8).digest).text.startswith("Along some coasts")
    assert store.trials(reader)[-1].arm == store.trials(reader)[-2].arm  # the failed trial's slot is filled again
    assert (version_of(path), store.reader_by_token(token)) == (NEWEST_VERSION, reader)


@pytest.mark.parametrize(
    ("version", "token", "names", "following"),
    [
        (2, "vcommq8UEUQTF-ER5P30rhxn", ["Zoë", "P004", "P005"], "P006"),
        (3, "RQQzwzFJJazpD3EBRk6dvAhh", ["Zoë", "P004", "P006"], "P007"),
    ],
)
def test_a_study_is_upgraded_with_its_links_trials_and_numbers(stored_in_format, version, token, names, following):
    path = stored_in_format(version)
    plain = Store(path.parent)
    readers, trials = plain.readers(), plain.trials(plain.reader("Zoë"))
    store = StudyStore(path.parent)
    study = store.study()
    assert (study.title, study.token, study.settings.seed, study.enrolled) == ("Pilot", token, 7, 4)
    assert (version_of(path), store.readers(), store.trials(readers[0])) == (NEWEST_VERSION, readers, trials)
    assert [reader.name for reader in readers] == names
    store.delete(readers[-1])
    store.add_participants(numbered=1)
    assert store.readers()[-1].name == following


def test_a_personal_database_of_a_later_format_is_no_study(stored_in_format):
    path = stored_in_format(1)
    Store(path.parent).require_writable()
    assert (version_of(path), Store(path.parent).holds_study()) == (NEWEST_VERSION, False)


@pytest.mark.parametrize(
    ("name", "following", "answer"),
    [
        ("Ada", (0.9152398, 0.6176618, 0.3979663), (0.7677036, 0.4082044, 0.5090742)),
        ("Ben", (0.6776470, 0.8892547, 0.6273776), (0.6462679, 0.4743703, 0.7016055)),
    ],
)
def test_a_search_that_release_0_2_0_began_goes_on_as_it_would_have(stored_in_format, name, following, answer):
    """Each has one search trial left, in the space of `words-2.space`. Ben has the paper's protocol."""
    store = Store(stored_in_format("1-searching").parent)
    session = Session(store, store.reader(name))
    setting, status = session.next_font(14), session.status()
    assert (*setting.point, *session.found_font().point) == pytest.approx((*following, *answer), abs=1e-6)
    assert (setting.layout.size_px, setting.layout.letter_spacing) == (22, 0)
    assert (status.subject, status.routes, status.usual_may_change) == ("font", (), False)
    assert len(session.start(14, "tab", setting.digest, Room(200, 200)).screens) == 1


def test_who_joins_an_earlier_study_has_its_rules(stored_in_format):
    store = StudyStore(stored_in_format(2).parent)
    store.add_participants(["Late"])
    status = Session(store, store.reader("Late")).status()
    assert (store.reader("Late").settings.rules, status.stage, status.subject) == (Rules.FONT, "ready", "font")


def test_a_preference_its_test_and_a_book_of_format_4_open_whole_and_go_on(stored_in_format):
    """Zoë chose, read one block and a passage in her preferred setting, and is on the 66th timed screen of a book."""
    path = stored_in_format(4)
    before, store = path.read_bytes(), Store(path.parent)
    reader = store.reader_by_token("RFDf5jfn61ZCAQ5BV4CHXI5f")
    session, trials = Session(store, reader), store.trials(reader)
    assert (reader.name, reader.route, reader.found, reader.blocks) == ("Zoë", "test", reader.preferred, 2)
    assert (reader.settings.rules, reader.settings.usual_layout) == (Rules.SETTING, Layout(18, 1.4, 33.6))
    assert session.found_font().layout == Layout(23, 1.57, 34.5, 0.02, 0.115)
    assert [choice.picked is None for choice in store.choices(reader)] == [True] + [False] * 19
    assert (len(trials), trials[-1].arm, trials[-1].screens, trials[-1].room_px) == (23, "found", 3, 330)
    tested = verdict(trials)
    assert (tested.gain, tested.low, tested.high) == pytest.approx((0.282787, 0.265766, 0.300493), abs=1e-6)
    told = shelf(store, reader)
    assert [(book.title, book.words, book.percent_read) for book in told.books] == [("Fähre", 3422, 72)]
    assert (told.outdated, told.test.tally[:29]) == (False, "Screens that count: 64 of 66,")
    assert "7 % faster. With 95 % confidence, the truth lies between 5 % slower and 23 % faster." in (
        told.test.explanation.replace("\N{NO-BREAK SPACE}", " ")
    )
    assert path.read_bytes() == before

    assert session.next_font(24).digest.startswith("782eab8e7c1d")
    onward = Turn("4bc3facac530be8d", Move.ONWARD, 12540, 12730, Ended(65, Ending.READ, 10.0))
    assert turn(store, reader, told.books[0].id, onward).number == 66
    assert "65 of 67" in shelf(store, reader).test.tally


def test_a_study_of_format_4_opens_whole_and_its_search_goes_on_as_it_would_have(stored_in_format):
    """All three have chosen. Ben has one search trial left, and read one passage after another participant."""
    store = StudyStore(stored_in_format("4-study").parent)
    study, ben = store.study(), store.reader("Ben")
    assert (study.title, study.token, study.settings.plan) == ("Pilot", "shh2CV3DVyEDk4Ca8VUuHmAb", "both")
    assert study.settings.layout_axes == ("line spacing", "line length", "word spacing", "letter spacing")
    counts = [(reader.name, len(store.choices(reader)), len(store.trials(reader))) for reader in store.readers()]
    assert counts == [("Zoë", 20, 10), ("Ben", 20, 9), ("P003", 20, 10)]
    effects = {trial.passage.id: trial.passage_effect for trial in store.trials(ben) if trial.passage_effect}
    assert effects == pytest.approx({"de-280": 0.027104}, abs=1e-6)
    session = Session(store, ben)
    assert session.next_font(10).point == pytest.approx((0.583156, 0.664695, 0.372797, 0.836478, 0.268929), abs=1e-6)
    assert session.found_font().point == pytest.approx((0.130336, 0.588864, 0.161547, 0.156981, 0.935599), abs=1e-6)
