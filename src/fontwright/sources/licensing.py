"""What the licences of source fonts ask of a font that is made from them: their notices, and a name of its own."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import uharfbuzz as hb

from fontwright.errors import FontwrightError

# The names run to the end of the sentence. The licence's own text defines the term in quotes, and forbids its use.
RESERVING = re.compile(
    r"(?<!use the )(?<!no )(?<![\"“])Reserved Font ?Names?:?\s+(?:is |are )?(.+?)(?:\.(?!\w)|\n|$)", re.IGNORECASE
)
QUOTED = re.compile(r"[\"“‘'<«]+(.+?)(?:[\"”’'>»]+(?!\w)|$)")
FALLBACK_FAMILY = "Fontwright"
COPYRIGHT, FAMILY, LICENCE, LICENCE_URL = 0, 1, 13, 14  # entries of the name table
LONGEST_NOTICE = 8000  # characters; the whole OFL fits, and the notices together fit a name table
EMBEDDING = slice(8, 10)  # the bytes of fsType in the OS/2 table
EMBEDDING_BITS = 0x030E


class Terms(NamedTuple):
    """What a font says of its own use. A font that is made from its outlines says the same."""

    family: str
    copyright: str
    licence: str
    licence_url: str
    embedding: int  # OS/2 fsType

    @property
    def reserved(self) -> tuple[str, ...]:
        return reserved_names([self.copyright, self.licence])


def terms_in(face: hb.Face) -> Terms:
    def entry(number: int) -> str:
        lines = (face.get_name(number) or "").splitlines()
        text = "\n".join("".join(filter(str.isprintable, " ".join(line.split()))) for line in lines).strip()
        return text if len(text) <= LONGEST_NOTICE else f"{text[:LONGEST_NOTICE]}…"

    embedding = int.from_bytes(face.reference_table("OS/2").data[EMBEDDING]) & EMBEDDING_BITS
    return Terms(entry(FAMILY), entry(COPYRIGHT), entry(LICENCE), entry(LICENCE_URL), embedding)


def reserved_names(notices: Iterable[str]) -> tuple[str, ...]:
    """The Reserved Font Names that copyright and licence notices declare under the SIL Open Font License."""
    clauses = (clause for notice in notices for clause in RESERVING.findall(notice))
    names = (name for clause in clauses for name in QUOTED.findall(clause) or re.split(r",|\band\b", clause))
    return tuple(dict.fromkeys(name.strip(" .,") for name in names if any(map(str.isalnum, name))))


def check_name(family: str, reserved: Iterable[str]) -> None:
    for name in reserved:
        if _pattern(name).search(family):
            raise FontwrightError(
                f"The name “{name}” belongs to a source font, and a font made from it needs another than “{family}”."
            )


def free_name(family: str, reserved: Iterable[str]) -> str:
    """`family` without the reserved names."""
    for name in sorted(reserved, key=len, reverse=True):
        family = _pattern(name).sub("", family)
    return " ".join(family.split()) or FALLBACK_FAMILY


def _pattern(name: str) -> re.Pattern[str]:
    """The name as whole words, in any case and however they are parted: Source is in SourceSans, not in Resource."""
    words = r"[\W_]*".join(re.findall(r"[^\W_]+", name))
    return re.compile(rf"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:{words})(?![a-z])")
