"""The built-in passages, all model-written: one JSON object a line, in files named LANGUAGE-PART.jsonl.

To add one, write its question and six options first, draw the right one by lot, and only then write the text: an answer
that is chosen by its writer can be guessed. A changed text takes a new id, since a study learns each id's difficulty.
"""

import json
from functools import cache
from importlib.resources import files

from fontwright.errors import FontwrightError
from fontwright.reading.records import Passage

LANGUAGES = ("en", "de")


@cache
def built_in(language: str) -> tuple[Passage, ...]:
    if language not in LANGUAGES:
        raise FontwrightError(f"There are no passages in {language!r}. The languages are {' and '.join(LANGUAGES)}.")
    parts = [part for part in files(__package__).iterdir() if part.name.startswith(f"{language}-")]
    lines = (line for part in parts for line in part.read_text(encoding="utf-8").splitlines())
    return tuple(sorted((Passage.restore(json.loads(line)) for line in lines), key=lambda passage: passage.id))
