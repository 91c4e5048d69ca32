"""A reader's own texts: adding one, seeing what became of it, and removing it. A text goes by its file's name."""

import unicodedata
from dataclasses import dataclass

from fontwright.errors import FontwrightError
from fontwright.reading.passages.own_text import OwnText, own_text
from fontwright.reading.records import Passage, Reader
from fontwright.reading.setting.usual_font import drawn_characters
from fontwright.reading.store import UNNAMED_TEXT, Store
from fontwright.reading.study import MAX_PARTICIPANTS_PASSAGES
from fontwright.spaces import space_from_bytes

OPENING_WORDS = 8  # enough to recognise a passage. One that has been read whole is read faster in its trial


@dataclass(frozen=True)
class AddedText:
    name: str
    passages: int
    unread: int


def text_name(file_name: str) -> str:
    """Printable, and the same whichever system spelled the file's name."""
    return "".join(filter(str.isprintable, unicodedata.normalize("NFC", file_name))).strip() or UNNAMED_TEXT


def add_text(store: Store, reader: Reader, text: str, name: str = UNNAMED_TEXT) -> OwnText:
    """Queue more of the reader's own prose. The stored usual font holds no character that the space lacks."""
    characters = drawn_characters(store.file(reader, "usual"))
    limit = MAX_PARTICIPANTS_PASSAGES if store.holds_study() else None
    # What was shown of a text that has since been removed must not come again either.
    shown = [trial.passage for trial in store.trials(reader) if trial.passage.own]
    earlier = {passage.id: passage for passage in (*shown, *store.own_passages(reader))}
    searched = space_from_bytes(store.file(reader, "space")).characters
    own = own_text(text, reader.settings.language, characters, list(earlier.values()), limit, searched=searched)
    store.add_own_passages(reader, own.passages, text_name(name))
    return own


def added_texts(store: Store, reader: Reader) -> list[AddedText]:
    shown = _shown(store, reader)
    return [
        AddedText(name, len(passages), sum(passage.id not in shown for passage in passages))
        for name, passages in store.own_texts(reader).items()
    ]


def preview_text(store: Store, reader: Reader, name: str) -> list[str]:
    """How each passage of the text that is still to come begins."""
    return [" ".join(passage.text.split()[:OPENING_WORDS]) + " …" for passage in _unread(store, reader, name)]


def remove_text(store: Store, reader: Reader, name: str) -> str:
    """No more of it comes, and trials that showed it still count. Returns a sentence that says so."""
    unread = len(_unread(store, reader, name))
    store.remove_own_text(reader, text_name(name))
    return f"Removed {text_name(name)}, with {unread} unread passage{'' if unread == 1 else 's'}. Your trials are kept."


def _unread(store: Store, reader: Reader, name: str) -> list[Passage]:
    texts, shown = store.own_texts(reader), _shown(store, reader)
    if text_name(name) not in texts:
        known = f"Their texts are {', '.join(map(repr, texts))}." if texts else "They have none."
        raise FontwrightError(f"Reader {reader.name!r} has no text called {name!r}. {known}")
    return [passage for passage in texts[text_name(name)] if passage.id not in shown]


def _shown(store: Store, reader: Reader) -> set[str]:
    return {trial.passage.id for trial in store.trials(reader)}
