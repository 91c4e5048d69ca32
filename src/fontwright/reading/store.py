"""Readers and their trials in one SQLite file.

Every change is one statement that names the state it expects. A repeated or late request therefore changes nothing,
whichever tab, thread or process sends it.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Literal

import platformdirs

from fontwright.errors import FontwrightError
from fontwright.reading.identity import checked_name, folded, new_token, same_token
from fontwright.reading.records import Arm, Outcome, Passage, Phase, Point, Reader, Settings, Trial

PLAIN_VERSION = 1
NEWEST_VERSION = 3  # the later ones so far are studies', so anyone else's data still opens in the first release
APPLICATION_ID = 0x46777274  # "Fwrt"
FILE_NAME = "readers.sqlite"
BUSY_SECONDS = 15
UNNAMED_TEXT = "unnamed"  # as all texts are that were added with 0.2.0

FileKind = Literal["space", "usual", "found"]

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS readers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    token TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    settings TEXT NOT NULL,
    found TEXT,
    blocks INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS files (
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (reader, kind)
);
CREATE TABLE IF NOT EXISTS own_passages (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    id TEXT NOT NULL,
    passage TEXT NOT NULL,
    UNIQUE (reader, id)
);
CREATE TABLE IF NOT EXISTS trials (
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    number INTEGER NOT NULL,
    tab TEXT NOT NULL,
    phase TEXT NOT NULL,
    passage TEXT NOT NULL,
    asked INTEGER NOT NULL,
    point TEXT,
    arm TEXT,
    block INTEGER,
    pair INTEGER,
    sitting INTEGER NOT NULL,
    started_at REAL NOT NULL,
    outcome TEXT NOT NULL,
    seconds REAL,
    presses INTEGER,
    choice INTEGER,
    PRIMARY KEY (reader, number)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {PLAIN_VERSION};
COMMIT;
"""


class UnknownReaderError(FontwrightError):
    """There is no such reader, or there is none any more."""


class StorageError(FontwrightError):
    """The database is damaged, locked or on a full disk."""


def default_folder() -> Path:
    return Path(os.environ.get("FONTWRIGHT_DATA") or platformdirs.user_data_dir("fontwright", appauthor=False))


class Store:
    """The readers' database in `folder`. It is made for the first reader, and reads as empty until then.

    Safe to share between threads.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or default_folder()) / FILE_NAME
        self._opened = False
        self._open_if_there()

    def make(self) -> None:
        """Make the folder and the file, if they are absent."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
        except OSError as error:
            raise FontwrightError(f"Cannot keep readers' data in {self.path.parent}: {error.strerror}.") from error

    def _open_if_there(self) -> None:
        if self._opened or not os.path.exists(self.path):  # noqa: PTH110 (Path.exists raises in an unreadable folder)
            return
        with self._connected(self.path) as db:
            application, version, tables = db.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if tables == 0:
                db.executescript(SCHEMA)
            elif application != APPLICATION_ID:
                raise FontwrightError(f"{self.path} is not a Fontwright database.")
            elif version > NEWEST_VERSION:
                raise FontwrightError(f"{self.path} was written by a newer Fontwright. Upgrade to open it.")
        self._opened = True

    @contextmanager
    def transaction(self, *, exclusive: bool = False) -> Iterator[sqlite3.Connection]:
        """`exclusive` keeps other writers out from the start, for a change that depends on what it reads."""
        self._open_if_there()
        stored = self._opened
        with self._connected(self.path if stored else ":memory:") as db:
            if not stored:
                db.executescript(SCHEMA)
            if exclusive:
                db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def _connected(self, file: Path | str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as db, db:
                db.row_factory = sqlite3.Row
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA secure_delete = ON")
                yield db
        except sqlite3.Error as error:
            raise StorageError(f"Cannot use {self.path}: {error}.") from error

    def add_reader(
        self,
        name: str,
        settings: Settings,
        *,
        space: bytes,
        usual: bytes,
        own: Sequence[Passage] = (),
        text_name: str = UNNAMED_TEXT,
    ) -> Reader:
        """Keep a new reader with copies of their font space, usual font and own text, so that the files may go."""
        name = checked_name(name)
        self.make()
        with self.transaction() as db:
            id = insert_reader(db, name, settings)
            db.executemany("INSERT INTO files VALUES (?, ?, ?)", [(id, "space", space), (id, "usual", usual)])
            _insert_passages(db, id, own, text_name)
        return self.reader_by_id(id)

    def require_free(self, name: str) -> None:
        """Raise unless a reader of that name may be added, before slow work is done for them."""
        if self.holds_study():  # a reader with other settings would spoil its results
            raise FontwrightError(f"{self.path.parent} holds a study. Add participants on its overview.")
        if folded(checked_name(name)) in (folded(reader.name) for reader in self.readers()):
            raise _taken(name)

    def require_writable(self) -> None:
        """So that nobody is invited to read where no trial could be saved."""
        with self.transaction(exclusive=True) as db:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def holds_study(self) -> bool:
        """By what the file holds, whatever its format."""
        with self.transaction() as db:
            return db.execute("SELECT 1 FROM sqlite_master WHERE name = 'study'").fetchone() is not None

    def readers(self) -> list[Reader]:
        with self.transaction() as db:
            return [_reader(row) for row in db.execute("SELECT * FROM readers ORDER BY id")]

    def begun(self) -> list[Reader]:
        """Those who have been shown a passage, and so the readers of a group report. Raises if there are none."""
        with self.transaction() as db:
            rows = db.execute("SELECT * FROM readers WHERE id IN (SELECT reader FROM trials) ORDER BY id").fetchall()
        if not rows:
            raise FontwrightError("Nobody has read a passage yet.")
        return list(map(_reader, rows))

    def remaining(self, readers: Sequence[Reader]) -> list[Reader]:
        """Without those who have withdrawn since."""
        with self.transaction() as db:
            ids = {row["id"] for row in db.execute("SELECT id FROM readers")}
        return [reader for reader in readers if reader.id in ids]

    def reader(self, name: str) -> Reader:
        """The reader of that name, in any letter case."""
        with self.transaction() as db:
            row = db.execute("SELECT * FROM readers WHERE folded_name = ?", (folded(checked_name(name)),)).fetchone()
        if row is None:
            raise UnknownReaderError(f"There is no reader called {name!r}. `fontwright read --list` shows them all.")
        return _reader(row)

    def reader_by_token(self, token: str) -> Reader:
        with self.transaction() as db:
            return _reader_of(db, _holder(db, token))

    def reader_by_id(self, id: int) -> Reader:
        with self.transaction() as db:
            return _reader_of(db, id if abs(id) < 2**63 else None)

    def has_token(self, token: str) -> bool:
        with self.transaction() as db:
            return _holder(db, token) is not None

    def delete(self, reader: Reader) -> None:
        """Remove the reader, their files and their trials, overwriting the bytes."""
        with self.transaction() as db:
            db.execute("DELETE FROM readers WHERE id = ?", (reader.id,))

    def file(self, reader: Reader, kind: FileKind) -> bytes:
        """The reader's font space, usual font or, once `reader.found` is set, found font."""
        with self.transaction() as db:
            row = db.execute("SELECT data FROM files WHERE reader = ? AND kind = ?", (reader.id, kind)).fetchone()
        if row is None and kind != "found" and self.holds_study():
            return self.shared_file(kind)
        if row is None:
            raise UnknownReaderError(f"No {kind} file is stored for {reader.name!r}.")
        return bytes(row["data"])

    def shared_file(self, kind: FileKind) -> bytes:
        """A study's space or usual font, which is that of every participant without one of their own."""
        with self.transaction() as db:
            return bytes(db.execute("SELECT data FROM shared_files WHERE kind = ?", (kind,)).fetchone()["data"])

    def replace_usual(self, reader: Reader, name: str, font: bytes) -> None:
        """Change the usual font, which is possible until a confirmation trial has been shown."""
        with self.transaction() as db:
            changed = db.execute(
                "UPDATE readers SET settings = json_set(settings, '$.usual_name', ?) WHERE id = ?"
                " AND NOT EXISTS (SELECT 1 FROM trials WHERE reader = readers.id AND phase = ?)",
                (name, reader.id, Phase.CONFIRM),
            )
            if not changed.rowcount:
                raise FontwrightError(
                    f"The comparison with {reader.settings.usual_name} has begun, so the usual font cannot change."
                )
            db.execute("INSERT OR REPLACE INTO files VALUES (?, 'usual', ?)", (reader.id, font))

    def own_passages(self, reader: Reader) -> list[Passage]:
        """Those cut from the reader's own texts, read or not, in reading order."""
        with self.transaction() as db:
            rows = db.execute("SELECT passage FROM own_passages WHERE reader = ? ORDER BY position", (reader.id,))
            return [Passage.restore(json.loads(row["passage"])) for row in rows]

    def own_texts(self, reader: Reader) -> dict[str, list[Passage]]:
        """The same passages, by the name of the text that they were cut from."""
        passages = self.own_passages(reader)
        with self.transaction() as db:
            names = {id: name for name, ids in _text_index(db, reader.id).items() for id in ids}
        texts: dict[str, list[Passage]] = {}
        for passage in passages:
            texts.setdefault(names.get(passage.id, UNNAMED_TEXT), []).append(passage)
        return texts

    def add_own_passages(self, reader: Reader, passages: Sequence[Passage], text_name: str = UNNAMED_TEXT) -> None:
        with self.transaction(exclusive=True) as db:
            _insert_passages(db, reader.id, passages, text_name)

    def remove_own_text(self, reader: Reader, text_name: str) -> None:
        """A trial keeps its own copy of the passage that it showed."""
        with self.transaction(exclusive=True) as db:
            rows = [(reader.id, passage.id) for passage in self.own_texts(reader).get(text_name, ())]
            db.executemany("DELETE FROM own_passages WHERE reader = ? AND id = ?", rows)
            index = _text_index(db, reader.id)
            index.pop(text_name, None)
            _write_text_index(db, reader.id, index)

    def freeze_found(self, reader: Reader, point: Point, font: bytes) -> None:
        """Fix the font that confirmation tests and that the reader downloads. Only the first call has an effect."""
        with self.transaction() as db:
            query = "UPDATE readers SET found = ? WHERE id = ? AND found IS NULL"
            if db.execute(query, (json.dumps(point), reader.id)).rowcount:
                db.execute("INSERT INTO files VALUES (?, 'found', ?)", (reader.id, font))

    def request_blocks(self, reader: Reader, blocks: int) -> None:
        """Raise the number of confirmation blocks to `blocks`."""
        with self.transaction() as db:
            db.execute("UPDATE readers SET blocks = max(blocks, ?) WHERE id = ?", (blocks, reader.id))

    def trials(self, reader: Reader) -> list[Trial]:
        """In the order shown. The last may not have ended."""
        with self.transaction() as db:
            rows = db.execute("SELECT * FROM trials WHERE reader = ? ORDER BY number", (reader.id,))
            return [_trial(row) for row in rows]

    def add_trial(self, reader: Reader, trial: Trial, tab: str = "") -> None:
        """Keep a trial unless its number is taken. `tab` names the browser tab that shows it."""
        row = asdict(trial) | {"reader": reader.id, "tab": tab}
        row["passage"] = _passage_json(trial.passage)
        row["point"] = None if trial.point is None else json.dumps(trial.point)
        with self.transaction() as db:
            db.execute(f"INSERT OR IGNORE INTO trials ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)

    def tab_of(self, reader: Reader, number: int) -> str | None:
        with self.transaction() as db:
            row = db.execute("SELECT tab FROM trials WHERE reader = ? AND number = ?", (reader.id, number)).fetchone()
        return None if row is None else str(row["tab"])

    def advance_trial(self, reader: Reader, trial: Trial, *, was: Outcome) -> None:
        """Store the trial's result, provided that its stored outcome is still `was`."""
        with self.transaction() as db:
            db.execute(
                "UPDATE trials SET outcome = ?, seconds = ?, presses = ?, choice = ?"
                " WHERE reader = ? AND number = ? AND outcome = ?",
                (trial.outcome, trial.seconds, trial.presses, trial.choice, reader.id, trial.number, was),
            )


def insert_reader(db: sqlite3.Connection, name: str, settings: Settings) -> int:
    """Returns the new reader's id."""
    added = db.execute(
        "INSERT OR IGNORE INTO readers (name, folded_name, token, created_at, settings) VALUES (?, ?, ?, ?, ?)",
        (name, folded(name), new_token(), time.time(), json.dumps(asdict(settings))),
    )
    if not added.rowcount or added.lastrowid is None:
        raise _taken(name)
    return added.lastrowid


def _taken(name: str) -> FontwrightError:
    return FontwrightError(f"There is already a reader called {name.strip()!r}.")


def _reader_of(db: sqlite3.Connection, id: int | None) -> Reader:
    row = db.execute("SELECT * FROM readers WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise UnknownReaderError("This link belongs to no reader. The data may have been deleted.")
    return _reader(row)


def _holder(db: sqlite3.Connection, token: str) -> int | None:
    """The id of the reader with that token. The time that an index takes would depend on the guess."""
    matches = [row["id"] for row in db.execute("SELECT id, token FROM readers") if same_token(token, row["token"])]
    return matches[0] if matches else None


def _passage_json(passage: Passage) -> str:
    return json.dumps(asdict(passage), ensure_ascii=False)


def _insert_passages(db: sqlite3.Connection, reader_id: int, passages: Sequence[Passage], text_name: str) -> None:
    rows = [(reader_id, passage.id, _passage_json(passage)) for passage in passages]
    db.executemany("INSERT OR IGNORE INTO own_passages (reader, id, passage) VALUES (?, ?, ?)", rows)
    if passages:
        index = _text_index(db, reader_id)
        index.setdefault(text_name, []).extend(passage.id for passage in passages)
        _write_text_index(db, reader_id, index)


def _text_index(db: sqlite3.Connection, reader_id: int) -> dict[str, list[str]]:
    """The ids of each text's passages. It is kept among the files, where earlier releases pass over it."""
    row = db.execute("SELECT data FROM files WHERE reader = ? AND kind = 'texts'", (reader_id,)).fetchone()
    return json.loads(row["data"]) if row else {}


def _write_text_index(db: sqlite3.Connection, reader_id: int, index: dict[str, list[str]]) -> None:
    db.execute("INSERT OR REPLACE INTO files VALUES (?, 'texts', ?)", (reader_id, json.dumps(index).encode()))


def _point(stored: str | None) -> Point | None:
    return None if stored is None else tuple(json.loads(stored))


def _reader(row: sqlite3.Row) -> Reader:
    return Reader(
        id=row["id"],
        name=row["name"],
        token=row["token"],
        created_at=row["created_at"],
        settings=Settings.restore(json.loads(row["settings"])),
        found=_point(row["found"]),
        blocks=row["blocks"],
    )


def _trial(row: sqlite3.Row) -> Trial:
    return Trial(
        number=row["number"],
        phase=Phase(row["phase"]),
        passage=Passage.restore(json.loads(row["passage"])),
        asked=bool(row["asked"]),
        point=_point(row["point"]),
        arm=row["arm"] and Arm(row["arm"]),
        block=row["block"],
        pair=row["pair"],
        sitting=row["sitting"],
        started_at=row["started_at"],
        outcome=Outcome(row["outcome"]),
        seconds=row["seconds"],
        presses=row["presses"],
        choice=row["choice"],
    )
