"""A platform with no window, whose events and clock a test supplies."""

from collections.abc import Mapping, Sequence

from tussock.values import (
    Event,
    Key,
    PadSlots,
    Presentation,
    Rect,
    WindowResized,
    WindowSettings,
    control_name,
)
from tussock.values.backend import NativeSurface


class VirtualPlatform:
    """A Platform with no window, whose events and clock a test supplies.

    Time passes only in `sleep` and `wait`. `labels` stands for a keyboard layout.
    """

    def __init__(
        self,
        *,
        content_scale: float = 1.0,
        refresh_rate: float | None = 60.0,
        screen_size: tuple[int, int] = (1920, 1080),
        locales: Sequence[str] = (),
        labels: Mapping[Key, str] | None = None,
    ) -> None:
        self.content_scale = content_scale
        self.refresh_rate = refresh_rate
        self.screen_size = screen_size
        self.labels = dict(labels or {})
        self.pad_slots = PadSlots()
        self.size = self._windowed_size = (0, 0)
        self.caption = ""
        self.is_open = self.shown = self.fullscreen = False
        self.cursor_visible = True
        self.presented: tuple[bytes, int, int] | None = None
        """The last picture given to `present_pixels`, with its width and height."""
        self._locales = tuple(locales)
        self._clipboard = ""
        self._time = 0.0
        self._events: list[Event] = []
        self._motors: dict[int, tuple[float, float, float]] = {}
        self.text_area: Rect | None = None
        """The last area given to `set_text_area`."""

    def send(self, event: Event) -> None:
        """Queues an event for the next `poll`. A WindowResized also changes the size."""
        if isinstance(event, WindowResized):
            self.size = (event.width, event.height)
        self._events.append(event)

    def open(self, settings: WindowSettings, presentation: Presentation) -> None:
        """Takes the size and caption that a window would have."""
        if settings.width <= 0 or settings.height <= 0:
            raise ValueError(f"A window cannot be {settings.width}x{settings.height}.")
        scale = self.content_scale
        self._windowed_size = (round(settings.width * scale), round(settings.height * scale))
        self.size = self.screen_size if settings.fullscreen else self._windowed_size
        self.caption, self.fullscreen, self.is_open = settings.caption, settings.fullscreen, True

    def show(self) -> None:
        """Sets `shown`."""
        self.shown = True

    def close(self) -> None:
        """Drops the size and the queued events."""
        self.is_open = self.shown = False
        self.size, self._events = (0, 0), []

    def poll(self) -> Sequence[Event]:
        """Returns the events that were sent since the last call."""
        events, self._events = self._events, []
        return events

    def wait(self, timeout: float) -> None:
        """Advances the clock by `timeout` seconds, unless an event is queued."""
        if not self._events:
            self.sleep(timeout)

    def now(self) -> float:
        """Returns the virtual time in seconds."""
        return self._time

    def sleep(self, seconds: float) -> None:
        """Advances the clock, at once."""
        if seconds > 0:
            self._time += seconds

    def set_caption(self, caption: str) -> None:
        """Sets `caption`."""
        self.caption = caption

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Switches between `screen_size` and the windowed size, with a WindowResized event."""
        if fullscreen != self.fullscreen:
            self.fullscreen = fullscreen
            if fullscreen:
                self._windowed_size = self.size
            self.send(WindowResized(*(self.screen_size if fullscreen else self._windowed_size)))

    def set_cursor_visible(self, visible: bool) -> None:
        """Sets `cursor_visible`."""
        self.cursor_visible = visible

    def rumble(self, slot: int, low: float, high: float, seconds: float) -> None:
        """Sets what `motors` gives for a while."""
        self._motors[slot] = low, high, self._time + seconds

    def motors(self, slot: int = 0) -> tuple[float, float]:
        """Returns how hard a pad's low and high motors are running now, each from 0 to 1."""
        low, high, end = self._motors.get(slot, (0.0, 0.0, 0.0))
        return (low, high) if self._time < end - 1e-9 else (0.0, 0.0)

    def set_text_area(self, area: Rect) -> None:
        """Sets `text_area`."""
        self.text_area = area

    def get_clipboard(self) -> str:
        """Returns the text of this platform's own clipboard."""
        return self._clipboard

    def set_clipboard(self, text: str) -> None:
        """Sets this platform's own clipboard, and never the system's."""
        self._clipboard = text

    def key_label(self, key: Key) -> str:
        """Returns the key's entry in `labels`, or else its name."""
        return self.labels.get(key, control_name(key))

    def preferred_locales(self) -> tuple[str, ...]:
        """Returns the `locales` that it was made with."""
        return self._locales

    def surface(self) -> NativeSurface | None:
        """Returns None, as there is no native window."""
        return None

    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None:
        """Keeps the picture in `presented`."""
        self.presented = (rgba.tobytes(), width, height)
