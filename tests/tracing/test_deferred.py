import threading

from tieout.tracing.deferred import DeferredWrites, defer


def test_a_write_is_done_while_the_block_still_runs():
    written = threading.Event()
    with DeferredWrites():
        defer(written.set)
        assert written.wait(30)


def test_the_end_of_the_block_finishes_every_write_though_one_fails(caplog):
    written = []
    with DeferredWrites():
        for write in (lambda: written.append(1), lambda: 1 / 0, lambda: written.append(2)):
            defer(write)
    defer(lambda: written.append(3))
    assert written == [1, 2, 3]
    assert caplog.messages == ["A call could not be recorded."]
