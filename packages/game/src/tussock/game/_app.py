"""App: a window and a loop, with hooks to override."""

from __future__ import annotations

import inspect
import math
import sys
from os import PathLike
from typing import Any, Self, TypeAlias, TypedDict, final

from tussock.draw import Canvas
from tussock.i18n import Catalogs
from tussock.text import FontStack, Typeface
from tussock.values import (
    AnyText,
    BackendUnavailableError,
    Color,
    Event,
    Key,
    WindowSettings,
    check_hooks,
    hook,
)

from ._assets import Assets, home_folder
from ._backends import asked_for, make_platform, open_backends
from ._loop import Loop
from ._scaling import ScaleMode
from ._sigterm import closing_on_sigterm
from ._timing import FrameMeter
from ._window import Window

FontChoice: TypeAlias = FontStack | Typeface | str | PathLike[str] | None

_BACKGROUND = Color(26, 26, 38)


class AppOptions(TypedDict, total=False):
    """App's keyword arguments but `scale_mode`, for typing a subclass that passes them on."""

    width: int
    height: int
    window_size: tuple[int, int] | None
    caption: AnyText
    fullscreen: bool
    resizable: bool
    vsync: bool
    background: Color
    tick_rate: float
    max_fps: float | None
    interpolate: bool
    media_root: str | PathLike[str]
    catalogs: Catalogs | str | PathLike[str]
    locale: str | None
    font: FontChoice
    platform: str | None
    renderer: str | None


class App(Window):
    """Each frame: events, `on_frame_begin`, up to five `on_update`s, `on_draw`, `on_frame_end`.

    The window opens at `window_size`, or else at the game's own `width` and `height`.
    `max_fps` is the display's rate if None, and no limit if `math.inf`. A relative `media_root`
    starts from the folder of the file that defines the subclass, or that makes a plain App or
    Game, and so does `catalogs`, if it names a folder. Nothing opens until `run`.
    """

    def __init__(
        self,
        *,
        width: int = 640,
        height: int = 480,
        window_size: tuple[int, int] | None = None,
        caption: AnyText = "Tussock",
        fullscreen: bool = False,
        resizable: bool = True,
        vsync: bool = True,
        scale_mode: ScaleMode = "disabled",
        background: Color = _BACKGROUND,
        tick_rate: float = 60,
        max_fps: float | None = None,
        interpolate: bool = True,
        media_root: str | PathLike[str] = "media",
        catalogs: Catalogs | str | PathLike[str] = "locales",
        locale: str | None = None,
        font: FontChoice = None,
        platform: str | None = None,
        renderer: str | None = None,
    ) -> None:
        across, down = window_size or (width, height)
        settings = WindowSettings(across, down, "", fullscreen, resizable, vsync)
        home = home_folder(type(self))
        if not isinstance(catalogs, Catalogs):
            catalogs = Catalogs.load(home / catalogs)
        super().__init__(settings, (width, height), scale_mode, catalogs.translator())
        self.caption = caption
        if locale is not None:
            self.locale = locale
        if not 0 < tick_rate < math.inf:
            raise ValueError(f"tick_rate is a positive number of ticks a second, not {tick_rate}.")
        if not isinstance(background, Color):
            raise TypeError(f"background takes a Color, not {background!r}.")
        self.background = background
        self.max_fps = max_fps
        self.interpolate = interpolate
        self.assets = Assets(home / media_root)
        self.font = font
        self._app_dt = 1 / tick_rate
        self._app_backends = platform, renderer
        self._app_loop: Loop | None = None
        self._app_meter = FrameMeter(0.0)
        self._app_closing = False
        self._app_interpolation = 1.0

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)
        for name in ("update", "draw"):
            if inspect.isfunction(vars(cls).get(name)):
                raise TypeError(f"The engine never calls {cls.__name__}.{name}. Name it on_{name}.")

    @final
    def run(
        self, *, platform: str | None = None, renderer: str | None = None, locale: str | None = None
    ) -> Self:
        """Opens the window and plays until it closes. An exception closes it and comes out.

        A backend's name is taken from here, else a flag such as `--renderer soft`, else
        TUSSOCK_RENDERER or TUSSOCK_PLATFORM, else the constructor. So is the locale.
        """
        self._app_check_unused()
        if locale := locale or asked_for("locale", sys.argv[1:]):
            self.locale = locale
        own_platform, own_renderer = self._app_backends
        backends = open_backends(
            self.window_settings,
            platform or asked_for("platform", sys.argv[1:]) or own_platform,
            renderer or asked_for("renderer", sys.argv[1:]) or own_renderer,
        )
        with closing_on_sigterm(self.close), Loop(self, *backends) as loop:
            while loop.running:
                loop.frame()
                loop.wait()
        return self

    @final
    def close(self) -> None:
        """Ends the loop. No further tick or draw starts."""
        self._app_closing = True

    @property
    def dt(self) -> float:
        """The seconds in a tick."""
        return self._app_dt

    @property
    def max_fps(self) -> float | None:
        return self._app_max_fps

    @max_fps.setter
    def max_fps(self, fps: float | None) -> None:
        if not (fps is None or fps > 0):
            raise ValueError(f"max_fps must be positive, not {fps}. For no limit, use math.inf.")
        self._app_max_fps = fps

    @property
    def fps(self) -> float:
        """Frames over the last second or so, those not drawn included."""
        return self._app_meter.fps

    @property
    def uptime(self) -> float:
        """Real seconds since the window opened. For measuring: animate by `dt` instead."""
        return self._app_loop.uptime if self._app_loop else 0.0

    @property
    def interpolation(self) -> float:
        """In `on_draw`, how far to draw things from the tick before last to the last: 0 to 1."""
        return self._app_interpolation

    @property
    def preferred_locales(self) -> tuple[str, ...]:
        """The player's languages, such as `de-AT`, best first. It needs no window."""
        if self._app_platform:
            return self._app_platform.preferred_locales()
        name = asked_for("platform", sys.argv[1:]) or self._app_backends[0]
        try:
            return make_platform(name).preferred_locales()
        except BackendUnavailableError:
            return ()

    @property
    def font(self) -> FontStack:
        """What `canvas.text` uses unless told otherwise. It can be set to a Typeface or a path."""
        return self._app_font

    @font.setter
    def font(self, font: FontChoice) -> None:
        if isinstance(font, str | PathLike):
            font = Typeface.load(self.assets.locate(font))
        if not isinstance(font, FontStack):
            font = FontStack() if font is None else FontStack(font)
        self._app_font = font.within(self.assets.root)

    @hook
    def on_start(self) -> None:
        """The window is open, and the first frame is next."""

    @hook
    def on_stop(self) -> None:
        """The loop has ended, for whatever reason, and the window is still open."""

    @hook
    def on_frame_begin(self) -> None:
        """Once a frame, after its events and before its ticks."""

    @hook
    def on_update(self, dt: float) -> None:
        """One tick. `dt` is always the same."""

    @hook
    def needs_redraw(self) -> bool:
        """False skips this frame's draw, unless the window has lost its picture."""
        return True

    @hook
    def on_draw(self, canvas: Canvas) -> None:
        """Draws the frame. In a Game, over the nodes of the same band."""

    @hook
    def on_frame_end(self) -> None:
        """The frame is drawn but not yet shown, and `screenshot` gives it."""

    @hook
    def on_event(self, event: Event) -> None:
        """Every event, before its own hook. Mouse positions are on the game's screen."""

    @hook
    def on_key_down(self, key: Key) -> None:
        """Once for each press: repeats reach only `on_event`."""

    @hook
    def on_key_up(self, key: Key) -> None:
        """Also called for keys that are held when the window loses focus."""

    @hook
    def on_resize(self, width: int, height: int) -> None:
        """The window, or the game's screen, changed size. These are `width` and `height` now."""

    @hook
    def on_gamepad_connected(self, slot: int) -> None:
        """A pad was plugged in, or was there from the start."""

    @hook
    def on_gamepad_disconnected(self, slot: int) -> None:
        """A pad was unplugged. Its buttons and axes are at rest already."""

    @hook
    def on_close_requested(self) -> None:
        """The player asked to close the window. Override it to ask first, then `close`."""
        self.close()

    # Game overrides these, which leaves every hook above to its own subclasses.

    def _app_start(self) -> None:
        self.on_start()

    def _app_stop(self) -> None:
        self.on_stop()

    def _app_tick(self, dt: float, interpolate: bool) -> None:
        if self.input.stirred:
            self.input.advance()
        self.on_update(dt)

    def _app_key_down(self, key: Key) -> None:
        self.on_key_down(key)

    def _app_wants_draw(self, ticks: int) -> bool:
        return self.needs_redraw()

    def _app_draw(self, canvas: Canvas) -> None:
        self.on_draw(canvas)

    def _app_overlay(self, canvas: Canvas) -> None:
        """Draws in the window's own pixels, outside the game's screen and its scaling."""

    def _app_check_unused(self) -> None:
        if not hasattr(self, "_app_loop"):
            raise TypeError(f"{type(self).__name__}.__init__ must call super().__init__().")
        if self._app_loop:
            raise RuntimeError(f"This {type(self).__name__} has been run already. Make a new one.")
