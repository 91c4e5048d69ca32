import csv
from pathlib import Path

import pytest

from fontwright.cli.reading.report import report
from fontwright.errors import FontwrightError
from fontwright.reading.records import Outcome, Passage, Phase, Protocol, Settings, Trial
from fontwright.reading.store import Store
from fontwright.spaces import default_space


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store, space = Store(tmp_path / "data"), default_space()
    passage, centre = Passage("p", "word " * 100, "?", ("a", "b"), 0), (0.5,) * len(space.axes)
    for name in ("Ada", "Björn"):
        settings = Settings(Protocol.DEFAULT, "en", 50, 0, 9.0, "Usual")
        reader = store.add_reader(name, settings, space=space.to_bytes(), usual=b"")
        store.add_trial(reader, Trial(1, Phase.SEARCH, passage, False, centre, outcome=Outcome.COUNTED, seconds=24))
    return tmp_path / "data"


def test_reports_on_the_named_reader_alone_and_never_overwrites_an_unnamed_file(data):
    Path("reading-report.html").write_text("mine")
    report(["björn", "Björn"], data=data)
    html = Path("reading-report-2.html").read_text(encoding="utf-8")
    assert "<h1>Björn</h1>" in html
    assert "<h1>Ada</h1>" not in html
    assert Path("reading-report.html").read_text() == "mine"


@pytest.mark.parametrize("name", ["report.html", "trials.csv"])
def test_an_earlier_report_or_table_is_replaced(data, name):
    for reader in ("Ada", "Björn"):
        report([reader], Path(name), data=data)
    assert "Björn" in Path(name).read_text(encoding="utf-8")


def test_a_csv_name_exports_the_trials(data):
    report(output=Path("trials.CSV"), everyone=True, data=data)
    with Path("trials.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["reader"], float(row["words_per_minute"])) for row in csv.DictReader(file)]
    assert rows == [("Ada", 250), ("Björn", 250)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Name the reader"),
        ({"names": ["Cy"]}, "no reader called 'Cy'"),
        ({"names": ["Ada"], "everyone": True}, "not both"),
        ({"names": ["Ada"], "output": Path("report.pdf")}, "ends in .html or .csv"),
        ({"data": Path("elsewhere")}, "no readers in elsewhere"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(data, options, message):
    with pytest.raises(FontwrightError, match=message):
        report(**{"data": data} | options)
    assert list(Path().iterdir()) == [Path("data")]


def test_the_screens_of_books_have_a_table_of_their_own(data):
    for _ in range(2):  # the second replaces the first
        report(["Ada"], Path("screens.csv"), data=data, screens=True)
    assert Path("screens.csv").read_text(encoding="utf-8-sig").startswith("reader,test,usual_font,seed,screen,")
    with pytest.raises(FontwrightError, match="--screens needs an output that ends in"):
        report(["Ada"], data=data, screens=True)
