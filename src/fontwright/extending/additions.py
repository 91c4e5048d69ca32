"""Which characters a font gains, and their glyphs."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from fontwright.errors import FontwrightError
from fontwright.extending.languages import Language, language_named
from fontwright.extending.original import Original
from fontwright.extending.stocking import shape_of, stock
from fontwright.fontfile.compose.workshop import Workshop
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.outline import Glyph
from fontwright.model.model import ModelPath

# By default, Greek and Cyrillic letters are added only for languages that they complete.
SCRIPT_LANGUAGES = {r.GREEK: ("el",), r.CYRILLIC: ("ru", "uk", "be", "bg", "sr", "mk")}
# A font without features for them has no use for these.
NEVER_ADDED = {*r.LIGATURES, r.DOTTED_CIRCLE, "⁄"}
SMALL_FIGURES = {*r.SUPERIORS.values(), *"¼½¾"}
# Marks that are made of other glyphs of the font, with no stroke of the pen.
BORROWED = {r.CARON: r.CIRCUMFLEX, r.DOUBLE_ACUTE: r.ACUTE, r.GRAVE: r.ACUTE, r.ACUTE: r.GRAVE, r.DOT: "."}
BORROWED |= {r.DOT_BELOW: ".", r.COMMA_BELOW: ",", r.TURNED_COMMA: ",", r.CYRILLIC_BREVE: r.BREVE}
MOST_LISTED = 12


@dataclass(frozen=True)
class Additions:
    characters: str
    drawn: str  # those of them that owe their shape to the model
    glyphs: dict[str, Glyph]  # theirs and their components', and the font's own letters; upright
    new: list[str]  # the keys of `glyphs` that the font has no glyph for
    notes: list[str]  # on what could not be added


def additions(original: Original, languages: Sequence[Language] | None, model: ModelPath) -> Additions:
    """All that can be added, or else all that those languages need."""
    lower_case = "a" in original.characters

    def lacking(characters: Iterable[str]) -> set[str]:
        return {c for c in characters if c not in original.characters and (lower_case or not c.islower())}

    offered = lacking(key for key in r.REPERTOIRE if len(key) == 1 and not r.is_mark(key) and key not in NEVER_ADDED)
    if not original.characters.isdisjoint(SMALL_FIGURES):  # new ones would not match these
        offered -= SMALL_FIGURES
    wanted = offered & {c for one in languages for c in one.letters | one.punctuation} if languages else offered
    stocked, solid = stock(original, wanted, model), original.solid
    shop, drawn, refusal = stocked.shop, stocked.drawn, stocked.refusal
    made = {key for key in wanted if shop.get(key) and (solid or _without_pen(shop, key))}

    for language in languages or ():
        if missing := lacking(language.letters) - made:
            reason = refusal if missing <= offered and refusal else "Fontwright cannot draw them."
            raise FontwrightError(f"{language.name} needs {_listed(missing)}. {reason}")
    notes = []
    if not languages:
        for script, codes in SCRIPT_LANGUAGES.items():
            if not lacking(r.ALPHABETS[script]) <= made:
                needs = {one.name: lacking(one.letters) for one in map(language_named, codes)}
                useful = {letter for letters in needs.values() if letters <= made for letter in letters}
                made = {key for key in made if r.REPERTOIRE[key].script != script or key in useful}
                notes += [name for name, letters in needs.items() if not letters <= made]
        notes = [f"Not added: {', '.join(notes)}. {refusal}".strip()] if notes else []
        made = {key for key in made if _has_other_case(key, made | original.characters) or not lower_case}
    if not made:
        whom = ", ".join(one.name for one in languages or ())
        fine = (
            f"It has every letter of {whom}." if whom else refusal or "It has every character that Fontwright can add."
        )
        raise FontwrightError(f"Nothing can be added to this font. {notes[0] if notes else fine}")

    keys = made | {part for key in made for part, _ in shop[key].components}
    # Its marks were cut from its letters, and are not its glyphs for the combining characters.
    own = {key: g for key, g in original.outlines.glyphs.items() if key in original.characters and not r.is_mark(key)}
    glyphs = own | {key: shop[key] for key in r.REPERTOIRE if key in keys}
    from_model = (key for key in sorted(made) if key in drawn or shape_of(key) in drawn)
    return Additions(
        "".join(sorted(made)), "".join(from_model), glyphs, [key for key in glyphs if key not in own], notes
    )


def _without_pen(shop: Workshop, key: str) -> bool:
    parts = [
        part.removesuffix(".case").removesuffix(".narrow").removesuffix(".stack") for part, _ in shop[key].components
    ]
    return bool(parts) and all(part in shop.drawn or part in "ıȷ" or BORROWED.get(part) in shop.drawn for part in parts)


def _has_other_case(key: str, characters: Collection[str]) -> bool:
    """A letter that loses its glyph in capitals, or in lower case, is no gain."""
    other = key.swapcase()
    return (
        other in characters or other not in r.REPERTOIRE or unicodedata.category(key) not in ("Ll", "Lu") or key in "µẞ"
    )


def _listed(characters: Collection[str]) -> str:
    shown = sorted(characters, key=lambda character: (character.isupper(), character))
    return " ".join(shown[:MOST_LISTED]) + (f" and {len(shown) - MOST_LISTED} more" if len(shown) > MOST_LISTED else "")
