"""ActionReader, which reads one device through an input map."""

from __future__ import annotations

from tussock.values import Control, Device

from ._actions import Actions
from ._input_map import InputMap
from ._snapshot import NO_CONTROLS, Snapshot
from ._state import Input, Mouse


class ActionReader:
    """Turns the state of one device into Actions. Make one for each player.

    The mouse and typed text belong to a reader whose device is the keyboard.
    """

    def __init__(
        self,
        state: Input,
        input_map: InputMap | None = None,
        device: Device | None = Device.KEYBOARD,
    ) -> None:
        self.input = state
        """The state of every device, of which this reader looks at one."""
        self.input_map = InputMap.default() if input_map is None else input_map
        """The bindings in use. A new map takes effect at the next `read`."""
        self.device = device
        """The device that is read. With None, every action is at rest."""
        self.actions = Actions()
        """The result of the last `read`. It is always the same object."""
        self._before = self._now = Snapshot()
        self._hidden: frozenset[Control] = NO_CONTROLS
        """The controls that an InputFilter keeps out of the actions."""
        self.read(edges=False)

    def read(self, *, edges: bool = True) -> Actions:
        """Updates and returns `actions`. Call it once after each `Input.advance`.

        Without `edges`, nothing is pressed or released: what is down counts as already held.
        """
        actions, state = self.actions, self.input
        now = Snapshot.of(state, self.device)
        if not edges:
            now = self._now = now._replace(pressed_again=NO_CONTROLS)
        self._before, self._now = self._now, now
        actions._read(self.input_map, now.without(self._hidden), actions._down if edges else None)
        has_keyboard = self.device is Device.KEYBOARD
        actions.mouse = state.mouse if has_keyboard else Mouse(actions.mouse.position)
        actions.text = state.text if has_keyboard else ""
        return actions
