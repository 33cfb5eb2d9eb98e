"""Devices: the virtual keyboard, mouse and gamepads of a test."""

from tussock.values import (
    AnyButton,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    Vec2,
    WheelMoved,
)

from ._gamepad import VirtualGamepad
from ._script import parse_chord, parse_script
from ._session import Session


class Devices:
    """Sends input as events, by the path that a real device's takes. `Harness` describes each."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.pads: list[VirtualGamepad] = []
        self._pointer = Vec2()

    def set_down(self, buttons: tuple[AnyButton, ...], down: bool) -> None:
        for button in buttons:
            if isinstance(button, Key):
                self.session.send(KeyPressed(button) if down else KeyReleased(button))
            elif isinstance(button, MouseButton):
                self.session.send((MousePressed if down else MouseReleased)(button, *self._pointer))
            else:
                pad = self.pads[0] if self.pads else self.add_gamepad()
                (pad.press if down else pad.release)(button)

    def hold(self, buttons: tuple[AnyButton, ...], ticks: int) -> None:
        self.set_down(buttons, True)
        self.session.step(ticks)
        self.set_down(buttons, False)

    def play(self, script: str) -> None:
        for buttons, ticks in parse_script(script):
            self.hold(buttons, ticks)
            if buttons:
                self.session.step()

    def move_mouse(self, x: float, y: float) -> None:
        self._pointer = self.session.app.screen_fit.transform.apply(x, y)
        self.session.send(MouseMoved(*self._pointer))

    def click(self, x: float, y: float, button: MouseButton | str = MouseButton.LEFT) -> None:
        if isinstance(button, str) and not button.lower().startswith("mouse."):
            button = f"Mouse.{button}"
        self.move_mouse(x, y)
        self.hold(parse_chord(button), 1)
        self.session.step()

    def scroll(self, dx: float, dy: float) -> None:
        self.session.send(WheelMoved(dx, dy))
        self.session.step()

    def add_gamepad(self, name: str = "Virtual Gamepad", hardware_id: str = "") -> VirtualGamepad:
        pad = VirtualGamepad(self.session, name, hardware_id or f"virtual-{len(self.pads)}")
        pad.plug()
        self.pads.append(pad)
        return pad
