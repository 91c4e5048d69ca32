"""What tells readers apart: their names, and the tokens in their links."""

import secrets
import unicodedata

from fontwright.errors import FontwrightError

MAX_NAME_CHARACTERS = 60
TOKEN_BYTES = 18


def checked_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME_CHARACTERS or not name.isprintable():
        shown = name if len(name) <= MAX_NAME_CHARACTERS else f"{name[:MAX_NAME_CHARACTERS]}…"
        raise FontwrightError(f"A reader's name needs 1 to {MAX_NAME_CHARACTERS} printable characters, not {shown!r}.")
    return name


def folded(name: str) -> str:
    """The same for names that differ only in letter case, or in how an accent is encoded."""
    return unicodedata.normalize("NFKC", name.strip()).casefold()


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def same_token(given: str, stored: str) -> bool:
    """In a time that does not tell how much of a guess was right."""
    return secrets.compare_digest(given.encode(errors="replace"), stored.encode())
