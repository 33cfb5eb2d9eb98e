"""The terminal platform, which uses a terminal in place of a window."""

import base64
import time
from collections.abc import Sequence
from dataclasses import replace

from tussock.values import (
    BackendUnavailableError,
    Event,
    Key,
    KeyPressed,
    MouseMoved,
    MousePressed,
    MouseReleased,
    Presentation,
    TextEntered,
    Transform,
    WindowExposed,
    WindowSettings,
    control_name,
)
from tussock.values.backend import system_locales

from ._decoder import Decoder
from ._flatten import Picture
from ._screen import Screen, set_title
from ._tty import Tty

# A resize or a signal does not end a wait for input, so it looks for them this often.
MAX_WAIT_SECONDS = 0.1
_ONLY_CELLS = "A terminal shows only characters, which the terminal renderer draws."


class TerminalPlatform:
    """The terminal that the process runs in. See `tussock.values.Platform`.

    Its `size` is always the one asked for, so a game lays itself out as it does in a window. The
    mouse is at the middle of the cell that it points to, in those pixels.
    """

    def __init__(self) -> None:
        self._tty: Tty | None = None
        self._settings = WindowSettings(0, 0)
        self._decoder = Decoder()
        self._screen: Screen | None = None
        self._to_pixels = Transform()
        self._started = False
        self._clipboard = ""

    def open(self, settings: WindowSettings, presentation: Presentation) -> None:
        """Opens the terminal for CELLS. Raises BackendUnavailableError if there is none."""
        if self._tty is not None:
            raise RuntimeError("This platform is open already. Close it before reopening.")
        if presentation is not Presentation.CELLS:
            raise BackendUnavailableError(_ONLY_CELLS)
        self._tty, self._settings, self._decoder = Tty(), settings, Decoder()

    def show(self) -> None:
        """Takes the terminal over. Prints and log lines are held back until `close`."""
        if self._tty:
            self._started = True
            self._refresh(self._tty)

    def close(self) -> None:
        """Restores the terminal, and writes out the prints that were held back."""
        tty, self._tty, self._screen, self._started = self._tty, None, None, False
        if tty:
            tty.close()

    def poll(self) -> Sequence[Event]:
        """Returns new events, up to one keystroke or click, so that a burst keeps its order."""
        if not (self._tty and self._started):
            return ()
        events: list[Event] = [WindowExposed()] if self._refresh(self._tty) else []
        self._decoder.feed(self._tty.read(), self.now())
        while self._decoder.ready:
            piece = self._decoder.ready.popleft()
            events += map(self._in_pixels, piece)
            if any(isinstance(e, KeyPressed | TextEntered | MouseReleased) for e in piece):
                break
        return events

    def wait(self, timeout: float) -> None:
        """Sleeps until there is input, for at most `timeout` seconds. It may return early."""
        seconds = min(timeout, MAX_WAIT_SECONDS, self._decoder.deadline - self.now())
        if self._tty is None:
            self.sleep(seconds)
        elif seconds > 0 and not self._decoder.ready:
            self._tty.readable(seconds)

    def now(self) -> float:
        """Returns the time in seconds, on a clock that never goes back."""
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        """Sleeps until `now()` has advanced by at least `seconds`."""
        start = self.now()
        while (left := seconds - (self.now() - start)) > 0:
            time.sleep(left)

    @property
    def size(self) -> tuple[int, int]:
        """The size in pixels that the game asked for, or (0, 0) when closed."""
        return (self._settings.width, self._settings.height) if self._tty else (0, 0)

    @property
    def content_scale(self) -> float:
        """The pixels per point, which is always 1.0."""
        return 1.0

    @property
    def refresh_rate(self) -> float | None:
        """The refresh rate, which is always None as a terminal has none."""
        return None

    def set_caption(self, caption: str) -> None:
        """Sets the terminal's title."""
        if self._tty and caption != self._settings.caption:
            self._settings = replace(self._settings, caption=caption)
            self._tty.write(set_title(caption))

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Does nothing, as a game cannot make the terminal's window fullscreen."""

    def set_cursor_visible(self, visible: bool) -> None:
        """Does nothing: a terminal cannot hide the mouse's pointer."""

    def get_clipboard(self) -> str:
        """Returns what the game last copied. The player's clipboard arrives as pasted text."""
        return self._clipboard

    def set_clipboard(self, text: str) -> None:
        """Stores text, and puts it on the system's clipboard if the terminal allows that."""
        self._clipboard = text
        if self._tty:
            encoded = base64.b64encode(text.encode(errors="replace")).decode()
            self._tty.write(f"\x1b]52;c;{encoded}\a")

    def key_label(self, key: Key) -> str:
        """Returns a key's name, as a terminal does not give its keyboard layout."""
        return control_name(key)

    def preferred_locales(self) -> tuple[str, ...]:
        """Returns the user's languages as BCP 47 tags, best first."""
        return system_locales()

    def surface(self) -> None:
        """Returns None, as a terminal has no native surface."""
        return

    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None:
        """Raises RuntimeError, as a terminal shows only characters."""
        raise RuntimeError(_ONLY_CELLS)

    def _present_picture(self, picture: Picture) -> int:
        """Shows the renderer's picture, and returns the number of bytes sent."""
        if not (self._tty and self._screen):
            return 0
        (across, down), (rows, columns) = self._screen.size, picture.glyphs.shape
        left, top = (across - columns) // 2, (down - rows) // 2
        self._to_pixels = picture.to_pixels @ Transform(0.5 - left, 0.5 - top)
        if left < 0 or top < 0:
            return self._present_message(
                f"This terminal is too small: {across}x{down}. The game needs {columns}x{rows}."
            )
        return self._tty.write(self._screen.show_picture(picture, left, top))

    def _present_message(self, message: str) -> int:
        if not (self._tty and self._screen):
            return 0
        return self._tty.write(self._screen.show_message(message))

    def _refresh(self, tty: Tty) -> bool:
        """Starts a new screen after a suspension or a resize, and returns whether it did."""
        if tty.take():
            tty.write(set_title(self._settings.caption))
        elif self._screen and self._screen.size == tty.size:
            return False
        self._screen = Screen(tty.size, tty.colors)
        return True

    def _in_pixels(self, event: Event) -> Event:
        if isinstance(event, MouseMoved | MousePressed | MouseReleased):
            x, y = self._to_pixels.apply(event.x, event.y)
            return replace(event, x=x, y=y)
        return event
