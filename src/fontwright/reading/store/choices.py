"""A reader's choices between two settings."""

import json

from fontwright.reading.records import Choice, Reader
from fontwright.reading.store.database import Database


class ChoiceTable(Database):
    def choices(self, reader: Reader) -> list[Choice]:
        """In the order made."""
        with self.reading() as db:
            rows = db.execute("SELECT * FROM choices WHERE reader = ? ORDER BY number", (reader.id,))
            return [
                Choice(number, (tuple(json.loads(first)), tuple(json.loads(second))), picked, made_at)
                for _, number, first, second, picked, made_at in rows
            ]

    def add_choice(self, reader: Reader, choice: Choice) -> None:
        """Keep a choice unless its number is taken."""
        row = (reader.id, choice.number, *map(json.dumps, choice.points), choice.picked, choice.made_at)
        with self.writing() as db:
            db.execute("INSERT OR IGNORE INTO choices VALUES (?, ?, ?, ?, ?, ?)", row)
