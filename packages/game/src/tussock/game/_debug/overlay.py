"""DebugOverlay: draws the gizmos, the statistics and the debug menu, and handles their keys."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from tussock.draw import Canvas
from tussock.saves import SaveError, SaveFile
from tussock.scenegraph import Gizmos, Host, Stage
from tussock.scenegraph.backend import DebugHook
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
    WheelMoved,
)

from .._addons import MissingAddOnError, load_debug_menu
from .._debug_options import DebugOptions
from .._decorators import HookCaller
from .._run import Run
from .._stage import EmptyStage
from .cells import paint_cells
from .paint import paint
from .stats import draw_stats, print_stats, stats_lines
from .view import DebugView

_TAKEN_BY_MENU = KeyPressed | MousePressed | PadPressed | WheelMoved | TextEntered | TextEdited

_log = logging.getLogger("tussock.game")


@dataclass
class _Stored:
    channels: list[str] = field(default_factory=list)


class DebugOverlay:
    """The engine's side of an app's DebugView."""

    def __init__(self, run: Run, hooks: HookCaller, options: DebugOptions) -> None:
        self.stage: Stage | EmptyStage
        self.view = DebugView(self._call_hooks)
        self.channels = self.view._on
        self.menu: Any = None
        """The open menu, which tussock-ui supplies."""
        self._run, self._hooks, self._options = run, hooks, options
        self._chosen: set[str] = set()
        """The channels that the menu turned on, in this run or an earlier one."""
        self._file = SaveFile(lambda: run.storage.settings / "debug.json", _Stored)
        self._swallowed_keys: set[Key] = set()
        self._drew = False

    def start(self) -> None:
        if self._run.storage.name is not None and self._has_menu:
            try:
                self._chosen = set(self._file.read().channels)
            except SaveError as error:
                _log.warning("%s No debug channel is remembered.", error)
            self.channels |= self._chosen

    def filter_event(self, event: Event) -> Event | None:
        """Returns what the game gets of an event. Releases always pass, so nothing sticks down."""
        menu, options = self.menu, self._options
        if isinstance(event, KeyPressed):
            key = event.key
            if event.repeat and menu is None:
                return None if key in self._swallowed_keys else event
            toggles = key is options.debug_key and key is not options.stats_key and self._has_menu
            (self._swallowed_keys.add if menu or toggles else self._swallowed_keys.discard)(key)
            if toggles:
                if not event.repeat:
                    (self._close_menu if menu else self._open_menu)()
                return None
        if menu is None:
            return event
        menu.feed(event)
        if isinstance(event, PadMoved):
            return replace(event, value=0.0)
        return None if isinstance(event, _TAKEN_BY_MENU) else event

    def key_pressed(self, key: Key) -> None:
        if key is self._options.stats_key:
            self._options.show_stats = not self._options.show_stats

    def tick_menu(self, dt: float) -> None:
        self._fit_menu()
        self.menu.tick(dt)
        if self.menu.busy:
            self._run.awake.request()
        if not self.menu.is_open:
            self._close_menu()

    def needs_draw(self) -> bool:
        """Returns whether anything is shown, or was in the last frame and must be wiped."""
        return bool(self.channels or self.menu or self._options.show_stats or self._drew)

    def draw_gizmos(
        self, canvas: Canvas, hooks: list[DebugHook], own: Transform, parent: Transform
    ) -> None:
        """Draws what one node's hooks push. It is the Stage's inspector."""
        gizmos, window = Gizmos(self.channels), self._run.window
        if own.determinant:
            gizmos.visible_rect = own.inverse().bounds(canvas.visible_rect)
        for call in hooks:
            call(gizmos)
        if gizmos.drawn and window.cells_only:
            grid = window.fit.transform @ Transform.of(0, 0, 0, self._cell_size)
            paint_cells(canvas, gizmos.drawn, own, parent, grid)
        elif gizmos.drawn:
            paint(canvas, gizmos.drawn, own, parent, max(round(window.platform.content_scale), 1))

    def draw_app_gizmos(self, canvas: Canvas) -> None:
        hook = partial(self._hooks.call, "debug_draw")
        self.draw_gizmos(canvas, [hook], Transform(), Transform())

    def draw(self, canvas: Canvas) -> None:
        """Draws the statistics and the menu, in the window's own pixels."""
        window, show_stats = self._run.window, self._options.show_stats
        self._drew = bool(self.channels or self.menu or show_stats)
        if show_stats:
            lines = stats_lines(self._run.meter, self.stage.node_count, window.renderer)
            if window.cells_only:
                with canvas.transformed(window.fit.transform):
                    print_stats(canvas, lines, self._cell_size, window.fit.width)
            else:
                with canvas.scaled(window.platform.content_scale):
                    draw_stats(canvas, lines)
        if self.menu:
            self._fit_menu()
            self.menu.draw(canvas)

    @property
    def _has_menu(self) -> bool:
        """An App that can offer no channel keeps the menu's key for itself."""
        return isinstance(self.stage, Stage) or self._hooks.is_used("debug_draw")

    @property
    def _cell_size(self) -> tuple[int, int]:
        app = self._hooks.app
        return app.cell_size if isinstance(app, Host) else self._options.cell_size

    def _call_hooks(self, gizmos: Gizmos) -> None:
        self.stage.debug_draw(gizmos)
        self._hooks.call("debug_draw", gizmos)

    def _open_menu(self) -> None:
        self._run.awake.request(self._run.dt)
        try:
            menu_class = load_debug_menu()
        except MissingAddOnError as error:
            if not self.channels:
                _log.warning("Showing every debug channel. %s", error)
            (self.view.hide if self.channels else self.view.show)("all")
            return
        # A channel that is on but not offered here is listed too, or it could not be turned off.
        names = sorted({*self.view.offered, *self.channels} - {"all"})
        states = {name: not self.channels.isdisjoint((name, "all")) for name in names}
        self.menu = menu_class(states, self._choose, self._cell_size, self._run.window.cells_only)
        self.view._menu_open = True
        self._fit_menu()

    def _close_menu(self) -> None:
        self.menu.close()
        self.menu, self.view._menu_open = None, False
        self._run.awake.request(self._run.dt)

    def _fit_menu(self) -> None:
        """Gives the menu the whole window or, in a terminal, the game's own cells."""
        window = self._run.window
        (width, height), scale = window.platform.size, window.platform.content_scale
        if window.cells_only:
            self.menu.fit((window.fit.width, window.fit.height), window.fit.transform)
        elif min(width, height) > 0:
            size = round(width / scale), round(height / scale)
            self.menu.fit(size, Transform(0, 0, scale, 0, 0, scale))

    def _choose(self, channel: str, on: bool) -> None:
        (self.view.show if on else self.view.hide)(channel)
        (self._chosen.add if on else self._chosen.discard)(channel)
        if self._run.storage.name is not None:
            try:
                self._file.write(_Stored(sorted(self._chosen)))
            except SaveError as error:
                _log.warning("The debug view's channels were not stored. %s", error)
