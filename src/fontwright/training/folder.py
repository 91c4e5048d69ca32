"""A run's folder, and its reports of progress."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.training.corpus.packed import Corpus

SETTINGS_NAME = "settings.json"


@dataclass(frozen=True)
class Progress:
    stage: str
    step: int
    steps: int
    figure: str


def claim(folder: Path, corpus: Corpus, settings: Mapping[str, object]) -> None:
    """Make sure that what the folder holds belongs to this run."""
    record = json.dumps({**settings, "corpus": corpus.digest()}, indent=2).encode()
    if (folder / SETTINGS_NAME).is_file():
        if (folder / SETTINGS_NAME).read_bytes() != record:
            raise FontwrightError(f"{folder} holds a run with another corpus or other settings. Name a new folder.")
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FontwrightError(f"{folder} exists and is not a training run. Name a new folder.")
    else:
        write_atomically(folder / SETTINGS_NAME, record)
