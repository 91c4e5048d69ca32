"""From what a person types to weighted labels of a model."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from fontwright.errors import FontwrightError
from fontwright.prompts.clauses.clause import Clause
from fontwright.prompts.clauses.effects import Needs, anatomy_of, bounce_for, needs_of, stand_ins_for
from fontwright.prompts.hands import SCRIPT_WORDS, Joins, hand_named, joins_named
from fontwright.prompts.lexicon import Lexicon
from fontwright.prompts.reading import read
from fontwright.prompts.telling import weigh_telling
from fontwright.prompts.terms import Term
from fontwright.prompts.weighing import CLASSES, NAMES_OF_CLASSES, SCRIPT, asked_by, classes_named
from fontwright.prompts.wordforms import key_of

MAX_PROMPT_LENGTH = 500  # characters
MAX_SUGGESTIONS = 12
WHERE_LABELS_ARE = "`fontwright labels` lists them all"

# As labels these two are kinds of script. Beside another class ("formal serif") they are the everyday words.
EVERYDAY_SENSES = {"formal": "business:0.7 competent:0.4", "informal": "playful:0.5 rounded:0.4 happy:0.4"}
# What "not" asks for in their place.
OPPOSITES = {"serif": "sans:0.6", "easy-reading": "awkward:0.8 handwritten:0.6 narrow:0.5"}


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
    scripts: tuple[str, ...] = ()  # Greek or Cyrillic, if the font should have them
    hand: tuple[str, ...] = ()  # the kind of blackletter, if one was named
    joins: Joins = Joins.AS_DRAWN

    def without(self, labels: Collection[str]) -> "Prompt":
        """The same, as if those labels had not been asked for."""
        weights = {label: weight for label, weight in self.weights.items() if label not in labels}
        gone = {side[0] for side in CLASSES if weights.keys().isdisjoint(side)} | {*labels}
        return replace(self, weights=weights, classes=tuple(one for one in self.classes if one not in gone))

    def explain(self) -> str:
        """The weights and changes on one line, then how each word was understood, as plain text."""
        whole = _spell_all(self.weights, self.changes, self.forms) or "nothing in particular"
        return "\n".join([f"Understood as: {whole}", *(f"  {step}" for step in self.steps)])


def understand(words: str | Sequence[str], labels: Collection[str], from_font: bool = False) -> Prompt:
    """Read a prompt for a model that offers `labels`. A word is used, accounted for in the steps, or refused.

    `from_font` says that the words change a font, so that "longer serifs" need not ask for a serif.
    """
    text = words if isinstance(words, str) else " ".join(words)
    if len(text) > MAX_PROMPT_LENGTH:
        raise FontwrightError(f"The words are {len(text):,} characters long; the limit is {MAX_PROMPT_LENGTH}.")
    text = " ".join(text.split())
    if text in labels:
        joins = Joins.UNLESS_SLANTED if text in SCRIPT_WORDS else Joins.AS_DRAWN
        return Prompt(text, {text: 1.0}, classes=(text,) if text in NAMES_OF_CLASSES else (), joins=joins)

    lexicon = Lexicon(labels)
    reading = read(text, lexicon, _some_labels(lexicon))
    terms, clauses = _in_context(reading.terms, lexicon), [clause for _, clause in reading.clauses]
    for term in terms:
        if term.scale > 0 and term.meaning.noticeable and not term.meaning.strengths:
            raise FontwrightError(f"This model has no label for {term.typed!r}. {_some_labels(lexicon)}")
    needs = Needs(terms) if from_font else needs_of(terms, reading.clauses, lexicon)
    weights, notes = weigh_telling(needs.terms, lexicon, reading.is_brief)
    stand_ins = stand_ins_for(terms, weights) + ([] if from_font else bounce_for(terms))
    changes, forms = anatomy_of(clauses, [clause for _, clause in stand_ins], weights)

    accounts = [_describe_clause(*one) for one in (*reading.clauses, *stand_ins)]
    if not (weights or changes or forms or needs.scripts or (from_font and clauses)):
        cause = "The words ask nothing that this model can draw" if terms else "Give some words that describe the font"
        raise FontwrightError(f"{cause}{f' ({accounts[0]})' if accounts else ''}. {_some_labels(lexicon)}")
    steps = [*map(_describe, terms), *accounts, *needs.notes, *notes]
    if reading.unknown:
        steps.append(f"not known, so set aside: {', '.join(map(repr, reading.unknown))}")
    if reading.ignored:
        steps.append(f"no effect: {', '.join(dict.fromkeys(reading.ignored))}")
    classes, hand, joins = classes_named(terms, weights), hand_named(terms), joins_named(terms, weights)
    return Prompt(text, weights, tuple(steps), classes, changes, forms, needs.scripts, hand, joins)


def terms_of(prompt: Prompt, labels: Collection[str]) -> list[Term]:
    """The words and phrases of a prompt, read as `understand` read them."""
    lexicon = Lexicon(labels)
    return _in_context(read(prompt.text, lexicon).terms, lexicon)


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
    """The terms, with the readings that go beyond a word's entry."""
    everyday = _points_away_from_script([term for term in terms if term.key not in EVERYDAY_SENSES])
    read = []
    for term in terms:
        sense = lexicon.translate(EVERYDAY_SENSES.get(term.key, ""))
        read.append(replace(term, meaning=sense) if everyday and term.scale > 0 and sense.strengths else term)
        if term.scale <= -1 and term.meaning.named and term.meaning.gist in OPPOSITES:
            instead = lexicon.translate(OPPOSITES[term.meaning.gist])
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


def _describe_clause(typed: str, clause: Clause) -> str:
    printable = "".join(filter(str.isprintable, typed))
    return f"{printable} -> {clause.remark or _spell_all({}, clause.changes, clause.forms)}"


def _spell_all(weights: dict[str, float], changes: Mapping[str, float], forms: Mapping[str, str | bool]) -> str:
    steps = (f"{name} {count:+.2g} step{'s' * (abs(count) != 1)}" for name, count in changes.items())
    chosen = (name if form is True else f"{form} {name}" for name, form in forms.items())
    anatomy = ", ".join([*steps, *chosen]).replace("x_", "x-").replace("_il1", " I, l and 1").replace("_", " ")
    return "; ".join(filter(None, [_spell_out(weights), anatomy]))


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
    return f"Try labels such as {', '.join(labels[:5])}; {WHERE_LABELS_ARE}."
