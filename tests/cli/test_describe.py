import json
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import fontwright
from fontwright import FontwrightError
from fontwright.cli import app


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def test_json_has_every_label_of_each_file_in_the_order_given(system_font):
    files = [str(system_font(name)) for name in ("LiberationSerif-Bold", "DejaVuSans", "LiberationSerif-Bold")]
    assert json.loads(run("describe", *files, "--json")) == [
        {"file": file, "impressions": pytest.approx(fontwright.describe(file), abs=1e-6)} for file in files
    ]


def test_the_table_names_the_font_and_its_likeliest_labels(system_font):
    heading, *rows = run("describe", system_font("DejaVuSansMono"), "--top", "2").splitlines()
    assert heading.endswith("DejaVuSansMono.ttf: DejaVu Sans Mono")
    assert len(rows) == 2 and rows[0].split()[0] == "monospace"


def test_a_damaged_file_gives_one_line_no_json_and_describing_needs_no_torch(system_font, tmp_path):
    (tmp_path / "cut.ttf").write_bytes(system_font("DejaVuSans").read_bytes()[:999])
    program = "import sys; sys.modules.update(torch=None, sklearn=None); from fontwright.cli import main; main()"
    command = [sys.executable, "-c", program, "describe", "--json", system_font("DejaVuSans"), "cut.ttf"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "fontwright: cut.ttf is not a readable font file.\n"


def test_a_bad_file_does_not_hide_the_tables_of_the_others(system_font):
    result = CliRunner().invoke(app, ["describe", "absent.ttf", str(system_font("DejaVuSans")), "gone.ttf"])
    assert result.stdout.splitlines()[0].endswith(": DejaVu Sans")
    assert str(result.exception).count("Cannot read") == 2


def test_like_with_a_count_gives_the_fonts_of_the_call_and_a_reminder(system_font, tmp_path):
    source = system_font("LiberationSans-Regular")
    assert "licence of that font governs" in run("generate", "--like", source, "--count", 2, "-o", tmp_path)
    made = {path.read_bytes() for path in tmp_path.glob("*.ttf")}
    assert len(made) == 2 and fontwright.generate(seed=1, like=source).to_bytes() in made


def test_the_font_to_start_from_is_never_replaced(system_font, tmp_path):
    mine = shutil.copy(system_font("LiberationSans-Regular"), tmp_path)
    with pytest.raises(FontwrightError, match="file to start from"):
        run("generate", "--like", mine, "-o", mine)
