"""Words that the lexicon lacks: a likely typo, ordinary English, or neither."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import TYPE_CHECKING

from fontwright.errors import FontwrightError
from fontwright.prompts.grammar import OPERATORS, listed
from fontwright.prompts.lexicon import Lexicon, entries
from fontwright.prompts.wordforms import plain_forms

if TYPE_CHECKING:
    from spellchecker import SpellChecker

MOST_SHOWN = 3  # unknown words in a message
MOST_SUGGESTED = 4  # for one word
NEAR_SPELLING, SAME_WORD = 0.72, 0.87  # difflib's ratio
SHORTEST_TYPO, LONGEST_TYPO = 4, 24  # letters; a shorter word is one slip from too many others
# Words of anatomy and coverage, which no entry spells.
OTHER_WORDS = listed(
    """bolder, lighter, heavier, thinner, thicker, wider, narrower, taller, shorter, longer, tighter, looser, rounder,
    softer, serifs, ascenders, descenders, storey, figures, corners, tracking, cyrillic, ligatures, capitals"""
)


class UnknownWordsError(FontwrightError):
    """`suggestions` has each word as it was typed, with the words that may have been meant, likeliest first."""

    def __init__(self, message: str, suggestions: Mapping[str, Sequence[str]] | None = None) -> None:
        super().__init__(message)
        self.suggestions = {word: list(near) for word, near in (suggestions or {}).items()}


def is_english(word: str) -> bool:
    return any(form in _dictionary() for form in plain_forms(word))


def meant_by(word: str, lexicon: Lexicon) -> list[str]:
    """The known words that it is a likely typo of. An English word is taken at its word."""
    if not (word.isalpha() and SHORTEST_TYPO <= len(word) <= LONGEST_TYPO) or is_english(word):
        return []
    known = {*lexicon.labels, *entries(), *OPERATORS, *OTHER_WORDS}
    slips = _dictionary().edit_distance_1(word)
    near = slips & known or {slip[:-1] for slip in slips if slip.endswith("s") and is_english(slip)} & known
    alike = (key for key in known if key[:1] == word[0] and abs(len(key) - len(word)) <= 2)
    near = near or set(get_close_matches(word, alike, MOST_SUGGESTED, SAME_WORD))
    return sorted(near, key=lambda key: (key not in lexicon.labels, lexicon.is_filler(key), key))


def refusal(unknown: Mapping[str, str], lexicon: Lexicon, advice: str) -> UnknownWordsError:
    """`unknown` has the key of each word as it was typed."""
    usable = lexicon.usable_words()
    suggestions = {typed: _suggested(key, usable, lexicon) for typed, key in list(unknown.items())[:MOST_SHOWN]}
    parts = [
        f"{word!r} (did you mean {', '.join(near)}?)" if near else repr(word) for word, near in suggestions.items()
    ]
    if len(unknown) > MOST_SHOWN:
        parts.append(f"and {len(unknown) - MOST_SHOWN} more")
    message = f"Unknown word{'s' * (len(unknown) > 1)}: {', '.join(parts)}. Put a name in quotes. {advice}"
    return UnknownWordsError(message, {typed: suggestions.get(typed, []) for typed in unknown})


def _suggested(word: str, usable: Collection[str], lexicon: Lexicon) -> list[str]:
    near = meant_by(word, lexicon) or [
        *get_close_matches(word, lexicon.labels, 2, NEAR_SPELLING),
        *get_close_matches(word, usable, 3, NEAR_SPELLING),
    ]
    return [lexicon.labels.get(key, key) for key in near[:MOST_SUGGESTED]]


@cache
def _dictionary() -> "SpellChecker":
    """It takes a fifth of a second to load, so only a prompt with an unknown word asks for it."""
    from spellchecker import SpellChecker

    return SpellChecker(distance=1)
