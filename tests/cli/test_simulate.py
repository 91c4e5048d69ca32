import json

import pytest
import typer
from typer.testing import CliRunner

from fontwright.cli.simulate import simulate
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
    output = invoke("--readers 2 --gain 100 --noise 2 --blocks 2 --method random").stdout
    assert output.count("2 simulated readers") == 3
    assert "100 % 2 % 20 100.0 % 0.0 %" in " ".join(output.split())


def test_more_relevant_axes_than_axes_are_refused():
    with pytest.raises(FontwrightError, match="cannot exceed"):
        invoke("--relevant 4")
