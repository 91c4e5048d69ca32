"""Applies negations, degrees and weights to the phrases that they belong to."""

from dataclasses import dataclass, field, replace

from fontwright.errors import FontwrightError
from fontwright.impressions import grammar
from fontwright.impressions.lexicon import Lexicon, Meaning
from fontwright.impressions.phrases import Phrase
from fontwright.impressions.wordforms import PAUSE, WEIGHT_MARK

MAX_WEIGHT = 2.0
RESTRAINT = 0.5  # "not too bold" is bold at minus this


@dataclass(frozen=True)
class Term:
    """One request of a prompt, such as "not too bold"."""

    typed: str
    key: str
    meaning: Meaning
    scale: float  # negative for "not"


@dataclass
class _Modifiers:
    """The operators that wait for their word."""

    typed: list[str] = field(default_factory=list)
    negation: str | None = None
    degree: float | None = None
    restrained: bool = False
    article: bool = False

    def scale(self) -> float:
        if self.restrained or (self.negation and self.degree):
            return -RESTRAINT
        return -1.0 if self.negation else min(self.degree or 1.0, MAX_WEIGHT)


def find_terms(phrases: list[Phrase], lexicon: Lexicon) -> tuple[list[Term], list[str]]:
    """The terms of a prompt whose phrases are all known, and the words that had no effect."""
    terms: list[Term] = []
    ignored: list[str] = []
    waiting, applied = _Modifiers(), _Modifiers()
    after_term = after_filler = False
    for phrase in [*phrases, Phrase("", PAUSE)]:
        key = phrase.key or ""
        is_label = bool(phrase.typed) and key in lexicon.labels
        is_term = is_filler = False
        if key.startswith(WEIGHT_MARK):
            if not after_term:
                raise FontwrightError(f"The weight '{key[1:]}' must follow a word that describes type, as in bold:0.5.")
            terms[-1] = _weighted(terms[-1], key[1:])
        elif key == grammar.TRAILING_NEGATION and after_term and not is_label:
            terms[-1] = replace(terms[-1], typed=f"{terms[-1].typed} {key}", scale=-terms[-1].scale)
        elif key == PAUSE or (key in grammar.CONJUNCTIONS and not is_label):
            if not after_filler and waiting is not applied:
                _refuse_dangling(waiting)
            if waiting.degree and not (waiting.negation or after_filler) and terms and terms[-1].scale > 0:
                # "italic, but only slightly"
                typed = " ".join([terms[-1].typed, *waiting.typed])
                terms[-1] = replace(terms[-1], typed=typed, scale=waiting.scale())
            elif waiting is not applied:
                ignored += waiting.typed
            carries = key == "or" or (key == "and" and applied.negation in grammar.EXCLUSIONS)
            if not (carries and after_term and applied.scale() < 0):
                applied = _Modifiers()
            waiting = applied if applied.scale() < 0 else _Modifiers()
        elif key in grammar.OPERATORS and not is_label:
            if waiting is applied and (key in grammar.NEGATIONS or key in grammar.RESTRAINTS):
                waiting = _Modifiers()
            _add_operator(waiting, phrase)
        elif lexicon.is_filler(key):
            is_filler = True
            ignored.append(phrase.typed)
        else:
            is_term = True
            if after_term and applied.scale() < 0 and (applied.article or _is_plural(phrase.typed)):
                waiting = applied  # one noun phrase: "not a wedding script", "no fancy swashes"
            terms.append(Term(" ".join([*waiting.typed, phrase.typed]), key, lexicon.meaning(key), waiting.scale()))
            waiting, applied = _Modifiers(), waiting
        after_term, after_filler = is_term, is_filler
    return terms, ignored


def _add_operator(waiting: _Modifiers, phrase: Phrase) -> None:
    key = phrase.key
    if key in grammar.ARTICLES:
        waiting.article = bool(waiting.negation)
        return
    if phrase.typed:
        waiting.typed.append(phrase.typed)
    if key in grammar.NEGATIONS:
        # "not without serifs" asks for them; a degree before the negation ("really not") does not soften it.
        waiting.negation = None if waiting.negation and key != "nor" else key
        waiting.degree = None
    elif key in grammar.RESTRAINTS:
        waiting.restrained = True
    elif key in grammar.DEGREES:
        waiting.degree = (waiting.degree or 1.0) * grammar.DEGREES[key]


def _refuse_dangling(waiting: _Modifiers) -> None:
    if waiting.typed and waiting.typed[-1] in grammar.NEGATIONS:
        raise FontwrightError(f"'{waiting.typed[-1]}' needs a word after it, as in 'not italic'.")


def _weighted(term: Term, typed: str) -> Term:
    weight = float(typed.removesuffix("%").replace(",", ".")) / (100 if typed.endswith("%") else 1)
    if abs(weight) > MAX_WEIGHT:
        raise FontwrightError(
            f"The weight of '{term.typed}' is {typed}; it must be from -{MAX_WEIGHT:g} to {MAX_WEIGHT:g}."
        )
    return replace(term, typed=f"{term.typed}:{typed}", scale=-abs(weight) if term.scale < 0 else weight)


def _is_plural(typed: str) -> bool:
    return typed.endswith("s") and not typed.endswith(("ss", "us", "sans", "0s", "ties", "christmas", "caps"))
