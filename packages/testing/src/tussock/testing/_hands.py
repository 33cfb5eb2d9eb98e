"""The Harness's keyboard and mouse."""

from abc import ABC, abstractmethod

from tussock.game import App
from tussock.values import (
    AnyButton,
    Event,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadButton,
    TextEntered,
    Vec2,
    WheelMoved,
)

from ._platform import VirtualPlatform
from ._script import parse_chord, parse_script


class Hands(ABC):
    """Input goes in as events, by the path that a real device's takes.

    Buttons are named as `parse_control` reads them. Positions are on the game's screen.
    """

    def __init__(self, app: App, platform: VirtualPlatform) -> None:
        self.app, self.platform = app, platform
        self._pointer = Vec2()

    @abstractmethod
    def step(self, ticks: int = 1) -> None: ...

    @abstractmethod
    def _pad_button(self, button: PadButton, down: bool) -> None: ...

    def send(self, event: Event) -> None:
        """Queues any event, as the platform would give it. The next tick sees it."""
        if not isinstance(event, Event):
            raise TypeError(f"send takes an event from tussock.values, not {event!r}.")
        self.platform.send(event)

    def press(self, buttons: AnyButton | str) -> None:
        """Puts one button, or several such as `Up+Space`, down. No time passes."""
        self._set(parse_chord(buttons), True)

    def release(self, buttons: AnyButton | str) -> None:
        self._set(parse_chord(buttons), False)

    def hold(self, buttons: AnyButton | str, ticks: int) -> None:
        """Presses, steps and releases."""
        self.press(buttons)
        self.step(ticks)
        self.release(buttons)

    def keys(self, script: str) -> None:
        """Plays strokes in turn: each is down for a tick and then up for a tick.

        `Right*30` is down for thirty ticks, `Up+Space` is both at once, and `wait*10` only waits.
        """
        for buttons, ticks in parse_script(script):
            self._set(buttons, True)
            self.step(ticks)
            if buttons:
                self._set(buttons, False)
                self.step()

    def type_text(self, text: str) -> None:
        """Enters text, with no key presses, and steps one tick."""
        self.send(TextEntered(text))
        self.step()

    def move_mouse(self, x: float, y: float) -> None:
        """No time passes."""
        self._pointer = self.app.screen_fit.transform.apply(x, y)
        self.send(MouseMoved(*self._pointer))

    def click(self, x: float, y: float, button: MouseButton | str = MouseButton.LEFT) -> None:
        """Moves there, then is down for a tick and up for a tick. A name may omit `Mouse.`."""
        if isinstance(button, str) and not button.lower().startswith("mouse."):
            button = f"Mouse.{button}"
        self.move_mouse(x, y)
        self.hold(button, 1)
        self.step()

    def scroll(self, *, dx: float = 0, dy: float = 0) -> None:
        """Turns the wheel, positive toward the end of a page, and steps one tick."""
        self.send(WheelMoved(dx, dy))
        self.step()

    def _set(self, buttons: tuple[AnyButton, ...], down: bool) -> None:
        for button in buttons:
            if isinstance(button, Key):
                self.send(KeyPressed(button) if down else KeyReleased(button))
            elif isinstance(button, MouseButton):
                self.send((MousePressed if down else MouseReleased)(button, *self._pointer))
            else:
                self._pad_button(button, down)
