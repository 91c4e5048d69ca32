"""Trials as a CSV table, one row a trial, whether it counted or not."""

from collections.abc import Sequence
from datetime import UTC, datetime

from fontwright.reading.confirmation import finished_pairs
from fontwright.reading.records import Reader, Trial
from fontwright.reading.store import Store, UnknownReaderError
from fontwright.spaces import FontSpace, space_from_bytes
from fontwright.spreadsheet import csv_bytes

COLUMNS = (
    *("reader", "protocol", "language", "usual_font", "x_height_px", "seed"),
    *("trial", "phase", "sitting", "started_at", "block", "pair", "arm"),
    *("passage", "words", "category", "targets", "presses", "detections", "correct"),
    *("outcome", "seconds", "words_per_minute"),
)
TELLING_COLUMNS = ("arm", "seconds", "words_per_minute")  # with the font's, they say which font is ahead


def trials_csv(store: Store, readers: Sequence[Reader], *, blind: bool = False) -> bytes:
    """After `COLUMNS` come two for each axis: `point_AXIS`, from 0 to 1, and `value_AXIS`, in the axis's own unit.

    A `blind` table is for the readers' own eyes. It gives no font or speed of a block that they have yet to finish,
    and never the seed, from which the arms of any further block follow.
    """
    columns = dict.fromkeys(COLUMNS)
    rows: dict[int, list[dict[str, object]]] = {reader.id: [] for reader in readers}
    for reader in readers:
        try:
            space = space_from_bytes(store.file(reader, "space"))
        except UnknownReaderError:  # they have withdrawn meanwhile
            continue
        columns |= dict.fromkeys(f"{kind}_{axis}" for kind in ("point", "value") for axis in space.axes)
        trials = store.trials(reader)
        finished = len(finished_pairs(trials))
        for trial in trials:
            withheld = blind and trial.pair is not None and trial.pair >= finished
            row = _row(reader, trial) | (dict.fromkeys(TELLING_COLUMNS) if withheld else _font_cells(space, trial))
            rows[reader.id].append(row | {"seed": None} if blind else row)
    kept = (row for reader in store.remaining(readers) for row in rows[reader.id])
    return csv_bytes([columns, *(map(row.get, columns) for row in kept)])


def _row(reader: Reader, trial: Trial) -> dict[str, object]:
    settings, passage, speed = reader.settings, trial.passage, trial.words_per_minute
    return {
        "reader": reader.name,
        "protocol": settings.protocol,
        "language": settings.language,
        "usual_font": settings.usual_name,
        "x_height_px": settings.x_height_px,
        "seed": settings.seed,
        "trial": trial.number,
        "phase": trial.phase,
        "sitting": trial.sitting,
        "started_at": datetime.fromtimestamp(trial.started_at, UTC).isoformat(timespec="seconds"),
        "block": trial.block,
        "pair": trial.pair,
        "arm": trial.arm,
        "passage": passage.id,
        "words": passage.words,
        "category": passage.category,
        "targets": None if passage.own else len(passage.targets),
        "presses": trial.presses,
        "detections": trial.detections,
        "correct": None if trial.correct is None else int(trial.correct),
        "outcome": trial.outcome,
        "seconds": None if trial.seconds is None else round(trial.seconds, 3),
        "words_per_minute": None if speed is None else round(speed, 2),
    }


def _font_cells(space: FontSpace, trial: Trial) -> dict[str, object]:
    if trial.point is None:
        return {}
    cells: dict[str, object] = {f"point_{axis}": at for axis, at in zip(space.axes, trial.point, strict=True)}
    return cells | {f"value_{axis}": round(value, 6) for axis, value in space.settings(trial.point).items()}
