"""Gates: what has been taken from one player, and the actions that are left."""

from __future__ import annotations

from copy import copy

from tussock.values import PAD_TRIGGERS, Control, Device, Key, MouseButton, PadAxis, PadButton, Vec2

from .actions import Actions
from .input_map import InputMap
from .players import Player
from .reading import NOTHING, Reading

KEYS: frozenset[Control] = frozenset(Key)
MOUSE_BUTTONS: frozenset[Control] = frozenset(MouseButton)
EVERYTHING: frozenset[Control] = frozenset((*Key, *MouseButton, *PadButton, *PadAxis))

# A worn trigger does not come all the way back, so this much counts as released.
_TRIGGER_REST = 0.15


class Gate:
    """Opened before a tick's `on_intercept` hooks, and closed after them."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.taken = NOTHING
        self.has_mouse = self.mouse_taken = self.text_taken = self.typing = False
        self._swallowed = NOTHING
        """Went down while taken, and has not come up."""
        self._was_down: dict[str, bool] = {}
        self._was = Reading()
        self._offered: tuple[tuple[object, ...], InputMap, Actions] | None = None
        self._shown = False
        """Whether the player's actions differ from what a poll would make them."""

    @property
    def busy(self) -> bool:
        return self._shown or bool(self.player._hidden)

    def open(self) -> None:
        """Call it before the players are polled."""
        self.taken = NOTHING
        self.mouse_taken = self.text_taken = self.typing = False
        self._was_down, self._was = self.player.actions._down, self.player._now

    def actions_without(self, hidden: frozenset[Control]) -> Actions:
        """As if these controls did not exist. An idle player's are worked out once."""
        player = self.player
        key = (hidden, player._before, player._now)
        if not self._offered or self._offered[0] != key or self._offered[1] is not player.input_map:
            actions = copy(player.actions)
            actions._read(player.input_map, player._before.without(hidden), None)
            actions._read(player.input_map, player._now.without(hidden), actions._down)
            self._offered = key, player.input_map, actions
        return copy(self._offered[2])

    def close(self, polled: bool) -> None:
        player, actions = self.player, self.player.actions
        was_hidden, was_swallowed = player._hidden, self._swallowed
        if polled and (self.taken or was_swallowed):
            self._swallowed = self._still_held(was_swallowed) | (self._went_down() & self.taken)
        hidden = player._hidden = self.taken | self._swallowed if self._swallowed else self.taken
        if self._shown or ((hidden or was_hidden) and (polled or hidden != was_hidden)):
            bindings = player.input_map
            actions._read(bindings, player._before.without(hidden | was_swallowed), None)
            really_down = actions._down
            actions._read(bindings, player._now.without(hidden), self._was_down, really_down)
            self._shown = any(actions._released.values()) or any(actions._pressed.values())
        if self.mouse_taken and player.device is Device.KEYBOARD:
            actions.mouse = actions.mouse._replace(wheel=Vec2())
        if self.text_taken:
            actions.text = ""

    def _still_held(self, controls: frozenset[Control]) -> frozenset[Control]:
        now = self.player._now
        pulled = {each for each in PAD_TRIGGERS if now.axes.get(each, 0) > _TRIGGER_REST}
        return controls & ((now.held - now.dipped) | pulled)

    def _went_down(self) -> frozenset[Control]:
        was, now = self._was, self.player._now
        marks = (_TRIGGER_REST, self.player.input_map._analog_down)
        pulled = {
            each
            for each in PAD_TRIGGERS
            if any(was.axes.get(each, 0) < mark <= now.axes.get(each, 0) for mark in marks)
        }
        return (now.held - was.held) | now.dipped | pulled
