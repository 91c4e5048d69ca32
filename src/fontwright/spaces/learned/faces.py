"""Reading the folder of fonts that a space is learned from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import uharfbuzz as hb

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import GlyphSet
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.finding import find_fonts
from fontwright.sources.source import open_font, read_sfnt
from fontwright.spaces.readable import usual_location

MIN_FACES, MAX_FACES = 2, 200


@dataclass(frozen=True)
class SourceFont:
    name: str
    copyright: str
    licence: str
    glyphs: GlyphSet


def read_faces(folder: Path, skipped: Callable[[str], None]) -> list[SourceFont]:
    """Each usable font in the folder and below it, named by its path there. `skipped` is told why any other is not."""
    paths = find_fonts(folder)
    if len(paths) > MAX_FACES:
        raise FontwrightError(f"{folder} holds {len(paths)} fonts; a space is learned from {MAX_FACES} at most.")
    stems = [path.with_suffix("") for path in paths]
    faces = []
    for path, stem in zip(paths, stems, strict=True):
        try:
            faces.append(_read_face(path, (stem if stems.count(stem) == 1 else path).relative_to(folder).as_posix()))
        except FontwrightError as error:
            skipped(str(error))
    if len(faces) < MIN_FACES:
        raise FontwrightError(f"A space needs at least {MIN_FACES} usable fonts, and {folder} holds {len(faces)}.")
    return faces


def _read_face(path: Path, name: str) -> SourceFont:
    sfnt = read_sfnt(path)
    font = open_font(sfnt, usual_location(hb.Face(sfnt)))
    try:
        glyphs = extract_glyphs(font)
    except FontwrightError as error:
        raise FontwrightError(f"{path}: {error}") from error
    lacking = "".join(character for character in ALPHANUMERIC if character not in glyphs.characters)
    if lacking:
        raise FontwrightError(f"{path} lacks {lacking}.")
    notices = (
        font.face.get_name(kind) or "" for kind in (hb.OTNameIdPredefined.COPYRIGHT, hb.OTNameIdPredefined.LICENSE)
    )
    return SourceFont(name, next(notices), next(notices), glyphs)
