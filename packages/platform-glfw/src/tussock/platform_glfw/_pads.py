"""Makes gamepad events by comparing each poll's state with the last, as GLFW has no others."""

from collections.abc import Iterable, Iterator

import glfw

from tussock.values import (
    PAD_TRIGGERS,
    Event,
    PadAxis,
    PadButton,
    PadConnected,
    PadSlots,
)
from tussock.values.backend import PadState

from ._elements import HalfAxis, half_axes
from ._library import c_string, log
from ._mappings import install_mappings, map_like_other_revision, mapping_of

_BUTTONS = (  # In GLFW's order. Its axes are in the order of PadAxis.
    PadButton.A,
    PadButton.B,
    PadButton.X,
    PadButton.Y,
    PadButton.LEFT_SHOULDER,
    PadButton.RIGHT_SHOULDER,
    PadButton.BACK,
    PadButton.START,
    PadButton.GUIDE,
    PadButton.LEFT_STICK,
    PadButton.RIGHT_STICK,
    PadButton.UP,
    PadButton.RIGHT,
    PadButton.DOWN,
    PadButton.LEFT,
)
_AXES = tuple(PadAxis)
CENTER_TOLERANCE = (
    2e-5  # A 16-bit stick has no middle value: it rests half a step, 1.5e-5, from zero.
)


class _Pad(PadState):
    """One pad, with what is needed to read GLFW's state of it."""

    def __init__(self, slot: int, half_axes: list[HalfAxis]) -> None:
        super().__init__(slot)
        self.half_axes = half_axes
        self._live_triggers: set[PadAxis] = set()

    def read(self, buttons: Iterable[int], axes: Iterable[float]) -> Iterator[Event]:
        for button, down in sorted(zip(_BUTTONS, buttons, strict=True)):
            yield from self.set_button(button, bool(down))
        for axis, raw in zip(_AXES, axes, strict=True):
            yield from self.set_axis(axis, self._value(axis, raw))

    def _value(self, axis: PadAxis, raw: float) -> float:
        if axis not in PAD_TRIGGERS:
            return raw
        # GLFW's triggers run from -1 to 1, but one that the pad lacks reads 0: half pressed.
        if abs(raw) > CENTER_TOLERANCE:
            self._live_triggers.add(axis)
        return (raw + 1) / 2 if axis in self._live_triggers else 0.0


class Pads:
    """One window's view of the gamepads, which all windows share."""

    def __init__(self) -> None:
        install_mappings()
        self._slots = PadSlots()
        self._guids: dict[int, str] = {}
        self._pads: dict[int, _Pad] = {}

    @property
    def connected(self) -> bool:
        return bool(self._pads)

    def poll(self) -> list[Event]:
        joysticks = range(glfw.JOYSTICK_LAST + 1)
        present = {j: guid for j in joysticks if (guid := c_string(glfw.get_joystick_guid(j)))}
        events: list[Event] = []
        # Disconnections go first, so that a pad which replaces one finds its slot free.
        for joystick, _ in sorted(self._guids.items() - present.items()):
            events += self._disconnect(joystick)
        for joystick, guid in present.items():
            if self._guids.get(joystick) != guid:
                _check_mapping(joystick, guid)
            if joystick not in self._pads:
                events += self._connect(joystick, guid)
            if (pad := self._pads.get(joystick)) and (state := glfw.get_gamepad_state(joystick)):
                axes = list(state.axes)
                for half in pad.half_axes:
                    axes[_AXES.index(half.axis)] += half.read(joystick)
                events += pad.read(state.buttons, axes)
        self._guids = present
        return events

    def _connect(self, joystick: int, guid: str) -> Iterator[Event]:
        """Announces the pad, unless it has no mapping or has to wait for a slot."""
        if not glfw.joystick_is_gamepad(joystick):
            return
        if (slot := self._slots.connect(joystick, guid)) is not None:
            self._pads[joystick] = _Pad(slot, half_axes(mapping_of(guid)))
            yield PadConnected(slot, glfw.get_gamepad_name(joystick) or "Gamepad")

    def _disconnect(self, joystick: int) -> Iterator[Event]:
        """Releases all that the pad held, so that nothing sticks, and reports that it is gone."""
        if pad := self._pads.pop(joystick, None):
            self._slots.disconnect(joystick)
            yield from pad.disconnect()


def _check_mapping(joystick: int, guid: str) -> None:
    if not glfw.joystick_is_gamepad(joystick):
        map_like_other_revision(guid)
    if not glfw.joystick_is_gamepad(joystick):
        log.warning(
            "Ignoring the joystick %r, whose buttons are not known. To use it, put an SDL mapping "
            "for the GUID %s in SDL_GAMECONTROLLERCONFIG.",
            c_string(glfw.get_joystick_name(joystick)),
            guid,
        )
