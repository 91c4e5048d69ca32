"""From what a person types to weighted labels of a model."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from fontwright.errors import FontwrightError
from fontwright.prompts.lexicon import Lexicon
from fontwright.prompts.phrases import find_phrases
from fontwright.prompts.terms import Term, find_terms
from fontwright.prompts.weighing import CLASSES, NAMES_OF_CLASSES, SCRIPT, asked_by, classes_named, weigh
from fontwright.prompts.wordforms import key_of, split_words

MAX_PROMPT_LENGTH = 500  # characters
MAX_SUGGESTIONS = 12
MAX_UNKNOWN_SHOWN = 3
NEAR_SPELLING = 0.72  # difflib's ratio

# As labels these two are kinds of script. Beside another class ("formal serif") they are the everyday words.
EVERYDAY_SENSES = {"formal": "business:0.7 competent:0.4", "informal": "playful:0.5 rounded:0.4 happy:0.4"}
INSTEAD_OF_SERIFS = "sans:0.6"


@dataclass(frozen=True)
class Prompt:
    """Words, understood. A weight of 1 is a plain mention, a negative one means "not", and none passes ±2."""

    text: str
    weights: dict[str, float]
    steps: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # those that were named, and so win beside any other word
    # From the design that the labels give, by the names of `Anatomy`. A plain comparative is one step, about a fifth.
    changes: dict[str, float] = field(default_factory=dict)
    forms: dict[str, str | bool] = field(default_factory=dict)  # what is a choice and no amount, such as the kind of a

    def without(self, labels: Collection[str]) -> "Prompt":
        """The same, as if those labels had not been asked for."""
        weights = {label: weight for label, weight in self.weights.items() if label not in labels}
        gone = {side[0] for side in CLASSES if weights.keys().isdisjoint(side)} | {*labels}
        return replace(self, weights=weights, classes=tuple(one for one in self.classes if one not in gone))

    def explain(self) -> str:
        """The weights on one line, then how each word was understood, as plain text."""
        return "\n".join([f"Understood as: {_spell_out(self.weights)}", *(f"  {step}" for step in self.steps)])


def understand(words: str | Sequence[str], labels: Collection[str]) -> Prompt:
    """Read a prompt for a model that offers `labels`. Raises FontwrightError rather than lose a word."""
    text = words if isinstance(words, str) else " ".join(words)
    if len(text) > MAX_PROMPT_LENGTH:
        raise FontwrightError(f"The words are {len(text):,} characters long; the limit is {MAX_PROMPT_LENGTH}.")
    text = " ".join(text.split())
    if text in labels:
        return Prompt(text, {text: 1.0}, classes=(text,) if text in NAMES_OF_CLASSES else ())

    lexicon = Lexicon(labels)
    phrases = find_phrases(split_words(text), lexicon)
    if unknown := list(dict.fromkeys(phrase.typed for phrase in phrases if phrase.key is None)):
        raise FontwrightError(_unknown_message(unknown, lexicon))
    terms, ignored = find_terms(phrases, lexicon)
    if not terms:
        raise FontwrightError(f"Give some words that describe the font. {_some_labels(lexicon)}")
    terms = _in_context(terms, lexicon)
    for term in terms:
        if term.scale > 0 and term.meaning.noticeable and not term.meaning.strengths:
            raise FontwrightError(f"This model has no label for {term.typed!r}. {_some_labels(lexicon)}")

    weights, notes = weigh(terms)
    if not weights:
        raise FontwrightError(f"The words ask nothing that this model can draw. {_some_labels(lexicon)}")
    steps = [*map(_describe, terms), *notes]
    if ignored:
        steps.append(f"no effect: {', '.join(dict.fromkeys(ignored))}")
    return Prompt(text, weights, tuple(steps), classes_named(terms, weights))


def terms_of(prompt: Prompt, labels: Collection[str]) -> list[Term]:
    """The words and phrases of a prompt, read as `understand` read them."""
    lexicon = Lexicon(labels)
    terms, _ = find_terms(find_phrases(split_words(prompt.text), lexicon), lexicon)
    return _in_context(terms, lexicon)


def suggest(prefix: str, labels: Collection[str]) -> list[str]:
    """Completions of one word or phrase that the model can draw: its labels first, then the shortest entries."""
    if len(prefix) > MAX_PROMPT_LENGTH:
        return []
    lexicon = Lexicon(labels)
    start = key_of(prefix)
    own = sorted(label for key, label in lexicon.labels.items() if key.startswith(start))
    listed = sorted((key for key in lexicon.usable_words() if key.startswith(start)), key=lambda key: (len(key), key))
    return [*own, *listed][:MAX_SUGGESTIONS]


def _in_context(terms: list[Term], lexicon: Lexicon) -> list[Term]:
    """The terms, with the two readings that go beyond a word's entry."""
    everyday = _points_away_from_script([term for term in terms if term.key not in EVERYDAY_SENSES])
    read = []
    for term in terms:
        sense = lexicon.translate(EVERYDAY_SENSES.get(term.key, ""))
        read.append(replace(term, meaning=sense) if everyday and term.scale > 0 and sense.strengths else term)
        if term.scale <= -1 and term.meaning.named and term.meaning.gist == "serif":
            instead = lexicon.translate(INSTEAD_OF_SERIFS)
            read += [replace(term, key="", meaning=instead, scale=1.0)] if instead.strengths else []
    return read


def _points_away_from_script(terms: list[Term]) -> bool:
    """Whether the terms say "not script", or name another class, or are about business and hint at no script."""
    named = {term.meaning.gist: term.scale for term in terms if term.meaning.named}
    if named.get("script", 0) < 0:
        return True
    if any(named.get(side[0], 0) > 0 for side in CLASSES):
        return named.get("script", 0) == 0
    asked = {label for term in terms if term.scale > 0 for label in term.meaning.strengths}
    return "business" in asked and asked.isdisjoint(SCRIPT)


def _describe(term: Term) -> str:
    asked = asked_by(term)
    step = f"{term.typed} -> {_spell_out(asked) if asked else 'nothing'}"
    if term.meaning.lacking and (term.scale > 0 or not asked):
        step += f" (this model has no {', '.join(term.meaning.lacking)}{'; using the nearest labels' if asked else ''})"
    return step


def _spell_out(weights: dict[str, float]) -> str:
    return ", ".join(label if weight == 1 else f"{label}:{round(weight, 2):g}" for label, weight in weights.items())


def _some_labels(lexicon: Lexicon) -> str:
    labels = sorted(lexicon.labels.values(), key=lambda label: label not in {side[0] for side in CLASSES} | {"bold"})
    return f"Try labels such as {', '.join(labels[:5])}; `fontwright labels` lists them all."


def _unknown_message(unknown: list[str], lexicon: Lexicon) -> str:
    words = lexicon.usable_words()
    parts = []
    for word in unknown[:MAX_UNKNOWN_SHOWN]:
        labels = [lexicon.labels[key] for key in get_close_matches(word, lexicon.labels, 2, NEAR_SPELLING)]
        near = [*labels, *get_close_matches(word, words, 3, NEAR_SPELLING)]
        parts.append(f"{word!r} (did you mean {', '.join(near)}?)" if near else repr(word))
    if len(unknown) > MAX_UNKNOWN_SHOWN:
        parts.append(f"and {len(unknown) - MAX_UNKNOWN_SHOWN} more")
    noun = "words" if len(unknown) > 1 else "word"
    return f"Unknown {noun}: {', '.join(parts)}. Describe the look only, without names. {_some_labels(lexicon)}"
