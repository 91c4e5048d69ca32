import shutil
import string

import pytest
from fontTools.ttLib import TTFont

from fontwright.errors import FontwrightError
from fontwright.reading.session import add_text, change_usual, enrol
from fontwright.reading.setting.making import family_name

SANS = "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"search_trials": 0}, "1 to 300 trials"),
        ({"search_trials": 99, "language": "de"}, "at most 98 search trials"),
        ({"language": "fr"}, "en and de"),
        ({"x_height_px": float("nan")}, "5 to 40 px"),
        ({"usual": "absent.ttf"}, "Cannot read absent.ttf"),
        ({"text": "Too short."}, "at least 60 words"),
    ],
)
def test_a_refused_reader_leaves_nothing_behind(store, space, options, message):
    with pytest.raises(FontwrightError, match=message):
        enrol(store, "Ada", space, **{"usual": SANS, **options})
    assert store.readers() == []


def test_a_space_that_cannot_draw_the_passages_is_refused(store, space_of):
    with pytest.raises(FontwrightError, match=r"font space lacks characters .*ß ä ö ü"):
        enrol(store, "Ada", space_of(string.printable), language="de", usual=SANS)


def test_a_usual_font_with_a_blank_letter_is_refused(store, space, tmp_path):
    font = TTFont(SANS)
    for table in font["cmap"].tables:
        table.cmap[ord("q")] = table.cmap[ord(" ")]
    font.save(tmp_path / "demo.ttf")
    with pytest.raises(FontwrightError, match=r"Liberation Sans, lacks characters that the passages need: q$"):
        enrol(store, "Ada", space, usual=str(tmp_path / "demo.ttf"))


def test_readers_get_different_seeds_unless_one_is_given(store, space):
    first, second = (enrol(store, name, space, usual=SANS)[0] for name in "AB")
    assert first.settings.seed != second.settings.seed


def test_the_session_outlives_the_usual_fonts_file(new_person, tmp_path):
    shutil.copy(SANS, tmp_path / "mine.ttf")
    person = new_person(usual=str(tmp_path / "mine.ttf"))
    (tmp_path / "mine.ttf").unlink()
    assert person.read().outcome == "counted"


def test_the_usual_font_can_change_until_confirmation_begins(new_person, store):
    person = new_person(search_trials=1)
    person.read_on()
    change_usual(store, person.reader, SANS)
    assert person.session.status().usual_name == "Liberation Sans"
    person.session.request_blocks(2)
    person.read()
    change_usual(store, person.session.reader, SANS)  # naming the same one again is no change
    with pytest.raises(FontwrightError, match="comparison with Liberation Sans has begun"):
        change_usual(store, person.session.reader, SANS.replace("Sans", "Mono"))


def test_a_text_added_twice_is_queued_once(new_person, store, story):
    reader = new_person(text=story).reader
    before = store.own_passages(reader)
    assert add_text(store, reader, story).passages == ()
    assert store.own_passages(reader) == before


def test_a_fonts_family_is_plain_short_and_its_own():
    names = [family_name(name, (0.5,)) for name in ("zoë łódź", '<b>"=1</b>', "???", "x" * 60)]
    assert [name[:-5] for name in names[:3]] == ["Fontwright ZoeLodz", "Fontwright B1B", "Fontwright Reader"]
    assert len(names[3]) == 31
    assert family_name("Ada", (0.5,)) != family_name("Ada", (0.6,))
