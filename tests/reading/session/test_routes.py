"""From the choices for comfort to a preference, and on to the search or the blind test."""

import csv
import io
from dataclasses import replace

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.export import choices_csv, trials_csv
from fontwright.reading.records import Arm, Plan, Protocol, Route
from fontwright.reading.report import html_report
from fontwright.reading.session import OutOfStepError
from fontwright.reading.setting.paging import Measure, Room, parted


def large_and_spaced(setting):
    return -(((setting.layout.size_px - 26) / 12) ** 2) - ((setting.layout.letter_spacing - 0.12) / 0.15) ** 2


def rows(table):
    return list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))


@pytest.fixture
def chooser(new_person):
    person = new_person(plan=Plan.ANY, search_trials=3)
    person.session.take_route(Route.CHOOSE)
    person.choose_on(large_and_spaced)
    return person


def test_the_choices_are_offered_first_with_the_time_and_the_gain_that_can_be_shown(new_person):
    person = new_person(plan=Plan.ANY)
    status = person.session.status()
    assert (status.stage, status.routes, status.has_font) == ("route", ("choose", "search"), False)
    # 52 and 40 passages of 100 words at 200 a minute, with 10 s between them.
    assert (status.outlook.choice_minutes, status.outlook.search_minutes) == (10, 35)
    assert "40 passages takes about 27 minutes, and can show a gain in speed of about" in status.outlook.test
    with pytest.raises(FontwrightError, match="no reading setting yet"):
        person.session.found_font()
    for step in (person.session.next_font, person.session.pair):
        with pytest.raises(OutOfStepError):
            step(1)


def test_choices_resume_and_a_repeated_one_changes_nothing(new_person, store):
    person = new_person(plan=Plan.CHOOSE)
    first = person.session.pair(1)
    person.session.choose(1, None), person.session.choose(1, 0), person.session.choose(3, 0)
    second = person.session.pair(2)
    person.restart()
    assert person.session.pair(2) == second != first
    assert [(made.points, made.picked) for made in store.choices(person.reader)] == [
        ((first[0].point, first[1].point), None)
    ]


def test_twenty_choices_end_in_a_preference_that_is_never_called_a_gain(chooser, store):
    status, setting = chooser.session.status(), chooser.session.found_font()
    assert (status.choice, status.routes, chooser.trials) == (21, ("search", "test"), [])
    assert status.result.standing == "preference"
    assert setting.layout.size_px >= 23 and setting.layout.letter_spacing >= 0.06
    assert "It is a preference" in status.result.explanation
    assert "larger" in status.result.differed and "more space between letters" in status.result.differed
    assert status.result.blocks_on_offer is None and "gain" not in status.result.headline + status.result.explanation
    assert "This is the setting that you prefer." in html_report(store, store.begun())
    table = rows(choices_csv(store, store.readers()))
    assert (len(table), sum(row["picked"] == "1" for row in table)) == (41, 20)
    assert (table[-1]["side"], float(table[-1]["size_px"])) == ("preferred", setting.layout.size_px)


def test_the_search_sets_out_from_the_preference_and_can_be_left_until_it_begins(chooser):
    preferred = chooser.session.found_font()
    chooser.session.take_route(Route.SEARCH), chooser.session.take_route(Route.CHOOSE)
    assert chooser.session.status().result.standing == "preference"
    chooser.session.take_route(Route.SEARCH)
    chooser.read()
    chooser.session.take_route(Route.CHOOSE)
    assert chooser.read_on().result.standing == "searched"
    assert chooser.session.found_font().point == pytest.approx(preferred.point, abs=0.1)


def test_the_blind_test_of_a_preference_turns_as_many_pages_in_each_setting_and_says_what_differed(chooser, store):
    preferred, chooser.room = chooser.session.found_font(), Room(330, 400)
    chooser.session.take_route(Route.TEST), chooser.session.take_route(Route.SEARCH)
    chooser.read(), chooser.read()
    session, trial = chooser.session, chooser.start()
    screens = chooser.shown.screens
    assert len(screens) == trial.screens > 2 and " ".join(screens) == trial.passage.text
    for arm in Arm:  # the usual setting would fit fewer
        assert tuple(session._screens(session.reader, [], replace(trial, arm=arm), chooser.room)) == screens
    assert len(parted(trial.passage.text, chooser.room, [Measure.of(session.fonts.usual(session.reader))])) < len(
        screens
    )
    session.abandon(trial.number, "interrupted")
    result = chooser.read_on(lambda trial: 300 if trial.arm == "found" else 200).result
    assert (result.headline, result.standing) == ("You read faster in your new setting.", "gain")
    assert "which was which" in result.differed and "column" not in result.differed  # the screen cut both short
    assert chooser.session.found_font() == preferred

    table = [row for row in rows(trials_csv(store, store.readers())) if row["arm"]]
    assert {(row["arm"], float(row["shown_x_height_px"])) for row in table} == {
        ("found", preferred.x_height_px),
        ("usual", 10),
    }


def test_a_report_on_several_says_what_each_has(chooser, new_person, store):
    for name in ("Ben", "Cy"):
        searcher = new_person(name, search_trials=6)
        searcher.read_on()
    searcher.session.request_blocks(2)
    searcher.read_on(lambda trial: 300 if trial.arm == "usual" else 200)
    page = html_report(store, store.begun())
    for said in ("setting that you prefer", "Do their settings differ? (readers 2, 3)", "Faster in the usual setting"):
        assert said in page
    assert "Against the usual setting, the new one has another font" in page and "Added letter spacing" in page


@pytest.mark.parametrize(("plan", "onward"), [(Plan.CHOOSE, Route.TEST), (Plan.BOTH, Route.SEARCH)])
def test_a_plan_leaves_one_way_on(new_person, plan, onward):
    assert new_person(plan=plan).choose_on(large_and_spaced).routes == (onward,)


def test_the_papers_protocol_has_one_route_one_layout_and_no_screens(new_person):
    for options in ({"plan": Plan.ANY}, {"usual_layout": {"line_spacing": 2}}):
        with pytest.raises(FontwrightError, match="paper's protocol"):
            new_person(protocol=Protocol.ADAPTIFONT, **options)
    person = new_person(protocol=Protocol.ADAPTIFONT)
    person.room = Room(200, 200)
    trials = [person.read() for _ in range(3)]
    assert (len(trials[-1].point), trials[-1].screens, len(person.shown.screens)) == (2, None, 1)
    assert person.session.next_font(4).layout.css()["font-size"] == "20px"
