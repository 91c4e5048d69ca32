import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import fontwright

COMMAND = Path(sys.executable).with_name("fontwright")
posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


@pytest.fixture
def run(tmp_path):
    return lambda *words: subprocess.run([COMMAND, *words], cwd=tmp_path, capture_output=True, encoding="utf-8")


@pytest.fixture
def batch(tmp_path):
    """A long batch that is about to start its workers. They share its standard error, which closes when all end."""
    command = [COMMAND, "generate", "sans", "--count", "9999"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(command, cwd=tmp_path, text=True, start_new_session=True, **options) as process:
        process.stdout.readline()
        yield process
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_command_gives_the_same_bytes_as_the_call_and_a_picture(run, tmp_path):
    result = run("generate", "elegant", "vintage", "-o", "my fönts/elegant.ttf", "--seed", "3")
    assert result.returncode == 0 and "Understood as:" in result.stdout
    assert (tmp_path / "my fönts/elegant.ttf").read_bytes() == fontwright.generate("elegant vintage", 3).to_bytes()
    assert Image.open(tmp_path / "my fönts/elegant.png").getextrema() == (0, 255)


def test_only_the_named_file_is_replaced(run, tmp_path):
    for name in ("a.png", "a.css"):
        (tmp_path / name).write_text("mine")
    old = fontwright.generate("serif").save(tmp_path / "a.woff2").read_bytes()
    run("generate", "sans", "-o", "a.woff2")
    assert TTFont(tmp_path / "a.woff2").flavor == "woff2" and (tmp_path / "a.woff2").read_bytes() != old
    assert (tmp_path / "a.png").read_text() == (tmp_path / "a.css").read_text() == "mine"
    assert 'url("a.woff2")' in (tmp_path / "a-2.css").read_text()


def test_a_count_fills_a_folder_with_the_fonts_of_successive_seeds(run, tmp_path):
    run("generate", "slab", "--count", "2", "--seed", "4", "-o", "new/fonts")
    made = {path.read_bytes() for path in (tmp_path / "new/fonts").glob("*.ttf")}
    assert made == {fontwright.generate("slab", seed).to_bytes() for seed in (4, 5)}


def test_a_family_is_four_files(run, tmp_path):
    run("generate", "sans", "--family", "-o", "Mine.otf", "--name", "Mine", "--no-specimen")
    assert names(tmp_path) == ["Mine-Bold.otf", "Mine-BoldItalic.otf", "Mine-Italic.otf", "Mine-Regular.otf"]
    assert TTFont(tmp_path / "Mine-Bold.otf")["name"].getDebugName(4) == "Mine Bold"


def test_a_blend_of_one_prompt_goes_to_the_next_seed(run, tmp_path):
    run("blend", "serif", "--steps", "2")
    assert names(tmp_path / "blend") == ["specimen.png", "step-1.ttf", "step-2.ttf"]
    assert "to (“serif”, seed 1," in TTFont(tmp_path / "blend/step-2.ttf")["name"].getDebugName(10)


def test_a_path_with_no_extension_is_a_folder_and_a_name_is_one_that_windows_allows(run, tmp_path):
    run("generate", "sans", "-o", "new/", "--format", "otf", "--name", "Con", "--no-specimen")
    assert names(tmp_path / "new") == ["Con-font.otf"]


@posix
@pytest.mark.parametrize("fonts_before", [0, 1])
def test_ctrl_c_twice_stops_a_batch_with_one_line_and_whole_fonts(batch, tmp_path, fonts_before):
    listed = [batch.stdout.readline().strip() for _ in range(fonts_before)]
    for _ in range(2):
        time.sleep(0.1)
        os.killpg(batch.pid, signal.SIGINT)
    assert batch.communicate(timeout=60)[1] == "fontwright: Stopped.\n"
    files = list(tmp_path.glob("fonts/*"))
    assert {tmp_path / path for path in listed} <= set(files)
    assert all(file.match("[A-Z]*-seed*.ttf") and TTFont(file).getBestCmap() for file in files)


@posix
def test_workers_end_with_a_command_that_is_killed(batch):
    batch.stdout.readline()
    batch.kill()
    assert "Traceback" not in batch.communicate(timeout=60)[1]


@posix
def test_a_closed_pipe_stops_a_batch_and_says_so(batch):
    batch.stdout.close()
    assert batch.communicate(timeout=60)[1] == "fontwright: Stopped, because the output was closed.\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([COMMAND, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "fontwright: No space left on device.\n")


def test_a_message_does_not_repeat_huge_input(run):
    message = run("generate", "sans", "--format", "y" * 20_000).stderr
    assert len(message) < 1100 and "format must be one of" in message


def test_labels_are_listed(run):
    assert {"bold", "serif", "vintage", "high-contrast"} <= set(run("labels").stdout.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "serrif"], "did you mean serif"),
        (["generate", "sans", "-o", "font.pdf"], "must end in one of"),
        (["generate", "sans", "--count", "0"], "--count"),
        (["generate", "sans", "--model", "absent"], "Cannot read absent"),
        (["generate", "sans", "-o", "x" * 300 + ".ttf"], "too long"),
        (["generate"], "Missing argument"),
        (["blend", "sans", "serif", "--steps", "1"], "2 to 1000 steps"),
        (["corpus", "absent", "-o", "packed"], "not a folder"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_file(run, tmp_path, arguments, cause):
    result = run(*arguments)
    assert result.returncode in (1, 2) and result.stderr.count("\n") == 1 and cause in result.stderr
    assert names(tmp_path) == []


def test_generating_does_not_load_torch():
    program = "import sys, fontwright; fontwright.generate('sans').to_bytes(); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
