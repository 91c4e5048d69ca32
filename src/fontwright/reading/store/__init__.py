"""Readers and all that they have done, in one SQLite file.

Every change is one statement that names the state it expects. A repeated or late request therefore changes nothing,
whichever tab, thread or process sends it.
"""

from fontwright.reading.store.choices import ChoiceTable
from fontwright.reading.store.database import FILE_NAME, StorageError, default_folder
from fontwright.reading.store.readers import ReaderTable, UnknownReaderError
from fontwright.reading.store.schema import NEWEST_VERSION
from fontwright.reading.store.texts import UNNAMED_TEXT, TextTable
from fontwright.reading.store.trials import TrialTable

__all__ = [
    "FILE_NAME",
    "NEWEST_VERSION",
    "UNNAMED_TEXT",
    "StorageError",
    "Store",
    "UnknownReaderError",
    "default_folder",
]


class Store(ReaderTable, ChoiceTable, TrialTable, TextTable):
    """The readers' database in `folder`. It is made for the first reader, and reads as empty until then.

    Safe to share between threads.
    """
