"""The two settings that take turns in a reader's books. One comparison runs on from book to book.

It has its own copy of both, so a later search or another usual font changes nothing under test.
"""

import hashlib
import json
import secrets
import sqlite3
import time
from dataclasses import asdict, dataclass, field
from functools import lru_cache

from fontwright.errors import FontwrightError
from fontwright.reading.records import SEED_BITS, Arm, Reader
from fontwright.reading.session.fonts import SessionFonts
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.usual_font import drawn_characters
from fontwright.reading.store import Store

_drawn = lru_cache(16)(drawn_characters)


@dataclass(frozen=True)
class Comparison:
    id: str  # a digest of both settings, so that going back to a pair takes up its test again
    found: Setting
    usual: Setting
    usual_name: str
    seed: int = field(repr=False)
    began_at: float
    fixed: Arm | None = None  # the one setting to read in, untimed; None while they take turns
    settled: bool = False

    @property
    def key(self) -> str:
        """It changes with the settings that a screen must fit."""
        return f"{self.id}-{self.sides.index(self.fixed)}" if self.fixed else self.id

    @property
    def sides(self) -> tuple[Arm, Arm]:
        """The page knows the settings only by their place in this."""
        return (Arm.FOUND, Arm.USUAL) if self.seed % 2 else (Arm.USUAL, Arm.FOUND)

    def setting(self, arm: Arm) -> Setting:
        return self.found if arm is Arm.FOUND else self.usual

    @property
    def characters(self) -> frozenset[str]:
        """Those that both fonts draw."""
        return _drawn(self.found.sfnt) & _drawn(self.usual.sfnt)


def comparisons(db: sqlite3.Connection, reader: Reader) -> list[Comparison]:
    """The one in use comes first."""
    rows = db.execute("SELECT * FROM comparisons WHERE reader = ? ORDER BY taken DESC", (reader.id,))
    return [
        Comparison(
            row["id"],
            Setting(row["found_font"], Layout(**json.loads(row["found_layout"]))),
            Setting(row["usual_font"], Layout(**json.loads(row["usual_layout"]))),
            row["usual_name"],
            row["seed"],
            row["began_at"],
            row["fixed"] and Arm(row["fixed"]),
            bool(row["settled"]),
        )
        for row in rows
    ]


def latest(store: Store, reader: Reader) -> Comparison | None:
    """Of the reader's settings as they are now. A search's answer so far is none: it changes with every passage."""
    if reader.found is None and reader.preferred is None:
        return None
    fonts = SessionFonts(store, reader)
    found, usual = fonts.found(reader, []), fonts.usual(reader)
    id = hashlib.sha256((found.digest + usual.digest).encode()).hexdigest()[:16]
    return Comparison(id, found, usual, reader.settings.usual_name, secrets.randbits(SEED_BITS), time.time())


def in_use(store: Store, reader: Reader) -> Comparison | None:
    """The stored one if it has timed a screen, and otherwise the latest, which may not be stored yet."""
    with store.reading() as db:
        stored = comparisons(db, reader)
        query = "SELECT 1 FROM screens WHERE reader = ? AND comparison = ?"
        if stored and db.execute(query, (reader.id, stored[0].id)).fetchone():
            return stored[0]
    newest = latest(store, reader)
    return next((one for one in stored if newest and one.id == newest.id), newest)


def take_up(store: Store, reader: Reader, comparison: Comparison) -> Comparison:
    """Put it in use, and give it as stored: one of the same two settings keeps its seed and its screens."""
    layouts = [json.dumps(asdict(setting.layout)) for setting in (comparison.found, comparison.usual)]
    fonts = (comparison.found.sfnt, comparison.usual.sfnt)
    with store.writing() as db:
        taken = db.execute("SELECT coalesce(max(taken), 0) + 1 FROM comparisons WHERE reader = ?", (reader.id,))
        key = (reader.id, comparison.id, taken.fetchone()[0])
        db.execute(
            "INSERT INTO comparisons VALUES (?, ?, ?, ?, ?, NULL, 0, ?, ?, ?, ?, ?)"
            " ON CONFLICT (reader, id) DO UPDATE SET taken = excluded.taken",
            (*key, comparison.seed, comparison.began_at, comparison.usual_name, *layouts, *fonts),
        )
        return comparisons(db, reader)[0]


def begin(store: Store, reader: Reader) -> Comparison | None:
    """When a book is opened."""
    comparison = in_use(store, reader)
    return comparison and take_up(store, reader, comparison)


def renew(store: Store, reader: Reader) -> None:
    """Go over to the reader's latest settings."""
    take_up(store, reader, _required(latest(store, reader)))


def read_in(store: Store, reader: Reader, arm: Arm | None) -> None:
    """In one setting, untimed. With None, they take turns again."""
    comparison = _required(begin(store, reader))
    if arm is None and comparison.settled:
        raise FontwrightError("This test has its answer, and does not go on.")
    with store.writing() as db:
        db.execute("UPDATE comparisons SET fixed = ? WHERE reader = ? AND id = ?", (arm, reader.id, comparison.id))


def _required(comparison: Comparison | None) -> Comparison:
    if comparison is None:
        raise FontwrightError("There is no new setting to test yet.")
    return comparison
