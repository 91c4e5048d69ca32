"""Studies: their store, and the lists of names that enrol participants."""

from fontwright.reading.study.store import (
    MAX_PARTICIPANTS,
    MAX_PARTICIPANTS_PASSAGES,
    StaleListError,
    Study,
    StudyStore,
)

__all__ = ["MAX_PARTICIPANTS", "MAX_PARTICIPANTS_PASSAGES", "StaleListError", "Study", "StudyStore"]
