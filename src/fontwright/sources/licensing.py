"""What the licences of source fonts ask of a font that is made from them: their notices, and a name of its own."""

import re
from collections.abc import Iterable

from fontwright.errors import FontwrightError

# The names run to the end of the sentence. The licence's own text defines the term in quotes, and forbids its use.
RESERVING = re.compile(
    r"(?<!use the )(?<!no )(?<![\"“])Reserved Font ?Names?:?\s+(?:is |are )?(.+?)(?:\.(?!\w)|\n|$)", re.IGNORECASE
)
QUOTED = re.compile(r"[\"“‘'<«]+(.+?)(?:[\"”’'>»]+(?!\w)|$)")
FALLBACK_FAMILY = "Fontwright"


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
