"""Everything that decides a font. The command, Python, the studio and word spaces each make a `Recipe`."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.generation.deriving.source import Source, source_of
from fontwright.generation.deriving.treatment import UNTREATED, Treatment, out_of_reach
from fontwright.glyphs.glyphset import Floats
from fontwright.model.anatomy import AS_DRAWN, Anatomy, finishes_in
from fontwright.model.describing import impressions_and_style
from fontwright.model.model import Model, ModelPath, load_model
from fontwright.model.rounding import fixed_rounding
from fontwright.prompts.prompt import Prompt, terms_of, understand
from fontwright.prompts.weighing import asked_by
from fontwright.sources.faces import Face

Words = str | Sequence[str]

NO_WORDS = Prompt("", {})
MAX_SEED = 2**63 - 1
MAX_STRENGTH = 2.0


@dataclass(frozen=True)
class Style:
    """One design, as a decoder takes it."""

    code: Floats
    finishes: tuple[str, ...] = ()  # no code holds them
    derived: bool = False  # from a user's font, whose licence then governs it
    source: Source | None = None  # that font's own outlines; with them, the code only stands by
    treatment: Treatment = UNTREATED  # what is done to those


@dataclass(frozen=True)
class Recipe:
    model: Model
    prompt: Prompt
    seed: int = 0
    like: Style | None = None  # to start from; the prompt may then be `NO_WORDS`
    strengths: tuple[float, ...] = ()  # one for each of `words`, where 1 is as typed
    partner: "Recipe | None" = None  # to blend with; its anatomy has no say
    share: float = 0.0  # the partner's
    anatomy: Anatomy = AS_DRAWN

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if not 0 <= self.share <= 1:
            raise FontwrightError("A blend's share must be from 0 to 1.")
        if not all(0 <= strength <= MAX_STRENGTH for strength in self.strengths):
            raise FontwrightError(f"A word's strength must be from 0 to {MAX_STRENGTH:g}.")
        if self.strengths and len(self.strengths) != len(self.words):
            raise FontwrightError("There must be one strength for each word.")

    @property
    def words(self) -> dict[str, set[str]]:
        """Each word or phrase that has an effect, as typed, with its labels."""
        words: dict[str, set[str]] = {}
        for term in terms_of(self.prompt, self.model.description.offered):
            if labels := asked_by(term).keys() & self.prompt.weights.keys():
                words.setdefault(term.typed, set()).update(labels)
        return words

    @property
    @fixed_rounding()
    def explained(self) -> Prompt:
        """The prompt, with a step for what gives way to the class that it names."""
        prompt, asked = self.prompt, self.model.asking(self.prompt.weights, self.prompt.classes)
        weakened = [f"{label}:{asked[label]:g}" for label, one in prompt.weights.items() if asked.get(label, one) < one]
        step = f"to keep it {' and '.join(prompt.classes)}, this model draws {', '.join(weakened)}"
        if self.like and self.like.source and (kinds := out_of_reach(prompt.weights, self.like.source.labels)):
            step = f"{', '.join(kinds)} would take another kind of letter than the font has, so "
            step += "that is left out; name it for a new design" if self.source else "its outlines are not used"
            return replace(prompt, steps=(*prompt.steps, step))
        return replace(prompt, steps=(*prompt.steps, step)) if weakened and not self.like else prompt

    @property
    def changes(self) -> dict[str, float]:
        """The comparatives among its words. In a blend, each side's count by its share."""
        ours, theirs = self.prompt.changes, (self.partner or self).prompt.changes
        return {name: (1 - self.share) * ours.get(name, 0) + self.share * theirs.get(name, 0) for name in ours | theirs}

    @property
    def plain(self) -> "Recipe":
        """The design as drawn: without its controls, and without what its words change."""
        prompt = replace(self.prompt, changes={}, forms={})
        return replace(self, prompt=prompt, anatomy=self.anatomy.plain, partner=self.partner and self.partner.plain)

    @property
    def whole_anatomy(self) -> Anatomy:
        """Its own, with what its words change."""
        nearer = self.partner if self.partner and self.share >= 0.5 else self
        return self.anatomy.changed(self.changes, nearer.prompt.forms)

    @cached_property
    def source(self) -> Source | None:
        """The user's font whose outlines it starts from, unless its words name another kind of letter."""
        if not (self.like and (source := self.like.source)):
            return None
        terms = terms_of(self.prompt, self.model.description.offered)
        named = {*self.prompt.classes, *(term.meaning.gist for term in terms if term.meaning.named)}
        return source if named.isdisjoint(out_of_reach(self.prompt.weights, source.labels)) else None

    @property
    def derived(self) -> bool:
        """Whether it owes anything to a user's font."""
        return bool(self.like and self.like.derived) or bool(self.partner and self.share and self.partner.derived)

    @property
    def provenance(self) -> str:
        """In words. A family's four styles share it."""
        parts = [f"“{self.prompt.text}”"] if self.prompt.text else []
        if self.like and self.like.source:
            parts.append(f"like font {digest(f'{self.like.source.digest} {[*map(float, self.like.treatment)]}')}")
        elif self.like:
            parts.append(f"like style {digest(self.like.code.astype('<f4').tobytes().hex())}")
        parts += [f"seed {self.seed}", f"model {self.model.description.id}"]
        parts += [*(self.like.finishes if self.like else ()), *self.anatomy.finishes]
        if any(strength != 1 for strength in self.strengths):
            parts.append(f"strengths {' '.join(f'{strength:g}' for strength in self.strengths)}")
        if self.partner and self.share:
            parts.append(f"blended {self.share:g} of the way to ({self.partner.provenance})")
        parts += [_spelled(name, value) for name, value in self.anatomy.settings.items()]
        return ", ".join(parts + [f"{character} redrawn as {number}" for character, number in self.anatomy.redrawn])


def recipe_for(words: Words, seed: int = 0, model: Model | ModelPath = None, like: Style | None = None) -> Recipe:
    """Words are optional if there is a style to be like."""
    loaded = model if isinstance(model, Model) else load_model(model)
    labels = loaded.description.offered
    prompt = NO_WORDS if like and not "".join(words).strip() else understand(words, labels, from_font=bool(like))
    return Recipe(loaded, prompt, seed, like)


@fixed_rounding()
def style_like(face: Face, model: Model) -> tuple[Style, dict[str, float]]:
    """A real font as a style to start from, and its impressions."""
    impressions, code = impressions_and_style(face.letters, model)
    return Style(code, finishes_in(impressions), True, source_of(face, model, code, impressions)), impressions


def _spelled(name: str, value: float | str | bool) -> str:
    return name if value is True else f"{name} {value}" if isinstance(value, str) else f"{name} {value:+g}"


def check_seed(seed: int) -> None:
    if not isinstance(seed, int | np.integer) or not 0 <= seed <= MAX_SEED:
        raise FontwrightError(f"A seed is a whole number from 0 to {MAX_SEED}.")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6].upper()
