"""Screen, a scene that takes input and describes what it shows, for a skin to paint."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Unpack

from tussock.input import Actions
from tussock.values import TussockError, Vec2, hook

from ..._clock import Clock
from ..._host import Host
from ..._layers import view_of
from ..._players.players import Players
from ..._scenes.moves import Pop, Quit
from ..._scenes.stack import SceneStack
from ..._tree.component import Component
from ..._tree.node import Node2D, NodeOptions
from ..._tree.ways import Way
from ..._views.viewports import Viewports
from .input import Cell, ScreenActions, ScreenInput
from .skin_painter import SkinPainter
from .skins import Skin, Skins


class Screen(Node2D):
    """A scene that takes input and describes what it shows, for one of its skins to paint.

    Override `on_input` and `view`, and set `skins`. It is a node, so it may have children.
    """

    skins: ClassVar[Mapping[str, Skin]] = Skins()
    """The ways to paint it, by name, the first of them one that paints only cells.

    Each is a function `skin(view, easel)`, or a class with `paint(view, easel)` and perhaps
    `close()`, which is made on each entry and closed on each exit.
    """

    overlay: ClassVar[bool] = False
    """Whether the scene below shows when this one is pushed."""

    def __init__(self, **node: Unpack[NodeOptions]) -> None:
        super().__init__(**node)
        self.add_component(_InputCaller())
        self._screen_painter = self.add_component(SkinPainter())

    @classmethod
    def skin_names(cls) -> list[str]:
        """Returns the skins' names of this class and of every subclass in the process."""
        below = (name for each in cls.__subclasses__() for name in each.skin_names())
        return sorted({*cls.skins, *below})

    @hook
    def on_input(self, actions: ScreenActions) -> Way | None:
        """Called in each tick in which the player did something. It may return an edge or move."""

    def view(self) -> Any:
        """Returns what the screen shows now, as plain data with no glyph, colour or position."""
        return None

    @property
    def ms(self) -> int:
        """The game's time in whole milliseconds, as `Easel.ms` has it. 0 outside a game."""
        clock = self.find_system(Clock)
        return clock.ms if clock else 0

    @property
    def skin(self) -> str | None:
        """The name of the skin in use, or None if it has no skins."""
        return self._screen_painter.chosen()

    @property
    def console_size(self) -> tuple[int, int]:
        """The columns and rows that its skins get."""
        return self._screen_painter.grid()[0]

    @property
    def cell_size(self) -> tuple[int, int]:
        """The width and height of a cell, in pixels."""
        return self._screen_painter.grid()[1]

    def from_screen(self, x: float, y: float) -> Vec2 | None:
        """Converts a point of the game's screen to this Screen's own pixels, as its skins use.

        It returns None if the point is in no view that shows this Screen, as in another player's
        half.
        """
        if (viewports := self.find_system(Viewports)) is None:
            return self.to_local(x, y)
        for player in self.system(Players).active or (None,):
            view = view_of(self, player)
            if view and (view.rect.contains(x, y) or view.rect == viewports.screen.rect):
                return self.to_local(*view.to_world(x, y))
        return None

    def cell_at(self, x: float, y: float) -> Cell | None:
        """Returns the column and row under a point of the game's screen, or None if none is."""
        if (point := self.from_screen(x, y)) is None:
            return None
        (columns, rows), (width, height) = self._screen_painter.grid()
        if (host := self.find_system(Host)) and host.cells_only:
            # A view may start half way through a cell, whose middle is then on the edge of two.
            point -= Vec2(0.01, 0.01)
        column, row = int(point.x // width), int(point.y // height)
        return (column, row) if 0 <= column < columns and 0 <= row < rows else None

    def go(self, way: Way) -> None:
        """Makes a move or takes an edge, as returning it from `on_input` does."""
        if stack := self.parent.find_system(SceneStack) if self.parent else None:
            stack.go(way)
        elif isinstance(way, Pop | Quit):
            (self.find_system(Host) or Host()).close()
        else:
            raise TussockError(
                f"{self!r} is in no SceneStack, so it cannot go to {way!r}. "
                "Give the Game a SceneStack that starts with it."
            )


class _InputCaller(Component):
    """Turns ticks into `on_input` calls, which leaves `on_control` to the screen's subclass."""

    _last_tick = -2
    _last_seconds = 0.0
    _screen_input: ScreenInput

    def on_control(self, actions: Actions) -> None:
        screen = self.node
        assert isinstance(screen, Screen)
        clock, players = screen.find_system(Clock) or Clock(), screen.find_system(Players)
        if clock.ticks != self._last_tick + 1:
            # What was held before the screen was covered or entered does not repeat in it.
            self._screen_input = ScreenInput()
        dt, self._last_tick, self._last_seconds = (
            clock.real_seconds - self._last_seconds,
            clock.ticks,
            clock.real_seconds,
        )
        player = screen.input_player or (players.primary if players else None)
        found = self._screen_input.read(actions, player, players.input if players else None, dt)
        if found:
            found.point = screen.from_screen(*found.mouse.position)
            found.cell = screen.cell_at(*found.mouse.position)
        if self._screen_input.holding:
            self.stay_awake()
        if found and (way := screen.on_input(found)) is not None:
            screen.go(way)
