import subprocess
import sys

import pytest

SLOW_TO_IMPORT = {"scipy", "sklearn", "matplotlib", "torch", "fastapi", "rich", "onnxruntime"}


@pytest.mark.parametrize("words", ["serif", "formal"])
def test_a_plain_font_needs_no_library_that_is_slow_to_import(words, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "fontwright", "generate", words]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip().split(".")[0] for line in report.splitlines()}
    assert "numpy" in imported and imported & SLOW_TO_IMPORT == set()
