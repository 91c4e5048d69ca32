"""Cuts a prompt's words into the longest known phrases, and undoes inflections on the way."""

import re
from dataclasses import dataclass
from itertools import product

from fontwright.prompts.grammar import OPERATORS
from fontwright.prompts.lexicon import Lexicon, fallbacks
from fontwright.prompts.wordforms import PAUSE, WEIGHT_MARK, derived_from, inflected_from, plain_forms, stems

LONGEST_ENTRY = 6  # words
SHORTEST_PART = 4  # letters in each half of a compound, and after a prefix

_PREFIXES = {"non": "not", "un": "not", "anti": "not", "semi": "slightly"} | dict.fromkeys(
    ("ultra", "extra", "super", "hyper", "mega"), "very"
)
_YEAR = re.compile(r"(1[0-9]|20)([0-9])[0-9]s?")
_COUNT = re.compile(r"[0-9]{1,3}(st|nd|rd|th|pt|px)|[0-9]{1,2}")
_FIRST_CENTURY_WITH_DECADES = 19  # the 1900s


@dataclass(frozen=True)
class Phrase:
    """Some words as typed, and the operator, label or entry that they are. `key` is None if they are unknown."""

    typed: str
    key: str | None


def find_phrases(words: list[str], lexicon: Lexicon) -> list[Phrase]:
    """All of `words`, in order. A word with an operator in it, such as "boldish", gives that operator first."""
    forms = [plain_forms(word) for word in words]
    longest = max([LONGEST_ENTRY, *(key.count(" ") + 1 for key in lexicon.labels)])
    matches = [_matches(forms[start : start + longest], lexicon) for start in range(len(words))]
    phrases: list[Phrase] = []
    start = 0
    while start < len(words):
        fitting = (match for match in matches[start] if not _hides_a_label(matches, start, *match, lexicon))
        length, key = next(fitting, (1, None))
        typed = " ".join(words[start : start + length])
        phrases += [Phrase(typed, key)] if key else _take_apart(typed, lexicon)
        start += length
    return phrases


def _matches(forms: list[list[str]], lexicon: Lexicon) -> list[tuple[int, str]]:
    """The length and key of each known phrase that starts at the first word, longest first."""
    found = []
    for length in range(len(forms), 0, -1):
        typed = [spellings[0] for spellings in forms[:length]]
        # Only the ends of a phrase vary: "kids books", "colouring book".
        choices = [forms[at] if at in (0, length - 1) else [typed[at]] for at in range(length)]
        spellings = [" ".join(choice) for choice in product(*choices)]
        if length == 2 and _may_be_one_word(typed[0], typed[1], lexicon):
            spellings += [typed[0] + last for last in forms[1]]
        if spellings[0] in OPERATORS:
            found.append((length, spellings[0]))
        elif key := next(filter(None, map(lexicon.find, spellings)), None):
            found.append((length, key))
    return found


def _may_be_one_word(first: str, second: str, lexicon: Lexicon) -> bool:
    """True of "hand written" and "black letter", but not of "in formal" or "bar on"."""
    if first in OPERATORS or second in OPERATORS or lexicon.is_filler(first):
        return False
    return len(second) >= SHORTEST_PART or not lexicon.is_filler(second)


def _hides_a_label(matches: list[list[tuple[int, str]]], start: int, length: int, key: str, lexicon: Lexicon) -> bool:
    """Whether taking this phrase would cut "sans serif" in two, or swallow a label that it knows nothing about."""
    if length == 1:
        return False
    for at in range(start, start + length):
        for inner_length, inner in matches[at]:
            if at > start and at + inner_length > start + length and lexicon.is_named(inner):
                return key not in lexicon.labels
            if inner in lexicon.labels and key not in lexicon.labels and inner.replace(" ", "-") not in fallbacks():
                return True
    return False


def _take_apart(word: str, lexicon: Lexicon) -> list[Phrase]:
    """A word that is not listed as it stands."""
    if word == PAUSE or word.startswith(WEIGHT_MARK):
        return [Phrase(word, word)]
    if _COUNT.fullmatch(word):
        return [Phrase(word, "number")]
    if year := _YEAR.fullmatch(word):
        century, decade = year.groups()
        return [
            Phrase(word, lexicon.find(f"{century}{decade if int(century) >= _FIRST_CENTURY_WITH_DECADES else 0}0s"))
        ]

    def content(*guesses: str) -> str | None:
        keys = filter(None, map(lexicon.find, guesses))
        return next((key for key in keys if not lexicon.is_filler(key)), None)

    for suffix, operator in (("er", "more"), ("est", "most")):
        if (key := content(*stems(word, suffix))) and lexicon.is_adjective(key):
            return [Phrase("", operator), Phrase(word, key)]
    for suffix, operator in (("ish", "slightly"), ("less", "not"), ("free", "not")):
        if key := content(*stems(word, suffix)):
            return [Phrase("", operator), Phrase(word, key)]
    if key := next(filter(None, map(lexicon.find, inflected_from(word))), None) or content(*derived_from(word)):
        return [Phrase(word, key)]
    for prefix, operator in _PREFIXES.items():
        rest = word.removeprefix(prefix)
        if rest != word and len(rest) >= SHORTEST_PART and (key := content(*plain_forms(rest), *inflected_from(rest))):
            return [Phrase("", operator), Phrase(word, key)]
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        if (first := content(word[:cut])) and (second := content(*plain_forms(word[cut:]))):
            return [Phrase(word[:cut] + "-", first), Phrase("-" + word[cut:], second)]
    return [Phrase(word, None)]
