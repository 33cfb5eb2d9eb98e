"""The debug menu, on a stage and an input of its own, so that the game's tree never holds it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from tussock.draw import Band, Canvas
from tussock.scenegraph import Stage
from tussock.ui import Label, Menu, Panel, Scroll, Toggle
from tussock.values import Event, MouseMoved, MousePressed, MouseReleased

_NONE_OFFERED = "Nothing here offers a channel."


class DebugMenu:
    """A switch for each channel, in the window's corner. `scale` is the display's."""

    def __init__(self, channels: Mapping[str, bool], switch: Callable[[str, bool], None]) -> None:
        self._toggles = [Toggle(n, partial(switch, n), value=on) for n, on in channels.items()]
        body = Scroll(*self._toggles) if channels else Label(_NONE_OFFERED)
        panel = Panel(Label("Debug view"), body, anchor="top-end", margin=8, min_width=220)
        self._menu = Menu(panel, closable=True, band=Band.DEBUG)
        self._stage = Stage(self._menu, seed=0)
        self._stage.start()
        self._scale = 1.0

    @property
    def is_open(self) -> bool:
        return self._menu.is_open

    def fit(self, size: tuple[int, int], scale: float) -> None:
        self._scale = scale
        self._stage.viewports.resize(round(size[0] / scale), round(size[1] / scale))

    def feed(self, event: Event) -> None:
        """Takes an event as the platform gave it."""
        if isinstance(event, MouseMoved | MousePressed | MouseReleased):
            event = replace(event, x=event.x / self._scale, y=event.y / self._scale)
        self._stage.input.feed(event)

    @property
    def restless(self) -> bool:
        return self._stage.restless

    def tick(self, dt: float) -> None:
        self._stage.tick(dt)

    def draw(self, canvas: Canvas) -> None:
        with canvas.scaled(self._scale):
            self._stage.draw(canvas)

    def close(self) -> None:
        self._stage.stop()
