"""An SdlPlatform for a child process, with virtual joysticks and an input method to work it."""

import ctypes
import sys
from unittest.mock import patch

from tussock.platform_sdl import SdlPlatform
from tussock.values import PAD_TRIGGERS, PadAxis, PadButton


class SdlProbe(SdlPlatform):
    """Its own methods need an open window."""

    def __init__(self):
        super().__init__()
        self._joysticks, self._motors, self._areas = {}, [], []

    def plug(self, name="Pad"):
        import sdl2

        about = sdl2.SDL_VirtualJoystickDesc()
        about.version, about.type = 1, sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER
        about.naxes, about.nbuttons, about.name = 6, 21, name.encode()
        about.Rumble = type(about.Rumble)(lambda _, *run: self._motors.append((name, *run)) or 0)
        joystick = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtualEx(about))
        self._joysticks[name] = joystick, about
        for trigger in PAD_TRIGGERS:
            self.move(trigger, 0, name)

    def unplug(self, name="Pad"):
        import sdl2

        joystick, _ = self._joysticks[name]
        ids = [*map(sdl2.SDL_JoystickGetDeviceInstanceID, range(sdl2.SDL_NumJoysticks()))]
        sdl2.SDL_JoystickDetachVirtual(ids.index(sdl2.SDL_JoystickInstanceID(joystick)))
        sdl2.SDL_JoystickClose(joystick)
        del self._joysticks[name]

    def unplug_all(self):
        for name in list(self._joysticks):
            self.unplug(name)

    def push(self, button, down, name="Pad"):
        import sdl2

        sdl2.SDL_JoystickSetVirtualButton(self._joysticks[name][0], button - PadButton.A, down)
        sdl2.SDL_JoystickUpdate()

    def move(self, axis, value, name="Pad"):
        import sdl2

        raw = round(value * 65535) - 32768 if axis in PAD_TRIGGERS else round(value * 32767)
        sdl2.SDL_JoystickSetVirtualAxis(self._joysticks[name][0], axis - PadAxis.LEFT_X, raw)
        sdl2.SDL_JoystickUpdate()

    def motors(self):
        """Each pad's name and strengths, as SDL has given them to its driver."""
        return self._motors

    def compose(self, text, start, length):
        """Queues a composition as SDL's input methods do: a long one in another kind of event."""
        import sdl2

        event, data = sdl2.SDL_Event(), text.encode()
        if len(data) < 32:
            event.type, edit = sdl2.SDL_TEXTEDITING, event.edit
            edit.text = data
        else:
            event.type, edit = sdl2.SDL_TEXTEDITING_EXT, event.editExt
            copy = sdl2.SDL_calloc(len(data) + 1, 1)
            ctypes.memmove(copy, data, len(data))
            ctypes.c_void_p.from_buffer(edit, type(edit).text.offset).value = copy
        edit.windowID = sdl2.SDL_GetWindowID(sdl2.SDL_GetKeyboardFocus())
        edit.start, edit.length = start, length
        sdl2.SDL_PushEvent(event)

    def set_text_area_on(self, system, area):
        with patch.object(sys, "platform", system):
            self.set_text_area(area)

    def text_areas(self):
        """Each area that SDL has been given since the first call."""
        import sdl2

        real = sdl2.keyboard.SDL_SetTextInputRect
        sdl2.SDL_SetTextInputRect = lambda r: (self._areas.append((r.x, r.y, r.w, r.h)), real(r))
        return self._areas
