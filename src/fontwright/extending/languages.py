"""The letters and punctuation of each language, from Google Fonts' language data."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import gflanguages

from fontwright.errors import FontwrightError

SCRIPTS = ("Latn", "Grek", "Cyrl")


@dataclass(frozen=True)
class Language:
    name: str
    letters: frozenset[str]  # in both cases
    punctuation: frozenset[str]
    sample: str


def languages_named(names: str | Sequence[str]) -> list[Language]:
    """By code or name: "pl,uk", "Polish", "polski", or "sr-Latn" for a script other than the language's usual one."""
    listed = (name.strip() for part in ([names] if isinstance(names, str) else names) for name in _split(part))
    languages = [language_named(name) for name in listed if name]
    if not languages:
        raise FontwrightError("Name at least one language, as in pl,uk.")
    return list(dict.fromkeys(languages))


def language_named(name: str) -> Language:
    typed = name.casefold().replace("-", "_")
    code, *subtags = typed.split("_")
    script = next((subtag.title() for subtag in subtags if len(subtag) == 4), None)  # a region changes no letter
    found = [
        entry
        for entry in _entries()
        if typed == entry.name.casefold().replace("-", "_")
        or (code == entry.language and script in (None, entry.script))
    ] or [entry for entry in _entries() if name.casefold() == entry.autonym.casefold()]
    if not found:
        raise FontwrightError(
            f"“{name}” is no language that Fontwright knows. Give codes or names, as in pl,Ukrainian."
        )
    entry = max(found, key=lambda entry: ("(" not in entry.name, entry.population))
    if entry.script not in SCRIPTS:
        raise FontwrightError(f"{entry.name} is not written in Latin, Greek or Cyrillic, and only those can be added.")
    base = _characters(entry.exemplar_chars.base)
    letters = {case for letter in base for case in (letter, letter.upper(), letter.lower()) if len(case) == 1}
    letters = {letter for letter in letters if not unicodedata.combining(letter)}
    return Language(
        entry.name,
        frozenset(letters),
        _characters(entry.exemplar_chars.punctuation),
        entry.sample_text.specimen_16 or entry.sample_text.tester,
    )


def _split(text: str) -> list[str]:
    """At commas and semicolons, and at spaces too unless they are within a language's name."""
    names = {name.casefold() for entry in _entries() for name in (entry.name, entry.autonym)}
    parts = (part.strip() for part in text.replace(";", ",").split(","))
    return [word for part in parts for word in ([part] if part.casefold() in names else part.split())]


def _characters(exemplars: str) -> frozenset[str]:
    return frozenset(gflanguages.parse(unicodedata.normalize("NFC", exemplars)))


@cache
def _entries() -> list[Any]:
    return [entry for _, entry in sorted(gflanguages.LoadLanguages().items()) if entry.exemplar_chars.base]
