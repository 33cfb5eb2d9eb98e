"""Gamepads and their motors, through SDL's game controllers."""

import math
from collections.abc import Iterator
from typing import Any

import sdl2

from tussock.values import Event, PadAxis, PadButton, PadConnected, PadSlots
from tussock.values.backend import PadState

from ._library import text_of

# Both are in SDL's order. It has more buttons after these, such as paddles.
_BUTTONS, _AXES = tuple(PadButton), tuple(PadAxis)
MAX_AXIS, MAX_MOTOR, MAX_RUMBLE_MILLISECONDS = 0x7FFF, 0xFFFF, 0xFFFF


class Pads:
    """One window's view of the gamepads, which all windows share."""

    def __init__(self) -> None:
        self._slots = PadSlots()
        self._pads: dict[int, tuple[PadState, Any]] = {}
        """Each pad's state and SDL's handle for it, by SDL's instance id."""

    def connect_all(self) -> Iterator[Event]:
        """Announces each pad that is new and can have a slot, with what it is holding."""
        for index, controller in _controllers():
            instance = sdl2.SDL_JoystickGetDeviceInstanceID(index)
            guid = bytes(sdl2.SDL_JoystickGetDeviceGUID(index).data).hex()
            if instance in self._pads or (slot := self._slots.connect(instance, guid)) is None:
                sdl2.SDL_GameControllerClose(controller)
                continue
            pad = PadState(slot)
            self._pads[instance] = pad, controller
            yield PadConnected(slot, _name(controller))
            for code, button in enumerate(_BUTTONS):
                down = sdl2.SDL_GameControllerGetButton(controller, code)
                yield from pad.set_button(button, bool(down))
            for code, axis in enumerate(_AXES):
                value = sdl2.SDL_GameControllerGetAxis(controller, code)
                yield from pad.set_axis(axis, value / MAX_AXIS)

    def translate(self, event: Any) -> Iterator[Event]:
        match event.type:
            case sdl2.SDL_CONTROLLERDEVICEADDED:
                yield from self.connect_all()
            case sdl2.SDL_CONTROLLERDEVICEREMOVED if event.cdevice.which in self._pads:
                pad, controller = self._pads.pop(event.cdevice.which)
                self._slots.disconnect(event.cdevice.which)
                sdl2.SDL_GameControllerClose(controller)
                yield from pad.disconnect()
                yield from self.connect_all()  # One may have been waiting for the slot.
            case sdl2.SDL_CONTROLLERBUTTONDOWN | sdl2.SDL_CONTROLLERBUTTONUP:
                press = event.cbutton
                if press.which in self._pads and press.button < len(_BUTTONS):
                    pad = self._pads[press.which][0]
                    yield from pad.set_button(_BUTTONS[press.button], bool(press.state))
            case sdl2.SDL_CONTROLLERAXISMOTION if event.caxis.which in self._pads:
                pad = self._pads[event.caxis.which][0]
                yield from pad.set_axis(_AXES[event.caxis.axis], event.caxis.value / MAX_AXIS)

    def rumble(self, slot: int, low: float, high: float, seconds: float) -> None:
        # To SDL, a duration of 0 means for ever.
        motors = [round(min(max(each, 0), 1) * MAX_MOTOR) * (seconds > 0) for each in (low, high)]
        duration = math.ceil(min(max(seconds, 0) * 1000, MAX_RUMBLE_MILLISECONDS))
        for pad, controller in self._pads.values():
            if pad.slot == slot:
                sdl2.SDL_GameControllerRumble(controller, *motors, duration)

    def close(self) -> None:
        """Lets go of every pad. SDL stops the motors of one that no window has."""
        for _, controller in self._pads.values():
            sdl2.SDL_GameControllerClose(controller)
        self._pads.clear()


def describe_pads() -> Iterator[str]:
    for _, controller in _controllers():
        has_rumble = sdl2.SDL_GameControllerHasRumble(controller)
        yield f"{_name(controller)}, with {'' if has_rumble else 'no '}rumble"
        sdl2.SDL_GameControllerClose(controller)


def _controllers() -> Iterator[tuple[int, Any]]:
    """Opens each joystick whose buttons are known, and yields its index and its handle."""
    for index in range(sdl2.SDL_NumJoysticks()):
        if sdl2.SDL_IsGameController(index) and (opened := sdl2.SDL_GameControllerOpen(index)):
            yield index, opened


def _name(controller: Any) -> str:
    return text_of(sdl2.SDL_GameControllerName(controller)) or "Gamepad"
