"""The fonts that a designer keeps. Each has its file with it, since another model draws other fonts from its link."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from urllib.parse import parse_qsl

from fontwright.errors import FontwrightError
from fontwright.web.studio.links import link_in

FILE_NAME = "shortlist.sqlite3"  # in the data folder
FORMAT_VERSION = 1
MAX_KEPT = 100  # fonts, of about 0.2 MB each
BUSY_SECONDS = 10  # for which another studio's change is waited for
# Numbers are never used again, so a page that is out of date cannot remove the wrong font.
TABLE = """CREATE TABLE fonts (
    number INTEGER PRIMARY KEY AUTOINCREMENT, link TEXT NOT NULL, model TEXT NOT NULL, name TEXT NOT NULL,
    notes TEXT NOT NULL, ttf BLOB NOT NULL, removed INTEGER NOT NULL DEFAULT 0, UNIQUE (link, model)
)"""
GONE = "That font is no longer on the shortlist."


@dataclass(frozen=True)
class Entry:
    link: str  # a `Link.query`
    model: str  # its id
    name: str
    notes: str  # a query too: what else the page's address said of it, such as the file that it started from

    @property
    def sources(self) -> list[str]:
        return link_in(dict(parse_qsl(self.link))).sources


@dataclass(frozen=True)
class Shortlist:
    """Safe to share between threads and processes. The file is made for the first font."""

    path: Path

    def entries(self) -> dict[int, Entry]:
        """By their numbers, in the order of keeping."""
        with self._opened() as db:
            rows = db.execute("SELECT number, link, model, name, notes FROM fonts WHERE NOT removed ORDER BY number")
            return {number: Entry(*rest) for number, *rest in rows}

    def font(self, number: int) -> tuple[str, bytes]:
        """Its name, and its TTF."""
        with self._opened() as db:
            if not (row := db.execute("SELECT name, ttf FROM fonts WHERE number = ?", [number]).fetchone()):
                raise FontwrightError(GONE)
            return row[0], row[1]

    def require_room(self, link: str, model: str) -> None:
        with self._opened() as db:
            _require_room(db, link, model)

    def keep(self, entry: Entry, ttf: bytes) -> None:
        """A font that is there already keeps its place, and takes the new name."""
        with self._opened(writing=True) as db:
            _require_room(db, entry.link, entry.model)
            db.execute("DELETE FROM fonts WHERE removed")
            db.execute(
                "INSERT INTO fonts (link, model, name, notes, ttf) VALUES (?, ?, ?, ?, ?) ON CONFLICT (link, model)"
                " DO UPDATE SET name = excluded.name, notes = excluded.notes, ttf = excluded.ttf",
                [*astuple(entry), ttf],
            )

    def remove(self, number: int) -> None:
        """It can be put back until the next change or `erase_removed`."""
        with self._opened(writing=True) as db:
            db.execute("DELETE FROM fonts WHERE removed AND number != ?", [number])
            db.execute("UPDATE fonts SET removed = 1 WHERE number = ?", [number])

    def erase_removed(self) -> None:
        if self.path.exists():
            with self._opened(writing=True) as db:
                db.execute("DELETE FROM fonts WHERE removed")

    def put_back(self, number: int) -> None:
        with self._opened(writing=True) as db:
            if not db.execute("UPDATE fonts SET removed = 0 WHERE number = ?", [number]).rowcount:
                raise FontwrightError(GONE)

    @contextmanager
    def _opened(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        try:
            if writing and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            file = self.path if self.path.exists() else ":memory:"
            with closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as db, db:
                db.execute("PRAGMA secure_delete = ON")
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                (version,) = db.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise FontwrightError("A newer Fontwright wrote this shortlist. Upgrade to use it; it is unharmed.")
                if not version:
                    db.execute(TABLE if writing else TABLE.replace("TABLE", "TEMPORARY TABLE"))
                if writing and not version:
                    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                yield db
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise FontwrightError(f"Cannot use the shortlist in {self.path}: {cause}.") from error


def _require_room(db: sqlite3.Connection, link: str, model: str) -> None:
    others = "SELECT count(*) FROM fonts WHERE NOT removed AND (link, model) != (?, ?)"
    if db.execute(others, [link, model]).fetchone()[0] >= MAX_KEPT:
        raise FontwrightError(f"The shortlist holds {MAX_KEPT} fonts at most. Remove one to keep another.")
