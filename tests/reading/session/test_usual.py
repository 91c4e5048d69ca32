import math

import pytest
from fastapi.testclient import TestClient

from fontwright.errors import FontwrightError
from fontwright.reading.session import change_usual
from fontwright.reading.setting.space import LAYOUT_PARTS
from fontwright.web.app import create_app

SERIF_X_HEIGHT = 940 / 2048  # of Liberation Serif


def test_the_usual_setting_is_shown_as_given_and_the_search_sets_out_from_its_size(new_person):
    person = new_person(usual_layout={"size_px": 32, "line_spacing": 1.2, "letter_spacing": 0.02})
    css = person.session.next_font(1).layout.css()
    assert [css[name] for name in ("font-size", "line-height", "letter-spacing")] == ["32px", "1.2", "0.02em"]
    person.read()
    assert person.session.next_font(2).x_height_px == pytest.approx(32 * SERIF_X_HEIGHT, abs=0.13)


def test_with_the_layout_kept_only_the_font_differs(new_person, store):
    person = new_person(usual_layout={"size_px": 16, "word_spacing": 0.1}, kept=LAYOUT_PARTS, search_trials=2)
    result = person.read_on().result
    assert len(person.trials[-1].point) == 2 and "differ in the font alone" in result.differed
    with pytest.raises(FontwrightError, match="keeps part of the usual layout"):
        change_usual(store, person.session.reader, parts={"size_px": 20})


def test_a_late_change_moves_no_setting_that_was_shown_and_none_comes_after_the_test_begins(new_person, store):
    person = new_person(search_trials=2)
    person.read_on()
    found = person.session.found_font()
    change_usual(store, person.session.reader, parts={"size_px": 14})
    assert (person.session.found_font(), person.session.fonts.usual(person.session.reader).layout.size_px) == (
        found,
        14,
    )
    person.session.request_blocks(2)
    person.start()
    with pytest.raises(FontwrightError, match="has begun"):
        change_usual(store, person.session.reader, parts={"size_px": 15})


@pytest.mark.parametrize("parts", [{"size_px": 2}, {"line_spacing": 150}, {"word_spacing": math.nan}])
def test_an_impossible_layout_is_refused(new_person, parts):
    with pytest.raises(FontwrightError, match="must be"):
        new_person(usual_layout=parts)


def test_the_page_picks_an_installed_family_and_never_a_file(new_person, store):
    client = TestClient(create_app(store), base_url=f"http://localhost/r/{new_person().reader.token}/")
    assert "Liberation Mono" in client.get("families").json()
    saved = client.post("usual", json={"family": "Liberation Mono", "layout": {"line_length": 30}}).json()
    assert (saved["name"], saved["layout"]["line_length"]) == ("Liberation Mono", 30)
    for change in ({"family": "fonts/mine.ttf"}, {"layout": {"colour": 1}}, {"layout": {"size_px": 1e9}}):
        assert client.post("usual", json=change).status_code == 400
    assert client.get("usual").json() == saved
