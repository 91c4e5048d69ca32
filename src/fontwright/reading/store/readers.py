"""Readers, their files, and how far each has come."""

import json
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal

from fontwright.errors import FontwrightError
from fontwright.reading.identity import checked_name, folded, new_token, same_token
from fontwright.reading.records import Passage, Phase, Point, Reader, Route, Settings
from fontwright.reading.store.database import Database
from fontwright.reading.store.texts import UNNAMED_TEXT, insert_passages

FileKind = Literal["space", "usual", "preferred", "found"]


class UnknownReaderError(FontwrightError):
    """There is no such reader, or there is none any more."""


class ReaderTable(Database):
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
        with self.writing() as db:
            id = insert_reader(db, name, settings)
            db.executemany("INSERT INTO files VALUES (?, ?, ?)", [(id, "space", space), (id, "usual", usual)])
            insert_passages(db, id, own, text_name)
        return self.reader_by_id(id)

    def require_free(self, name: str) -> None:
        """Raise unless a reader of that name may be added, before slow work is done for them."""
        if self.holds_study():  # a reader with other settings would spoil its results
            raise FontwrightError(f"{self.path.parent} holds a study. Add participants on its overview.")
        if folded(checked_name(name)) in (folded(reader.name) for reader in self.readers()):
            raise _taken(name)

    def readers(self) -> list[Reader]:
        with self.reading() as db:
            return [_reader(row) for row in db.execute("SELECT * FROM readers ORDER BY id")]

    def begun(self) -> list[Reader]:
        """Those who have read or chosen, and so the readers of a group report. Raises if there are none."""
        with self.reading() as db:
            rows = db.execute(
                "SELECT * FROM readers WHERE id IN (SELECT reader FROM trials UNION SELECT reader FROM choices)"
                " ORDER BY id"
            ).fetchall()
        if not rows:
            raise FontwrightError("Nobody has read a passage yet.")
        return list(map(_reader, rows))

    def remaining(self, readers: Sequence[Reader]) -> list[Reader]:
        """Without those who have withdrawn since."""
        with self.reading() as db:
            ids = {row["id"] for row in db.execute("SELECT id FROM readers")}
        return [reader for reader in readers if reader.id in ids]

    def reader(self, name: str) -> Reader:
        """The reader of that name, in any letter case."""
        with self.reading() as db:
            row = db.execute("SELECT * FROM readers WHERE folded_name = ?", (folded(checked_name(name)),)).fetchone()
        if row is None:
            raise UnknownReaderError(f"There is no reader called {name!r}. `fontwright read --list` shows them all.")
        return _reader(row)

    def reader_by_token(self, token: str) -> Reader:
        with self.reading() as db:
            return _reader_of(db, _holder(db, token))

    def reader_by_id(self, id: int) -> Reader:
        with self.reading() as db:
            return _reader_of(db, id if abs(id) < 2**63 else None)

    def has_token(self, token: str) -> bool:
        with self.reading() as db:
            return _holder(db, token) is not None

    def delete(self, reader: Reader) -> None:
        """Remove the reader, their files and their trials, overwriting the bytes."""
        with self.writing() as db:
            db.execute("DELETE FROM readers WHERE id = ?", (reader.id,))

    def file(self, reader: Reader, kind: FileKind) -> bytes:
        """The reader's font space, usual font or, once the reader has that point, preferred or found font."""
        with self.reading() as db:
            row = db.execute("SELECT data FROM files WHERE reader = ? AND kind = ?", (reader.id, kind)).fetchone()
        if row is None and kind in ("space", "usual") and self.holds_study():
            return self.shared_file(kind)
        if row is None:
            raise UnknownReaderError(f"No {kind} file is stored for {reader.name!r}.")
        return bytes(row["data"])

    def shared_file(self, kind: FileKind) -> bytes:
        """A study's space or usual font, which is that of every participant without one of their own."""
        with self.reading() as db:
            return bytes(db.execute("SELECT data FROM shared_files WHERE kind = ?", (kind,)).fetchone()["data"])

    def replace_usual(self, reader: Reader, settings: Settings, font: bytes) -> None:
        """Change the usual setting, which is possible until a confirmation trial has been shown."""
        with self.writing() as db:
            changed = db.execute(
                "UPDATE readers SET settings = ? WHERE id = ?"
                " AND NOT EXISTS (SELECT 1 FROM trials WHERE reader = readers.id AND phase = ?)",
                (json.dumps(asdict(settings)), reader.id, Phase.CONFIRM),
            )
            if not changed.rowcount:
                raise FontwrightError(
                    f"The comparison with {reader.settings.usual_name} has begun, so the usual setting cannot change."
                )
            db.execute("INSERT OR REPLACE INTO files VALUES (?, 'usual', ?)", (reader.id, font))

    def take_route(self, reader: Reader, route: Route, blocks: int = 0) -> None:
        """Provided that they are still where `reader` says. The route of the test freezes their preferred font."""
        with self.writing() as db:
            taken = db.execute(
                "UPDATE readers SET route = ?, blocks = ? WHERE id = ? AND route IS ?"
                " AND NOT EXISTS (SELECT 1 FROM trials WHERE reader = readers.id)",
                (route, blocks, reader.id, reader.route),
            )
            if taken.rowcount and route is Route.TEST:
                db.execute("UPDATE readers SET found = preferred WHERE id = ?", (reader.id,))
                db.execute(
                    "INSERT INTO files SELECT reader, 'found', data FROM files WHERE reader = ? AND kind = 'preferred'",
                    (reader.id,),
                )

    def freeze_preferred(self, reader: Reader, point: Point, font: bytes) -> None:
        """Fix the answer of the reader's choices. Only the first call has an effect."""
        self._freeze(reader, "preferred", point, font)

    def freeze_found(self, reader: Reader, point: Point, font: bytes) -> None:
        """Fix the font that confirmation tests and that the reader downloads. Only the first call has an effect."""
        self._freeze(reader, "found", point, font)

    def _freeze(self, reader: Reader, kind: Literal["preferred", "found"], point: Point, font: bytes) -> None:
        with self.writing() as db:
            query = f"UPDATE readers SET {kind} = ? WHERE id = ? AND {kind} IS NULL"
            if db.execute(query, (json.dumps(point), reader.id)).rowcount:
                db.execute("INSERT INTO files VALUES (?, ?, ?)", (reader.id, kind, font))

    def request_blocks(self, reader: Reader, blocks: int) -> None:
        """Raise the number of confirmation blocks to `blocks`."""
        with self.writing() as db:
            db.execute("UPDATE readers SET blocks = max(blocks, ?) WHERE id = ?", (blocks, reader.id))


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


def stored_point(stored: str | None) -> Point | None:
    return None if stored is None else tuple(json.loads(stored))


def _reader(row: sqlite3.Row) -> Reader:
    return Reader(
        id=row["id"],
        name=row["name"],
        token=row["token"],
        created_at=row["created_at"],
        settings=Settings.restore(json.loads(row["settings"])),
        found=stored_point(row["found"]),
        blocks=row["blocks"],
        route=(route := dict(row).get("route")) and Route(route),
        preferred=stored_point(dict(row).get("preferred")),
    )
