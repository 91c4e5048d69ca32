"""The few labels of a brief that tell.

The generator learned from prompts of a few labels, none above 1. A brief's words add up to a dozen, several of them
stronger than that: it then gives a compromise between all, and nearly the same one for every seed.
"""

from dataclasses import replace

from fontwright.prompts.lexicon import Lexicon, passing_words
from fontwright.prompts.terms import Term
from fontwright.prompts.weighing import CLASSES, MOODS_OF_SCRIPTS, asked_by, weigh

FEWEST_TERMS = 3  # two words are taken whole
MOST_LABELS = 3  # unless more are named
BUILD = ("bold", "black", "thin", "narrow", "wide", "italic")  # even a little of these is conspicuous
FAINTEST, FAINTEST_BUILD = 0.4, 0.6  # weights
# How much a word counts beside one that describes the look, by its topic.
SALIENCE = {"nature": 0.55, "places": 0.55, "food": 0.8, "pastimes": 0.8, "uses": 0.8, "trades": 0.9, "occasions": 0.9}
IN_PASSING = 0.3
# The fonts with this label are a few plain sans faces. In a brief it is a condition, and must not displace the look.
READABLE, READABLE_BESIDE = "easy-reading", 0.3
CHARACTERS, CHARACTER_FROM = ("playful", "childlike", "cute", "handwritten", "script", "vintage", "futuristic"), 0.75
SMALL_CAPS = "small-caps"
LEADING = 1.4  # the advantage of a label that some word is chiefly about


def weigh_telling(terms: list[Term], lexicon: Lexicon, is_brief: bool) -> tuple[dict[str, float], list[str]]:
    """As `weigh`. Every named label stays, and the best supported of the others."""
    # Small capitals take the place of the lower case, so they must be named. They are made from any design, and
    # take no label's place in it.
    capitals = [term for term in terms if term.meaning.named and term.meaning.gist == SMALL_CAPS]
    weights, notes = _told([term.without({SMALL_CAPS}) for term in terms if term not in capitals], lexicon, is_brief)
    own_weights, own_notes = weigh(capitals)
    return weights | own_weights, notes + own_notes


def _told(terms: list[Term], lexicon: Lexicon, is_brief: bool) -> tuple[dict[str, float], list[str]]:
    if len(terms) < FEWEST_TERMS:
        return weigh(terms)
    named = {term.meaning.gist for term in terms if term.meaning.named and term.scale > 0 and not _is_half(term)}
    terms = _by_salience(terms, lexicon, is_brief)
    weights, notes = weigh(terms)
    wishes = [term for term in terms if term.scale > 0]
    kept = [label for label in weights if label in named]
    leading = {_leading(term) for term in wishes if max(asked_by(term).values(), default=0) >= FAINTEST}
    room = max(MOST_LABELS, len(kept) + 1)
    for label in sorted(weights, key=lambda label: -weights[label] * (LEADING if label in leading else 1)):
        faintest = FAINTEST_BUILD if label in BUILD else FAINTEST
        if label not in kept and len(kept) < room and weights[label] >= faintest and not _has_rival(label, kept):
            kept.append(label)
    # No label is stronger than one word asked it to be: only "very" and its like go past 1.
    told = {
        label: min(weight, max(1.0, *(asked_by(term).get(label, 0) for term in terms)))
        for label, weight in weights.items()
        if label in kept or weight <= -FAINTEST
    } or weights
    has_character = is_brief and any(told.get(label, 0) >= CHARACTER_FROM for label in CHARACTERS)
    if has_character and told.get(READABLE, 0) > READABLE_BESIDE:
        told[READABLE] = READABLE_BESIDE
        notes.append(f"{READABLE} is held to {READABLE_BESIDE:g}, or it would leave no character")
    if dropped := [label for label in weights if label not in told]:
        notes.append(f"left out, so that the rest tell: {', '.join(dropped)}")
    return told, notes


def _by_salience(terms: list[Term], lexicon: Lexicon, is_brief: bool) -> list[Term]:
    """Of the words that ask for much, the most salient keep their strength."""

    def salience(term: Term) -> float:
        if term.scale != 1:
            return 1.0
        if is_brief and (term.key in passing_words() or _is_half(term)):
            return IN_PASSING
        return 1.0 if term.meaning.named else SALIENCE.get(lexicon.topic(term.key), 1.0)

    most = max((salience(term) for term in terms if term.scale > 0 and term.meaning.noticeable), default=IN_PASSING)
    return [replace(term, scale=term.scale * min(salience(term) / most, 1.0)) for term in terms]


def _is_half(term: Term) -> bool:
    """Whether it is the lesser half of a compound, as in "narrowboat"."""
    return term.typed.endswith("-")


def _leading(term: Term) -> str | None:
    """The gist, or the strongest label that stands in for it."""
    strengths = term.meaning.strengths
    return max(strengths, key=strengths.__getitem__, default=None)


def _has_rival(label: str, kept: list[str]) -> bool:
    """Whether another kind of its class is there already: an old-style didone is neither."""
    kinds = ({*side[1:]}.difference(MOODS_OF_SCRIPTS) for side in CLASSES)
    return any(label in side and not side.isdisjoint(kept) for side in kinds)
