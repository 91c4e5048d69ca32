"""Default family names: two made-up words that can be said aloud, such as Velda Morin."""

import hashlib
import re
from collections.abc import Collection
from itertools import count, islice

# One of each, in this order: 20,000 words, so 400 million names. The longest leaves room for “ExtraLight Italic”.
SOUNDS = (
    "b c d f h j k l m n p r s t v",
    "a e i o",
    "l m n r s v ld ll lm lt lv mb nd ns nt rb rd rl rm rn rr rv ss st",
    "a e i o ia al an ar el en et in is on",
)
# What a brand would not want in its font's name, in a few European languages.
UNWANTED = re.compile("anal|ass|dild|homo|jist|kill|merd|moron|pen[ei]|piss|porn|sem[ei]n|senil|terd")
SHORTEST_RESERVED_START = 4  # letters


def invented_name(provenance: str, reserved_words: Collection[str]) -> str:
    """The same for the same provenance. Neither word is, or starts with, one of the lower-case reserved ones."""
    reserved = set(reserved_words)

    def is_free(word: str) -> bool:
        starts = (word[:length] for length in range(SHORTEST_RESERVED_START, len(word) + 1))
        return reserved.isdisjoint(starts) and not UNWANTED.search(word)

    words = (_word(f"{provenance} {attempt}") for attempt in count())
    return " ".join(islice(filter(is_free, words), 2)).title()


def _word(text: str) -> str:
    number, word = int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()), ""
    for choices in map(str.split, SOUNDS):
        number, index = divmod(number, len(choices))
        word += choices[index]
    return word
