"""Screen: a scene that takes input and gives a view, which a skin paints."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Unpack

from tussock.input import Actions
from tussock.values import TussockError, Vec2, hook

from .._nodes.sprite import NodeOptions
from .._players.players import Players
from .._scenes.moves import Pop, Quit, Way
from .._scenes.stack import SceneStack
from .._systems import Clock, Host
from .._tree.component import Component
from .._tree.node import Node2D
from .._views.layers import view_of
from .._views.viewports import Viewports
from .input import Cell, Hands, ScreenActions
from .skinning import Skinning
from .skins import Skin, Skins


class Screen(Node2D):
    """Override `on_input` and `view`, and set `skins`. It is a node, so it may have children."""

    skins: ClassVar[Mapping[str, Skin]] = Skins()
    """By name, the first of them one that paints only cells. Each is a function
    `skin(view, easel)`, or a class with `paint(view, easel)` and perhaps `close()`, which is made
    on each entry and closed on each exit."""

    overlay: ClassVar[bool] = False
    """Whether the scene below shows when this one is pushed."""

    def __init__(self, **node: Unpack[NodeOptions]) -> None:
        super().__init__(**node)
        self.add_component(_Listening())
        self._screen_skinning = self.add_component(Skinning())

    @classmethod
    def skin_names(cls) -> list[str]:
        """The skins of this class and of every subclass in the process, whichever game's it is."""
        below = (name for each in cls.__subclasses__() for name in each.skin_names())
        return sorted({*cls.skins, *below})

    @hook
    def on_input(self, actions: ScreenActions) -> Way | None:
        """Runs in each tick in which the player did something. Return an edge's name or a move."""

    def view(self) -> Any:
        """What the screen shows now, as plain data with no glyph, colour or position."""
        return None

    @property
    def ms(self) -> int:
        """The game's time in whole milliseconds, as `Easel.ms` has it. 0 outside a game."""
        clock = self.find_system(Clock)
        return clock.ms if clock else 0

    @property
    def skin(self) -> str | None:
        """Which of `skins` is in force."""
        return self._screen_skinning.chosen()

    @property
    def console_size(self) -> tuple[int, int]:
        """The columns and rows that its skins get."""
        return self._screen_skinning.grid()[0]

    @property
    def cell_size(self) -> tuple[int, int]:
        return self._screen_skinning.grid()[1]

    def from_screen(self, x: float, y: float) -> Vec2 | None:
        """A point of the game's screen in this Screen's own pixels, which its skins paint in.

        None if the point is in no view that shows this Screen, as in another player's half.
        """
        if (viewports := self.find_system(Viewports)) is None:
            return self.to_local(x, y)
        for player in self.system(Players).active or (None,):
            view = view_of(self, player)
            if view and (view.rect.contains(x, y) or view.rect == viewports.screen.rect):
                return self.to_local(*view.to_world(x, y))
        return None

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The column and row under a point of the game's screen, or None off the console."""
        if (point := self.from_screen(x, y)) is None:
            return None
        (columns, rows), (width, height) = self._screen_skinning.grid()
        if (host := self.find_system(Host)) and host.cells_only:
            # A view may start half way through a cell, whose middle is then on the edge of two.
            point -= Vec2(0.01, 0.01)
        column, row = int(point.x // width), int(point.y // height)
        return (column, row) if 0 <= column < columns and 0 <= row < rows else None

    def go(self, way: Way) -> None:
        """Does what returning `way` from `on_input` does, from anywhere else."""
        if stack := self.parent.find_system(SceneStack) if self.parent else None:
            stack.go(way)
        elif isinstance(way, Pop | Quit):
            (self.find_system(Host) or Host()).close()
        else:
            raise TussockError(
                f"{self!r} is in no SceneStack, so it cannot go to {way!r}. "
                "Give the Game a SceneStack that starts with it."
            )


class _Listening(Component):
    """Turns ticks into `on_input` calls, which leaves `on_control` to the screen's subclass."""

    _tick = -2
    _seconds = 0.0
    _hands: Hands

    def on_control(self, actions: Actions) -> None:
        screen = self.node
        assert isinstance(screen, Screen)
        clock, players = screen.find_system(Clock) or Clock(), screen.find_system(Players)
        if clock.ticks != self._tick + 1:
            # What was held before the screen was covered or entered does not repeat in it.
            self._hands = Hands()
        dt, self._tick, self._seconds = clock.seconds - self._seconds, clock.ticks, clock.seconds
        player = screen._node_player() or (players.primary if players else None)
        found = self._hands.read(actions, player, players.input if players else None, dt)
        if found:
            found.point = screen.from_screen(*found.mouse.position)
            found.cell = screen.cell_at(*found.mouse.position)
        if self._hands.holding and (host := screen.find_system(Host)):
            host.stay_awake()
        if found and (way := screen.on_input(found)) is not None:
            screen.go(way)
