"""A study: a readers' database of its own, whose readers share their settings, font space and usual font."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from fontwright.errors import FontwrightError
from fontwright.reading.identity import checked_name, checked_text, folded, highest_number, new_token
from fontwright.reading.records import SEED_BITS, Reader, Settings
from fontwright.reading.store import Store
from fontwright.reading.store.readers import insert_reader
from fontwright.reading.store.schema import ENROLLED

MAX_PARTICIPANTS = 200
MAX_TITLE_CHARACTERS = 100
MAX_PARTICIPANTS_PASSAGES = 500  # from own texts; this also bounds the trials that a search has to be fitted to

# What a study has beyond any other readers' database.
SCHEMA = (
    "CREATE TABLE study (title TEXT NOT NULL, token TEXT NOT NULL, settings TEXT NOT NULL, last_number INTEGER)",
    "CREATE TABLE shared_files (kind TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "DELETE FROM sqlite_sequence WHERE name = 'readers'",  # from here on it counts the participants ever enrolled
)


class StaleListError(FontwrightError):
    """Participants were added since the list that a request rests on was seen."""


@dataclass(frozen=True)
class Study:
    title: str
    token: str = field(repr=False)  # the unguessable part of the overview's link
    settings: Settings  # each participant's seed follows from this one and their name
    enrolled: int  # ever, including those who have withdrawn
    last_number: int  # the next numbered participant gets the one after it


class StudyStore(Store):
    """The study in `folder`, brought up to the newest format. A plain `Store` reads it and leaves it as it is."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        if not self.holds_study():
            raise FontwrightError(f"There is no study in {folder}. `fontwright study create` makes one.")
        self.require_writable()

    @classmethod
    def create(
        cls,
        folder: Path,
        title: str,
        settings: Settings,
        *,
        space: bytes,
        usual: bytes,
        names: Sequence[str] = (),
        numbered: int = 0,
    ) -> Self:
        """The whole study, or none."""
        cls.require_possible(folder, title, names, numbered)
        title, names = _checked_title(title), _new_names(names, numbered)
        store = Store(folder)
        store.make()
        with store.writing() as db:
            _require_unused(store)
            for statement in SCHEMA:
                db.execute(statement)
            db.execute("INSERT INTO study VALUES (?, ?, ?, 0)", (title, new_token(), json.dumps(asdict(settings))))
            db.executemany("INSERT INTO shared_files VALUES (?, ?)", [("space", space), ("usual", usual)])
            _insert_participants(db, names, settings)
        return cls(folder)

    @staticmethod
    def require_possible(folder: Path, title: str, names: Sequence[str], numbered: int) -> None:
        """Raise what `create` would, before slow work is done for it."""
        _checked_title(title)
        _new_names(names, numbered)
        _require_unused(Store(folder))

    def study(self) -> Study:
        with self.reading() as db:
            row = db.execute(f"SELECT *, {ENROLLED} AS enrolled FROM study").fetchone()
        settings = Settings.restore(json.loads(row["settings"]))
        return Study(row["title"], row["token"], settings, row["enrolled"], row["last_number"])

    def add_participants(self, names: Sequence[str] = (), numbered: int = 0, *, enrolled: int | None = None) -> None:
        """All of them, or none. With the `Study.enrolled` that the caller last saw, a repeated call adds nobody."""
        with self.writing() as db:
            study, taken = self.study(), [reader.name for reader in self.readers()]
            if enrolled not in (None, study.enrolled):
                raise StaleListError("Participants were added a moment ago. Check the list before you add more.")
            _insert_participants(db, _new_names(names, numbered, taken, study.last_number), study.settings)

    def replace_token(self, reader: Reader) -> None:
        """The old link stops working at once. The session goes on under the new one."""
        with self.writing() as db:
            db.execute("UPDATE readers SET token = ? WHERE id = ?", (new_token(), reader.id))

    def replace_overview_token(self) -> None:
        with self.writing() as db:
            db.execute("UPDATE study SET token = ?", (new_token(),))


def _require_unused(store: Store) -> None:
    """The overview would show the data of any reader who is there."""
    if store.holds_study() or store.readers():
        raise FontwrightError(f"{store.path.parent} holds a study or readers already. Give each study a new folder.")


def _checked_title(title: str) -> str:
    return checked_text(title, "A study's title", MAX_TITLE_CHARACTERS)


def _new_names(names: Sequence[str], numbered: int, taken: Sequence[str] = (), last_number: int = 0) -> list[str]:
    """The names given, and then numbers above any that the study has had."""
    if len(taken) + len(names) + numbered > MAX_PARTICIPANTS:
        raise FontwrightError(f"A study has at most {MAX_PARTICIPANTS} participants.")
    names, used = list(map(checked_name, names)), set(map(folded, taken))
    for name in names:
        if folded(name) in used:
            raise FontwrightError(f"The name {name!r} would be in the study twice.")
        used.add(folded(name))
    first = max(last_number + len(names), highest_number(used)) + 1
    return names + [f"P{number:03}" for number in range(first, first + numbered)]


def _insert_participants(db: sqlite3.Connection, names: Sequence[str], settings: Settings) -> None:
    for name in names:
        digest = hashlib.sha256(f"{settings.seed} {folded(name)}".encode()).digest()
        insert_reader(db, name, replace(settings, seed=int.from_bytes(digest[: SEED_BITS // 8])))
    db.execute("UPDATE study SET last_number = max(last_number + ?, ?)", (len(names), highest_number(names)))
