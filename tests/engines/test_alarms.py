"""One thread keeps the deadlines of all queries."""

import time
from threading import Event

from tieout.engines.alarms import Alarms


def test_an_early_alarm_rings_while_a_late_one_waits():
    alarms, early, late = Alarms(), Event(), Event()
    with alarms.set(time.monotonic() + 3600, late.set):
        time.sleep(0.05)
        with alarms.set(time.monotonic() + 0.05, early.set):
            assert early.wait(5)
    assert not late.is_set()


def test_an_alarm_does_not_ring_after_its_block():
    alarms, ended, later = Alarms(), Event(), Event()
    with alarms.set(time.monotonic() + 0.5, ended.set):
        pass
    with alarms.set(time.monotonic() + 0.6, later.set):
        assert later.wait(5)
    assert not ended.is_set()
