"""English as people type it: splitting text into words, and the plainer forms that a word may come from."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

PAUSE = ","
WEIGHT_MARK = ":"
SHORTEST_STEM = 3  # letters

_UNSEEN = re.compile("['’‘ʼ`\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ı": "i", "−": "-", "´": None})
_TOKEN = re.compile(
    r"""
      [:=]\s*(?P<weight>[+-]?(?![0-9]{3,}(?![0-9%]))(?:[0-9]+(?:\.[0-9]+|,[0-9]{1,2})?|\.[0-9]+)%?)(?!\w|\.[0-9])
    | (?P<without>\bw/o\b|(?<![^\s,;])[-!](?=[^\W\d_]))
    | (?P<word>[0-9]+\.[0-9]+|[^\W_]+)
    | (?P<plus>[&+])
    | (?P<slash>/)
    | (?P<pause>[,;:=.!?()\[\]{}|–—、。•·]|\s-+\s|--)
    | [\s_"“”„«»*\#~‐-]
    | (?P<symbol>.)
    """,
    re.VERBOSE,
)
_SPOKEN = {"without": "not", "plus": "and", "slash": "or", "pause": PAUSE}

_BRITISH = tuple(
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w\w)our", "or"),
        (r"(?<=\w\w[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=\w[tb])re(?=s?$)", "er"),
        (r"(?<=\w\w[aeo])ll(?=ed|er|ing|ous)", "l"),
        (r"(?<=\w)ogue", "og"),
        (r"(?<=\w)[ao]e(?=\w\w)", "e"),
        (r"(?<=\w\w)ence", "ense"),
    )
)
_INFLECTIONS = (("ed", ""), ("ing", ""), ("ly", ""), ("bly", "ble"), ("ically", "ic"))
_DERIVATIONS = (
    *((suffix, "") for suffix in ("ness", "ful", "like", "esque", "style", "y", "ey", "er", "ist", "ism", "ity")),
    *((suffix, "") for suffix in ("al", "ic", "ous", "ian", "ize", "ment", "able", "ery", "ion", "ive")),
    *(("ist", "y"), ("ic", "y"), ("ical", "y"), ("ance", "ant"), ("ence", "ent"), ("bility", "ble"), ("ify", "y")),
)
_SHORT_SYLLABLE = re.compile(r"[^aeiou][aeiou][^aeiouwxy]$")


class Word(NamedTuple):
    key: str
    start: int  # this and the next: its place in the text as typed
    end: int


def read_words(text: str) -> list[Word]:
    """Keys are lower-case words without accents. Punctuation becomes PAUSE, and a weight starts with WEIGHT_MARK.

    A symbol that is neither a letter nor punctuation is a word, so that it cannot vanish unnoticed.
    """
    pieces = [*map(_folded, text)]
    places = [place for place, piece in enumerate(pieces) for _ in piece]
    words = []
    for token in _TOKEN.finditer("".join(pieces)):
        if token.lastgroup:
            key = WEIGHT_MARK + token["weight"] if token["weight"] else _SPOKEN.get(token.lastgroup, token[0])
            words.append(Word(key, places[token.start()], places[token.end() - 1] + 1))
    return words


@lru_cache(1024)
def _folded(character: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", character.translate(_LETTERS)).casefold().translate(_LETTERS))


def key_of(text: str) -> str:
    """The form in which a word, phrase or label is looked up: "Art-Déco" is "art deco"."""
    return " ".join(word.key for word in read_words(text))


def stems(word: str, suffix: str, ending: str = "") -> list[str]:
    """What `word` may have been before `suffix` replaced `ending`, likeliest first. Some guesses are no words."""
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < SHORTEST_STEM:
        return []
    if ending:
        return [stem + ending]
    if stem.endswith("i") and suffix != "s":
        return [stem[:-1] + "y", stem]
    if suffix[0] not in "aeiouy":
        return [stem]
    if stem[-1] == stem[-2]:
        return [stem, stem[:-1], stem + "e"]
    # "caring" comes from "care": "car" would have doubled its consonant.
    return [stem + "e", stem] if _SHORT_SYLLABLE.search(stem) else [stem, stem + "e"]


def plain_forms(word: str) -> list[str]:
    """The word itself, then its American spellings and its singulars."""
    spellings = [word, *(british.sub(american, word) for british, american in _BRITISH)]
    forms = list(spellings)
    for spelling in dict.fromkeys(spellings):
        if not spelling.endswith("ss"):
            forms += [*stems(spelling, "s"), *stems(spelling, "ves", "f"), *stems(spelling, "men", "man")]
        if spelling.endswith(("ies", "ses", "xes", "zes", "hes", "oes")):
            forms += stems(spelling, "es")
    return list(dict.fromkeys(forms))


def inflected_from(word: str) -> Iterator[str]:
    """Guesses at the same word in another form: "glowing" and "glowingly" from "glow"."""
    for form in plain_forms(word):
        for suffix, ending in _INFLECTIONS:
            for stem in stems(form, suffix, ending):
                yield from (stem, *stems(stem, "ing"), *stems(stem, "ed"))
    if len(word) > SHORTEST_STEM:
        yield word + "s"


def derived_from(word: str) -> Iterator[str]:
    """Guesses at a related word: "roundness" from "round", "cartoonist" from "cartoon"; not "ladder" from "lad"."""
    for form in (*plain_forms(word), *inflected_from(word)):
        for suffix, ending in _DERIVATIONS:
            yield from (stem for stem in stems(form, suffix, ending) if len(stem) > SHORTEST_STEM)
