"""CSV tables: of trials, one row each whether it counted or not, and of choices."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from datetime import UTC, datetime

from fontwright.reading.judging.confirmation import finished_pairs
from fontwright.reading.records import Point, Reader, Trial
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.making import setting_space
from fontwright.reading.setting.space import SettingSpace
from fontwright.reading.setting.usual import usual_setting
from fontwright.reading.store import Store, UnknownReaderError
from fontwright.spaces import X_HEIGHT
from fontwright.spreadsheet import csv_bytes

Row = dict[str, object]

LAYOUT_COLUMNS = (
    *("size_px", "line_spacing", "line_length_em", "word_spacing_em", "letter_spacing_em"),
    "shown_x_height_px",
)
COLUMNS = (
    *("reader", "protocol", "language", "usual_font", "x_height_px", "seed"),
    *("trial", "phase", "sitting", "started_at", "block", "pair", "arm"),
    *("passage", "words", "category", "targets", "presses", "detections", "correct"),
    *("outcome", "seconds", "words_per_minute"),
    *("rules", "passage_effect", "screens", "room_px", *LAYOUT_COLUMNS),
)
CHOICE_COLUMNS = ("reader", "choice", "made_at", "side", "picked", *LAYOUT_COLUMNS)
TELLING_COLUMNS = ("arm", "seconds", "words_per_minute")  # with the setting's, they say which is ahead


def trials_csv(store: Store, readers: Sequence[Reader], *, blind: bool = False) -> bytes:
    """After `COLUMNS` come two for each axis: `point_AXIS`, from 0 to 1, and `value_AXIS`, in the axis's own unit.

    A `blind` table is for the readers' own eyes. It gives no setting or speed of a block that they have yet to finish,
    and never the seed, from which the arms of any further block follow.
    """

    def rows(reader: Reader, space: SettingSpace) -> Iterator[Row]:
        trials = store.trials(reader)
        finished = len(finished_pairs(trials))
        for trial in trials:
            row = _row(reader, trial) | ({"seed": None} if blind else {})
            if blind and trial.pair is not None and trial.pair >= finished:
                yield row | dict.fromkeys(TELLING_COLUMNS)
            elif trial.point is None:
                usual = usual_setting(reader.settings, store.file(reader, "usual"))
                yield row | layout_cells(usual.layout, usual.x_height_px)
            else:
                yield row | _setting_cells(space, trial.point)

    return _table(store, readers, COLUMNS, rows)


def choices_csv(store: Store, readers: Sequence[Reader]) -> bytes:
    """Two rows for each choice, one for each setting shown, and then one for the setting that the choices led to."""

    def rows(reader: Reader, space: SettingSpace) -> Iterator[Row]:
        for choice in store.choices(reader):
            for side, point in enumerate(choice.points):
                picked = None if choice.picked is None else int(choice.picked == side)
                cells = (reader.name, choice.number, utc(choice.made_at), side + 1, picked)
                yield dict(zip(CHOICE_COLUMNS, cells, strict=False)) | _setting_cells(space, point)
        if reader.preferred:
            yield {"reader": reader.name, "side": "preferred"} | _setting_cells(space, reader.preferred)

    return _table(store, readers, CHOICE_COLUMNS, rows)


def _table(
    store: Store, readers: Sequence[Reader], first: Sequence[str], rows: Callable[[Reader, SettingSpace], Iterator[Row]]
) -> bytes:
    columns, made = dict.fromkeys(first), dict[int, list[Row]]()
    for reader in readers:
        try:
            space = setting_space(store.file(reader, "space"), reader.settings)
            made[reader.id] = list(rows(reader, space))
        except UnknownReaderError:  # they have withdrawn meanwhile
            continue
        columns |= dict.fromkeys(f"{kind}_{axis}" for kind in ("point", "value") for axis in space.axes)
    kept = (row for reader in store.remaining(readers) for row in made.get(reader.id, ()))
    return csv_bytes([columns, *(map(row.get, columns) for row in kept)])


def _row(reader: Reader, trial: Trial) -> Row:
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
        "started_at": utc(trial.started_at),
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
        "rules": int(settings.rules),
        "passage_effect": round(trial.passage_effect, 6),
        "screens": trial.screens,
        "room_px": trial.room_px,
    }


def _setting_cells(space: SettingSpace, point: Point) -> Row:
    layout = space.layout(point)
    cells = layout_cells(layout, X_HEIGHT * layout.size_px)
    cells |= {f"point_{axis}": at for axis, at in zip(space.axes, point, strict=True)}
    return cells | {f"value_{axis}": round(value, 6) for axis, value in space.values(point).items()}


def layout_cells(layout: Layout, x_height_px: float) -> Row:
    return {name: round(value, 3) for name, value in zip(LAYOUT_COLUMNS, (*astuple(layout), x_height_px), strict=True)}


def utc(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
