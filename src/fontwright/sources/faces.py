"""The one face of a font file that is described: a collection's member, and a variable font's instance."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import uharfbuzz as hb

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import GlyphSet
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.lettering import MIN_LIKENESS, likeness_to_letters
from fontwright.sources.source import Location, member_count, member_sfnts, open_font, read_font_bytes, sfnt_from_bytes

Member = int | str | None  # of a collection: its number from 0, or its full name
Instance = str | Mapping[str, float] | None  # of a variable font: "Bold", "wght=700,wdth=75" or {"wght": 700}

REGULAR_WEIGHT = 400.0
MAX_NAMES_SHOWN = 20


@dataclass(frozen=True)
class Face:
    letters: GlyphSet
    name: str
    choice: str  # which member and instance it is; empty if the file has only one face
    font: hb.Font

    @property
    def caption(self) -> str:
        capitals = "" if set(LETTERS) <= set(self.letters.characters) else "by its capitals alone"
        return ", ".join(filter(None, [self.name, self.choice, capitals]))


def open_face(path: Path, member: Member = None, instance: Instance = None) -> Face:
    """By default a collection's first font, and a variable font's regular weight."""
    data = read_font_bytes(path)
    count = member_count(data, str(path))
    index = 0 if member is None else _member(data, str(path), count, member)
    sfnt = sfnt_from_bytes(data, str(path), index)
    face = hb.Face(sfnt)
    try:
        letters = letters_of(sfnt, instance)
    except FontwrightError as error:
        raise FontwrightError(f"{path}: {error}") from error
    choice = [f"member {index} of 0 to {count - 1}"] if count > 1 else []
    choice += [f"{tag}={value:g}" for tag, value in _location(face, instance).items()]
    return Face(letters, _name(face), ", ".join(choice), open_font(sfnt, _location(face, instance)))


def face_of(sfnt: bytes) -> Face:
    """Of a variable font, its regular weight."""
    face = hb.Face(sfnt)
    return Face(letters_of(sfnt), _name(face), "", open_font(sfnt, _location(face, None)))


def letters_of(sfnt: bytes, instance: Instance = None) -> GlyphSet:
    """The capitals, all of them, and what the font has of the lower case."""
    font = open_font(sfnt, _location(hb.Face(sfnt), instance))
    if not any(font.get_nominal_glyph(ord(letter)) for letter in LETTERS):
        raise FontwrightError("The font has no Latin letters, and Fontwright judges a font by its A–Z.")
    letters = extract_glyphs(font, LETTERS)
    if unusable := [letter for letter in ascii_uppercase if letter not in letters.characters]:
        raise FontwrightError(f"The font's {''.join(unusable)} have no usable size or shape.")
    if likeness_to_letters(letters) < MIN_LIKENESS:
        raise FontwrightError("The font has pictures or symbols in place of A–Z, and Fontwright judges only letters.")
    return letters


def _member(data: bytes, path: str, count: int, asked: int | str) -> int:
    if str(asked) in map(str, range(count)):
        return int(asked)
    names = [_name(hb.Face(sfnt)) for sfnt in member_sfnts(data, path)]
    if name_key(str(asked)) not in (keys := [name_key(name) for name in names]):
        listed = _listed([f"{index} {name}" for index, name in enumerate(names)])
        raise FontwrightError(f"{path} has no member “{asked}”. It holds {listed}.")
    return keys.index(name_key(str(asked)))


def _location(face: hb.Face, asked: Instance) -> Location:
    """A value for every axis."""
    axes = {axis.tag: axis for axis in face.axis_infos}
    if asked and not axes:
        raise FontwrightError("The font is not variable, so it has no instances to choose from.")
    location = {tag: axis.default_value for tag, axis in axes.items()}
    if "wght" in axes and axes["wght"].min_value <= REGULAR_WEIGHT <= axes["wght"].max_value:
        location["wght"] = REGULAR_WEIGHT  # the default of many is their thinnest
    if asked and isinstance(asked, str) and "=" not in asked:
        styles = {_name(face, style.subfamily_name_id): style.design_coords for style in face.named_instances}
        for name, values in styles.items():
            if name_key(name) == name_key(asked):
                return dict(zip(axes, values, strict=True))
        raise FontwrightError(f"There is no instance “{asked}”. It has {_listed([*styles, _ranges(face)])}.")
    tags = {tag.casefold(): tag for tag in axes}
    for typed, value in (_axis_values(asked) if isinstance(asked, str) else asked or {}).items():
        tag = typed if typed in axes else tags.get(typed.casefold(), "")
        if not (tag and axes[tag].min_value <= value <= axes[tag].max_value):
            raise FontwrightError(f"There is no instance at {typed}={value:g}. It has {_ranges(face)}.")
        location[tag] = float(value)
    return location


def _axis_values(text: str) -> Location:
    words = text.replace(",", " ").replace("=", " ").split()
    try:
        return dict(zip(words[::2], map(float, words[1::2]), strict=True))
    except ValueError as error:
        raise FontwrightError(f"“{text}” is no instance. Give a name, or values such as wght=700,wdth=75.") from error


def _ranges(face: hb.Face) -> str:
    return ", ".join(f"{axis.tag}={axis.min_value:g} to {axis.max_value:g}" for axis in face.axis_infos)


def _name(face: hb.Face, entry: int | None = None) -> str:
    """An entry of the name table, safe for a terminal. By default the full name; of a variable font, the family's."""
    ids = hb.OTNameIdPredefined
    own = (ids.TYPOGRAPHIC_FAMILY, ids.FONT_FAMILY) if face.axis_infos else (ids.FULL_NAME, ids.FONT_FAMILY)
    name = next(filter(None, map(face.get_name, own if entry is None else [entry])), "")
    return "".join(filter(str.isprintable, name))


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def _listed(names: list[str]) -> str:
    return ", ".join(names if len(names) <= MAX_NAMES_SHOWN else [*names[: MAX_NAMES_SHOWN - 1], "…", names[-1]])
