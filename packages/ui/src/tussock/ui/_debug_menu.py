"""The debug view's menu, which a game finds through the entry points `tussock.debug`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from tussock.draw import Band, Canvas
from tussock.scenegraph import Host, Stage
from tussock.text import FontStack
from tussock.values import Event, MouseMoved, MousePressed, MouseReleased, Transform

from . import Label, Menu, Panel, Paragraph, Scroll, Toggle

_NONE_OFFERED = "Nothing here offers a channel."


class _Display(Host):
    """The menu's Host, which has the game's kind of display but not its font or theme."""

    def __init__(self, cell_size: tuple[int, int], cells_only: bool) -> None:
        self.font, self.cell_size, self._cells_only = FontStack(), cell_size, cells_only

    @property
    def cells_only(self) -> bool:
        return self._cells_only


class DebugMenu:
    """A toggle for each debug channel, on a stage of its own outside the game's tree."""

    def __init__(
        self,
        channels: Mapping[str, bool],
        switch: Callable[[str, bool], None],
        cell_size: tuple[int, int],
        cells_only: bool,
    ) -> None:
        self._toggles = [Toggle(n, partial(switch, n), value=on) for n, on in channels.items()]
        body = Scroll(*self._toggles) if channels else Paragraph(_NONE_OFFERED)
        panel = Panel(Label("Debug view"), body, anchor="top-end", margin=8, min_width=220)
        self._menu = Menu(panel, closable=True, band=Band.DEBUG)
        self._stage = Stage(self._menu, seed=0, systems=[_Display(cell_size, cells_only)])
        self._stage.start()
        self._to_window = Transform()

    @property
    def is_open(self) -> bool:
        return self._menu.is_open

    def fit(self, size: tuple[int, int], to_window: Transform) -> None:
        """Gives it a region of this size, which `to_window` takes to the window's pixels."""
        self._to_window = to_window
        self._stage.viewports.resize(*size)

    def feed(self, event: Event) -> None:
        """Takes an event as the platform gave it."""
        if isinstance(event, MouseMoved | MousePressed | MouseReleased):
            x, y = self._to_window.inverse().apply(event.x, event.y)
            event = replace(event, x=x, y=y)
        self._stage.input.feed(event)

    @property
    def busy(self) -> bool:
        return self._stage.busy

    def tick(self, dt: float) -> None:
        self._stage.tick(dt)

    def draw(self, canvas: Canvas) -> None:
        with canvas.transformed(self._to_window):
            self._stage.draw(canvas)

    def close(self) -> None:
        """Closes the menu, after playing the taps that came before the key which closed it."""
        while self.is_open and self._stage.input.needs_advance:
            self.tick(0)
        self._stage.stop()
