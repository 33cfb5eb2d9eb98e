"""Works a menu with one player's own buttons, or a Hud with their mouse."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NoReturn

from tussock.scenegraph import Player
from tussock.ui import Menu, RadialMenu, Scroll, ScrollList, Tabs, TextEntry, Widget
from tussock.values import Device, Key, Vec2

from .._devices import Devices
from .controls import Controls
from .routes import focus_state, plan_route
from .search import Match
from .visible import covering_scene, describe, open_menus

_WHILE_TYPING = {
    "ui_up": Key.UP,
    "ui_down": Key.DOWN,
    "ui_focus_next": Key.TAB,
    "ui_confirm": Key.ENTER,
}
"""The player's own keys may be letters, which would be typed."""
MAX_PRESSES = 5000


class Driver:
    """Reaches one widget by sending events and stepping. It calls nothing that changes one."""

    def __init__(self, devices: Devices, target: Match, player: Player | None) -> None:
        self._devices, self._target, self._root = devices, target, target.root
        self._game = game = devices.session.game
        self._player = (
            player or target.root.owner or next(iter(game.players.active), game.players[0])
        )
        self._controls = Controls(devices, self._player)
        controls = (each for each in target.widget.lineage() if each.focusable)
        self._widget = widget = next(controls, target.widget)
        self._row, self._tab = target.row, None
        if widget is not target.widget:
            if isinstance(widget, ScrollList):
                middle = target.widget.transform_to(widget).bounds(target.widget.rect).center
                self._row = next(
                    (i for i in widget.shown if widget.row_rect(i).contains(*middle)), None
                )
            elif isinstance(tabs := widget.parent, Tabs) and widget is tabs.bar:
                self._tab = tabs, widget.widgets.index(target.widget)

    def focus(self) -> Widget:
        __tracebackhide__ = True
        self._check()
        if isinstance(self._root, RadialMenu):
            self._point(self._root)
        elif isinstance(self._root, Menu):
            self._walk(self._root)
            if self._tab:
                self._seek_tab(*self._tab)
            elif isinstance(self._widget, ScrollList) and self._row is not None:
                self._seek_row(self._widget, self._row)
        else:
            self._devices.move_mouse(*self._aim())
            self._devices.session.step()
        return self._widget

    def activate(self) -> Widget:
        __tracebackhide__ = True
        if isinstance(self._root, RadialMenu):
            self.focus()
            if trigger := self._root.trigger:
                for control in self._controls.bound_to(trigger):
                    self._controls.set(control, 0)
            else:
                self._tap("ui_confirm")
            self._controls.push_stick(Vec2())
            self._devices.session.step()
        elif isinstance(self._root, Menu):
            self.focus()
            self._tap("ui_confirm")
        else:
            self._check()
            if not self._has_mouse and self._widget.hotkey:
                self._tap(self._widget.hotkey)
            else:
                self._devices.click(*self._aim())
        return self._widget

    @property
    def _has_mouse(self) -> bool:
        players = self._game.players
        return self._player is (players.on_keyboard or players.active)[0]

    def _check(self) -> None:
        __tracebackhide__ = True
        root, widget, row = self._root, self._widget, self._row
        row_is_disabled = (
            isinstance(widget, ScrollList) and row is not None and not widget.row_enabled(row)
        )
        if row_is_disabled or not self._target.widget.usable or not root.is_listening:
            self._fail("it is disabled")
        if not widget.focusable:
            self._fail("it is not a control, and is not inside one")
        if not self._player.active:
            self._fail("they have no device")
        if scene := covering_scene(root):
            self._fail(f"it is covered by the scene {scene!r}")
        order = list(self._game.root.walk())
        for menu in open_menus(self._game.root, self._player):
            if order.index(menu) > order.index(root) and (menu.modal or isinstance(root, Menu)):
                self._fail(f"it is covered by {menu!r}")

    def _aim(self) -> Vec2:
        __tracebackhide__ = True
        if not self._has_mouse:
            self._fail("it is in a Hud, which has no focus, and the mouse is another player's")
        widget = self._target.widget
        for _ in range(MAX_PRESSES):
            row = (
                widget.row_rect(self._row)
                if isinstance(widget, ScrollList) and self._row is not None
                else None
            )
            point = self._root.to_screen(widget, row).center
            if not self._wheel_toward(point):
                break
        under = self._root.widget_at(*point)
        if not self._game.viewports.screen.rect.contains(*point):
            self._fail("it is off the screen")
        if under is None or self._widget not in under.lineage():
            self._fail(f"it is covered by {under!r}" if under else "it is out of view")
        return point

    def _wheel_toward(self, point: Vec2) -> bool:
        """Turns the wheel a notch if the point is scrolled out of view, and says whether it did."""
        for each in self._widget.lineage():
            if isinstance(each, Scroll | ScrollList):
                view = self._root.to_screen(each, each.clip_rect)
                if not view.y <= point.y < view.bottom:
                    self._devices.move_mouse(*view.center)
                    self._devices.scroll(0, 1 if point.y > view.y else -1)
                    return True
        return False

    def _walk(self, menu: Menu) -> None:
        """Moves the focus, and plans again if scrolling or the game's own hooks divert it."""
        __tracebackhide__ = True
        tried: set[tuple[Hashable, str]] = set()

        def allowed(widget: Widget, action: str) -> bool:
            return (focus_state(widget), action) not in tried and bool(
                self._controls.bound_to(action)
            )

        route: dict[Widget, str] = {}
        while (here := menu.focus) is not self._widget:
            if here is not None and not (here in route and allowed(here, route[here])):
                route = plan_route(menu, self._widget, allowed)
            if here is None or (action := route.get(here)) is None or len(tried) >= MAX_PRESSES:
                self._fail(f"it is unreachable: no presses lead there from {here!r}")
            tried.add((focus_state(here), action))
            self._tap(action)
            self._check()

    def _seek_row(self, rows: ScrollList[Any], goal: int) -> None:
        __tracebackhide__ = True
        seen: set[tuple[int, bool]] = set()
        paging = all(map(self._controls.bound_to, ("ui_page_down", "ui_page_up")))
        while (index := rows.index) != goal:
            if index is None or not rows.focused or (index, paging) in seen:
                self._fail(f"it is unreachable: no presses lead to row {goal}")
            seen.add((index, paging))
            paging &= abs(goal - index) > len(rows.shown)
            way = "down" if goal > index else "up"
            self._tap(f"ui_page_{way}" if paging else f"ui_{way}")
            paging &= (goal > index) == (goal > (rows.index or 0))

    def _seek_tab(self, tabs: Tabs, goal: int) -> None:
        __tracebackhide__ = True
        for _ in tabs.pages:
            if tabs.index == goal:
                return
            self._tap("ui_right" if (goal > (tabs.index or 0)) != tabs.rtl else "ui_left")
        self._fail("it is unreachable: no presses turn to that tab")

    def _point(self, menu: RadialMenu) -> None:
        __tracebackhide__ = True
        if self._controls.push_stick(menu.direction_of(self._widget)):
            self._devices.session.step()
        elif self._has_mouse:
            self._devices.move_mouse(*menu.to_screen(self._widget).center)
            self._devices.session.step()
        else:
            for _ in menu.controls:
                if menu.focus is not self._widget:
                    self._tap("ui_focus_next")
        if menu.focus is not self._widget:
            self._fail(f"it is unreachable: pointing at it chose {menu.focus!r}")

    def _tap(self, action: str) -> None:
        __tracebackhide__ = True
        focus = self._root.focus if isinstance(self._root, Menu) else None
        if (
            isinstance(focus, TextEntry)
            and focus.is_typing
            and self._player.device is Device.KEYBOARD
            and action in _WHILE_TYPING
        ):
            self._controls.tap(_WHILE_TYPING[action])
        elif controls := self._controls.bound_to(action):
            self._controls.tap(controls[0])
        else:
            self._fail(f"nothing on their device is bound to {action!r}")

    def _fail(self, why: str) -> NoReturn:
        __tracebackhide__ = True
        tree = describe(self._game.root, self._player)
        raise AssertionError(
            f"Player {self._player.index} cannot use {self._target.widget!r}: {why}.\n{tree}"
        )
