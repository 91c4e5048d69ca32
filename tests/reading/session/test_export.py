import csv
import io

from fastapi.testclient import TestClient

from fontwright.cli.reading.report import report
from fontwright.reading.export import trials_csv
from fontwright.web.app import create_app


def rows(store):
    return list(csv.DictReader(io.StringIO(trials_csv(store, store.readers()).decode("utf-8-sig"))))


def test_every_trial_is_a_row_and_only_a_counted_one_has_a_speed(new_person, store):
    person = new_person()
    person.read(200), person.read(300, right=False), person.skip()
    first, second, third = rows(store)
    assert [row["outcome"] for row in (first, second, third)] == ["counted", "failed_check", "interrupted"]
    assert [row["words_per_minute"] for row in (first, second, third)] == ["200.0", "", ""]
    assert [row["correct"] for row in (first, second, third)] == ["1", "0", ""]
    assert first["started_at"] == "2027-01-15T08:00:00+00:00"
    assert (first["point_weight"], second["point_weight"], second["value_weight"]) == ("", "0.5", "550.0")


def test_a_name_that_begins_like_a_formula_stays_text(new_person, store):
    for name in ("=1+1", "+1", "-1", "@x", 'a,"b"'):
        new_person(name).skip()
    assert [row["reader"] for row in rows(store)] == ["'=1+1", "'+1", "'-1", "'@x", 'a,"b"']


def test_a_reader_is_given_no_font_or_speed_of_a_block_until_it_is_finished(new_person, store, tmp_path):
    person = new_person(search_trials=1)
    person.read_on()
    person.session.request_blocks(2)
    for _ in range(22):
        person.read()
    whole = rows(store)
    telling = (
        "arm",
        "seconds",
        "words_per_minute",
        *("size_px", "line_spacing", "line_length_em", "word_spacing_em", "letter_spacing_em", "shown_x_height_px"),
        *(name for name in whole[0] if name.startswith(("point", "value"))),
    )
    assert {row["arm"] for row in whole[-2:]} == {"found", "usual"}
    blind = whole[:-2] + [row | dict.fromkeys(telling, "") for row in whole[-2:]]
    blind = [row | {"seed": ""} for row in blind]  # the arms follow from it

    def parsed(data):
        return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))

    client = TestClient(create_app(store), base_url="http://localhost")
    assert parsed(client.get(f"/r/{person.reader.token}/trials.csv").content) == blind
    for unblind, expected in ((False, blind), (True, whole)):
        report(output=tmp_path / "trials.csv", data=store.path.parent, unblind=unblind)
        assert parsed((tmp_path / "trials.csv").read_bytes()) == expected
