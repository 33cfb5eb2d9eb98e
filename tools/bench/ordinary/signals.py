"""Signals, beside pyglet's events."""

from typing import Any

from ordinary.comparison import Comparison, Frame
from tussock.scenegraph import Node2D
from tussock.values import Signal


class Ear(Node2D):
    def hear(self, value: object) -> None:
        pass


def _dispatcher() -> Any:
    from pyglet.event import EventDispatcher

    class Mouth(EventDispatcher):  # type: ignore[misc]
        pass

    Mouth.register_event_type("on_said")
    return Mouth()


def emits(count: int) -> Frame:
    ear, signal = Ear(), Signal[Ear]()
    signal.connect(ear.hear)
    return lambda: [signal.emit(ear) for _ in range(count)]  # type: ignore[func-returns-value]


def pyglet_emits(count: int) -> Frame:
    ear, mouth = Ear(), _dispatcher()
    mouth.push_handlers(on_said=ear.hear)
    return lambda: [mouth.dispatch_event("on_said", ear) for _ in range(count)]


def listeners(count: int) -> Frame:
    ears, signal = [Ear() for _ in range(count)], Signal[object]()
    for ear in ears:
        signal.connect(ear.hear)
    return lambda: signal.emit(ears)


def pyglet_listeners(count: int) -> Frame:
    ears, mouth = [Ear() for _ in range(count)], _dispatcher()
    for ear in ears:
        mouth.push_handlers(on_said=ear.hear)
    return lambda: mouth.dispatch_event("on_said", ears)


def connections(count: int) -> Frame:
    """The listeners all connect, and then leave in the same order.

    It has no peer, because pyglet searches a stack for each one that leaves.
    """
    ears, signal = [Ear() for _ in range(count)], Signal[object]()

    def frame() -> None:
        for connection in [signal.connect(ear.hear) for ear in ears]:
            connection.disconnect()

    return frame


CORE = [Comparison("signals", (10_000,), emits, {"pyglet": pyglet_emits})]
MORE = [
    Comparison("many_listeners", (100, 10_000), listeners, {"pyglet": pyglet_listeners}),
    Comparison("connections", (10, 300), connections, {}),
]
