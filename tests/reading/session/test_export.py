import csv
import io

from fontwright.reading.export import trials_csv


def rows(store):
    return list(csv.DictReader(io.StringIO(trials_csv(store, store.readers()))))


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
