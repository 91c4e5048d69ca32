"""Words that name one kind of blackletter."""

from collections.abc import Iterable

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


def hand_named(terms: Iterable[Term]) -> tuple[str, ...]:
    """Of several, the last counts."""
    named = [HANDS[term.key] for term in terms if term.scale > 0 and term.key in HANDS]
    return named[-1] if named else ()
