import math

import pytest

from fontwright.reading.passages import built_in
from fontwright.reading.records import Outcome, Phase, Protocol, Trial
from fontwright.reading.session import Session
from fontwright.reading.session.enrolment import set_up
from fontwright.reading.study import StudyStore


@pytest.mark.parametrize(("protocol", "learns"), [(Protocol.DEFAULT, True), (Protocol.ADAPTIFONT, False)])
def test_a_passage_that_others_read_slowly_counts_for_more_whatever_becomes_of_them(tmp_path, space, protocol, learns):
    setup = set_up(space, protocol=protocol, seed=1)
    store = StudyStore.create(tmp_path, "Pilot", setup.settings, space=space.to_bytes(), usual=setup.usual, numbered=7)
    reader, *others = store.readers()
    session = Session(store, reader)
    hard = session._upcoming(reader, [], 1).passage
    for other in others:
        for number, passage in enumerate([hard, *(one for one in built_in("en")[:9] if one.id != hard.id)], start=1):
            seconds = passage.words * (0.4 if passage is hard else 0.3)
            store.add_trial(other, Trial(number, Phase.SEARCH, passage, True, outcome=Outcome.COUNTED, seconds=seconds))
    session.start(1, "tab", session.next_font(1).digest)
    session.finish(1, hard.words * 0.4), session.answer(1, hard.answer)
    for other in others:
        store.delete(other)
    (trial,) = store.trials(reader)
    assert trial.words_per_minute == pytest.approx(150) and not session.status().usual_may_change
    # The true effect is log(3/4); six readers show most of it.
    assert 0.5 < trial.passage_effect / math.log(3 / 4) < 1 if learns else trial.passage_effect == 0
    assert (170 < trial.adjusted_speed < 200) == learns
