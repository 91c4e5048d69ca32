"""A study: a readers' database of its own, whose readers share their settings, font space and usual font."""

import hashlib
import itertools
import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from fontwright.errors import FontwrightError
from fontwright.reading.identity import checked_name, folded, new_token
from fontwright.reading.records import SEED_BITS, Reader, Settings
from fontwright.reading.store import STUDY_VERSION, Store, has_database, insert_reader

MAX_PARTICIPANTS = 200
MAX_TITLE_CHARACTERS = 100
MAX_PARTICIPANTS_PASSAGES = 500  # from own texts; this also bounds the trials that a search has to be fitted to

# From format 1 to 2. Only a study's database takes this step, so any other still opens in earlier releases.
MIGRATION = (
    "CREATE TABLE study (title TEXT NOT NULL, token TEXT NOT NULL, settings TEXT NOT NULL)",
    "CREATE TABLE shared_files (kind TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "DELETE FROM sqlite_sequence WHERE name = 'readers'",  # from here on it counts the participants ever enrolled
    f"PRAGMA user_version = {STUDY_VERSION}",
)


@dataclass(frozen=True)
class Study:
    title: str
    token: str = field(repr=False)  # the unguessable part of the overview's link
    settings: Settings  # each participant's seed follows from this one and their name
    enrolled: int  # ever, including those who have withdrawn


class StudyStore(Store):
    """The study in `folder`."""

    def __init__(self, folder: Path) -> None:
        no_study = FontwrightError(f"There is no study in {folder}. `fontwright study create` makes one.")
        if not has_database(folder):
            raise no_study
        super().__init__(folder)
        if not self.holds_study():
            raise no_study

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
        title = title.strip()
        names = _new_names(names, numbered, taken=(), enrolled=0)
        store = Store(folder)
        with store.transaction(exclusive=True) as db:
            _require_unused(store)
            for statement in MIGRATION:
                db.execute(statement)
            db.execute("INSERT INTO study VALUES (?, ?, ?)", (title, new_token(), json.dumps(asdict(settings))))
            db.executemany("INSERT INTO shared_files VALUES (?, ?)", [("space", space), ("usual", usual)])
            _insert_participants(db, names, settings)
        return cls(folder)

    @staticmethod
    def require_possible(folder: Path, title: str, names: Sequence[str], numbered: int) -> None:
        """Raise what `create` would, before slow work is done for it."""
        if not 0 < len(title.strip()) <= MAX_TITLE_CHARACTERS or not title.strip().isprintable():
            raise FontwrightError(f"A study's title needs 1 to {MAX_TITLE_CHARACTERS} printable characters.")
        _new_names(names, numbered, taken=(), enrolled=0)
        if has_database(folder):
            _require_unused(Store(folder))

    def study(self) -> Study:
        with self.transaction() as db:
            row = db.execute("SELECT *, (SELECT seq FROM sqlite_sequence WHERE name = 'readers') FROM study").fetchone()
        return Study(row["title"], row["token"], Settings.restore(json.loads(row["settings"])), row[-1] or 0)

    def add_participants(self, names: Sequence[str] = (), numbered: int = 0) -> None:
        """All of them, or none."""
        with self.transaction(exclusive=True) as db:
            study, taken = self.study(), [reader.name for reader in self.readers()]
            _insert_participants(db, _new_names(names, numbered, taken, study.enrolled), study.settings)

    def replace_token(self, reader: Reader) -> None:
        """The old link stops working at once. The session goes on under the new one."""
        with self.transaction() as db:
            db.execute("UPDATE readers SET token = ? WHERE id = ?", (new_token(), reader.id))

    def replace_overview_token(self) -> None:
        with self.transaction() as db:
            db.execute("UPDATE study SET token = ?", (new_token(),))


def listed_names(text: str) -> list[str]:
    """One name a line, as typed or as pasted from one column of a spreadsheet."""
    lines = [line.strip() for line in text.splitlines()]
    for number, line in enumerate(lines, start=1):
        if "\t" in line:
            raise FontwrightError(f"Line {number} has several columns. Give only the names, one on each line.")
    return [" ".join(line.split()) for line in lines if line]


def _require_unused(store: Store) -> None:
    """The overview would show the data of any reader who is there."""
    if store.holds_study() or store.readers():
        raise FontwrightError(f"{store.path.parent} holds a study or readers already. Give each study a new folder.")


def _new_names(names: Sequence[str], numbered: int, taken: Sequence[str], enrolled: int) -> list[str]:
    """The names given, and then numbers. Those of participants who have withdrawn are not used again."""
    if len(taken) + len(names) + numbered > MAX_PARTICIPANTS:
        raise FontwrightError(f"A study has at most {MAX_PARTICIPANTS} participants.")
    names, used = list(map(checked_name, names)), set(map(folded, taken))
    for name in names:
        if folded(name) in used:
            raise FontwrightError(f"The name {name!r} would be in the study twice.")
        used.add(folded(name))
    numbers = (f"P{number:03}" for number in itertools.count(enrolled + len(names) + 1))
    return names + list(itertools.islice((name for name in numbers if folded(name) not in used), numbered))


def _insert_participants(db: sqlite3.Connection, names: Sequence[str], settings: Settings) -> None:
    for name in names:
        digest = hashlib.sha256(f"{settings.seed} {folded(name)}".encode()).digest()
        insert_reader(db, name, replace(settings, seed=int.from_bytes(digest[: SEED_BITS // 8])))
