"""Makes gamepad events by comparing each poll's state with the last, as GLFW has no others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import glfw

from tussock.values import (
    PAD_TRIGGERS,
    Event,
    PadAxis,
    PadButton,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
    PadSlots,
)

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


@dataclass(slots=True)
class _Pad:
    """What has been reported about one pad so far."""

    slot: int
    half_axes: list[HalfAxis]
    held: set[PadButton] = field(default_factory=set)
    axes: dict[PadAxis, float] = field(default_factory=lambda: dict.fromkeys(_AXES, 0.0))
    live_triggers: set[PadAxis] = field(default_factory=set)

    def read(self, buttons: Iterable[int], axes: Iterable[float]) -> Iterator[Event]:
        held = {button for button, down in zip(_BUTTONS, buttons, strict=True) if down}
        values = {axis: self._value(axis, raw) for axis, raw in zip(_AXES, axes, strict=True)}
        return self.set_state(held, values)

    def set_state(self, held: set[PadButton], axes: dict[PadAxis, float]) -> Iterator[Event]:
        for button in sorted(held ^ self.held):
            yield (PadPressed if button in held else PadReleased)(self.slot, button)
        for axis, value in axes.items():
            if value != self.axes[axis]:
                yield PadMoved(self.slot, axis, value)
        self.held, self.axes = held, axes

    def _value(self, axis: PadAxis, raw: float) -> float:
        if axis not in PAD_TRIGGERS:
            return _rounded(min(max(raw, -1.0), 1.0)) if abs(raw) > CENTER_TOLERANCE else 0.0
        # GLFW's triggers run from -1 to 1, but one that the pad lacks reads 0: half pressed.
        if abs(raw) > CENTER_TOLERANCE:
            self.live_triggers.add(axis)
        return _rounded((raw + 1) / 2) if axis in self.live_triggers else 0.0


def _rounded(value: float) -> float:
    """Rounds an axis to 1/1024. Finer steps are sensor noise, which would enlarge replays."""
    return round(value * 1024) / 1024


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
            yield from pad.set_state(set(), dict.fromkeys(_AXES, 0.0))
            yield PadDisconnected(pad.slot)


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
