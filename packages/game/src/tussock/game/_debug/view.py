"""DebugView: which channels are on, their gizmos on the screen, and the menu that picks them."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from tussock.draw import Canvas
from tussock.saves import SaveError, SaveFile
from tussock.scenegraph import DebugHook, Gizmos
from tussock.values import (
    Event,
    Key,
    KeyPressed,
    MousePressed,
    PadMoved,
    PadPressed,
    TextEdited,
    TextEntered,
    Transform,
    UnknownNameError,
    WheelMoved,
)

from .cells import paint_cells
from .paint import paint
from .stats import draw_stats, print_stats, stats_lines

if TYPE_CHECKING:
    from .._game import Game
    from .menu import DebugMenu

_log = logging.getLogger("tussock.game")


@dataclass
class _Choice:
    channels: list[str] = field(default_factory=list)


class DebugView:
    """A Game's `debug`. No hook is asked while no channel is on and the menu is shut."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._on: set[str] = set()
        self._chosen: set[str] = set()
        """What the menu turned on, in this run or an earlier one."""
        self._file = SaveFile(lambda: game.storage.settings / "debug.json", _Choice)
        self._menu: DebugMenu | None = None
        self._menu_keys: set[Key] = set()
        self._painted = False

    @property
    def on(self) -> frozenset[str]:
        """The channels that are drawn."""
        return frozenset(self._on)

    @property
    def offered(self) -> tuple[str, ...]:
        """The channels that the running tree offers now, sorted."""
        gizmos = Gizmos(self._on)
        self._game._app_stage.debug_draw(gizmos)
        return tuple(sorted(gizmos.offered))

    @property
    def menu_open(self) -> bool:
        return self._menu is not None

    def show(self, *channels: str) -> None:
        """Turns channels on for this run, offered yet or not. "all" is every channel."""
        self._on.update(channels)

    def hide(self, *channels: str) -> None:
        """Turns channels off for this run. "all" is every channel."""
        if "all" in channels:
            self._on.clear()
        elif "all" in self._on:
            self._on = {*self._on, *self.offered} - {"all"}
        self._on.difference_update(channels)

    def collect(self, channels: Iterable[str]) -> Gizmos:
        """Asks the tree for these channels, once and in tree order, and draws nothing.

        Raises UnknownNameError for one that nothing offers.
        """
        names = [channels] if isinstance(channels, str) else list(channels)
        gizmos = Gizmos(names)
        self._game._app_stage.debug_draw(gizmos)
        known = [*sorted(gizmos.offered), "all"]
        for name in names:
            if name not in known:
                raise UnknownNameError("debug channel", name, known)
        return gizmos

    # The Game's side.

    def _start(self) -> None:
        if self._game.name is not None:
            try:
                self._chosen = set(self._file.read().channels)
            except SaveError as error:
                _log.warning("%s No debug channel is remembered.", error)
            self._on |= self._chosen

    def _sift(self, event: Event) -> Event | None:
        """What the game gets of an event. Releases always pass, so that nothing sticks down."""
        menu = self._menu
        if isinstance(event, KeyPressed):
            if event.repeat and menu is None:
                return None if event.key in self._menu_keys else event
            self._menu_keys.discard(event.key)
            toggles = self._is_menu_key(event.key)
            if menu or toggles:
                self._menu_keys.add(event.key)
            if toggles:
                if not event.repeat:
                    (self._close_menu if menu else self._open_menu)()
                return None
        if menu is None:
            return event
        menu.feed(event)
        if isinstance(event, PadMoved):
            return replace(event, value=0.0)
        taken = KeyPressed | MousePressed | PadPressed | WheelMoved | TextEntered | TextEdited
        return None if isinstance(event, taken) else event

    def _tick(self, dt: float) -> None:
        if menu := self._menu:
            self._fit(menu)
            menu.tick(dt)
            if menu.restless:
                self._game.stay_awake()
            if not menu.is_open:
                self._close_menu()

    def _wants_draw(self) -> bool:
        """Also for one frame after, to wipe what was there."""
        return bool(self._on or self._menu or self._game.show_stats or self._painted)

    def _inspect(
        self, canvas: Canvas, hooks: list[DebugHook], own: Transform, parent: Transform
    ) -> None:
        gizmos = Gizmos(self._on)
        if own.determinant:
            gizmos.visible_rect = own.inverse().bounds(canvas.visible_rect)
        for call in hooks:
            call(gizmos)
        if gizmos.drawn and self._game.cells_only:
            grid = self._game.screen_fit.transform @ Transform.of(0, 0, 0, self._game.cell_size)
            paint_cells(canvas, gizmos.drawn, own, parent, grid)
        elif gizmos.drawn:
            pixel = max(round(self._game.platform.content_scale), 1)
            paint(canvas, gizmos.drawn, own, parent, pixel)

    def _overlay(self, canvas: Canvas) -> None:
        game = self._game
        self._painted = bool(self._on or self._menu or game.show_stats)
        if game.show_stats:
            lines = stats_lines(game._app_meter, game._app_stage.node_count, game.renderer)
            if game.cells_only:
                with canvas.transformed(game.screen_fit.transform):
                    print_stats(canvas, lines, game.cell_size, game.width)
            else:
                with canvas.scaled(game.platform.content_scale):
                    draw_stats(canvas, lines)
        if self._menu:
            self._fit(self._menu)
            self._menu.draw(canvas)

    def _is_menu_key(self, key: Key) -> bool:
        return key is self._game.debug_key and key is not self._game.stats_key

    def _open_menu(self) -> None:
        from .menu import DebugMenu  # Only a game whose menu is opened pays for tussock.ui.

        # One that is on but not offered here is listed too, or it could not be turned off.
        names = sorted({*self.offered, *self._on} - {"all"})
        states = {name: not self._on.isdisjoint((name, "all")) for name in names}
        self._menu = DebugMenu(states, self._choose, self._game)
        self._fit(self._menu)
        self._game.stay_awake(self._game.dt)

    def _close_menu(self) -> None:
        if self._menu:
            self._menu.close()
            self._menu = None
            self._game.stay_awake(self._game.dt)

    def _fit(self, menu: DebugMenu) -> None:
        """In a terminal it must lie on the game's own cells. A window has room around those."""
        game = self._game
        (width, height), scale = game.platform.size, game.platform.content_scale
        if game.cells_only:
            menu.fit((game.width, game.height), game.screen_fit.transform)
        elif min(width, height) > 0:
            size = round(width / scale), round(height / scale)
            menu.fit(size, Transform(0, 0, scale, 0, 0, scale))

    def _choose(self, channel: str, on: bool) -> None:
        (self.show if on else self.hide)(channel)
        (self._chosen.add if on else self._chosen.discard)(channel)
        if self._game.name is not None:
            try:
                self._file.write(_Choice(sorted(self._chosen)))
            except SaveError as error:
                _log.warning("The debug view's channels were not stored. %s", error)
