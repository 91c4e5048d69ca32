"""Applies negations, degrees and weights to the phrases that they belong to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from fontwright.errors import FontwrightError
from fontwright.prompts import grammar
from fontwright.prompts.lexicon import Lexicon, Meaning
from fontwright.prompts.phrases import Phrase
from fontwright.prompts.wordforms import PAUSE, WEIGHT_MARK

MAX_WEIGHT = 2.0
RESTRAINT = 0.5  # "not too bold" is bold at minus this
SHAPES = grammar.listed("bold, black, thin, narrow, wide, italic, high-contrast, rounded, serif, slab, script")


@dataclass(frozen=True)
class Term:
    """One request of a prompt, such as "not too bold"."""

    typed: str
    key: str
    meaning: Meaning
    scale: float  # negative for "not"

    def without(self, labels: Collection[str]) -> "Term":
        """The same, but implying none of those labels."""
        strengths = {label: one for label, one in self.meaning.strengths.items() if label not in labels}
        return replace(self, meaning=replace(self.meaning, strengths=strengths)) if self.scale > 0 else self


@dataclass(frozen=True)
class _Modifiers:
    """The operators that belong to one term."""

    typed: tuple[str, ...] = ()
    negation: str | None = None
    degree: float | None = None
    restrained: bool = False
    article: bool = False  # one stood after the negation
    carried: bool = False  # over from the term before, as to "italic" in "not bold or italic"

    def scale(self) -> float:
        if self.restrained or (self.negation and self.degree):
            return -RESTRAINT
        return -1.0 if self.negation else min(self.degree or 1.0, MAX_WEIGHT)

    def adding(self, operator: Phrase) -> "_Modifiers":
        key = operator.key
        if key in grammar.ARTICLES:
            return replace(self, article=bool(self.negation))
        if self.carried and key not in grammar.DEGREES:
            return _Modifiers().adding(operator)
        added = replace(self, typed=(*self.typed, operator.typed)) if operator.typed else self
        if key in grammar.NEGATIONS:
            # Two negations cancel ("not without serifs"), and a degree before one ("really not") does not soften it.
            return replace(added, negation=None if self.negation else key, degree=None, article=False)
        if key == "too" and not self.negation:
            return replace(added, restrained=True)  # a complaint: "it is too playful"
        if key in grammar.DEGREES:
            return replace(added, degree=(self.degree or 1.0) * grammar.DEGREES[key])
        return replace(added, restrained=self.restrained or key in grammar.RESTRAINTS)


class _Reader:
    """Walks a prompt from left to right. A negation or degree waits for the next word that means something."""

    def __init__(self, lexicon: Lexicon, is_brief: bool) -> None:
        self.lexicon, self.is_brief = lexicon, is_brief
        self.terms: list[Term] = []
        self.ignored: list[str] = []
        self.waiting = _Modifiers()
        self.applied = _Modifiers()  # those of the last term
        self.after_term = False
        self.after_filler = False

    def read(self, phrase: Phrase, following: Phrase) -> None:
        key = phrase.key or ""
        is_label = bool(phrase.typed) and key in self.lexicon.labels
        is_operator = not is_label and (key in grammar.OPERATORS or key == PAUSE or key.startswith(WEIGHT_MARK))
        is_filler = self.lexicon.is_filler(key)
        if is_filler:
            self.ignored.append(phrase.typed)
            if key in grammar.SUBJECTS and self.waiting.scale() > 0:  # "so we need", "the most we can"
                self.ignored, self.waiting = [*self.ignored, *self.waiting.typed], _Modifiers()
            elif key in grammar.WISHES and self.waiting.carried and self.waiting.negation in grammar.ABSENCES:
                self.waiting = _Modifiers()
        elif not is_operator:
            self._add_term(phrase.typed, key, following)
        elif key.startswith(WEIGHT_MARK):
            self._set_weight(key.removeprefix(WEIGHT_MARK))
        elif key == PAUSE or key in grammar.CONJUNCTIONS:
            self._end_clause(key, following)
        elif key == grammar.TRAILING_NEGATION and self.after_term:
            self._amend([key], -self.terms[-1].scale)
        else:
            self.waiting = self.waiting.adding(phrase)
        self.after_term, self.after_filler = not (is_filler or is_operator), is_filler

    def _add_term(self, typed: str, key: str, following: Phrase) -> None:
        applied, meaning = self.waiting, self.lexicon.meaning(key)
        if applied.typed == ("than",) and self.lexicon.topic(key) == "typefaces":
            applied = _Modifiers()  # "warmer than Helvetica" starts from it
        if grammar.BARELY in applied.typed and meaning.gist not in SHAPES:
            applied = replace(applied, negation=None if applied.negation else grammar.BARELY, degree=None)
        self.applied = applied
        self.terms.append(Term(" ".join([*applied.typed, typed]), key, meaning, applied.scale()))
        # One noun phrase shares its negation: "not a wedding script", "no fancy swashes".
        runs_on = applied.article or (applied.negation in grammar.ABSENCES and _is_plural(following))
        is_term = following.key not in grammar.OPERATORS and not self.lexicon.is_filler(following.key or "")
        self.waiting = replace(applied, carried=True) if runs_on and is_term else _Modifiers()

    def _set_weight(self, typed: str) -> None:
        if not self.after_term:
            raise FontwrightError(f"The weight '{typed}' must follow a word that describes type, as in bold:0.5.")
        self.terms[-1] = _weighted(self.terms[-1], typed)
        self.waiting = _Modifiers()

    def _end_clause(self, key: str, following: Phrase) -> None:
        unused, last = self.waiting, self.applied
        if unused.typed and not unused.carried:
            if self.after_filler or (self.is_brief and unused.scale() < 0):
                self.ignored += unused.typed
            elif unused.scale() < 0:
                raise FontwrightError(f"'{' '.join(unused.typed)}' needs a word after it, as in 'not italic'.")
            elif self.terms and self.terms[-1].scale > 0:
                self._amend(unused.typed, unused.scale())  # "italic, but only slightly"
            else:
                self.ignored += unused.typed
        joined = last.negation in grammar.EXCLUSIONS or (last.negation in grammar.ABSENCES and _is_plural(following))
        carries = self.after_term and last.scale() < 0 and (key == "or" or (key == "and" and joined))
        self.waiting = replace(last, carried=True) if carries else _Modifiers()

    def _amend(self, typed: Sequence[str], scale: float) -> None:
        last = self.terms[-1]
        self.terms[-1] = replace(last, typed=" ".join([last.typed, *typed]), scale=scale)


def find_terms(phrases: list[Phrase], lexicon: Lexicon, is_brief: bool) -> tuple[list[Term], list[str]]:
    """The terms of a prompt whose phrases are all known, and the words that had no effect."""
    reader = _Reader(lexicon, is_brief)
    end = Phrase("", PAUSE)
    for phrase, following in pairwise([*phrases, end, end]):
        reader.read(phrase, following)
    return reader.terms, [word for word in reader.ignored if word]


def _weighted(term: Term, typed: str) -> Term:
    weight = float(typed.removesuffix("%").replace(",", ".")) / (100 if typed.endswith("%") else 1)
    if abs(weight) > MAX_WEIGHT:
        raise FontwrightError(
            f"The weight of '{term.typed}' is {typed}; it must be from -{MAX_WEIGHT:g} to {MAX_WEIGHT:g}."
        )
    return replace(term, typed=f"{term.typed}:{typed}", scale=-abs(weight) if term.scale < 0 else weight)


def _is_plural(phrase: Phrase) -> bool:
    return phrase.typed.endswith("s") and phrase.typed != phrase.key
