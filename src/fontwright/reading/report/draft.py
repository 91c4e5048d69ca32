"""Building a report one reader at a time, while they go on reading or withdraw."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from fontwright.reading.records import Reader, Trial
from fontwright.reading.report.page import page
from fontwright.reading.report.reader import Section, describe_reader
from fontwright.reading.store import Store, UnknownReaderError


class Draft:
    """The sections made so far. Between two steps a caller can show progress, do other work, or give up."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._made: dict[int, tuple[Section, list[Trial]]] = {}  # by reader's id, with the trials that it rests on
        self._spaces: dict[bytes, bytes] = {}  # one copy of each

    def step(self, readers: Sequence[Reader]) -> tuple[int, int] | str:
        """How many of how many readers are done; in the end, the report on those who are still there by then."""
        readers = self._store.remaining(readers)
        if not readers:
            raise UnknownReaderError("There is nobody to report on. The data may have been deleted.")
        self._made = {reader.id: self._made[reader.id] for reader in readers if reader.id in self._made}
        if due := next((reader for reader in readers if reader.id not in self._made), None):
            self._add(due)
        else:
            html = page([section for section, _ in self._made.values()])
            if len(self._store.remaining(readers)) == len(readers):
                return html
        return len(self._made), len(readers)

    def drop_outdated(self) -> None:
        """The next steps then make again the sections of those who have read on."""
        current = {reader.id: reader for reader in self._store.readers()}
        self._made = {
            id: (section, trials)
            for id, (section, trials) in self._made.items()
            if current.get(id) == section.reader and self._store.trials(section.reader) == trials
        }

    def _add(self, reader: Reader) -> None:
        trials = self._store.trials(reader)
        with contextlib.suppress(UnknownReaderError):  # they have just withdrawn, which the next step sees
            section = describe_reader(self._store, self._store.reader_by_id(reader.id), trials)
            shared = self._spaces.setdefault(section.space_bytes, section.space_bytes)
            self._made[reader.id] = replace(section, space_bytes=shared), trials


def html_report(store: Store, readers: Sequence[Reader], count: Callable[[int, int], None] | None = None) -> str:
    """The report at whatever stage the readers have reached. `count` is told how many of how many are done."""
    draft = Draft(store)
    while not isinstance(made := draft.step(readers), str):
        if count:
            count(*made)
    return made
