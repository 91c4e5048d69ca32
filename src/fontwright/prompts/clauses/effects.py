"""What a prompt's clauses come to, beside its terms."""

from dataclasses import dataclass

from fontwright.prompts.clauses.changes import BOUNCY, ONE_STOREY
from fontwright.prompts.clauses.clause import Clause
from fontwright.prompts.grammar import listed
from fontwright.prompts.lexicon import Lexicon
from fontwright.prompts.terms import Term
from fontwright.prompts.weighing import SCRIPT, SERIF, SLAB, asked_by, bounded

MOST_STEPS = 3.0
NOT_TEXT = {*SCRIPT, "blackletter", "brush", "blobby", "wacky", "awkward", "childlike", "pixel", "stencil"}
STAND_IN_FROM = 0.7  # weight
# For a label that a model lacks: what anatomy can do towards its look.
STAND_INS = {
    "art-deco": Clause(
        changes={"x_height": -2.0, "ascenders": 1.0, "spacing": 0.5, "waist": -2.0}, forms={"a": ONE_STOREY}
    ),
    "fat-face": Clause(changes={"weight": 1.0, "width": 0.5}),
    "learn-to-write": Clause(
        changes={"ascenders": 1.0, "descenders": 0.5, "spacing": 1.0}, forms={"a": ONE_STOREY, "g": ONE_STOREY}
    ),
}


@dataclass(frozen=True)
class Needs:
    terms: list[Term]
    scripts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def needs_of(terms: list[Term], clauses: list[tuple[str, Clause]], lexicon: Lexicon) -> Needs:
    """Serifs that are to be longer need a serif face, and Greek or Cyrillic a text face, unless another is named."""
    wishes = [term for term in terms if term.scale > 0]
    if not any(label in SERIF + SLAB for term in wishes for label in term.meaning.strengths):
        serif = lexicon.translate("serif")
        terms = terms + [Term(typed, "", serif, 1.0) for typed, clause in clauses if "serifs" in clause.changes][:1]
    scripts = tuple(dict.fromkeys(script for _, clause in clauses for script in clause.scripts))
    if not scripts:
        return Needs(terms)
    if named := [term.typed for term in wishes if term.meaning.named and term.meaning.gist in NOT_TEXT]:
        return Needs(terms, notes=(f"'{named[0]}' is no text face, so it may lack {' and '.join(scripts)}",))
    return Needs([term.without(NOT_TEXT) for term in terms], scripts)


def stand_ins_for(terms: list[Term], weights: dict[str, float]) -> list[tuple[str, Clause]]:
    """Anatomy for the labels that the model lacks, where their fallbacks have prevailed."""
    prevailing = [term for term in terms if 2 * len(weights.keys() & asked_by(term)) >= len(asked_by(term))]
    return [
        (f"for want of {label}", clause)
        for label, clause in STAND_INS.items()
        if any(term.meaning.lacking.get(label, 0) * term.scale >= STAND_IN_FROM for term in prevailing)
    ]


def bounce_for(terms: list[Term]) -> list[tuple[str, Clause]]:
    """No label holds it: a style code sets every letter on the line."""
    asking = [term for term in terms if term.key in listed(BOUNCY) and term.scale > 0]
    return [(term.typed, Clause(changes={"bounce": term.scale})) for term in asking[:1]]


def anatomy_of(
    said: list[Clause], implied: list[Clause], weights: dict[str, float]
) -> tuple[dict[str, float], dict[str, str | bool]]:
    """What was said replaces what was implied. "Thicker and heavier" is one step."""
    changes = {name: steps for clause in implied for name, steps in clause.changes.items()}
    for name in dict.fromkeys(name for clause in said for name in clause.changes):
        counts = [0.0, *(clause.changes.get(name, 0.0) for clause in said)]
        changes[name] = round(bounded(max(counts) + min(counts), MOST_STEPS), 3)
    forms = {name: form for clause in (*implied, *said) for name, form in clause.forms.items()}
    if weights.get("italic", 0) <= -1:
        forms["upright"] = True
    return {name: steps for name, steps in changes.items() if steps}, forms
