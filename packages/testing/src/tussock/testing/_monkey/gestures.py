"""Monkey: chooses the next input of a monkey test."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from tussock.game import Game
from tussock.game.backend import program_of
from tussock.scenegraph import InputMap
from tussock.values import (
    PAD_SLOTS,
    PAD_TRIGGERS,
    Control,
    Device,
    Key,
    MouseButton,
    MouseFocused,
    PadAxis,
    PadButton,
    Rect,
    TextDropped,
    TextEdited,
    TextEntered,
    WheelMoved,
    WindowExposed,
    WindowFocused,
    WindowResized,
    WindowVisible,
)

from .._devices import Devices
from .._extras import ui_is_imported
from .._gamepad import VirtualGamepad
from .held import HeldControls
from .samples import TEXTS, WINDOW_SIZES

if TYPE_CHECKING:
    from .._ui.menus import Menus

Move: TypeAlias = tuple[str, str]
"""An action or a control, and the widget that it was aimed at."""

_EDITING = (Key.BACKSPACE, Key.DELETE, Key.HOME, Key.END, Key.LEFT, Key.RIGHT, Key.ENTER)
_SHORTCUTS = (Key.A, Key.C, Key.V, Key.X, Key.Z, Key.TAB)
_MODIFIERS = (Key.LEFT_SHIFT, Key.LEFT_CTRL, Key.LEFT_ALT)
# Evenly mixed input never leaves the first room. Each profile lasts for seconds, and has the chance
# of a gesture in a tick, then the weights of: play, menu, any button, mouse, text, disruption.
_PROFILES = (
    (0.08, (100, 1, 1, 2, 0, 1)),
    (0.25, (100, 4, 2, 4, 0, 1)),
    (0.30, (10, 100, 4, 10, 6, 3)),
    (0.25, (10, 10, 2, 100, 8, 3)),
    (0.80, (30, 30, 40, 20, 10, 15)),
    (0.00, (1, 1, 1, 1, 1, 1)),
)
_PROFILE_WEIGHTS = (6, 6, 4, 3, 2, 1)


class Monkey:
    """Gives a game random input, and touches it only in ways that a replay can repeat.

    `avoided` are the moves that once made it quit.
    """

    def __init__(self, devices: Devices, random: Random, avoided: set[Move]) -> None:
        session = devices.session
        self._devices = devices
        self.last_move: Move | None = None
        self._held = HeldControls(session)
        self._session, self._random, self._avoided = session, random, avoided
        self._game = session.app if isinstance(session.app, Game) else None
        self._players, self._own_size = program_of(session.app).stage.players, session.platform.size
        self._pads: list[VirtualGamepad] = []
        self._scheduled: list[tuple[int, Callable[[], None]]] = []
        self._profile, self._profile_ends, self._tick = _PROFILES[0], 0, 0

    def act(self) -> None:
        """Queues the input of one tick."""
        random = self._random
        self._tick += 1
        self._held.advance()
        due = [action for tick, action in self._scheduled if tick == self._tick]
        self._scheduled = [each for each in self._scheduled if each[0] > self._tick]
        for action in due:
            action()
        if self._tick >= self._profile_ends:
            self._profile = random.choices(_PROFILES, _PROFILE_WEIGHTS)[0]
            self._profile_ends = self._tick + random.randint(20, min(40 + self._tick // 4, 400))
        gestures = self._play, self._menu, self._any_button, self._mouse, self._text, self._disrupt
        while random.random() < self._profile[0]:
            random.choices(gestures, self._profile[1])[0]()

    def finish(self) -> None:
        """Lets go of everything, and gives the window back as it was."""
        for _, action in sorted(self._scheduled, key=lambda each: each[0]):
            action()
        self._held.release_all()

    def _play(self) -> None:
        """Presses one of the game's own actions or, while a menu is open, mostly the menu's."""
        if self._focus_label() and self._random.random() < 0.7:
            self._menu()
            return
        device, bindings = self._seat()
        actions = [name for name in bindings if not name.startswith("ui_")] or list(bindings)
        axes = [name for name in actions if bindings[name].pairs or bindings[name].stick]
        action = self._random.choice(axes if axes and self._random.random() < 0.5 else actions)
        self._press(
            device, bindings[action].controls, self._press_ticks(120 if action in axes else 30)
        )

    def _menu(self) -> None:
        device, bindings = self._seat()
        actions = [name for name in bindings if name.startswith("ui_")]
        action = self._random.choice([*actions, *["ui_confirm"] * 4, "ui_down", "ui_down"])
        self._press(device, bindings[action].controls, self._press_ticks(3))

    def _any_button(self) -> None:
        device, _ = self._seat()
        if self._random.random() < 0.2:
            self._press(device, _MODIFIERS, self._press_ticks(10) + 1)
        self._press(device, (*Key, *PadButton, *PadAxis), self._press_ticks(10))

    def _mouse(self) -> None:
        random, app = self._random, self._session.app
        area, aim = Rect(-20, -20, app.width + 40, app.height + 40), ""
        if random.random() < 0.7 and (widgets := self._widgets()):
            area, aim = random.choice(widgets)

        def point() -> None:
            x, y = random.random() * area.width, random.random() * area.height
            self._held.point(area.x + x, area.y + y)

        point()
        if (kind := random.random()) < 0.2:
            dy = random.choice((-1.0, 1.0, 0.1, -3.0, 40.0))
            self._session.send(WheelMoved(*random.choice(((0.0, dy), (0.0, dy), (dy, 0.0)))))
        elif kind < 0.9:
            button = MouseButton.LEFT if kind < 0.75 else random.choice(list(MouseButton))
            if self._may_try((button.name, aim)):
                self._held.hold(Device.KEYBOARD, button, ticks := self._press_ticks(4))
                for tick in range(2, ticks, 3):
                    self._after(tick, point)

    def _text(self) -> None:
        random, text = self._random, self._random.choice(TEXTS)
        if (kind := random.random()) < 0.5:
            self._session.send(TextEntered(text))
        elif kind < 0.6:
            self._session.send(TextEdited(text, random.randint(0, len(text))))
            self._after(random.randint(1, 20), lambda: self._session.send(TextEdited("")))
        elif kind < 0.62:
            self._session.send(TextDropped(text))
        elif kind < 0.8:
            self._press(Device.KEYBOARD, _EDITING, self._press_ticks(3))
        else:
            self._press(Device.KEYBOARD, _MODIFIERS, 3)
            self._press(Device.KEYBOARD, _EDITING + _SHORTCUTS, 1)

    def _disrupt(self) -> None:
        disruptions = (
            self._hot_plug,
            self._hot_plug,
            self._resize,
            self._lose_focus,
            self._switch_language,
        )
        self._random.choice(disruptions)()

    def _hot_plug(self) -> None:
        """Plugs a pad in or pulls one out. One that is plugged in mostly asks for a seat."""
        random = self._random
        seats = len(self._players)
        full = len(self._slots()) == PAD_SLOTS
        if not full and len(self._pads) <= seats and random.random() * (1 + len(self._pads)) < 1.5:
            self._pads.append(pad := self._devices.add_gamepad())
        elif not self._pads:
            return
        elif (slot := (pad := random.choice(self._pads)).slot) is not None:
            self._held.forget(Device.pad(slot))
            pad.unplug()
        elif not full:
            pad.plug()
        if pad.slot is not None and random.random() < 0.8:
            self._press(Device.pad(pad.slot), [PadButton.A], 1)

    def _resize(self) -> None:
        random, send = self._random, self._session.send
        size = random.choice([*WINDOW_SIZES, (random.randint(1, 999), random.randint(1, 999))])
        send(WindowResized(*size))
        self._after(random.randint(1, 120), lambda: send(WindowResized(*self._own_size)))

    def _lose_focus(self) -> None:
        random, send = self._random, self._session.send
        kind = random.choice((WindowFocused, WindowFocused, WindowVisible, MouseFocused))
        send(kind(False))
        self._after(ticks := random.randint(1, 30), lambda: send(kind(True)))
        self._after(ticks, lambda: send(WindowExposed()))

    def _switch_language(self) -> None:
        app = self._session.app
        if len(locales := app.translator.catalogs.locales) > 1:
            app.locale = self._random.choice(locales)

    def _press(self, device: Device, controls: Sequence[Control], ticks: int) -> None:
        """Holds one of the controls that this device has."""
        on_pad = device is not Device.KEYBOARD
        own = [each for each in controls if isinstance(each, PadButton | PadAxis) == on_pad]
        if not own:
            return
        control, value = self._random.choice(own), 1.0
        if isinstance(control, PadAxis):
            value = self._random.choice((1.0, -1.0, self._random.uniform(-1, 1)))
            value = abs(value) if control in PAD_TRIGGERS else value
        if self._may_try((control.name, self._focus_label())):
            self._held.hold(device, control, ticks, value)

    def _may_try(self, move: Move) -> bool:
        if move in self._avoided and self._random.random() < 0.98:
            return False
        self.last_move = move
        return True

    def _press_ticks(self, usual: int) -> int:
        """Returns a press's length: often a tap, at times under a tick, and now and then long."""
        limit = self._random.choices((0, 2, usual, 200), (1, 5, 13, 1))[0]
        return self._random.randint(min(1, limit), limit)

    def _after(self, ticks: int, action: Callable[[], None]) -> None:
        self._scheduled.append((self._tick + ticks, action))

    def _slots(self) -> list[int]:
        return [pad.slot for pad in self._devices.pads if pad.slot is not None]

    def _seat(self) -> tuple[Device, InputMap]:
        """Returns a seated player's device and bindings or, now and then, any device."""
        devices = [Device.KEYBOARD, *map(Device.pad, self._slots())]
        players = self._players
        seats = [(p.device, p.input_map) for p in players if p.device and p.device in devices]
        if seats and self._random.random() < 0.95:
            return self._random.choice(seats)
        return self._random.choice(devices), players.primary.input_map

    def _menus(self) -> Menus | None:
        if self._game is None or not ui_is_imported():
            return None
        from .._ui.menus import Menus

        return Menus(self._devices)

    def _focus_label(self) -> str:
        return menus.focus_label() if (menus := self._menus()) else ""

    def _widgets(self) -> list[tuple[Rect, str]]:
        if self._game is None or not min(self._session.platform.size):
            return []
        # Asking where a widget is lays it out. After a draw, which a replay repeats, that is done.
        self._session.draw()
        return menus.click_targets() if (menus := self._menus()) else []
