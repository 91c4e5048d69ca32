import os
import time

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.store import Store, UnknownReaderError
from fontwright.web.workers import BusyError, Workers


def test_a_process_is_replaced_only_if_it_dies_or_overruns(tmp_path):
    with Workers(1, 1) as workers:
        first = workers(os.getpid)
        with pytest.raises(UnknownReaderError):
            workers(Store(tmp_path).reader, "Ada")
        with pytest.raises(FontwrightError, match="Its terminal has the details"):
            workers(int, "a bug")
        assert workers(os.getpid) == first != os.getpid()
        with pytest.raises(BusyError, match="Nothing is lost"):
            workers(os._exit, 1)
        second = workers(os.getpid)
        workers.seconds = 0
        with pytest.raises(FontwrightError, match="longer than 0 seconds"):
            workers(time.sleep, 600)
        workers.seconds = None
        assert len({first, second, workers(os.getpid)}) == 3
    with pytest.raises(BusyError, match="stopping"):
        workers(os.getpid)


def test_a_full_queue_refuses_at_once():
    with pytest.raises(BusyError, match="busy"):
        Workers(1, 0)(os.getpid)
