"""The Monkey: chooses what a restless player does next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from tussock.game import Game
from tussock.scenegraph import InputMap
from tussock.ui import Menu, Widget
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

from .._gamepad import VirtualGamepad
from .._ui.sight import covering_scene, is_shown, shown_roots, shown_widgets
from .fingers import Fingers
from .oddities import TEXTS, WINDOW_SIZES

if TYPE_CHECKING:
    from .._harness import Harness

Move: TypeAlias = tuple[str, str]
"""An action or a control, and the widget that it was aimed at."""

_EDITING = (Key.BACKSPACE, Key.DELETE, Key.HOME, Key.END, Key.LEFT, Key.RIGHT, Key.ENTER)
_SHORTCUTS = (Key.A, Key.C, Key.V, Key.X, Key.Z, Key.TAB)
_MODIFIERS = (Key.LEFT_SHIFT, Key.LEFT_CTRL, Key.LEFT_ALT)
# Evenly mixed input never leaves the first room. Each mood lasts for seconds, and has the chance
# of a gesture in a tick, then the weights of: play, menu, any button, mouse, text, mishap.
_MOODS = (
    (0.08, (100, 1, 1, 2, 0, 1)),
    (0.25, (100, 4, 2, 4, 0, 1)),
    (0.30, (10, 100, 4, 10, 6, 3)),
    (0.25, (10, 10, 2, 100, 8, 3)),
    (0.80, (30, 30, 40, 20, 10, 15)),
    (0.00, (1, 1, 1, 1, 1, 1)),
)
_MOOD_WEIGHTS = (6, 6, 4, 3, 2, 1)


class Monkey:
    """It touches the game only as a replay can. `shunned` are the moves that once made it quit."""

    def __init__(self, harness: Harness, random: Random, shunned: set[Move]) -> None:
        self.last_move: Move | None = None
        self.fingers = Fingers(harness)
        self._harness, self._random, self._shunned = harness, random, shunned
        self._game = harness.app if isinstance(harness.app, Game) else None
        self._default_map, self._own_size = InputMap.default(), harness.platform.size
        self._pads: list[VirtualGamepad] = []
        self._later: list[tuple[int, Callable[[], None]]] = []
        self._mood, self._mood_ends, self._tick = _MOODS[0], 0, 0

    def act(self) -> None:
        """Queues the input of one tick."""
        random = self._random
        self._tick += 1
        self.fingers.advance()
        due = [deed for tick, deed in self._later if tick == self._tick]
        self._later = [each for each in self._later if each[0] > self._tick]
        for deed in due:
            deed()
        if self._tick >= self._mood_ends:
            self._mood = random.choices(_MOODS, _MOOD_WEIGHTS)[0]
            self._mood_ends = self._tick + random.randint(20, min(40 + self._tick // 4, 400))
        gestures = self._play, self._menu, self._any_button, self._mouse, self._text, self._mishap
        while random.random() < self._mood[0]:
            random.choices(gestures, self._mood[1])[0]()

    def finish(self) -> None:
        """Lets go of everything, and gives the window back as it was."""
        for _, deed in sorted(self._later, key=lambda each: each[0]):
            deed()
        self.fingers.lift_all()

    def _play(self) -> None:
        """One of the game's own actions, or while a menu is open, mostly one of the menu's."""
        if self._focus() and self._random.random() < 0.7:
            self._menu()
            return
        device, bindings = self._seat()
        actions = [name for name in bindings if not name.startswith("ui_")] or list(bindings)
        axes = [name for name in actions if bindings[name].pairs or bindings[name].stick]
        action = self._random.choice(axes if axes and self._random.random() < 0.5 else actions)
        self._press(device, bindings[action].controls, self._length(120 if action in axes else 30))

    def _menu(self) -> None:
        device, bindings = self._seat()
        actions = [name for name in bindings if name.startswith("ui_")]
        action = self._random.choice([*actions, *["ui_confirm"] * 4, "ui_down", "ui_down"])
        self._press(device, bindings[action].controls, self._length(3))

    def _any_button(self) -> None:
        device, _ = self._seat()
        if self._random.random() < 0.2:
            self._press(device, _MODIFIERS, self._length(10) + 1)
        self._press(device, (*Key, *PadButton, *PadAxis), self._length(10))

    def _mouse(self) -> None:
        random, app = self._random, self._harness.app
        area, aim = Rect(-20, -20, app.width + 40, app.height + 40), ""
        if random.random() < 0.7 and (widgets := self._widgets()):
            area, aim = random.choice(widgets)

        def point() -> None:
            x, y = random.random() * area.width, random.random() * area.height
            self.fingers.point(area.x + x, area.y + y)

        point()
        if (kind := random.random()) < 0.2:
            dy = random.choice((-1.0, 1.0, 0.1, -3.0, 40.0))
            self._harness.send(WheelMoved(*random.choice(((0.0, dy), (0.0, dy), (dy, 0.0)))))
        elif kind < 0.9:
            button = MouseButton.LEFT if kind < 0.75 else random.choice(list(MouseButton))
            if self._dares((button.name, aim)):
                self.fingers.hold(Device.KEYBOARD, button, ticks := self._length(4))
                for tick in range(2, ticks, 3):
                    self._after(tick, point)

    def _text(self) -> None:
        random, text = self._random, self._random.choice(TEXTS)
        if (kind := random.random()) < 0.5:
            self._harness.send(TextEntered(text))
        elif kind < 0.6:
            self._harness.send(TextEdited(text, random.randint(0, len(text))))
            self._after(random.randint(1, 20), lambda: self._harness.send(TextEdited("")))
        elif kind < 0.62:
            self._harness.send(TextDropped(text))
        elif kind < 0.8:
            self._press(Device.KEYBOARD, _EDITING, self._length(3))
        else:
            self._press(Device.KEYBOARD, _MODIFIERS, 3)
            self._press(Device.KEYBOARD, _EDITING + _SHORTCUTS, 1)

    def _mishap(self) -> None:
        mishaps = self._cable, self._cable, self._resize, self._look_away, self._language
        self._random.choice(mishaps)()

    def _cable(self) -> None:
        """Plugs a pad in or pulls one out. One that is plugged in mostly asks for a seat."""
        random, harness = self._random, self._harness
        seats = len(self._game.players) if self._game else 1
        full = len(self._slots()) == PAD_SLOTS
        if not full and len(self._pads) <= seats and random.random() * (1 + len(self._pads)) < 1.5:
            self._pads.append(pad := harness.gamepad())
        elif not self._pads:
            return
        elif (slot := (pad := random.choice(self._pads)).slot) is not None:
            self.fingers.forget(Device.pad(slot))
            pad.unplug()
        elif not full:
            pad.plug()
        if pad.slot is not None and random.random() < 0.8:
            self._press(Device.pad(pad.slot), [PadButton.A], 1)

    def _resize(self) -> None:
        random, send = self._random, self._harness.send
        size = random.choice([*WINDOW_SIZES, (random.randint(1, 999), random.randint(1, 999))])
        send(WindowResized(*size))
        self._after(random.randint(1, 120), lambda: send(WindowResized(*self._own_size)))

    def _look_away(self) -> None:
        random, send = self._random, self._harness.send
        kind = random.choice((WindowFocused, WindowFocused, WindowVisible, MouseFocused))
        send(kind(False))
        self._after(ticks := random.randint(1, 30), lambda: send(kind(True)))
        self._after(ticks, lambda: send(WindowExposed()))

    def _language(self) -> None:
        app = self._harness.app
        if len(locales := app.translator.catalogs.locales) > 1:
            app.locale = self._random.choice(locales)

    def _press(self, device: Device, controls: Sequence[Control], ticks: int) -> None:
        """Holds one of those that this device has."""
        on_pad = device is not Device.KEYBOARD
        own = [each for each in controls if isinstance(each, PadButton | PadAxis) == on_pad]
        if not own:
            return
        control, value = self._random.choice(own), 1.0
        if isinstance(control, PadAxis):
            value = self._random.choice((1.0, -1.0, self._random.uniform(-1, 1)))
            value = abs(value) if control in PAD_TRIGGERS else value
        if self._dares((control.name, _label(self._focus()))):
            self.fingers.hold(device, control, ticks, value)

    def _dares(self, move: Move) -> bool:
        if move in self._shunned and self._random.random() < 0.98:
            return False
        self.last_move = move
        return True

    def _length(self, usual: int) -> int:
        """Of a press: often a tap, at times shorter than a tick, and now and then very long."""
        most = self._random.choices((0, 2, usual, 200), (1, 5, 13, 1))[0]
        return self._random.randint(min(1, most), most)

    def _after(self, ticks: int, deed: Callable[[], None]) -> None:
        self._later.append((self._tick + ticks, deed))

    def _slots(self) -> list[int]:
        return [pad.slot for pad in self._harness._pads if pad.slot is not None]

    def _seat(self) -> tuple[Device, InputMap]:
        """Mostly a seated player's device and bindings, and else any device."""
        devices = [Device.KEYBOARD, *map(Device.pad, self._slots())]
        if self._game is None:
            return self._random.choice(devices), self._default_map
        players = self._game.players
        seats = [(p.device, p.input_map) for p in players if p.device and p.device in devices]
        if seats and self._random.random() < 0.95:
            return self._random.choice(seats)
        return self._random.choice(devices), players.primary.input_map

    def _focus(self) -> Widget | None:
        """Not by `Menu.focus`, which would lay the menu out sooner than a replay does."""
        for menu in reversed(self._game.root.find_nodes(Menu) if self._game else []):
            if menu.is_listening and is_shown(menu) and not covering_scene(menu):
                return next((each for each in shown_widgets(menu) if each.focused), None)
        return None

    def _widgets(self) -> list[tuple[Rect, str]]:
        if self._game is None or not min(self._harness.platform.size):
            return []
        # Asking where a widget is lays it out. After a draw, which a replay repeats, that is done.
        self._harness._peek()
        return [
            (root.to_screen(widget), _label(widget))
            for root in shown_roots(self._game.root)
            if not covering_scene(root)
            for widget in shown_widgets(root)
            if widget.focusable or not widget.widgets
        ]


def _label(widget: Widget | None) -> str:
    """The same in every run and every language."""
    return "" if widget is None else f"{type(widget).__name__} {widget.name} {widget.caption!r}"
