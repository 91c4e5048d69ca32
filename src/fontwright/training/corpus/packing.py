"""Turning a font file into the arrays of a corpus. This is what the worker processes run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import DRAWN, LETTERS
from fontwright.glyphs.glyphset import FIELD_RANGE, FIELD_SIZE, METRIC_COUNT, Floats, GlyphSet
from fontwright.glyphs.measure import Measures, measure
from fontwright.glyphs.outline import Glyph
from fontwright.sources.contours import real_outlines
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import (
    Location,
    chosen_instances,
    family_name,
    member_count,
    open_font,
    read_font_bytes,
    sfnt_from_bytes,
)
from fontwright.training.corpus.columns import name_key
from fontwright.training.corpus.curves import Curves, pack_curves
from fontwright.training.corpus.positions import Position

MAX_PACKING_SECONDS = 600.0  # for one file
MAX_INSTANCES = 24  # of one variable font
STYLE_AXES = {
    "wght": hb.StyleTag.WEIGHT,
    "wdth": hb.StyleTag.WIDTH,
    "ital": hb.StyleTag.ITALIC,
    "slnt": hb.StyleTag.SLANT_ANGLE,
}


@dataclass(frozen=True)
class PackedFont:
    """One font with a row for every character of `DRAWN`; `present` masks those that it lacks."""

    family: str
    fields: NDArray[np.uint8]
    metrics: Floats
    present: NDArray[np.bool_]
    word_space: float
    slant: float
    measures: Measures | None  # None for a font with no lower case, or whose labels are not to be measured
    curves: Curves


@dataclass(frozen=True)
class FontFile:
    path: Path
    file: str  # its path within the collection
    family: str | None  # None leaves it to the font's name table

    @property
    def names(self) -> tuple[str, ...]:
        return self.path.stem, self.path.name, self.file


@dataclass(frozen=True)
class Style:
    """One of the fonts in a file."""

    file: str  # the file's path, then `#` and the member's number, then `#` and the instance's location
    font: PackedFont
    place: dict[str, float]  # in its family's design space, by axis tags in lower case
    member_name: str | None  # the full name of a collection's member


def pack_file(source: FontFile, scored: Mapping[str, Sequence[Position]]) -> list[Style | str]:
    """Each font in the file, or a line that says why it is of no use. `scored` is `Tagging.positions`."""
    try:
        data = read_font_bytes(source.path)
        count = member_count(data, str(source.path))
    except FontwrightError as error:
        return [str(error)]
    styles: list[Style | str] = []
    for member in range(count):
        suffix = f"#{member + 1}" if count > 1 else ""
        name = f"{source.path}{suffix}"
        try:
            styles.extend(_styles(sfnt_from_bytes(data, name, member), source, suffix, scored))
        except FontwrightError as error:
            styles.append(str(error))
        except Exception:  # damaged outlines trip whatever library meets them first
            styles.append(f"{name} has damaged outlines.")
    return styles


def pack_glyphs(
    glyphs: GlyphSet, family: str, measured: bool = True, outlines: Mapping[str, Glyph] | None = None
) -> PackedFont:
    present = np.array([character in glyphs.characters for character in DRAWN])
    fields = np.zeros((len(DRAWN), FIELD_SIZE, FIELD_SIZE), np.uint8)
    fields[present] = pack_fields(glyphs.fields)
    metrics = np.zeros((len(DRAWN), METRIC_COUNT), np.float32)
    metrics[present] = glyphs.metrics
    measures = None
    if measured and glyphs.characters.startswith(LETTERS):
        measures = measure(replace(glyphs, fields=unpack_fields(fields[present])))
    return PackedFont(
        family, fields, metrics, present, glyphs.word_space, glyphs.slant, measures, pack_curves(outlines or {})
    )


def pack_fields(fields: Floats) -> NDArray[np.uint8]:
    return np.rint((fields / FIELD_RANGE + 1) * 127.5).astype(np.uint8)


def unpack_fields(packed: NDArray[np.uint8]) -> Floats:
    return (packed / np.float32(127.5) - 1) * FIELD_RANGE


def _styles(sfnt: bytes, source: FontFile, suffix: str, scored: Mapping[str, Sequence[Position]]) -> Iterator[Style]:
    face = hb.Face(sfnt)
    family = source.family or family_name(face) or source.path.stem
    member_name = face.get_name(hb.OTNameIdPredefined.FULL_NAME) if suffix else None
    positions = [position for name in (family, *source.names) for position in scored.get(name_key(name), ())]
    for location in _instances(face, positions):
        font = open_font(sfnt, location)
        try:
            glyphs = extract_glyphs(font)
        except FontwrightError as error:
            raise FontwrightError(f"{source.path}{suffix}: {error}") from error
        declared = {axis: font.get_style_value(tag) for axis, tag in STYLE_AXES.items()}
        place = declared | {axis.casefold(): value for axis, value in (_defaults(face) | location).items()}
        instance = ",".join(f"{axis}={value:g}" for axis, value in location.items())
        file = f"{source.file}{suffix}#{instance}" if instance else f"{source.file}{suffix}"
        yield Style(file, pack_glyphs(glyphs, family, outlines=real_outlines(font).glyphs), place, member_name)


def _instances(face: hb.Face, positions: Sequence[Position]) -> list[Location]:
    """The usual instances, and those of the scored positions that the font can take."""
    axes, defaults = {axis.tag.casefold(): axis for axis in face.axis_infos}, _defaults(face)
    locations = chosen_instances(face)
    for position in positions:
        if all(tag in axes and axes[tag].min_value <= value <= axes[tag].max_value for tag, value in position):
            location = {axes[tag].tag: value for tag, value in position}
            if len(locations) < MAX_INSTANCES and all(defaults | location != defaults | other for other in locations):
                locations.append(location)
    return locations


def _defaults(face: hb.Face) -> Location:
    return {axis.tag: axis.default_value for axis in face.axis_infos}
