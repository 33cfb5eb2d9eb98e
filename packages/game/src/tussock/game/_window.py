"""The state of an app's window: its settings, its backends and where the game's screen lies."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tussock.draw import Renderer
from tussock.i18n import Translator
from tussock.values import AnyText, Platform, Presentation, Rect, WindowSettings

from ._replay.recorder import Recorder
from ._scaling import MAX_WINDOW_SIZE, ScaleMode, ScreenFit, fit_screen
from ._targets import Target

_NOT_OPEN = "The window is not open. Ask in on_start, on_add or later."


class Window:
    """A window's state. Whatever is set before the window opens holds once it does."""

    def __init__(
        self,
        settings: WindowSettings,
        screen_size: tuple[int, int],
        scale_mode: ScaleMode,
        target: Target | None,
        translator: Translator,
        recorder: Recorder,
    ) -> None:
        size = settings.width, settings.height
        sides = (*screen_size, *size)
        if not all(isinstance(side, int) and 0 < side <= MAX_WINDOW_SIZE for side in sides):
            raise ValueError(
                f"width and height are whole numbers from 1 to {MAX_WINDOW_SIZE}, "
                f"not {screen_size} in a window of {size}."
            )
        self.settings, self.scale_mode, self.target = settings, scale_mode, target
        self.cursor_visible = self.visible = True
        self.needs_picture = True
        """Whether the window has lost its picture, and must be drawn even if nothing changed."""
        self.size = size
        """The size in pixels that `fit` is for. In a replay, the real window's may differ."""
        self.fit = fit_screen(scale_mode, screen_size, size)
        self.one_bit_fits: tuple[ScreenFit, ScreenFit] | None = None
        """The game's screen in a one-bit target's pixels, and those in the window's."""
        self.on_refit: Callable[[int, int], None] = lambda width, height: None
        """Called with the size of the game's screen whenever `fit` is worked out again."""
        self._screen_size, self._translator, self._recorder = screen_size, translator, recorder
        self._platform: Platform | None = None
        self._renderer: Renderer | None = None
        self._caption: AnyText = settings.caption
        self._fit_inputs: object = None
        self._is_live = False
        translator.changed.connect(self._locale_changed)
        self.refit()

    def open(self, platform: Platform, renderer: Renderer) -> None:
        self._platform, self._renderer, self._is_live = platform, renderer, True

    def show(self) -> None:
        # The platform was opened before the language was chosen.
        self.translate_caption()
        self.platform.set_cursor_visible(self.cursor_visible)
        self.platform.show()
        self.refit()

    def close(self) -> None:
        self._platform, self._renderer, self._is_live = None, None, False

    @property
    def is_open(self) -> bool:
        return self._platform is not None

    @property
    def is_showing(self) -> bool:
        """Whether a frame would be seen: the window is neither minimised nor empty."""
        return self.visible and min(self.platform.size) > 0

    @property
    def platform(self) -> Platform:
        if self._platform is None:
            raise RuntimeError(_NOT_OPEN)
        return self._platform

    @property
    def renderer(self) -> Renderer:
        if self._renderer is None:
            raise RuntimeError(_NOT_OPEN)
        return self._renderer

    @property
    def cells_only(self) -> bool:
        """Whether the renderer shows only character cells, as a terminal's does."""
        if (renderer := self._renderer) is None:
            return False
        return self._recorder.ask("cells", lambda: renderer.presentation is Presentation.CELLS)

    def set_caption(self, caption: AnyText) -> None:
        shown = self._translator.translate(caption)
        if self._is_live:
            self.platform.set_caption(shown)
        self._caption, self.settings = caption, replace(self.settings, caption=shown)

    def translate_caption(self) -> None:
        if not isinstance(self._caption, str):
            self.set_caption(self._caption)

    def set_fullscreen(self, fullscreen: bool) -> None:
        if self._is_live:
            self.platform.set_fullscreen(fullscreen)
        self.settings = replace(self.settings, fullscreen=fullscreen)

    def set_cursor_visible(self, visible: bool) -> None:
        if self._is_live:
            self.platform.set_cursor_visible(visible)
        self.cursor_visible = visible

    def set_clipboard(self, text: str) -> None:
        if self._recorder.playback is None and (self._is_live or not self.is_open):
            self.platform.set_clipboard(text)

    def set_text_area(self, area: Rect) -> None:
        if self._is_live and (place := getattr(self.platform, "set_text_area", None)):
            place(self.fit.transform.bounds(area))

    def set_scale_mode(self, mode: ScaleMode) -> None:
        fit_screen(mode, (1, 1), (1, 1))  # It raises for an unknown mode.
        self.scale_mode = mode
        self.refit()

    def set_target(self, target: Target) -> None:
        if self.is_open:
            raise RuntimeError("The window is open. Set the target before the game runs.")
        self.target = target
        self.settings = replace(self.settings, width=target.size[0], height=target.size[1])
        self.refit()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Keeps changes from the platform during the block, then applies those that remain."""
        before, cursor_visible, self._is_live = self.settings, self.cursor_visible, False
        try:
            yield
        finally:
            self._is_live = self.is_open
            if self.settings.caption != before.caption:
                self.set_caption(self._caption)
            if self.settings.fullscreen != before.fullscreen:
                self.set_fullscreen(self.settings.fullscreen)
            if self.cursor_visible != cursor_visible:
                self.set_cursor_visible(self.cursor_visible)

    def refit(self) -> None:
        """Works out `fit` again if the window, the scale mode or the target has changed."""
        size, scale = (self.settings.width, self.settings.height), 1.0
        if platform := self._platform:
            told = self._recorder.ask("window", lambda: (*platform.size, platform.content_scale))
            size, scale = told[:2], told[2]
        inputs = self.scale_mode, size, scale, self.target
        # A minimised window has no size, and the game keeps the one it had.
        if min(size) <= 0 or inputs == self._fit_inputs:
            return
        self._fit_inputs, self.size, target = inputs, size, self.target
        if target and target.depth == 1 and not self.cells_only:
            # Only whole multiples keep a dither pattern even.
            whole = size[0] >= target.size[0] and size[1] >= target.size[1]
            outer = fit_screen("integer" if whole else "letterbox", target.size, size)
            inner = fit_screen(self.scale_mode, self._screen_size, target.size)
            area = outer.transform.bounds(inner.area).intersection(outer.area)
            self.one_bit_fits = inner, outer
            self.fit = inner._replace(transform=outer.transform @ inner.transform, area=area)
        else:
            self.one_bit_fits = None
            self.fit = fit_screen(self.scale_mode, self._screen_size, size, scale)
        self.on_refit(self.fit.width, self.fit.height)

    def _locale_changed(self, locale: str) -> None:
        self.needs_picture = True
        self.translate_caption()
