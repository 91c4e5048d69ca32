"""What every take-away is made from: the reader's font in four styles, its layout and its licence."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import uharfbuzz as hb

from fontwright.errors import FontwrightError
from fontwright.fontfile import FontInfo
from fontwright.fontfile.formats.editing import editable
from fontwright.reading.session import Session
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.setting import Setting
from fontwright.sources.licensing import FALLBACK_FAMILY, free_name
from fontwright.sources.source import family_name
from fontwright.spaces import FontSpace, Point
from fontwright.takeaway.fonts.fitting import for_e_reader
from fontwright.takeaway.fonts.styles import Style, four_styles

EMBEDDING_BITS, RESTRICTED, BITMAPS_ONLY = 0xF, 0x2, 0x200  # of OS/2 fsType
NOTICE_IDS = (0, 7, 13, 14)  # copyright, trademark, licence and its address
UNLICENSED = "The font that this one was made from states no licence. Ask its maker before you share it."

Files = dict[str, bytes]  # by name


@dataclass(frozen=True)
class Kit:
    setting: Setting
    space: FontSpace = field(repr=False, compare=False)
    font_point: Point

    @classmethod
    def of(cls, session: Session) -> Self:
        """Raises if the reader has no setting yet."""
        setting, space = session.found_font(), session.fonts.space(session.reader)
        assert setting.point is not None
        return cls(setting, space.fonts, space.font_point(setting.point))

    @property
    def layout(self) -> Layout:
        return self.setting.layout

    @cached_property
    def family(self) -> str:
        """The tested font's name with another last word, since these fonts are spaced otherwise."""
        words = (family_name(hb.Face(self.setting.sfnt)) or "").split()[:-1] or [FALLBACK_FAMILY]
        return free_name(" ".join([*words, self.setting.digest[:4].upper()]), self.space.reserved_names)

    @cached_property
    def styles(self) -> dict[Style, bytes]:
        """Without the layout's spacing."""
        return four_styles(self.setting.sfnt, self.space, self.font_point)

    @cached_property
    def fonts(self) -> dict[Style, bytes]:
        """With the layout's spacing."""
        return {style: for_e_reader(sfnt, self.info(style), self.layout) for style, sfnt in self.styles.items()}

    @property
    def notices(self) -> str:
        copyright, trademark, licence, address = map(hb.Face(self.setting.sfnt).get_name, NOTICE_IDS)
        parts = (copyright, trademark, licence or (None if address else UNLICENSED), address)
        return "\n\n".join(filter(None, parts)) + "\n"

    def info(self, style: Style) -> FontInfo:
        return FontInfo(self.family, bold=style.bold, italic=style.italic)

    def require_embeddable(self, what: str) -> None:
        rights = editable(self.setting.sfnt)["OS/2"].fsType
        if rights & EMBEDDING_BITS == RESTRICTED or rights & BITMAPS_ONLY:
            raise FontwrightError(f"Your font was cut from one whose licence forbids putting it in {what}.")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for name, data in files.items():
            add_entry(archive, name, data)
    return stored.getvalue()


def add_entry(archive: zipfile.ZipFile, name: str, data: bytes, compression: int = zipfile.ZIP_DEFLATED) -> None:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o100644 << 16  # a file that all may read
    archive.writestr(entry, data, compression)
