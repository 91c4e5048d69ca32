"""A prompt's text to its terms, which ask for labels, and its clauses, which do not."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from fontwright.prompts.clauses import changes, mentions
from fontwright.prompts.clauses.clause import TAKEN, Clause, as_typed, matching
from fontwright.prompts.clauses.names import NameFinder
from fontwright.prompts.grammar import DEGREES, TRAILING_NEGATION, listed
from fontwright.prompts.lexicon import Lexicon
from fontwright.prompts.phrases import Phrase, find_phrases
from fontwright.prompts.spelling import is_english, meant_by, refusal
from fontwright.prompts.terms import Term, find_terms
from fontwright.prompts.wordforms import PAUSE, read_words

SHORTEST_PHRASE, SHORTEST_BRIEF = 3, 6  # words
PURPOSE = "for"
TYPE_NOUNS = listed("weight, font, typeface, type, face, letter, lettering, letterform")
BEFORE_THE_NOUN_LIGHT = listed("the, of, in, low, bad, poor, dim, bright, natural, morning, evening, candle")
AFTER_A_PRICE = listed("for, to, download")
OLDEST_CHILD = 12  # years
FOUNDINGS = listed("founded, established, est, estd, since, opened, started, born")
LONG_STANDING, OLD_BEFORE = "founded", 1970  # the entry for a firm that began before that year
# In place of what is set aside: a filler and a pause, on which a negation before it is spent.
GAP = (Phrase("", "thing"), Phrase("", PAUSE))


@dataclass(frozen=True)
class Reading:
    terms: list[Term]
    clauses: list[tuple[str, Clause]]  # each as typed
    unknown: list[str]  # set aside
    ignored: list[str]
    is_brief: bool


def read(text: str, lexicon: Lexicon, advice: str = "") -> Reading:
    """`advice` ends the refusal of an unknown word."""
    words = read_words(text)
    keys = [word.key for word in words]
    is_brief = sum(key != PAUSE for key in keys) >= SHORTEST_BRIEF
    free = _without_own_labels(keys, lexicon)
    clauses = [*matching(free, [*changes.rules(free), *mentions.rules()])]
    clauses += NameFinder(text, words, _untaken(free, clauses), lexicon).names()

    phrases: list[Phrase] = []
    for taken, run in groupby(_untaken(keys, clauses), lambda key: key == TAKEN):
        phrases += GAP if taken else find_phrases(list(run), lexicon)

    phrases = _without_prices(phrases, text, lexicon)
    if is_brief:
        phrases = _in_a_sentence(phrases, lexicon)

    typed = {word.key: text[word.start : word.end] for word in reversed(words)}
    unknown = {typed.get(phrase.typed, phrase.typed): phrase.typed for phrase in phrases if phrase.key is None}
    refused = {word: key for word, key in unknown.items() if not _may_be_set_aside(key, keys, lexicon)}
    if refused:
        raise refusal(refused, lexicon, advice)
    known = [one for phrase in phrases for one in ([phrase] if phrase.key else GAP)]
    terms, ignored = find_terms(known, lexicon, is_brief)
    ordered = sorted(clauses, key=lambda clause: clause.span.start)
    return Reading(terms, [(as_typed(text, words, one.span), one) for one in ordered], list(unknown), ignored, is_brief)


def _may_be_set_aside(unknown: str, keys: list[str], lexicon: Lexicon) -> bool:
    """The fewer the words, the more each is meant to count. A likely typo always does."""
    length, purpose = sum(key != PAUSE for key in keys), keys[keys.index(PURPOSE) :] if PURPOSE in keys else []
    if length >= SHORTEST_BRIEF or unknown in purpose:
        return not meant_by(unknown, lexicon)
    return length >= SHORTEST_PHRASE and is_english(unknown)


def _in_a_sentence(phrases: list[Phrase], lexicon: Lexicon) -> list[Phrase]:
    """There 700 is mostly a count, black a colour, and light what falls on the page."""

    def is_everyday(before: Phrase, phrase: Phrase, after: Phrase) -> bool:
        of_type = after.key in TYPE_NOUNS or lexicon.is_named(after.key or "")
        if phrase.typed.isdecimal() and len(phrase.typed) <= 3:
            return after.key != "weight" and phrase.key not in lexicon.labels
        if phrase.key == "black":
            return not (of_type or before.key in DEGREES or lexicon.is_named(before.key or ""))
        if phrase.key == "light":
            return not of_type and before.typed in BEFORE_THE_NOUN_LIGHT
        return phrase.key == "year old" and before.typed.isdecimal() and int(before.typed[:4]) > OLDEST_CHILD

    return _as_filler(_without_founding_years(phrases), is_everyday)


def _without_prices(phrases: list[Phrase], text: str, lexicon: Lexicon) -> list[Phrase]:
    """A "clutter free" or "bold-free" font lacks something, but a "bold free font" costs nothing."""

    def is_price(before: Phrase, phrase: Phrase, after: Phrase) -> bool:
        if phrase.key != TRAILING_NEGATION or re.search(rf"\w[-‐‑]{TRAILING_NEGATION}\b", text, re.IGNORECASE):
            return False
        if lexicon.is_named(before.key or "") and (after.key in TYPE_NOUNS or after.typed in AFTER_A_PRICE):
            return True
        return lexicon.is_adjective(before.key or "") and is_english(before.typed + "ly")  # it is no noun

    return _as_filler(phrases, is_price)


def _as_filler(phrases: list[Phrase], is_filler: Callable[[Phrase, Phrase, Phrase], bool]) -> list[Phrase]:
    """Each phrase is judged between its neighbours."""
    trios = zip([GAP[-1], *phrases], phrases, [*phrases[1:], GAP[-1]], strict=False)
    return [replace(trio[1], key=GAP[0].key) if is_filler(*trio) else trio[1] for trio in trios]


def _without_founding_years(phrases: list[Phrase]) -> list[Phrase]:
    """A firm that was founded in 1921 is old, but does not ask for the style of that year. One of 2019 is not old."""
    read = list(phrases)
    for at, phrase in enumerate(phrases):
        start = at - 1 - (at > 1 and phrases[at - 1].typed in ("in", PAUSE))
        if re.fullmatch("[12][0-9]{3}", phrase.typed) and start >= 0 and phrases[start].typed in FOUNDINGS:
            read[start] = replace(phrases[start], key=GAP[0].key)
            read[at] = replace(phrase, key=LONG_STANDING if int(phrase.typed) < OLD_BEFORE else GAP[0].key)
    return read


def _without_own_labels(keys: list[str], lexicon: Lexicon) -> list[str]:
    """A label that only this model has is a label wherever it stands, so no clause may take it."""
    own = [key.split() for key in lexicon.labels if not lexicon.is_named_entry(key)]
    starts = ((at, label) for label in own for at in range(len(keys)) if keys[at : at + len(label)] == label)
    return _untaken(keys, [Clause(range(at, at + len(label))) for at, label in starts])


def _untaken(keys: list[str], clauses: list[Clause]) -> list[str]:
    taken = {at for clause in clauses for at in clause.span}
    return [TAKEN if at in taken else key for at, key in enumerate(keys)]
