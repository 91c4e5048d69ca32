"""What the answer in a reader's books does to their result."""

import pytest

from fontwright.reading.passages import built_in
from fontwright.reading.records import Arm, Outcome, Phase, Route, Trial
from fontwright.reading.report import html_report
from fontwright.reading.session import Session, change_usual
from fontwright.reading.session.claims import claim

GAIN = "You read faster in your new setting."


def block(gain):
    """Ten pairs of passages."""
    passage = built_in("en")[0]
    return [
        Trial(0, Phase.CONFIRM, passage, True, arm=arm, block=0, pair=pair, outcome=Outcome.COUNTED, seconds=seconds)
        for pair in range(10)
        for arm, seconds in ((Arm.FOUND, (25.5 + pair) / gain), (Arm.USUAL, 30))
    ]


def test_a_gain_in_books_is_the_result_until_the_settings_change(worm, novel):
    session = Session(worm.store, worm.reader)
    assert session.status().result.standing == "preference"
    worm.settle(novel, 1.4)
    result = session.status().result
    assert (result.standing, result.headline, result.gain) == ("gain", GAIN, pytest.approx(0.4))
    assert result.explanation.startswith("From your books, the best estimate")
    assert "preference" not in html_report(worm.store, [worm.reader])

    change_usual(worm.store, worm.reader, parts={"size_px": 30})
    assert session.status().result.standing == "preference"


def test_two_tests_are_both_told_and_no_gain_is_claimed_against_one(worm, novel):
    worm.store.take_route(worm.reader, Route.TEST)
    worm.settle(novel, 1.4)
    session = Session(worm.store, worm.reader)
    settings = session.found_font(), session.fonts.usual(worm.reader)
    level, slower = (claim(worm.store, worm.reader, block(gain), *settings) for gain in (1, 0.6))
    assert (level.standing, level.headline) == ("gain", GAIN)
    assert "The test with passages says: no measurable difference so far." in level.explanation
    assert (slower.standing, slower.headline) == ("preference", "Your two tests disagree.")
    assert "The test in your books says: faster in the new setting." in slower.explanation
