import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import pytest
from fontTools.ttLib import TTFont

from fontwright.errors import FontwrightError
from fontwright.reading.passages import built_in
from fontwright.reading.records import Arm, Outcome, Phase, Protocol, Trial
from fontwright.reading.session import OutOfStepError, Session, add_text, enrol
from fontwright.reading.setting.usual_font import drawn_characters
from fontwright.spaces import default_space


def test_a_session_runs_from_practice_to_a_confirmed_gain(new_person):
    person = new_person(search_trials=8)
    offer = person.read_on().result
    assert (offer.finding, offer.blocks_on_offer, offer.passages_on_offer) == ("untested", 2, 40)

    person.session.request_blocks(2)
    result = person.read_on(lambda trial: (300 if trial.arm is Arm.FOUND else 250) + trial.number % 3).result

    assert Counter(trial.phase for trial in person.trials) == {"practice": 2, "search": 8, "confirm": 40}
    assert result.finding == "faster"
    assert result.gain == pytest.approx(0.2, abs=0.01)
    assert result.blocks_on_offer is None
    assert len({trial.passage.id for trial in person.trials}) == 50


def test_the_search_is_steered_by_the_measured_speeds(new_person):
    for name, liked in (("light", 0.0), ("heavy", 1.0)):
        person = new_person(name, search_trials=20)
        person.read_on(lambda trial, liked=liked: 300 - 120 * abs(trial.point[0] - liked) if trial.point else 240)
        assert person.session.reader.found[0] == pytest.approx(liked, abs=0.25)


def test_confirmation_shows_the_downloaded_font_and_the_usual_one_at_one_x_height(new_person):
    person = new_person(search_trials=2, x_height_px=12)
    person.read_on()
    person.session.request_blocks(2)
    fonts = {}
    for _ in range(2):
        font = person.session.next_font(person.session.status().number)
        fonts[person.read().arm] = font

    assert fonts[Arm.FOUND].sfnt == person.session.found_font().sfnt
    assert TTFont(io.BytesIO(fonts[Arm.USUAL].sfnt))["name"].getDebugName(1) == "Liberation Serif"
    for font in fonts.values():
        parsed = TTFont(io.BytesIO(font.sfnt))
        top = parsed["glyf"][parsed.getBestCmap()[ord("x")]].yMax
        assert font.layout.size_px * top / parsed["head"].unitsPerEm == pytest.approx(12)


def test_the_status_is_the_same_for_either_arm_and_any_speed(new_person):
    statuses = {}
    for seed, speed in zip(range(4), (200, 250, 300, 350), strict=True):
        person = new_person(f"reader {seed}", search_trials=1, seed=seed)
        person.read_on()
        person.session.request_blocks(2)
        arm = person.read(speed).arm
        statuses[seed, arm] = asdict(person.session.status()) | {"name": ""}
    assert {arm for _, arm in statuses} == set(Arm)
    first, *others = statuses.values()
    assert others == [first] * 3


def test_an_unsettled_answer_offers_one_block_and_a_double_click_adds_only_one(new_person):
    person = new_person(search_trials=1)
    person.session.request_blocks(2)
    assert person.session.reader.blocks == 0  # not on offer before the search has ended
    person.read_on()
    person.session.request_blocks(2)
    result = person.read_on(lambda trial: 250 * (1.3 if trial.pair % 2 == (trial.arm is Arm.FOUND) else 1)).result
    assert (result.finding, result.settled, result.blocks_on_offer) == ("no_difference", False, 3)
    for blocks in (3, 3, 4):
        person.session.request_blocks(blocks)
    assert person.session.reader.blocks == 3


def test_every_step_sent_twice_counts_once(new_person):
    person = new_person()
    session = person.session
    digest = session.next_font(1).digest
    assert session.start(1, "tab", digest) == session.start(1, "tab", digest)
    session.finish(1, 25.0)
    session.finish(1, 10.0)
    session.abandon(1, Outcome.INTERRUPTED)
    answer = person.trials[0].passage.answer
    session.answer(1, answer)
    session.answer(1, (answer + 1) % 6)
    assert [(trial.outcome, trial.seconds, trial.choice) for trial in person.trials] == [("counted", 25.0, answer)]


def test_of_tabs_that_start_at_once_only_one_gets_the_passage(new_person):
    person = new_person()
    digest = person.session.next_font(1).digest

    def start(tab):
        try:
            return person.session.start(1, tab, digest)
        except OutOfStepError:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert sum(shown is not None for shown in pool.map(start, "abcdefgh")) == 1
    assert len(person.trials) == 1


def test_a_trial_starts_only_in_turn_and_in_its_own_font(new_person):
    person = new_person()
    digest = person.session.next_font(1).digest
    for number, font in ((0, digest), (2, digest), (1, "another font")):
        with pytest.raises(OutOfStepError):
            person.session.start(number, "tab", font)
    assert person.trials == []
    person.start()
    with pytest.raises(OutOfStepError):
        person.session.start(2, "tab", digest)


def test_a_restart_before_every_trial_changes_no_trial(new_person):
    steady, restarted = new_person("steady", search_trials=8), new_person("restarted", search_trials=8)
    for speed in range(200, 300, 10):
        steady.read(speed)
        restarted.restart()
        restarted.read(speed)
    assert restarted.trials == steady.trials
    assert restarted.session.found_font().point == steady.session.found_font().point


def test_a_restart_during_the_question_keeps_the_time_and_the_options(new_person):
    person = new_person()
    person.start()
    person.session.finish(1, 25.0)
    before = person.session.status()
    person.restart()
    assert person.session.status() == before
    assert (before.stage, len(before.question.options), before.feedback) == ("asking", 6, None)


def test_another_day_is_another_sitting(new_person):
    person = new_person()
    person.read(), person.read()
    person.now += 24 * 3600
    person.read(), person.read()
    assert [trial.sitting for trial in person.trials] == [0, 0, 1, 1]


def test_a_voided_trial_brings_the_same_font_with_a_new_passage(new_person):
    person = new_person()
    person.read(), person.read()
    voided = [person.skip(), person.read(2000), person.read(5)]
    counted = person.read()
    assert [trial.outcome for trial in voided] == ["interrupted", "too_fast", "too_slow"]
    assert [trial.words_per_minute for trial in voided] == [None] * 3
    assert {trial.point for trial in voided} == {counted.point}
    assert len({trial.passage.id for trial in person.trials}) == 6
    assert person.session.status().progress[1].done == 1


def test_a_wrong_answer_voids_the_time_and_is_told_the_right_one(new_person):
    person = new_person()
    trial = person.read(400, right=False)
    feedback = person.session.status().feedback
    assert (trial.outcome, trial.words_per_minute, feedback.words_per_minute) == ("failed_check", None, None)
    assert feedback.right_answer == trial.passage.options[trial.passage.answer]


def test_an_unreadable_font_counts_as_zero_and_gives_way_to_another(new_person):
    person = new_person()
    person.read(), person.read()
    with pytest.raises(FontwrightError, match="no reading setting yet"):
        person.session.found_font()
    unreadable = person.skip(Outcome.UNREADABLE)
    assert unreadable.words_per_minute == 0
    assert person.read().point != unreadable.point


def test_the_font_made_during_a_question_is_the_one_used(new_person, monkeypatch):
    person = new_person(search_trials=3)
    person.read()
    trial = person.start()
    person.session.finish(trial.number, 25.0)
    person.session.prepare()
    monkeypatch.setattr("fontwright.spaces.variable.space.cut_instance", lambda *_: pytest.fail("made a second time"))
    person.session.answer(trial.number, trial.passage.answer)
    assert person.start().phase is Phase.SEARCH


def test_own_text_is_read_in_order_after_practice_and_before_the_built_in_passages(new_person, story):
    person = new_person(search_trials=10, text=story)
    person.read_on()
    own = [trial for trial in person.trials if trial.passage.own]
    assert " ".join(trial.passage.text for trial in own) == story
    assert [trial.number for trial in own] == list(range(3, 3 + len(own)))
    assert [trial.sitting for trial in person.trials] == [0] * 2 + [1] * len(own) + [2] * (10 - len(own))


def test_a_reader_is_marked_by_the_question_they_saw_when_an_upgrade_replaces_the_passages(new_person, monkeypatch):
    person = new_person()
    earlier = [
        replace(passage, id=f"en-{number:03}", question="Which letter?", options=tuple("abcdef"), answer=0)
        for number, passage in enumerate(built_in("en"), 1)
    ]
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setattr("fontwright.reading.session.schedule.built_in", lambda language: earlier)
        answered, waiting = person.read(), person.start()
        person.now += 25
        person.session.finish(waiting.number, 25, 0)
    person.restart()

    question = person.session.status().question
    assert (question.text, question.options) == ("Which letter?", waiting.passage.options)
    person.session.answer(waiting.number, waiting.passage.answer)
    assert person.trials[0] == answered
    assert [trial.correct for trial in person.trials] == [True, True]
    following = person.read().passage
    assert following.question != "Which letter?"
    assert following.id not in (answered.passage.id, waiting.passage.id)


def test_a_reader_who_runs_out_gets_no_repeat_and_can_go_on_with_their_own_text(new_person, story, monkeypatch):
    person = new_person(search_trials=10)
    few = person.start().passage
    person.session.abandon(1, Outcome.INTERRUPTED)
    monkeypatch.setattr("fontwright.reading.session.schedule.built_in", lambda language: (few,))
    assert person.session.status().stage == "out_of_passages"
    with pytest.raises(OutOfStepError):
        person.start()
    add_text(person.store, person.reader, story)
    assert person.read().passage.own


def test_the_papers_protocol_has_95_texts_11_questions_and_a_category_task(new_person, monkeypatch):
    # Which points the optimiser picks is tested with it, and would take most of this test's time.
    monkeypatch.setattr("fontwright.reading.searching.adaptifont.RANDOM_STARTS", 1000)
    person = new_person(protocol=Protocol.ADAPTIFONT, language="de")
    for _ in range(5):
        trial = person.read(presses=lambda trial: len(trial.passage.targets))
    assert person.shown.category == trial.passage.category != ""
    assert trial.detections == len(trial.passage.targets)
    person.skip(Outcome.UNREADABLE)
    status = person.read_on(right=False)

    search = [trial for trial in person.trials if trial.phase is Phase.SEARCH]
    assert sum(trial.seconds is not None for trial in search) == 95
    assert sum(trial.choice is not None for trial in search) == 11
    assert status.result.passages_on_offer == 20  # of 120, 22 are left


def test_the_default_protocol_has_no_category_task(new_person):
    person = new_person()
    assert (person.session.status().category, person.read(presses=3).presses, person.shown.category) == ("", None, "")


def test_a_passage_with_rarer_characters_gets_a_font_that_has_them(store, story):
    reader, _ = enrol(store, "Ada", default_space(), text=f"Café! {story}", seed=1)
    fonts, passage = Session(store, reader).fonts, store.own_passages(reader)[0]
    font = fonts.for_trial(reader, [], Trial(3, Phase.SEARCH, passage, asked=True))
    assert {"é", "!"} <= set(passage.text) <= drawn_characters(font.sfnt)


def test_a_question_left_for_five_minutes_voids_its_trial_and_is_no_wrong_answer(new_person):
    person = new_person()
    trial = person.start()
    person.session.finish(1, 25.0)
    person.now += 25 + 299
    assert person.session.status().question.seconds_left == 1
    person.now += 1
    status = person.session.status()
    person.session.answer(1, (trial.passage.answer + 1) % 6)
    assert (status.stage, status.question, status.feedback.lapsed) == ("ready", None, True)
    assert [(trial.outcome, trial.correct) for trial in person.trials] == [("interrupted", None)]


def test_an_answer_that_is_delivered_a_day_late_counts(new_person):
    person = new_person()
    trial = person.start()
    person.session.finish(1, 25.0)
    person.now += 24 * 3600
    person.session.answer(1, trial.passage.answer)
    assert person.session.status().feedback.outcome == "counted"
