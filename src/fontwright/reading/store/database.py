"""The file of the readers' database, and connections to it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from fontwright.errors import FontwrightError
from fontwright.reading.store.schema import APPLICATION_ID, NEWEST_VERSION, stand_in, upgrade, version_of

FILE_NAME = "readers.sqlite"
BUSY_SECONDS = 15


class StorageError(FontwrightError):
    """The database is damaged, locked or on a full disk."""


def default_folder() -> Path:
    return Path(os.environ.get("FONTWRIGHT_DATA") or platformdirs.user_data_dir("fontwright", appauthor=False))


class Database:
    """Reading leaves a file of any format as it is. The first change brings it up to the newest."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or default_folder()) / FILE_NAME
        self._known_version = 0
        self._version()

    def make(self) -> None:
        """Make the folder and the file, if they are absent."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
        except OSError as error:
            raise FontwrightError(f"Cannot keep readers' data in {self.path.parent}: {error.strerror}.") from error

    def require_writable(self) -> None:
        """So that nobody is invited to read where no trial could be saved."""
        with self.writing() as db:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def holds_study(self) -> bool:
        """By what the file holds, whatever its format."""
        with self.reading() as db:
            return db.execute("SELECT 1 FROM sqlite_master WHERE name = 'study'").fetchone() is not None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that can change nothing. In an earlier format, a row lacks the columns added since."""
        version = self._version()
        with self._connected(self.path if version else ":memory:") as db:
            if not version:
                upgrade(db)
            elif version < NEWEST_VERSION:
                stand_in(db)
            db.execute("PRAGMA query_only = ON")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. It keeps other writers out from the start, so a change may depend on what it reads."""
        version = self._version()
        with self._connected(self.path if self._exists() else ":memory:") as db:
            db.execute("BEGIN IMMEDIATE")
            if version < NEWEST_VERSION:
                upgrade(db)
            yield db

    def _exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 (Path.exists raises in an unreadable folder)

    def _version(self) -> int:
        """0 while nothing is stored. Until it is the newest, another process may raise it at any time."""
        if self._known_version < NEWEST_VERSION and self._exists():
            with self._connected(self.path) as db:
                tables = db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
                if tables and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                    raise FontwrightError(f"{self.path} is not a Fontwright database.")
                if (version := version_of(db)) > NEWEST_VERSION:
                    raise FontwrightError(f"{self.path} was written by a newer Fontwright. Upgrade to open it.")
            self._known_version = version
        return self._known_version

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
