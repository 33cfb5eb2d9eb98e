"""InputFilter, which keeps the controls that a menu has taken out of one player's actions."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy

from tussock.values import PAD_TRIGGERS, Control, Device, Key, MouseButton, PadAxis, PadButton, Vec2

from ._actions import Actions
from ._input_map import InputMap
from ._reader import ActionReader
from ._snapshot import NO_CONTROLS, Snapshot

ALL_KEYS: frozenset[Control] = frozenset(Key)
"""Every key of the keyboard."""
ALL_MOUSE_BUTTONS: frozenset[Control] = frozenset(MouseButton)
"""Every button of the mouse."""
ALL_CONTROLS: frozenset[Control] = frozenset((*Key, *MouseButton, *PadButton, *PadAxis))
"""Every key, button and axis."""

# A worn trigger does not come all the way back, so this much counts as released.
_TRIGGER_REST = 0.15


class InputFilter:
    """Hides controls from a reader's actions, one tick at a time.

    Call `begin` before the tick's input is read, add to `taken`, and then call `apply`. A button
    that goes down while it is taken stays hidden until it is released.
    """

    def __init__(self, reader: ActionReader) -> None:
        self.taken = NO_CONTROLS
        """The controls that have been taken in this tick."""
        self.mouse_taken = False
        """Whether the mouse's wheel is hidden in this tick."""
        self.text_taken = False
        """Whether typed text is hidden in this tick."""
        self._reader = reader
        self._held_since_taken = NO_CONTROLS
        self._was_down: dict[str, bool] = {}
        self._was = Snapshot()
        self._cached: tuple[tuple[object, ...], InputMap, Actions] | None = None
        self._has_edges = False
        """Whether `apply` left a press or release in the actions, for the next tick to clear."""

    @property
    def hidden(self) -> frozenset[Control]:
        """The controls that the last `apply` kept out of the actions."""
        return self._reader._hidden

    @property
    def busy(self) -> bool:
        """Whether the next tick needs `begin` and `apply` even if nothing is taken in it."""
        return self._has_edges or bool(self._reader._hidden)

    def axis(self, control: Control) -> float:
        """Returns an axis's value in this tick, with no dead zone, whether or not it is hidden."""
        return self._reader._now.axes.get(control, 0.0)

    def controls_of(self, actions: Iterable[str]) -> frozenset[Control]:
        """Returns every control that is bound to one of these actions."""
        input_map = self._reader.input_map
        return frozenset(each for name in actions for each in input_map._binding(name).controls)

    def begin(self) -> None:
        """Starts a tick, with nothing taken."""
        self.taken = NO_CONTROLS
        self.mouse_taken = self.text_taken = False
        self._was_down, self._was = self._reader.actions._down, self._reader._now

    def actions_without(self, hidden: frozenset[Control]) -> Actions:
        """Returns new Actions, as they would be if these controls did not exist."""
        reader = self._reader
        key = (hidden, reader._before, reader._now)
        if not self._cached or self._cached[0] != key or self._cached[1] is not reader.input_map:
            actions = copy(reader.actions)
            actions._read(reader.input_map, reader._before.without(hidden), None)
            actions._read(reader.input_map, reader._now.without(hidden), actions._down)
            self._cached = key, reader.input_map, actions
        return copy(self._cached[2])

    def apply(self, was_read: bool) -> None:
        """Takes what was taken out of the actions. `was_read` says if this tick read the device."""
        reader, actions = self._reader, self._reader.actions
        was_hidden, was_held = reader._hidden, self._held_since_taken
        held = was_held
        if was_read and (self.taken or was_held):
            held = self._still_held(was_held) | (self._went_down() & self.taken)
        self._held_since_taken = held
        hidden = reader._hidden = self.taken | held if held else self.taken
        if self._has_edges or ((hidden or was_hidden) and (was_read or hidden != was_hidden)):
            input_map = reader.input_map
            actions._read(input_map, reader._before.without(hidden | was_held), None)
            really_down = actions._down
            actions._read(input_map, reader._now.without(hidden), self._was_down, really_down)
            self._has_edges = any(actions._released.values()) or any(actions._pressed.values())
        if self.mouse_taken and reader.device is Device.KEYBOARD:
            actions.mouse = actions.mouse._replace(wheel=Vec2())
        if self.text_taken:
            actions.text = ""

    def _still_held(self, controls: frozenset[Control]) -> frozenset[Control]:
        now = self._reader._now
        pulled = {each for each in PAD_TRIGGERS if now.axes.get(each, 0) > _TRIGGER_REST}
        return controls & ((now.held - now.pressed_again) | pulled)

    def _went_down(self) -> frozenset[Control]:
        was, now = self._was, self._reader._now
        marks = (_TRIGGER_REST, self._reader.input_map._analog_down)
        pulled = {
            each
            for each in PAD_TRIGGERS
            if any(was.axes.get(each, 0) < mark <= now.axes.get(each, 0) for mark in marks)
        }
        return (now.held - was.held) | now.pressed_again | pulled
