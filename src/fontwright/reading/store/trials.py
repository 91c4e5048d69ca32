"""A reader's timed trials."""

import json
import sqlite3
from dataclasses import asdict

from fontwright.reading.records import Arm, Outcome, Passage, Phase, Reader, Trial
from fontwright.reading.store.database import Database
from fontwright.reading.store.readers import stored_point
from fontwright.reading.store.texts import passage_json


class TrialTable(Database):
    def trials(self, reader: Reader) -> list[Trial]:
        """In the order shown. The last may not have ended."""
        with self.reading() as db:
            rows = db.execute("SELECT * FROM trials WHERE reader = ? ORDER BY number", (reader.id,))
            return [_trial(row) for row in rows]

    def others_times(self, reader: Reader) -> list[tuple[int, int, str, float]]:
        """The reader's id, sitting, passage's id and seconds of everyone else's trials that counted."""
        with self.reading() as db:
            query = (
                "SELECT reader, sitting, json_extract(passage, '$.id'), seconds FROM trials"
                " WHERE reader != ? AND outcome = ? ORDER BY reader, number"
            )
            return list(map(tuple, db.execute(query, (reader.id, Outcome.COUNTED))))

    def add_trial(self, reader: Reader, trial: Trial, tab: str = "") -> None:
        """Keep a trial unless its number is taken. `tab` names the browser tab that shows it."""
        row = asdict(trial) | {"reader": reader.id, "tab": tab}
        row["passage"] = passage_json(trial.passage)
        row["point"] = None if trial.point is None else json.dumps(trial.point)
        with self.writing() as db:
            db.execute(f"INSERT OR IGNORE INTO trials ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)

    def tab_of(self, reader: Reader, number: int) -> str | None:
        with self.reading() as db:
            row = db.execute("SELECT tab FROM trials WHERE reader = ? AND number = ?", (reader.id, number)).fetchone()
        return None if row is None else str(row["tab"])

    def advance_trial(self, reader: Reader, trial: Trial, *, was: Outcome) -> None:
        """Store the trial's result, provided that its stored outcome is still `was`."""
        with self.writing() as db:
            db.execute(
                "UPDATE trials SET outcome = ?, seconds = ?, presses = ?, choice = ?"
                " WHERE reader = ? AND number = ? AND outcome = ?",
                (trial.outcome, trial.seconds, trial.presses, trial.choice, reader.id, trial.number, was),
            )


def _trial(row: sqlite3.Row) -> Trial:
    return Trial(
        number=row["number"],
        phase=Phase(row["phase"]),
        passage=Passage.restore(json.loads(row["passage"])),
        asked=bool(row["asked"]),
        point=stored_point(row["point"]),
        arm=row["arm"] and Arm(row["arm"]),
        block=row["block"],
        pair=row["pair"],
        sitting=row["sitting"],
        started_at=row["started_at"],
        outcome=Outcome(row["outcome"]),
        seconds=row["seconds"],
        presses=row["presses"],
        choice=row["choice"],
        screens=dict(row).get("screens"),
        room_px=dict(row).get("room_px"),
        passage_effect=dict(row).get("passage_effect") or 0.0,
    )
