"""Menus: what the Harness and random play ask about a game's widgets."""

from __future__ import annotations

from tussock.scenegraph import Player
from tussock.ui import Menu, Widget
from tussock.values import Rect

from .._devices import Devices
from .._nodes import is_shown
from .driver import Driver
from .search import Match, WidgetQuery, locate
from .visible import covering_scene, describe, open_menus, shown_roots, shown_widgets


class Menus:
    """The menus and HUDs of a running Game."""

    def __init__(self, devices: Devices) -> None:
        self._devices, self._game = devices, devices.session.game

    def find(self, what: WidgetQuery, player: Player | None) -> Match:
        __tracebackhide__ = True
        self._draw_if_recorded()
        return locate(self._game.root, what, player)

    def driver(self, what: WidgetQuery, player: Player | None) -> Driver:
        __tracebackhide__ = True
        return Driver(self._devices, self.find(what, player), player)

    def describe(self, player: Player | None) -> str:
        self._draw_if_recorded()
        return describe(self._game.root, player)

    def focused(self, player: Player | None) -> Widget | None:
        self._draw_if_recorded()
        menus = open_menus(self._game.root, player or self._game.players.primary)
        return menus[0].focus if menus else None

    def focus_label(self) -> str:
        """Returns a label for the frontmost menu's focus, or "", and lays nothing out."""
        for menu in reversed(self._game.root.find_nodes(Menu)):
            if menu.is_listening and is_shown(menu) and not covering_scene(menu):
                return next((_label(each) for each in shown_widgets(menu) if each.focused), "")
        return ""

    def click_targets(self) -> list[tuple[Rect, str]]:
        """Returns the place and a label of each widget that a player could aim at."""
        return [
            (root.to_screen(widget), _label(widget))
            for root in shown_roots(self._game.root)
            if not covering_scene(root)
            for widget in shown_widgets(root)
            if widget.focusable or not widget.widgets
        ]

    def _draw_if_recorded(self) -> None:
        """Lays the UI out by a draw, which a replay repeats, as it would not a test's look."""
        session = self._devices.session
        if session.is_recorded and session.loop.running:
            session.draw()


def _label(widget: Widget) -> str:
    """Returns a name for a widget that is the same in every run and every language."""
    return f"{type(widget).__name__} {widget.name} {widget.caption!r}"
