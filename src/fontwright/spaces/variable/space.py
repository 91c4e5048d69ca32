"""The space of a variable font: its axes, plus letter and word spacing."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import uharfbuzz as hb

from fontwright.errors import FontwrightError
from fontwright.fontfile import FontInfo
from fontwright.sources.licensing import check_name, reserved_names
from fontwright.spaces import storage
from fontwright.spaces.axis import Axis, WholeCube, choose_axes
from fontwright.spaces.distinct import Distinguishing
from fontwright.spaces.protocol import BASIC_CHARACTERS, X_HEIGHT, Point, describe
from fontwright.spaces.readable import TEXT_RANGES, readable_ranges, usual_location
from fontwright.spaces.variable.instance import cut_instance, reduce_font

KIND = "variable"
FONT_MEMBER = "font.sfnt"
LETTER_SPACING = Axis("letter spacing", "letter spacing", -0.01, 0.01, 0.07)  # em
WORD_SPACING = Axis("word spacing", "word spacing", 0.0, 0.04, 0.20)  # em
MAX_DEFAULT_FONT_AXES = 3  # with the spacings, the five that a search of ordinary length can afford
LEAST_HALF = 0.2  # the share of an axis's range that lies on either side of its middle, at least
REQUIRED_CHARACTERS = string.ascii_letters + string.digits + " "


@dataclass(frozen=True)
class VariableSpace(Distinguishing, WholeCube):
    sfnt: bytes = field(repr=False)
    searched: tuple[Axis, ...]
    usual: Mapping[str, float]  # a value for every axis of the font; those that are not searched stay there

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, hb.Face(self.sfnt).unicodes))

    @cached_property
    def reserved_names(self) -> tuple[str, ...]:
        face, ids = hb.Face(self.sfnt), hb.OTNameIdPredefined
        return reserved_names(face.get_name(notice) or "" for notice in (ids.COPYRIGHT, ids.LICENSE))

    @property
    def landmarks(self) -> dict[str, tuple[float, ...]]:
        return {"Regular": tuple(axis.coordinate(self.usual.get(axis.key, 0.0)) for axis in self.searched)}

    def font(self, point: Point, family: str, *, basic: bool = False) -> bytes:
        check_name(family, self.reserved_names)
        settings = self.settings(point)
        location = {**self.usual, **{axis.key: settings[axis.name] for axis in self.searched}}
        letter, word = (location.pop(axis.key, 0.0) / X_HEIGHT for axis in (LETTER_SPACING, WORD_SPACING))
        only = BASIC_CHARACTERS if basic and self.distinct else None  # redrawing costs by the size of the font
        return cut_instance(
            self.sfnt, location, letter, word, FontInfo(family, describe(settings)), self.distinct, only
        )

    def to_bytes(self) -> bytes:
        header = {"kind": KIND, "axes": [asdict(axis) for axis in self.searched], "usual": dict(self.usual)}
        return storage.pack(header, {FONT_MEMBER: self.sfnt})


def variable_space(sfnt: bytes, axes: Sequence[str] | None = None) -> VariableSpace:
    """The readable part of a variable font.

    `axes` names the axes to search, by tag or name. The default is the two spacings and three axes that the font shows
    to its users, the registered ones first. It leaves out `ital`, which is a switch, and a grade beside a weight.
    """
    face = hb.Face(sfnt)
    if not face.axis_infos:
        raise FontwrightError("This is a static font. A space needs a variable font, or a file from `space fit`.")
    lacking = [character for character in REQUIRED_CHARACTERS if ord(character) not in face.unicodes]
    if lacking:
        raise FontwrightError(f"The font lacks characters that every text needs: {''.join(lacking)!r}.")

    own = [
        Axis(axis.tag, _axis_name(face, axis), axis.min_value, axis.default_value, axis.max_value)
        for axis in face.axis_infos
    ]
    if axes:
        chosen = choose_axes([*own, LETTER_SPACING, WORD_SPACING], axes)
    else:
        hidden = {"ital"} | {axis.tag for axis in face.axis_infos if axis.flags & hb.OTVarAxisFlags.HIDDEN}
        if any(axis.key == "wght" for axis in own):
            hidden.add("GRAD")
        shown = sorted((axis for axis in own if axis.key not in hidden), key=_precedence)
        chosen = (*shown[:MAX_DEFAULT_FONT_AXES], LETTER_SPACING, WORD_SPACING)

    reduced = reduce_font(sfnt)
    ranges = readable_ranges(hb.Face(reduced), [axis.key for axis in chosen if axis in own])
    usual = usual_location(face)
    limited = (_limited(axis, usual[axis.key], *ranges[axis.key]) if axis in own else axis for axis in chosen)
    searched = tuple(axis for axis in limited if axis.low < axis.high)
    if not searched:
        raise FontwrightError("None of these axes can move without harm to the font's readability.")
    return VariableSpace(reduced, searched, usual)


def restore(header: Mapping[str, Any], members: Mapping[str, bytes]) -> VariableSpace:
    usual = {str(tag): float(value) for tag, value in header["usual"].items()}
    if not usual or set(usual) != {axis.tag for axis in hb.Face(members[FONT_MEMBER]).axis_infos}:
        raise ValueError("the axes are not those of the font")
    return VariableSpace(members[FONT_MEMBER], tuple(map(Axis.restore, header["axes"])), usual)


def _precedence(axis: Axis) -> int:
    return [*TEXT_RANGES, axis.key].index(axis.key)


def _limited(axis: Axis, usual: float, low: float, high: float) -> Axis:
    margin = LEAST_HALF * (high - low)
    return Axis(axis.key, axis.name, low, min(max(usual, low + margin), high - margin), high)


def _axis_name(face: hb.Face, axis: hb.OTVarAxisInfo) -> str:
    """The font's own name for the axis, or its tag where that name is missing or would not tell it from another."""
    names = [(face.get_name(other.name_id) or other.tag).lower() for other in face.axis_infos]
    name: str = names[axis.axis_index]
    return name if [*names, LETTER_SPACING.name, WORD_SPACING.name].count(name) == 1 else str(axis.tag)
