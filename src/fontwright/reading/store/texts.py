"""The passages of a reader's own texts."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict

from fontwright.reading.records import Passage, Reader
from fontwright.reading.store.database import Database

UNNAMED_TEXT = "unnamed"  # as all texts are that were added with 0.2.0


class TextTable(Database):
    def own_passages(self, reader: Reader) -> list[Passage]:
        """Those cut from the reader's own texts, read or not, in reading order."""
        with self.reading() as db:
            rows = db.execute("SELECT passage FROM own_passages WHERE reader = ? ORDER BY position", (reader.id,))
            return [Passage.restore(json.loads(row["passage"])) for row in rows]

    def own_texts(self, reader: Reader) -> dict[str, list[Passage]]:
        """The same passages, by the name of the text that they were cut from."""
        passages = self.own_passages(reader)
        with self.reading() as db:
            names = {id: name for name, ids in _text_index(db, reader.id).items() for id in ids}
        texts: dict[str, list[Passage]] = {}
        for passage in passages:
            texts.setdefault(names.get(passage.id, UNNAMED_TEXT), []).append(passage)
        return texts

    def add_own_passages(self, reader: Reader, passages: Sequence[Passage], text_name: str = UNNAMED_TEXT) -> None:
        with self.writing() as db:
            insert_passages(db, reader.id, passages, text_name)

    def remove_own_text(self, reader: Reader, text_name: str) -> None:
        """A trial keeps its own copy of the passage that it showed."""
        with self.writing() as db:
            rows = [(reader.id, passage.id) for passage in self.own_texts(reader).get(text_name, ())]
            db.executemany("DELETE FROM own_passages WHERE reader = ? AND id = ?", rows)
            index = _text_index(db, reader.id)
            index.pop(text_name, None)
            _write_text_index(db, reader.id, index)


def passage_json(passage: Passage) -> str:
    return json.dumps(asdict(passage), ensure_ascii=False)


def insert_passages(db: sqlite3.Connection, reader_id: int, passages: Sequence[Passage], text_name: str) -> None:
    rows = [(reader_id, passage.id, passage_json(passage)) for passage in passages]
    db.executemany("INSERT OR IGNORE INTO own_passages (reader, id, passage) VALUES (?, ?, ?)", rows)
    if passages:
        index = _text_index(db, reader_id)
        index.setdefault(text_name, []).extend(passage.id for passage in passages)
        _write_text_index(db, reader_id, index)


def _text_index(db: sqlite3.Connection, reader_id: int) -> dict[str, list[str]]:
    """The ids of each text's passages. It is kept among the files."""
    row = db.execute("SELECT data FROM files WHERE reader = ? AND kind = 'texts'", (reader_id,)).fetchone()
    return json.loads(row["data"]) if row else {}


def _write_text_index(db: sqlite3.Connection, reader_id: int, index: dict[str, list[str]]) -> None:
    db.execute("INSERT OR REPLACE INTO files VALUES (?, 'texts', ?)", (reader_id, json.dumps(index).encode()))
