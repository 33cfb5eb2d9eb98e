"""Works a menu with one player's own buttons, or a Hud with their mouse."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NoReturn

from tussock.game import Game
from tussock.scenegraph import Player
from tussock.ui import Menu, Widget
from tussock.values import (
    Device,
    Key,
    KeyPressed,
    KeyReleased,
    PadAxis,
    PadButton,
    PadMoved,
    PadPressed,
    PadReleased,
    Vec2,
    overrides,
)

from .._hands import Hands
from .search import Target
from .sight import covering_scene, describe, open_menus

_STEPS = {"ui_down": (0, 1), "ui_up": (0, -1), "ui_right": (1, 0), "ui_left": (-1, 0)}
_DETOUR = 1000
"""What it costs to use Tab, or a direction that a widget may keep for itself."""
_MOST_PRESSES = 5000


class Driver:
    """One errand: it sends events and steps the game, and calls nothing that changes a widget."""

    def __init__(self, hands: Hands, game: Game, target: Target, player: Player | None) -> None:
        self._hands, self._game, self._target, self._root = hands, game, target, target.root
        self._player = (
            player or target.root.owner or next(iter(game.players.active), game.players[0])
        )
        controls = (each for each in target.widget.lineage() if each.focusable)
        self._widget = next(controls, target.widget)

    def focus(self) -> Widget:
        __tracebackhide__ = True
        self._check()
        if isinstance(self._root, Menu):
            self._walk(self._root)
        else:
            self._hands.move_mouse(*self._aim())
            self._hands.step()
        return self._widget

    def activate(self) -> Widget:
        __tracebackhide__ = True
        if isinstance(self._root, Menu):
            self.focus()
            self._tap("ui_confirm")
        else:
            self._check()
            if not self._has_mouse and self._widget.hotkey:
                self._tap(self._widget.hotkey)
            else:
                self._hands.click(*self._aim())
        return self._widget

    @property
    def _has_mouse(self) -> bool:
        players = self._game.players
        return self._player is (players.on_keyboard or players.active)[0]

    def _check(self) -> None:
        __tracebackhide__ = True
        root, widget = self._root, self._widget
        if not widget.focusable:
            self._fail("it is not a control, and is not inside one")
        if not widget.usable or not root.is_listening:
            self._fail("it is disabled")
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
        point = self._root.to_screen(self._widget).center
        under = self._root.widget_at(*point)
        if not self._game.viewports.screen.rect.contains(*point):
            self._fail("it is off the screen")
        if under is None or self._widget not in under.lineage():
            self._fail(f"it is covered by {under!r}" if under else "it is out of view")
        return point

    def _walk(self, menu: Menu) -> None:
        """Plans again after each press, as scrolling and the game's own hooks move things."""
        __tracebackhide__ = True
        dead_ends: set[tuple[Widget, str]] = set()
        for _ in range(_MOST_PRESSES):
            here = menu.focus
            if here is self._widget:
                return
            move = here and self._first_move(menu, here, dead_ends)
            if not here or not move:
                break
            action, expected = move
            self._tap(action)
            self._check()
            if menu.focus is not expected:
                dead_ends.add((here, action))
        self._fail(f"it is unreachable: no presses lead there from {menu.focus!r}")

    def _first_move(
        self, menu: Menu, start: Widget, dead_ends: set[tuple[Widget, str]]
    ) -> tuple[str, Widget] | None:
        order, seen = count(1), set()
        queue: list[tuple[int, int, Widget, tuple[str, Widget] | None]] = [(0, 0, start, None)]
        while queue:
            cost, _, here, first = heapq.heappop(queue)
            if here is self._widget:
                return first
            if here not in seen:
                seen.add(here)
                for action, there, price in self._moves(menu, here):
                    if (here, action) not in dead_ends and self._control(action):
                        entry = cost + price, next(order), there, first or (action, there)
                        heapq.heappush(queue, entry)
        return None

    def _moves(self, menu: Menu, here: Widget) -> Iterator[tuple[str, Widget, int]]:
        for action, (dx, dy) in _STEPS.items():
            if there := menu.neighbour(here, dx, dy):
                # Left and right would change a slider's value on the way past.
                kept = dx and overrides(type(here), "on_step")
                yield action, there, _DETOUR**2 if kept else 1
        controls = menu.controls
        yield "ui_focus_next", controls[(controls.index(here) + 1) % len(controls)], _DETOUR

    def _control(self, action: str) -> Key | PadButton | PadAxis | None:
        player = self._player
        controls = player.input_map.controls_for(action, player.device or Device.KEYBOARD)
        return next(
            (each for each in controls if isinstance(each, Key | PadButton | PadAxis)), None
        )

    def _tap(self, action: str) -> None:
        __tracebackhide__ = True
        control, device = self._control(action), self._player.device
        if control is None or device is None:
            self._fail(f"nothing on their device is bound to {action!r}")
        for down in (True, False):
            if isinstance(control, Key):
                self._hands.send((KeyPressed if down else KeyReleased)(control))
            elif isinstance(control, PadButton):
                self._hands.send((PadPressed if down else PadReleased)(device.slot, control))
            else:
                self._hands.send(PadMoved(device.slot, control, float(down)))
            self._hands.step()

    def _fail(self, why: str) -> NoReturn:
        __tracebackhide__ = True
        tree = describe(self._game.root, self._player)
        raise AssertionError(
            f"Player {self._player.index} cannot use {self._target.widget!r}: {why}.\n{tree}"
        )
