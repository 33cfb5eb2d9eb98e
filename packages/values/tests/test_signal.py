import tracemalloc
import weakref

import pytest

from tussock.values import Signal, WeakListener


class Ear:
    def __init__(self, heard):
        self.heard = heard

    def hear(self, value):
        self.heard.append(value)


class WeakEar(Ear, WeakListener):
    pass


def test_listeners_get_the_payload_in_the_order_they_connected():
    signal, heard = Signal[int, str](), []
    for n in range(40):
        signal.connect(lambda *payload, n=n: heard.append((n, *payload)))
    signal.emit(7, "seven")
    assert heard == [(n, 7, "seven") for n in range(40)]


def test_each_connection_is_its_own_and_may_be_ended_twice():
    signal, heard = Signal(), []
    first, second = signal.connect(heard.append), signal.connect(heard.append)
    first.disconnect()
    first.disconnect()
    signal.emit(1)
    assert heard == [1]
    assert (first.connected, second.connected, signal.listener_count) == (False, True, 1)


def test_a_listener_disconnected_during_an_emit_is_not_called_and_no_other_is_skipped():
    signal, heard = Signal(), []
    own = signal.connect(lambda: (own.disconnect(), later.disconnect()))
    signal.connect(lambda: heard.append("second"))
    later = signal.connect(lambda: heard.append("third"))
    signal.connect(lambda: heard.append("fourth"))
    signal.emit()
    assert heard == ["second", "fourth"]


def test_a_listener_connected_during_an_emit_first_hears_the_next():
    signal, heard = Signal(), []
    signal.connect(lambda _: signal.connect(heard.append))
    signal.emit(1)
    signal.emit(2)
    assert heard == [2]


def test_a_listener_may_emit_again():
    signal, heard = Signal(), []
    signal.connect(lambda n: n and signal.emit(n - 1))
    signal.connect(heard.append)
    signal.emit(2)
    assert heard == [0, 1, 2]


def test_a_listeners_exception_reaches_the_emitter_and_the_signal_still_works():
    signal, heard = Signal(), []
    signal.connect(lambda n: heard.append(1 / n))
    with pytest.raises(ZeroDivisionError):
        signal.emit(0)
    signal.emit(2)
    assert heard == [0.5]


def test_a_weak_listener_hears_until_it_goes_and_is_not_kept_alive():
    signal, heard = Signal(), []
    ear = WeakEar(heard)
    connection, alive = signal.connect(ear.hear), weakref.ref(ear)
    signal.emit(1)
    del ear
    signal.emit(2)
    assert (heard, alive(), connection.connected, signal.listener_count) == ([1], None, False, 0)


def test_any_other_listener_is_kept_until_it_is_disconnected():
    signal, heard = Signal(), []
    ear = Ear(heard)
    connection, alive = signal.connect(ear.hear), weakref.ref(ear)
    del ear
    signal.emit(1)
    connection.disconnect()
    assert (heard, alive()) == ([1], None)


def test_listeners_that_come_and_go_leave_nothing_behind():
    signal = Signal()
    tracemalloc.start()
    for _ in range(5000):
        signal.connect(WeakEar([]).hear)
        signal.connect(print).disconnect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000


def test_connecting_the_result_of_a_call_is_refused():
    with pytest.raises(TypeError, match="takes the function to call, not None"):
        Signal().connect(None)
