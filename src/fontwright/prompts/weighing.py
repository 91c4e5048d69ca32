"""Adds up a prompt's terms to one weight a label, and settles their contradictions."""

from dataclasses import dataclass, replace
from math import copysign

from fontwright.errors import FontwrightError
from fontwright.prompts.terms import MAX_WEIGHT, RESTRAINT, Term

ECHO = 0.25  # share that each further mention adds to a label's strongest one

# A side is a group of labels that go together, named after its first. The sides of one contest exclude each other.
SERIF = ("serif", "didone", "fat-face", "venetian", "modern-serif", "old-style", "scotch", "transitional")
SLAB = ("slab", "clarendon", "tuscan")
SANS = ("sans", "geometric", "glyphic", "grotesque", "humanist", "neo-grotesque", "superellipse")
SCRIPT = ("script", "formal", "handwritten", "informal", "upright-script", "sophisticated", "fancy")
CLASSES = (SERIF, SLAB, SANS, SCRIPT, ("blackletter",))
CONTESTS = (
    CLASSES,
    (("monospace",), SCRIPT),
    (("bold", "black", "fat-face"), ("thin",)),
    (("narrow",), ("wide",)),
    (("high-contrast", "didone"), ("monoline",)),
)
# Fonts with these labels are mostly scripts, so they lose with that side. As words they name no class.
MOODS_OF_SCRIPTS = ("sophisticated", "fancy")
PITCH = "monospace"  # goes with any class
NAMES_OF_CLASSES = (*(side[0] for side in CLASSES), PITCH)
INSISTED_FROM = 0.75  # weight; less is a leaning, or one half of a mixture


@dataclass(frozen=True)
class _Claim:
    """One term's wish for, or against, one label."""

    term: Term
    label: str
    weight: float
    named: bool


def weigh(terms: list[Term]) -> tuple[dict[str, float], list[str]]:
    """The weight of each label, strongest first, and a sentence for each contradiction that was settled."""
    claims = [claim for term in terms for claim in _claims(term)]
    wishes = [claim for claim in claims if claim.weight > 0]
    notes: list[str] = []
    against: dict[str, float] = {}
    for objection in (claim for claim in claims if claim.weight <= 0):
        wishes = _object(objection, wishes, notes)
        against[objection.label] = min(against.get(objection.label, 0.0), objection.weight)
    for contest in CONTESTS:
        wishes = _settle(contest, wishes, notes)
    weights = against | {label: _total([w for w in wishes if w.label == label]) for label in _labels(wishes)}
    rounded = {label: round(weight, 3) for label, weight in sorted(weights.items(), key=lambda item: -item[1])}
    return {label: weight for label, weight in rounded.items() if weight}, notes


def classes_named(terms: list[Term], weights: dict[str, float]) -> tuple[str, ...]:
    """The class and the pitch that the font must have, if words name them.

    A class counts before a kind of one, so a didone sans is a sans. Of equals the last counts, as in English.
    A kind alone has nothing to be defended against.
    """
    named = [term.meaning.gist or "" for term in reversed(terms) if term.meaning.named]
    named = [label for label in named if weights.get(label, 0) >= INSISTED_FROM]
    class_of = {label: side[0] for side in CLASSES for label in side if label not in MOODS_OF_SCRIPTS}
    entrants = [label for label in named if label in class_of and (len(weights) > 1 or label == class_of[label])]
    winner = max(entrants, key=lambda label: (label == class_of[label], weights[label]), default=None)
    return (*([class_of[winner]] if winner else []), *([PITCH] if PITCH in named else []))


def asked_by(term: Term) -> dict[str, float]:
    """What a term asks for on its own. "Not" turns against the gist only: "not boring" allows a sans."""
    meaning = term.meaning
    if term.scale > 0:
        return {label: bounded(strength * term.scale) for label, strength in meaning.strengths.items()}
    if meaning.gist is None:
        return {}
    strength = meaning.strengths[meaning.gist]
    return {meaning.gist: term.scale * (copysign(1.0, strength) if meaning.named else strength)}


def bounded(weight: float, most: float = MAX_WEIGHT) -> float:
    return min(max(weight, -most), most)


def _claims(term: Term) -> list[_Claim]:
    meaning = term.meaning
    return [
        _Claim(term, label, weight, meaning.named and label == meaning.gist) for label, weight in asked_by(term).items()
    ]


def _labels(claims: list[_Claim]) -> list[str]:
    return list(dict.fromkeys(claim.label for claim in claims))


def _object(objection: _Claim, wishes: list[_Claim], notes: list[str]) -> list[_Claim]:
    """A flat "not" removes what other words only imply. In every other case an objection halves the wish."""
    sides = [side for contest in CONTESTS for side in contest if side[0] == objection.label]
    reach = {objection.label}.union(*sides, SLAB if objection.label == "serif" else ())
    flat = objection.named and objection.term.scale != -RESTRAINT
    kept, removed, halved = [], [], []
    for wish in wishes:
        if wish.term.key == objection.term.key and objection.term.scale <= -1:
            raise FontwrightError(f"The words ask for both '{wish.term.typed}' and '{objection.term.typed}'.")
        if wish.label in reach and flat and not wish.named:
            removed.append(wish)
        elif wish.label == objection.label or (wish.label in reach and objection.named and not wish.named):
            halved.append(wish)
            kept.append(replace(wish, weight=wish.weight * RESTRAINT))
        else:
            kept.append(wish)
    for verb, claims in (("rules out", removed), ("halves", halved)):
        if claims:
            notes.append(f"'{objection.term.typed}' {verb} {', '.join(_labels(claims))}")
    return kept


def _settle(contest: tuple[tuple[str, ...], ...], wishes: list[_Claim], notes: list[str]) -> list[_Claim]:
    """Named sides win, else the best supported one, else the first mentioned. A named label is never removed."""
    side_of = {label: side for side in contest for label in side}
    entrants = [wish for wish in wishes if wish.label in side_of and wish.label not in MOODS_OF_SCRIPTS]
    if not entrants:
        return wishes

    def strength(wish: _Claim) -> float:
        rivals = [other for other in entrants if side_of[other.label] == side_of[wish.label]]
        return sum({id(other.term): other.weight for other in sorted(rivals, key=lambda c: c.weight)}.values())

    winners = [wish for wish in entrants if wish.named] or [max(entrants, key=strength)]
    allowed = {label for winner in winners for label in side_of[winner.label]}
    if any(winner.named and winner.label == "serif" for winner in winners):
        allowed.update(SLAB)  # a slab is a serif too: "western serif"
    if contest is not CLASSES and len({side_of[winner.label] for winner in winners}) > 1:
        notes.append(f"{' and '.join(_labels(winners))} pull against each other")
    losers = [wish for wish in wishes if wish.label in side_of and wish.label not in allowed and not wish.named]
    if losers:
        notes.append(f"'{winners[0].term.typed}' overrules {', '.join(_labels(losers))}")
    return [wish for wish in wishes if wish not in losers]


def _total(wishes: list[_Claim]) -> float:
    """Words that name a label set its weight alone, so that "bold:0.5" is 0.5 in any company."""
    weights = [wish.weight for wish in wishes if wish.named] or [wish.weight for wish in wishes]
    return min(max(weights) + ECHO * (sum(weights) - max(weights)), MAX_WEIGHT)
