import multiprocessing
import os
import time
from pathlib import Path

from fontwright.training.corpus.workers import RESULTS_AHEAD, in_workers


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
