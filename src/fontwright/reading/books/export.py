"""The CSV table of timed screens, one row each whether it counted or not."""

from collections.abc import Iterator, Sequence

from fontwright.reading.books.comparison import comparisons
from fontwright.reading.books.evidence import timed_screens, weighed
from fontwright.reading.books.shelf import books
from fontwright.reading.export import LAYOUT_COLUMNS, Row, layout_cells, utc
from fontwright.reading.judging.screens import arm_of, counted_speeds
from fontwright.reading.records import Reader
from fontwright.reading.store import Store
from fontwright.spreadsheet import csv_bytes

COLUMNS = (
    *("reader", "test", "usual_font", "seed", "screen", "shown_at", "book", "start", "stop", "words"),
    *("ending", "correct", "counted", "arm", "seconds", "words_per_minute", *LAYOUT_COLUMNS),
)


def screens_csv(store: Store, readers: Sequence[Reader], *, blind: bool = False) -> bytes:
    """A `blind` table has no seed, and no setting or speed of a screen that the verdict has yet to weigh."""
    rows = (row for reader in readers for row in _rows(store, reader, blind))
    return csv_bytes([COLUMNS, *(map(row.get, COLUMNS) for row in rows)])


def _rows(store: Store, reader: Reader, blind: bool) -> Iterator[Row]:
    titles: dict[str | None, str] = {book.id: book.title for book in books(store, reader)}
    with store.reading() as db:
        tests = [(one, screens) for one in comparisons(db, reader) if (screens := timed_screens(db, reader, one))]
    for number, (comparison, screens) in enumerate(sorted(tests, key=lambda test: test[0].began_at), 1):
        told = weighed(len(screens)) if blind and not comparison.settled else len(screens)
        layouts = {
            arm: layout_cells(setting.layout, setting.x_height_px)
            for arm in comparison.sides
            for setting in [comparison.setting(arm)]
        }
        for screen, speed in zip(screens, counted_speeds([screen.screen for screen in screens]), strict=True):
            row: Row = {
                "reader": reader.name,
                "test": number,
                "usual_font": comparison.usual_name,
                "seed": None if blind else comparison.seed,
                "screen": screen.number,
                "shown_at": utc(screen.shown_at),
                "book": titles.get(screen.book),
                "start": screen.start,
                "stop": screen.stop,
                "words": screen.words,
                "ending": screen.ending,
                "correct": None if screen.correct is None else int(screen.correct),
                "counted": int(speed is not None),
            }
            if screen.number < told:
                arm = arm_of(comparison.seed, screen.number)
                row |= {"arm": arm, "seconds": screen.seconds and round(screen.seconds, 3)} | layouts[arm]
                row["words_per_minute"] = speed and round(speed, 2)
            yield row
