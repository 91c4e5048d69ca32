"""Words to fonts: one, a family, or the steps of a blend."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.fontfile import Font, FontInfo, build_font
from fontwright.fontfile.font import link_family
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs import GlyphSet
from fontwright.glyphs.glyphset import Floats
from fontwright.model.bitmaps import draw_capitals, draws_bitmaps
from fontwright.model.describing import impressions_and_style
from fontwright.model.fields.drawing import draw, trial_haze
from fontwright.model.fields.finishes import BASES, finished, underlying
from fontwright.model.fields.styles import styled
from fontwright.model.likeness import near
from fontwright.model.model import Draw, Model, load_model, seeded_noise
from fontwright.model.model import ModelPath as ModelPath
from fontwright.model.rounding import fixed_rounding
from fontwright.prompts.prompt import Prompt, understand
from fontwright.sources.faces import Face, Instance, Member, open_face

Words = str | Sequence[str]
FontPath = str | PathLike[str] | None

NO_WORDS = Prompt("", {})
MAX_SEED = 2**63 - 1
MAX_BLEND_STEPS = 1000
SHORTLIST = 4
HAZE_MARGIN = 1.4
NAME_LENGTH = 24  # of a family name's words; a digest follows


@dataclass(frozen=True)
class Order:
    """Everything that decides a font."""

    model: Model
    prompt: Prompt
    seed: int
    like: Floats | None = None  # a style code to start from; the prompt may then be `NO_WORDS`
    like_is_generated: bool = False  # it owes nothing to a user's font, so no other licence governs the result

    @property
    def derived(self) -> bool:
        return self.like is not None and not self.like_is_generated

    @property
    def provenance(self) -> str:
        parts = [f"“{self.prompt.text}”"] if self.prompt.text else []
        if self.like is not None:
            parts.append(f"like style {_digest(self.like.astype('<f4').tobytes().hex())}")
        return ", ".join([*parts, f"seed {self.seed}", f"model {self.model.description.id}"])


def check_seed(seed: int) -> None:
    if not isinstance(seed, int | np.integer) or not 0 <= seed <= MAX_SEED:
        raise FontwrightError(f"A seed is a whole number from 0 to {MAX_SEED}.")


@fixed_rounding()
def order(words: Words, seed: int = 0, model: ModelPath = None, like: Face | None = None) -> Order:
    check_seed(seed)
    loaded = load_model(model)
    offered = loaded.description.offered
    if like is None:
        return Order(loaded, understand(words, offered), int(seed))
    shown, code = impressions_and_style(like.letters, loaded)
    prompt = understand(words, offered) if "".join(words).strip() else NO_WORDS
    finishes = {finish: 1.0 for finish in BASES if shown.get(finish, 0) > 0.5}  # no style code holds them
    return Order(loaded, replace(prompt, weights=finishes | prompt.weights), int(seed), code)


def generate(
    words: Words = "",
    seed: int = 0,
    *,
    like: FontPath = None,
    member: Member = None,
    instance: Instance = None,
    name: str | None = None,
    model: ModelPath = None,
) -> Font:
    """A new font. The same words, seed and model give the same font.

    `like` is a font file to start from, whose licence then governs the result; `member` and `instance` pick its face.
    """
    return make_font(order(words, seed, model, face_for(like, member, instance)), name)


def generate_family(
    words: Words = "",
    seed: int = 0,
    *,
    like: FontPath = None,
    member: Member = None,
    instance: Instance = None,
    name: str | None = None,
    model: ModelPath = None,
) -> list[Font]:
    """Regular, Bold, Italic and Bold Italic of the design that `generate` gives."""
    return make_family(order(words, seed, model, face_for(like, member, instance)), name)


def face_for(like: FontPath, member: Member, instance: Instance) -> Face | None:
    if like is None and (member is not None or instance is not None):
        raise FontwrightError("A member or an instance is chosen from the font to be like, and none was given.")
    return None if like is None else open_face(Path(like), member, instance)


def blend(
    first: Words, second: Words, steps: int = 7, seeds: tuple[int, int] = (0, 0), *, model: ModelPath = None
) -> list[Font]:
    """Fonts from the first words and seed to the second, both ends included."""
    return list(make_blend(order(first, seeds[0], model), order(second, seeds[1], model), steps))


@fixed_rounding()
def make_font(wanted: Order, name: str | None = None) -> Font:
    info = _info(wanted, name)
    return build_font(outlines_of(draw_order(wanted)), info)


@fixed_rounding()
def make_family(wanted: Order, name: str | None = None) -> list[Font]:
    wanted.model.check_codes("make a family")
    info = _info(wanted, name)
    code = code_of(wanted)
    regular = draw(wanted.model, code)
    return link_family(
        [
            build_font(
                outlines_of(finished(styled(wanted.model, code, regular, bold, italic), wanted.prompt.weights)),
                replace(info, bold=bold, italic=italic),
            )
            for italic in (False, True)
            for bold in (False, True)
        ]
    )


def make_blend(first: Order, second: Order, steps: int) -> Iterator[Font]:
    """The condition is interpolated as in the paper's Figure 6, and the noise as in its Figure 7."""
    if not 2 <= steps <= MAX_BLEND_STEPS:
        raise FontwrightError(f"A blend has 2 to {MAX_BLEND_STEPS} steps.")
    first.model.check_codes("blend")
    start, end = choose(first), choose(second)
    for step, share in enumerate(np.linspace(0, 1, steps).tolist(), 1):
        provenance = f"step {step} of {steps} from {first.provenance} to {second.provenance}"
        name, description = f"Blend {_digest(provenance)} {step}", f"Generated by Fontwright: {provenance}."
        info = FontInfo(name, description, derived=not first.model.is_shipped)
        with fixed_rounding():
            glyphs = draw(first.model, first.model.code(start.towards(end, share)))
            font = build_font(outlines_of(finished(glyphs, (first if share < 0.5 else second).prompt.weights)), info)
        yield font


@fixed_rounding()
def choose(wanted: Order) -> Draw:
    """Of the seed's first few candidates, the first that the decoder is about as sure of as of any."""
    candidates = wanted.model.draws(underlying(wanted.prompt.weights), wanted.seed, SHORTLIST)
    hazes = [trial_haze(wanted.model, wanted.model.code(candidate)) for candidate in candidates]
    return next(one for one, haze in zip(candidates, hazes, strict=True) if haze <= HAZE_MARGIN * min(hazes))


def code_of(wanted: Order) -> Floats:
    """The style code that the order's font is drawn from."""
    if wanted.like is not None:
        return near(wanted.model, wanted.like, wanted.prompt.weights, wanted.seed)
    return wanted.model.code(choose(wanted))


def draw_order(wanted: Order) -> GlyphSet:
    if draws_bitmaps(wanted.model.weights):
        condition = wanted.model.condition(wanted.prompt.weights)
        capitals = draw_capitals(wanted.model.weights, condition, seeded_noise(wanted.seed, 1)[0])
        if not capitals.characters:
            raise FontwrightError("The model drew only blank pictures. Try another seed, or train it for longer.")
        return capitals
    return finished(draw(wanted.model, code_of(wanted)), wanted.prompt.weights)


def family_name(wanted: Order, provenance: str) -> str:
    """The prompt's first words and a digest of the provenance, so that different fonts install side by side."""
    description = wanted.model.description
    words = "" if wanted.derived else wanted.prompt.text  # they might spell the name of the user's font
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    reserved = set(description.reserved_words) - set(description.labels)
    name = ""
    for word in re.findall(r"[a-z]+", plain):
        if word not in reserved:
            if len(name + word) > NAME_LENGTH:
                break
            name += word.capitalize() + " "
    return (name or "Fontwright ") + _digest(provenance)


def _info(wanted: Order, name: str | None) -> FontInfo:
    family = family_name(wanted, wanted.provenance) if name is None else name
    derived = wanted.derived or not wanted.model.is_shipped
    return FontInfo(family, f"Generated by Fontwright: {wanted.provenance}.", derived=derived)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6].upper()
