from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.paging import Measure, Room, parted

# Each character is 10 px wide and each line 20 px high, so three words of five letters fill a line of 180 px.
SMALL, LARGE = Measure(Layout(20, 1, 9)), Measure(Layout(40, 1, 9))
TEXT = " ".join(["seven"] * 24)


def lengths(screens):
    return [len(screen.split()) for screen in screens]


def test_a_passage_has_the_fewest_screens_that_fit():
    assert lengths(parted(TEXT, Room(1000, 160), [SMALL])) == [24]
    assert lengths(parted(TEXT, Room(1000, 159), [SMALL])) == [12, 12]
    assert lengths(parted(TEXT, Room(120, 160), [SMALL])) == [12, 12]  # two words a line


def test_the_small_setting_is_parted_where_the_large_one_is():
    room = Room(1000, 160)
    assert parted(TEXT, room, [SMALL, LARGE]) == parted(TEXT, room, [LARGE, SMALL]) == parted(TEXT, room, [LARGE])
    assert lengths(parted(TEXT, room, [SMALL, LARGE])) == [12, 12]


def test_added_spacing_takes_room():
    for spaced in (Layout(20, 1, 9, word_spacing=0.3), Layout(20, 1, 9, letter_spacing=0.05)):
        assert len(parted(TEXT, Room(1000, 160), [Measure(spaced)])) == 2


def test_the_page_turns_at_the_end_of_a_sentence_if_that_fits():
    text = " ".join(["seven"] * 9 + ["stop."] + ["seven"] * 14)
    assert lengths(parted(text, Room(1000, 100), [SMALL])) == [10, 14]
    assert lengths(parted(text, Room(1000, 80), [SMALL])) == [12, 12]


def test_with_next_to_no_room_no_word_is_lost():
    assert lengths(parted(TEXT, Room(1, 1), [LARGE])) == [6] * 4
    assert parted("Short.", Room(1, 1), [LARGE]) == ["Short."]
