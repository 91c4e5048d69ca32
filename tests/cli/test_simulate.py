import json

import pytest
import typer
from typer.testing import CliRunner

from fontwright.cli.reading.simulate import simulate
from fontwright.errors import FontwrightError


def invoke(arguments):
    app = typer.Typer()
    app.command()(simulate)
    return CliRunner().invoke(app, arguments.split(), catch_exceptions=False)


def test_json_holds_the_chosen_case_and_follows_the_seed():
    arguments = "--only search --method random --gain 30 --noise 5 --dimensions 2 --readers 3 --json"
    first, again, other = (json.loads(invoke(f"{arguments} --seed {seed}").stdout) for seed in (0, 0, 9))
    assert first == again != other
    assert [(row["gain"], row["noise"], row["method"], row["trials"]) for row in first["search"]] == [
        (0.3, 0.05, "random", 50),
        (0.3, 0.05, "random", 95),
        (0.3, 0.05, "no search", 0),
    ]


def test_tables_say_that_the_readers_are_simulated():
    output = invoke("--readers 2 --gain 100 --noise 2 --blocks 2 --method random --trials 9 --screens 120").stdout
    assert output.count("2 simulated readers") == 6
    assert "100 % 2 % 20 100.0 % 0.0 %" in " ".join(output.split())


def test_more_relevant_axes_than_axes_are_refused():
    with pytest.raises(FontwrightError, match="cannot exceed"):
        invoke("--relevant 4")


def test_a_table_of_times_is_replayed_and_its_unused_rows_are_counted(tmp_path):
    rows = [f"{reader},p{n},100,{30 + n % 3 * 5}" for reader in "AB" for n in range(40)]
    (tmp_path / "times.csv").write_text("\n".join(["reader,passage,words,seconds", *rows, "A,q,100,"]))
    result = invoke(f"--only noise --only verdict --gain 0 --blocks 1 --readers 2 --json --times {tmp_path}/times.csv")
    figures = json.loads(result.stdout)
    assert [row["source"] for row in figures["noise"]] == ["simulated", "table"]
    assert figures["noise"][1]["passage_share"] == pytest.approx(1)
    assert figures["verdict"][0]["noise"] is None
    assert "Rows left out: 1 with no plausible time" in result.stderr


def test_noise_beside_real_times_is_refused():
    with pytest.raises(FontwrightError, match="leave out --noise"):
        invoke("--times times.csv --noise 20")
