"""The font that a reader normally uses, which the found font has to beat.

It is always read from a file, never left to the browser to find by name, so no substitute can take its place.
"""

import difflib
import os
import string
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from pathlib import Path

import uharfbuzz as hb

from fontwright.errors import FontwrightError
from fontwright.sources.faces import name_key
from fontwright.sources.finding import FONT_SUFFIXES
from fontwright.sources.source import read_sfnt
from fontwright.spaces import x_height

# The last comes with Matplotlib, so there always is one.
COMMON_FAMILIES = ("Arial", "Helvetica", "Liberation Sans", "Segoe UI", "Noto Sans", "Roboto", "DejaVu Sans")
OFTEN = 0.001  # of a text's characters: about one in every other passage
REGULAR_WEIGHT, NORMAL_WIDTH = 400, 100
Name = hb.OTNameIdPredefined


@dataclass(frozen=True)
class UsualFont:
    name: str
    sfnt: bytes = field(repr=False)


def is_file_name(wanted: str) -> bool:
    return Path(wanted).suffix.lower() in FONT_SUFFIXES or Path(wanted).name != wanted


def usual_font(wanted: UsualFont | str | None, characters: Set[str], text: str = "") -> UsualFont:
    """From a font, its file or an installed family's name, reduced to `characters`.

    None gives a common text face: if there is one, with the letters that `text` often uses.
    """
    if isinstance(wanted, UsualFont):
        face, wanted = hb.Face(wanted.sfnt), wanted.name
    elif wanted is not None and is_file_name(wanted):
        face = hb.Face(read_sfnt(Path(os.path.expanduser(wanted))))  # noqa: PTH111 (Path's raises for ~stranger)
    else:
        often = {ord(c) for c, count in Counter(text).items() if count >= OFTEN * len(text) and c in characters}
        face = _installed(COMMON_FAMILIES if wanted is None else (wanted,), often)
    sfnt = _static_subset(face, characters)
    x_height(sfnt)
    name = face.get_name(Name.FULL_NAME) or face.get_name(Name.FONT_FAMILY) or Path(wanted or "").stem
    return UsualFont(" ".join(name.split()).removesuffix(" Regular"), sfnt)


def drawn_characters(sfnt: bytes) -> frozenset[str]:
    """Those that the font draws. Trial versions of fonts map some characters to an empty glyph."""
    font = hb.Font(hb.Face(sfnt))

    def has_ink(code: int) -> bool:
        extents = font.get_glyph_extents(font.get_nominal_glyph(code))
        return extents is not None and extents.width != 0

    return frozenset(chr(code) for code in font.face.unicodes if chr(code).isspace() or has_ink(code))


def installed_families() -> list[str]:
    """Those that have the letters of English."""
    faces = (face for face in _installed_faces() if set(map(ord, string.ascii_letters)) <= set(face.unicodes))
    names = {face.get_name(Name.TYPOGRAPHIC_FAMILY) or face.get_name(Name.FONT_FAMILY) for face in faces}
    return sorted((name for name in names if name and name[0] != "." and not is_file_name(name)), key=str.casefold)


def _installed(families: tuple[str, ...], codes: Set[int]) -> hb.Face:
    """The regular face of the first installed family that lacks fewest of `codes`. A face's full name picks it."""
    faces: dict[str, list[hb.Face]] = {}
    spellings: dict[str, str] = {}
    for face in _installed_faces():
        for name in filter(None, map(face.get_name, (Name.FULL_NAME, Name.TYPOGRAPHIC_FAMILY, Name.FONT_FAMILY))):
            faces.setdefault(name_key(name), []).append(face)
            spellings[name_key(name)] = name
    if found := [min(faces[key], key=_distance_from_regular) for key in map(name_key, families) if key in faces]:
        return min(found, key=lambda face: len(codes - set(face.unicodes)))
    near = difflib.get_close_matches(name_key(families[0]), spellings, n=1)
    advice = f"Did you mean {spellings[near[0]]!r}?" if near else "Give a font file instead."
    raise FontwrightError(f"No font family called {families[0]!r} is installed. {advice}")


def _installed_faces() -> Iterator[hb.Face]:
    import matplotlib
    from matplotlib.font_manager import findSystemFonts

    bundled = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    for path in [*sorted(findSystemFonts()), str(bundled)]:
        try:
            blob = hb.Blob.from_file_path(path)
        except hb.HarfBuzzError:  # a broken link, or a file that this user may not read
            continue
        yield from (hb.Face(blob, index) for index in range(hb.Face(blob).count))


def _distance_from_regular(face: hb.Face) -> tuple[bool, float, float]:
    style = hb.Font(face).get_style_value
    return (
        bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
        abs(style(hb.StyleTag.WIDTH) - NORMAL_WIDTH),
        abs(style(hb.StyleTag.WEIGHT) - REGULAR_WEIGHT),
    )


def _static_subset(face: hb.Face, characters: Set[str]) -> bytes:
    """With its hinting and kerning. A variable font is fixed at Regular, so that what is measured is what is shown."""
    request = hb.SubsetInput()
    request.unicode_set.update(hb.Set(map(ord, characters)))
    request.flags = hb.SubsetFlags.NOTDEF_OUTLINE
    for axis in face.axis_infos:
        regular = {"wght": REGULAR_WEIGHT, "wdth": NORMAL_WIDTH}.get(axis.tag, axis.default_value)
        request.pin_axis_location(face, axis.tag, min(max(regular, axis.min_value), axis.max_value))
    try:
        return bytes(hb.subset(face, request).blob.data)
    except RuntimeError as error:
        raise FontwrightError("The usual font cannot be read: it may be damaged.") from error
