"""What tells readers apart: their names, and the tokens in their links."""

import re
import secrets
import unicodedata
from collections.abc import Iterable

from fontwright.errors import FontwrightError

MAX_NAME_CHARACTERS = 60
TOKEN_BYTES = 18
NUMBERED = re.compile(r"p(\d{3,9})", re.ASCII)  # a folded name
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # part of the spelling in Persian and in Indian scripts
_WITHOUT_JOINERS = str.maketrans("", "", JOINERS)


def as_seen(text: str) -> str:
    """With plain spaces, and without the invisible marks that pasted text brings along, such as those of direction."""
    kinds = ((c, unicodedata.category(c)) for c in text)
    return "".join(" " if kind == "Zs" else c for c, kind in kinds if kind != "Cf" or c in JOINERS).strip()


def checked_text(text: str, subject: str, limit: int) -> str:
    """A short line that names something, `as_seen`."""
    text = as_seen(text)
    visible = text.translate(_WITHOUT_JOINERS).strip()
    if not visible or len(text) > limit or not visible.isprintable():
        shown = text if len(text) <= limit else f"{text[:limit]}…"
        raise FontwrightError(f"{subject} needs 1 to {limit} printable characters, not {shown!r}.")
    return text


def checked_name(name: str) -> str:
    return checked_text(name, "A reader's name", MAX_NAME_CHARACTERS)


def folded(name: str) -> str:
    """The same for names that differ only in letter case, in joiners, or in how an accent is encoded."""
    return unicodedata.normalize("NFKC", name.translate(_WITHOUT_JOINERS).strip()).casefold()


def highest_number(names: Iterable[str]) -> int:
    """Of the names that look like P001, whether they were typed or given out."""
    return max((int(match[1]) for name in names if (match := NUMBERED.fullmatch(folded(name)))), default=0)


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def same_token(given: str, stored: str) -> bool:
    """In a time that does not tell how much of a guess was right."""
    return secrets.compare_digest(given.encode(errors="replace"), stored.encode())
