"""Which comparison a reader's books use, and going over to another."""

from fontwright.errors import FontwrightError
from fontwright.reading.books.comparison import Comparison, comparisons, take_up
from fontwright.reading.records import Arm, Reader
from fontwright.reading.session.fonts import SessionFonts
from fontwright.reading.store import Store


def latest(store: Store, reader: Reader) -> Comparison | None:
    """Of the reader's settings as they are now. A search's answer so far is none: it changes with every passage."""
    if reader.found is None and reader.preferred is None:
        return None
    fonts = SessionFonts(store, reader)
    return Comparison.of(fonts.found(reader, []), fonts.usual(reader), reader.settings.usual_name)


def in_use(store: Store, reader: Reader) -> Comparison | None:
    """The stored one if it has timed a screen, and otherwise the latest, which may not be stored yet."""
    with store.reading() as db:
        stored = comparisons(db, reader)
        query = "SELECT 1 FROM screens WHERE reader = ? AND comparison = ?"
        if stored and db.execute(query, (reader.id, stored[0].id)).fetchone():
            return stored[0]
    newest = latest(store, reader)
    return next((one for one in stored if newest and one.id == newest.id), newest)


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
