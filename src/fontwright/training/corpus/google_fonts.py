"""What a checkout of google/fonts, or a family downloaded from Google Fonts, says about its own files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from fontwright.errors import FontwrightError
from fontwright.sources.source import family_name, read_sfnt
from fontwright.spreadsheet import read_text
from fontwright.training.corpus.columns import name_key

TAG_TABLE = Path("tags/all/families.csv")
LICENCE_FOLDERS = ("ofl", "apache", "ufl")
TOOL_FOLDERS = ("axisregistry", "lang", "cc-by-sa")  # their fonts are test data and illustrations
METADATA = "METADATA.pb"
STATIC = "static"


def tag_table(folder: Path) -> Path | None:
    """The checkout's table of tags, if `folder` is a checkout, one of its licence folders or a family in one."""
    inner = folder.resolve()
    roots = [folder, *(part.parent for part in (inner, inner.parent) if part.name in LICENCE_FOLDERS)]
    return next((root / TAG_TABLE for root in roots if (root / TAG_TABLE).is_file()), None)


def without_tools(folder: Path, paths: Sequence[Path]) -> list[Path]:
    checkout = (folder / TAG_TABLE).is_file()
    return [path for path in paths if not (checkout and path.relative_to(folder).parts[0] in TOOL_FOLDERS)]


def declared_families(paths: Sequence[Path]) -> dict[Path, str]:
    """The family that a METADATA.pb names, for each file beside it. The tags use that name, not the name table's."""
    family_in = cache(_declared_family)
    return {path: family for path in paths if (family := family_in(path.parent))}


def static_copies(paths: Sequence[Path]) -> dict[Path, Path]:
    """The files in a `static` folder that are named after a variable font beside that folder, each with that font."""
    in_folder: dict[Path, list[Path]] = {}
    for path in paths:
        in_folder.setdefault(path.parent, []).append(path)
    variable_in = cache(lambda folder: list(_variable_fonts(in_folder.get(folder, []))))
    return {
        path: variable
        for path in paths
        for folder in path.parents
        if folder.name == STATIC
        for variable, family in variable_in(folder.parent)
        if name_key(path.stem).startswith(family)
    }


def _declared_family(folder: Path) -> str | None:
    if not (folder / METADATA).is_file():
        return None
    match = re.search(r'^name:\s*"(.+)"', read_text(folder / METADATA), re.MULTILINE)
    return match[1] if match else None


def _variable_fonts(paths: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    for path in paths:
        with suppress(FontwrightError):  # packing names the file and says why
            face = hb.Face(read_sfnt(path))
            if face.has_var_data and (family := name_key(family_name(face) or "")):
                yield path, family
