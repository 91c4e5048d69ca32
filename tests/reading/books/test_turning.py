import csv
import io
import random
from dataclasses import replace

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.books import comparison, shelf, summary, switching
from fontwright.reading.books.evidence import Ending
from fontwright.reading.books.export import screens_csv
from fontwright.reading.books.turning import Move, turn
from fontwright.reading.records import Arm, count_words
from fontwright.reading.report import html_report
from fontwright.reading.session import OutOfStepError
from fontwright.reading.setting.usual import change_usual
from fontwright.reading.store import Store


@pytest.fixture(autouse=True)
def seed(monkeypatch):
    def fix(value):
        monkeypatch.setattr(comparison.secrets, "randbits", lambda bits: value)

    fix(5)
    return fix


def told(worm):
    return summary.shelf(worm.store, worm.reader)


def rows(worm, **options):
    return list(csv.DictReader(io.StringIO(screens_csv(worm.store, [worm.reader], **options).decode("utf-8-sig"))))


def wander(worm, novel):
    """Gives the number of each screen shown."""
    return [
        shown.number
        for shown in (
            *(worm.open(novel), worm.onward(), worm.onward(), worm.onward(ending=Ending.PAUSED), worm.onward()),
            *(worm.back(), worm.onward(), worm.onward(), worm.go(20, Move.OTHER), worm.onward()),
            *(worm.go(21, Move.OTHER, Ending.RESIZED), worm.onward(), worm.open(novel), worm.onward(), worm.onward()),
        )
    ]


def test_only_new_text_that_is_reached_and_left_by_reading_on_counts(worm, novel):
    assert wander(worm, novel) == [None, 0, 1, 2, 3, None, None, 4, None, 5, None, 6, None, 7, 8]
    endings = ["read", "paused", "reread", "turned_back", "jumped", "resized", "left", "read", "open"]
    assert [screen.ending for screen in worm.screens] == endings
    assert [screen.screen.seconds for screen in worm.screens] == [25, *[None] * 6, 25, None]
    assert worm.screens[0].words == count_words(novel[1])


def test_what_counts_is_the_same_whichever_setting_a_screen_has(new_worm, novel, seed):
    tables = []
    for value in (5, 6, 7):
        seed(value)
        worm = new_worm()
        worm.find_setting()
        wander(worm, novel)
        tables.append(rows(worm))
    assert len({tuple(row["arm"] for row in table) for table in tables}) > 1
    assert len({tuple((row["start"], row["ending"], row["counted"]) for row in table) for table in tables}) == 1


def test_the_settings_take_turns_by_threes_and_an_untimed_screen_keeps_the_last(worm, novel):
    worm.open(novel)
    sides = [worm.onward().side for _ in range(12)]
    assert {tuple(sides[:6]), tuple(sides[6:])} <= {(0, 0, 0, 1, 1, 1), (1, 1, 1, 0, 0, 0)}
    assert [worm.back().side for _ in range(5)] == [sides[-1]] * 5


def test_a_turn_that_is_sent_twice_times_nothing_twice(worm, novel):
    worm.open(novel)
    worm.onward()
    first = worm.onward()
    assert turn(worm.store, worm.reader, worm.book, worm.asked) == replace(first, number=None)
    assert [screen.screen.seconds for screen in worm.screens] == [25, None]
    with pytest.raises(FontwrightError, match="no such screen"):
        turn(worm.store, worm.reader, worm.book, replace(worm.asked, stop=10**7))


def test_a_short_screen_and_one_with_many_letters_that_a_font_lacks_are_not_timed(worm, novel):
    worm.open(
        [novel[0], "She let that pass.", f"{novel[1]} 海 is the sea.", f"{novel[2]} 海は広いな大きいな。", novel[3]]
    )
    assert [worm.onward().number for _ in range(4)] == [None, 0, None, 1]
    assert told(worm).books[0].note.startswith("Another font stands in for 。 い き な は 大 広 海.")


def test_without_a_new_setting_a_book_is_only_read_and_the_test_begins_with_one(new_worm, novel):
    worm = new_worm()
    assert [worm.open(novel).number, worm.onward().number, told(worm).test] == [None, None, None]
    assert "A gain of 5\N{NO-BREAK SPACE}% takes about" in told(worm).outlook
    worm.find_setting()
    worm.store = Store(worm.store.path.parent)
    worm.open(novel)
    assert (worm.index, worm.onward().number) == (1, 0)


def test_a_test_keeps_its_settings_until_the_reader_asks_for_the_new_ones(worm, novel, seed):
    worm.open(novel)
    change_usual(worm.store, worm.reader, parts={"size_px": 18})
    worm.open(novel)
    first = worm.comparison
    assert (first.usual.layout.size_px, told(worm).outdated) == (18, False)  # nothing had been timed
    worm.onward()

    seed(6)
    change_usual(worm.store, worm.reader, parts={"size_px": 30})
    worm.open(novel)
    assert (worm.comparison, worm.onward().number, told(worm).outdated) == (first, 1, True)
    switching.renew(worm.store, worm.reader)
    with pytest.raises(OutOfStepError):
        worm.onward()
    worm.open(novel)
    assert (worm.comparison.usual.layout.size_px, worm.onward().number) == (30, 0)
    assert [old.screens for old in told(worm).earlier] == [2]

    change_usual(worm.store, worm.reader, parts={"size_px": 18})
    switching.renew(worm.store, worm.reader)
    worm.open(novel)
    assert (worm.comparison, worm.onward().number) == (first, 2)  # the same two settings get no second chance


def test_a_reader_can_read_in_one_setting_untimed_and_take_the_test_up_again(worm, novel):
    worm.open(novel)
    worm.onward()
    switching.read_in(worm.store, worm.reader, Arm.USUAL)
    worm.open(novel)
    assert {(worm.onward().number, worm.arm) for _ in range(7)} == {(None, Arm.USUAL)}
    switching.read_in(worm.store, worm.reader, None)
    with pytest.raises(OutOfStepError):  # its screen was cut for one setting
        worm.onward()
    worm.open(novel)
    assert worm.onward().number == 1


@pytest.mark.parametrize(("gain", "finding", "kept"), [(1.4, "faster", Arm.FOUND), (0.7, "slower", Arm.USUAL)])
def test_a_large_difference_is_found_over_two_books_and_ends_the_turns(worm, novel, gain, finding, kept):
    rng, asked = random.Random(1), []
    for text in (novel[:40], novel[40:]):
        worm.open(text)
        while worm.index < len(text) - 1 and not switching.in_use(worm.store, worm.reader).settled:
            screen, choice = text[worm.index], None
            if worm.shown.options:
                (choice,) = (index for index, word in enumerate(worm.shown.options) if word in screen)
                asked.append(worm.shown.number)
            speed = 200 * rng.lognormvariate(0, 0.1) * (gain if worm.arm is Arm.FOUND else 1)
            worm.onward(60 * count_words(screen) / speed, choice=choice)
        if text[0] is novel[0]:
            early = told(worm).test
            assert (early.headline, "at your pace" in early.outlook) == ("Too early to say.", True)
            assert "larger" not in early.outlook.replace("A larger gain", "")
            assert [bool(row["arm"] or row["seconds"] or row["size_px"]) for row in rows(worm, blind=True)] == (
                [True] * 30 + [False] * 9
            )
            assert {row["seed"] for row in rows(worm, blind=True)} == {""}
    test = told(worm).test
    assert (test.finding, test.settled, test.fixed) == (finding, True, kept)
    assert asked == list(range(44, test.screens - 1, 45))
    assert f"Right answers: {len(asked)} of {len(asked)}." in test.tally
    assert "larger" in test.outlook
    worm.open(novel[40:])
    assert (worm.onward().number, worm.arm) == (None, kept)
    with pytest.raises(FontwrightError, match="has its answer"):
        switching.read_in(worm.store, worm.reader, None)


def test_a_book_is_in_the_report_and_goes_alone_or_with_its_reader(worm, novel):
    def stored():
        return worm.store.path.read_bytes()

    worm.open(["The quokka slept.", *novel[:3]], "=<b>Zanzibar.txt")
    worm.onward()
    worm.onward()
    report = html_report(worm.store, [worm.reader])
    assert "&lt;b&gt;Zanzibar" in report
    assert "Screens that count: 1 of 2" in report
    assert rows(worm)[0]["book"] == "'=<b>Zanzibar"
    assert b"quokka" in stored()

    shelf.remove_book(worm.store, worm.reader, worm.book)
    assert not any(word in stored() for word in (b"quokka", b"Zanzibar"))
    assert [(row["book"], row["start"], row["seconds"]) for row in rows(worm)] == [("", "", "25.0"), ("", "", "")]
    with pytest.raises(FontwrightError, match="not among yours"):
        worm.onward()

    worm.open(["The wombat woke.", *novel[:3]])
    worm.store.delete(worm.reader)
    assert b"wombat" not in stored()
    with worm.store.reading() as db:
        for table in ("books", "book_parts", "comparisons", "screens"):
            assert db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] == 0
