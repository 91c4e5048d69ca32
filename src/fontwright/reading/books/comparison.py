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
from typing import Self

from fontwright.reading.records import SEED_BITS, Arm, Reader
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

    @classmethod
    def of(cls, found: Setting, usual: Setting, usual_name: str) -> Self:
        """A new one, with a seed of its own."""
        return cls(comparison_id(found, usual), found, usual, usual_name, secrets.randbits(SEED_BITS), time.time())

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


def comparison_id(found: Setting, usual: Setting) -> str:
    return hashlib.sha256((found.digest + usual.digest).encode()).hexdigest()[:16]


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
