import os

import pytest

from fontwright.web.workers import BusyError, Workers


def test_work_goes_on_in_a_new_process_after_one_has_died():
    workers = Workers(1, 1)
    with pytest.raises(BusyError, match="Nothing is lost"):
        workers(os._exit, 1)
    assert workers(os.getpid) != os.getpid()
    workers.close()


def test_a_full_queue_refuses_at_once():
    with pytest.raises(BusyError, match="busy"):
        Workers(1, 0)(os.getpid)
