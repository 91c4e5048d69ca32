"""Words that say how a font is written: its kind of blackletter, or whether its script joins."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto

from fontwright.prompts.terms import Term

# A lower case, and perhaps a set of capitals, as the broad pen names them.
HANDS = {
    **dict.fromkeys(("textura", "textualis"), ("textura",)),
    **dict.fromkeys(("fraktur", "fette fraktur", "german gothic"), ("fraktur",)),
    **dict.fromkeys(("schwabacher", "bastarda"), ("schwabacher",)),
    "rotunda": ("rotunda",),
    **dict.fromkeys(
        ("old english", "olde english", "engravers old english", "cloister black", "old london"), ("textura", "doubled")
    ),
}
JOINING = {
    *("connected", "connected letters", "connecting", "cursive", "cursive writing", "upright cursive", "running hand"),
    *("joined", "joined up", "joined up writing", "joined up handwriting", "joining", "linked letters", "longhand"),
}
SCRIPT_WORDS = {"script", "scripty"}
OTHER_TOOLS = ("brush", "handwritten", "stencil", "pixel")  # labels of scripts that a pointed pen would spoil


class Joins(Enum):
    """The label `script` covers printing by hand too, which can pass for a sans. The word does not."""

    AS_DRAWN = auto()
    UNLESS_SLANTED = auto()
    ALWAYS = auto()


def hand_named(terms: Iterable[Term]) -> tuple[str, ...]:
    """Of several, the last counts."""
    named = [HANDS[term.key] for term in terms if term.scale > 0 and term.key in HANDS]
    return named[-1] if named else ()


def joins_named(terms: Iterable[Term], weights: Mapping[str, float]) -> Joins:
    keys = {term.key for term in terms if term.scale > 0}
    if keys & JOINING:
        return Joins.ALWAYS
    plain = keys & SCRIPT_WORDS and all(weights.get(tool, 0) < 0.5 for tool in OTHER_TOOLS)
    return Joins.UNLESS_SLANTED if plain else Joins.AS_DRAWN
