from functools import partial
from types import SimpleNamespace

import pytest

from fontwright.reading import Search
from fontwright.reading.records import Outcome, Passage, Phase, Protocol, Rules, Settings, Trial
from fontwright.reading.searching.adaptifont import PaperSearch
from fontwright.reading.searching.replay import replay
from fontwright.reading.store import Store

PASSAGE = Passage("p", "word " * 100, "?", ("a", "b"), 0)


@pytest.mark.parametrize(
    ("protocol", "rules", "kind"),
    [
        (Protocol.DEFAULT, Rules.SETTING, Search),
        (Protocol.DEFAULT, Rules.FONT, partial(Search, rules=1)),
        (Protocol.ADAPTIFONT, Rules.FONT, PaperSearch),
    ],
)
def test_stored_trials_replay_the_live_search_without_the_voided_ones(tmp_path, protocol, rules, kind):
    space = SimpleNamespace(axes=("a", "b"), allows=lambda point: point[0] < 0.8)
    store = Store(tmp_path)
    reader = store.add_reader("Ada", Settings(protocol, "en", 50, 7, 9.0, "Usual", rules), space=b"", usual=b"")
    store.add_trial(reader, Trial(1, Phase.PRACTICE, PASSAGE, False, (0.5, 0.5), outcome=Outcome.COUNTED, seconds=9))
    live = kind(2, seed=7, allows=space.allows)
    for number in range(2, 20):
        point, sitting = live.ask(), number // 10
        outcome = {5: Outcome.UNREADABLE, 8: Outcome.FAILED_CHECK, 13: Outcome.TOO_FAST}.get(number, Outcome.COUNTED)
        seconds = 20 + 10 * point[1]
        trial = Trial(number, Phase.SEARCH, PASSAGE, False, point, sitting=sitting, outcome=outcome, seconds=seconds)
        store.add_trial(reader, trial)
        if number not in (8, 13):
            live.tell(point, 0 if number == 5 else 6000 / seconds, sitting)

    replayed = replay(reader.settings, space, store.trials(reader))
    assert (replayed.ask(), replayed.best()) == (live.ask(), live.best())
