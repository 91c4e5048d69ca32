"""The font file of a blend of learned components."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from fontTools.ttLib import TTFont

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.formats.editing import editable, saved
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.repertoire import LIGATURES
from fontwright.model.refining import with_distinct_il1
from fontwright.sources.licensing import check_name
from fontwright.spaces.distinct import Distinguishing
from fontwright.spaces.learned.basis import Basis, Source
from fontwright.spaces.learned.draw import Mixture, draw
from fontwright.spaces.protocol import BASIC_CHARACTERS, Point, describe
from fontwright.spaces.sizing import set_x_height, x_height

OPEN_FONT_LICENCE = re.compile(r"open ?font licen[cs]e|\bOFL\b", re.IGNORECASE)
DERIVED_LICENCE = "A blend of other fonts. Their licences decide how it may be used and shared."
COPYRIGHT_ID, LICENCE_ID, LICENCE_URL_ID = 0, 13, 14
MAX_NOTICE_BYTES = 60_000  # bytes; a name table holds 64 kB
BASIC_PARTS = frozenset(unicodedata.normalize("NFD", "".join(BASIC_CHARACTERS)))


class Blends(Distinguishing, ABC):
    """The part of a `FontSpace` that follows from its components."""

    basis: Basis

    @cached_property
    def characters(self) -> frozenset[str]:
        return covered_characters(self.basis)

    @property
    def reserved_names(self) -> tuple[str, ...]:
        return self.basis.reserved_names

    @abstractmethod
    def settings(self, point: Point) -> dict[str, float]: ...

    @abstractmethod
    def design(self, point: Point) -> Mixture: ...

    def info(self, point: Point, family: str) -> FontInfo:
        return FontInfo(family, describe(self.settings(point)))

    def font(self, point: Point, family: str, *, basic: bool = False) -> bytes:
        point = list(point)
        return _blended_font(self.basis, self.design(point), self.info(point, family), basic, self.distinct)


def _blended_font(basis: Basis, design: Mixture, info: FontInfo, basic: bool, distinct: bool) -> bytes:
    """A TrueType font at the standard x-height."""
    check_name(info.family, basis.reserved_names)
    characters = "".join(c for c in basis.characters if c in BASIC_PARTS or not basic)
    only = "".join([*BASIC_CHARACTERS, *LIGATURES]) if basic else None
    outlines = outlines_of(draw(basis, design, characters))
    sfnt = build_font(with_distinct_il1(outlines) if distinct else outlines, info, only).to_bytes("ttf")
    font = editable(sfnt)
    set_x_height(font, x_height(sfnt))
    if basis.sources:
        _credit(font, basis.sources)
    return saved(font)


def _credit(font: TTFont, sources: Sequence[Source]) -> None:
    """Every source's copyright notice, and the OFL only if every source has it."""
    # Those that the components were drawn from come first, should the notices of 200 fonts not fit.
    ordered = sorted(sources, key=lambda source: -max(source.shares))
    notices = "\n".join(dict.fromkeys(source.copyright or source.name for source in ordered))
    stored = notices.encode("utf-16-be", "replace")[:MAX_NOTICE_BYTES]
    font["name"].setName(stored.decode("utf-16-be", "ignore"), COPYRIGHT_ID, 3, 1, 0x409)
    if not all(OPEN_FONT_LICENCE.search(source.licence) for source in sources):
        font["name"].setName(DERIVED_LICENCE, LICENCE_ID, 3, 1, 0x409)
        font["name"].removeNames(nameID=LICENCE_URL_ID)


def covered_characters(basis: Basis) -> frozenset[str]:
    """What the back end makes of the drawn characters."""
    glyphs = draw(basis, Mixture((1 / basis.rank,) * basis.rank))
    return frozenset(build_font(outlines_of(glyphs), FontInfo("Coverage")).design.characters)
