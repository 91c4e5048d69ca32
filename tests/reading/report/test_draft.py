import pytest

from fontwright.reading.export import trials_csv
from fontwright.reading.records import Passage, Phase, Protocol, Settings, Trial
from fontwright.reading.report import draft, html_report
from fontwright.reading.store import Store, UnknownReaderError
from fontwright.spaces import default_space

NAMES = ["Adelheid", "Benedikt", "Cyprian"]


@pytest.fixture
def store(tmp_path):
    store, space = Store(tmp_path), default_space().to_bytes()
    for name in NAMES:
        store.add_reader(name, Settings(Protocol.DEFAULT, "en", 50, 0, 10.0, "Usual"), space=space, usual=b"")
    return store


@pytest.mark.parametrize("leaving", NAMES)
@pytest.mark.parametrize(("stage", "call"), [("describe_reader", 2), ("page", 1)])
def test_whoever_withdraws_meanwhile_is_left_out(store, monkeypatch, leaving, stage, call):
    """Before, during or after the making of their own section, or while the page is put together."""
    calls, original = [], getattr(draft, stage)

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            store.delete(store.reader(leaving))
        return original(*arguments)

    monkeypatch.setattr(draft, stage, interrupted)
    html = html_report(store, store.readers())
    assert [name for name in NAMES if name not in html] == [leaving]
    assert html == html_report(store, store.readers())


@pytest.mark.parametrize("leaving", ["Adelheid", "Cyprian"])
def test_so_too_in_the_table_of_trials(store, monkeypatch, leaving):
    readers, trials = store.readers(), store.trials
    for reader in readers:
        store.add_trial(reader, Trial(1, Phase.PRACTICE, Passage("p", "Text.", "?", ("a", "b"), 0), False, (0.5,) * 5))

    def interrupted(reader):
        if reader.name == "Benedikt":
            store.delete(store.reader(leaving))
        return trials(reader)

    monkeypatch.setattr(store, "trials", interrupted)
    table = trials_csv(store, readers).decode()
    assert [name for name in NAMES if name not in table] == [leaving]


def test_there_is_no_report_on_one_who_has_withdrawn(store):
    reader = store.readers()[0]
    with pytest.raises(UnknownReaderError, match="nobody to report on"):
        html_report(store, [reader], lambda done, total: store.delete(reader))
