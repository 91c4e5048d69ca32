import multiprocessing
import os
import time
from pathlib import Path

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.store import Store, UnknownReaderError
from fontwright.workers import RESULTS_AHEAD, BusyError, Workers, in_workers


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


def test_a_worker_that_dies_costs_only_its_own_job():
    assert list(in_workers(eval, ["1", "__import__('os')._exit(9)", "3", "4"])) == [1, None, 3, 4]


def test_a_job_that_hangs_is_given_up():
    assert list(in_workers(time.sleep, [600], seconds=0.1)) == [None]
    assert not multiprocessing.active_children()


def test_workers_wait_for_a_slow_reader_and_stop_with_it(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    results = in_workers(Path.touch, [tmp_path / str(number) for number in range(500)])
    next(results)
    time.sleep(0.2)
    assert 0 < len(list(tmp_path.iterdir())) <= 2 * RESULTS_AHEAD
    results.close()
    assert not multiprocessing.active_children()


def test_a_file_that_cannot_be_written_is_the_callers_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        list(in_workers(Path.touch, [tmp_path / "absent" / "font"]))
