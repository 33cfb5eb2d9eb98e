"""An app's window and devices, as the app sees them: the half of App that needs no hooks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import PIL.Image

from tussock.draw import Renderer
from tussock.i18n import Translator
from tussock.scenegraph import Input
from tussock.values import (
    PAD_SLOTS,
    AnyButton,
    AnyText,
    Device,
    Key,
    PadAxis,
    PadButton,
    Platform,
    Presentation,
    UnknownNameError,
    Vec2,
    WindowSettings,
    control_name,
    parse_button,
    parse_control,
)

from ._replay.tape import Tape
from ._scaling import ScaleMode, ScreenFit, fit_screen
from ._targets import Target

MAX_WINDOW_SIZE = 16384


class Window:
    """Whatever can be set may be set before the window opens, and holds when it does.

    Private names carry an `_app_` prefix, so that a subclass's own cannot collide with them.
    """

    targets: Mapping[str, Target]
    """The built-in display profiles and the config file's, by name."""

    def __init__(
        self,
        settings: WindowSettings,
        size: tuple[int, int],
        scale_mode: ScaleMode,
        translator: Translator,
    ) -> None:
        window = (settings.width, settings.height)
        if not all(
            isinstance(side, int) and 0 < side <= MAX_WINDOW_SIZE for side in (*size, *window)
        ):
            raise ValueError(
                f"width and height are whole numbers from 1 to {MAX_WINDOW_SIZE}, "
                f"not {size} in a window of {window}."
            )
        self.input = Input()
        self.skin: str | None = None
        """The skin that Screens wear, if they have it. A change is remembered."""
        self._app_tape = Tape()
        self._app_settings = settings
        self._app_window = window
        """The size that the fit is for. In a replay, the real window's may be another."""
        self._app_scale_mode = scale_mode
        self._app_size = size
        self._app_fit = fit_screen(scale_mode, size, window)
        self._app_fitted: object = None
        self._app_target: Target | None = None
        self._app_one_bit_fit: tuple[ScreenFit, ScreenFit] | None = None
        """The game in a one-bit target's pixels, and those in the window's."""
        self._app_platform: Platform | None = None
        self._app_renderer: Renderer | None = None
        self._app_cursor_visible = True
        self._app_ticking = False
        self._app_caption: AnyText = settings.caption
        self._app_translator = translator
        self._app_locale_chosen = False
        translator.changed.connect(self._app_locale_changed)

    @property
    def window_settings(self) -> WindowSettings:
        """What the window is opened with."""
        return self._app_settings

    @property
    def width(self) -> int:
        """Of the screen that the game draws on. It follows the window only if scaling is off."""
        return self._app_fit.width

    @property
    def height(self) -> int:
        return self._app_fit.height

    @property
    def screen_fit(self) -> ScreenFit:
        """Where the game's screen lies in the window's pixels."""
        return self._app_fit

    @property
    def scale_mode(self) -> ScaleMode:
        return self._app_scale_mode

    @scale_mode.setter
    def scale_mode(self, mode: ScaleMode) -> None:
        fit_screen(mode, (1, 1), (1, 1))
        self._app_scale_mode = mode
        self._app_refit()

    @property
    def target(self) -> Target | None:
        """The display that the game is shown as. Set it, or its name, before the window opens."""
        return self._app_target

    @target.setter
    def target(self, target: Target | str) -> None:
        if self._app_platform:
            raise RuntimeError("The window is open. Set the target before the game runs.")
        self._app_target = found = self._app_find_target(target)
        self._app_settings = replace(self._app_settings, width=found.size[0], height=found.size[1])
        self._app_refit()

    @property
    def caption(self) -> str:
        """As the window shows it. Set it to translatable text, and it follows `locale`."""
        return self._app_settings.caption

    @caption.setter
    def caption(self, caption: AnyText) -> None:
        shown = self._app_translator.translate(caption)
        if self._app_platform:
            self._app_platform.set_caption(shown)
        self._app_caption = caption
        self._app_settings = replace(self._app_settings, caption=shown)

    @property
    def translator(self) -> Translator:
        """The same object for the game's whole life, always in the game's `locale`."""
        return self._app_translator

    @property
    def locale(self) -> str:
        """Set it to switch language. If never set, the player's own is chosen at the start."""
        return self._app_translator.locale

    @locale.setter
    def locale(self, locale: str) -> None:
        self._app_translator.locale = locale
        self._app_locale_chosen = True

    @property
    def fullscreen(self) -> bool:
        """Covers the desktop, with no change of video mode."""
        return self._app_settings.fullscreen

    @fullscreen.setter
    def fullscreen(self, fullscreen: bool) -> None:
        if self._app_platform:
            self._app_platform.set_fullscreen(fullscreen)
        self._app_settings = replace(self._app_settings, fullscreen=fullscreen)

    @property
    def cursor_visible(self) -> bool:
        return self._app_cursor_visible

    @cursor_visible.setter
    def cursor_visible(self, visible: bool) -> None:
        if self._app_platform:
            self._app_platform.set_cursor_visible(visible)
        self._app_cursor_visible = visible

    @property
    def platform(self) -> Platform:
        if self._app_platform is None:
            raise RuntimeError("The window is not open. Ask in on_start, on_add or later.")
        return self._app_platform

    @property
    def renderer(self) -> Renderer:
        if self._app_renderer is None:
            raise RuntimeError("The window is not open. Ask in on_start, on_add or later.")
        return self._app_renderer

    @property
    def clipboard(self) -> str:
        return self._app_tape.ask("clipboard", self.platform.get_clipboard)

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        if self._app_tape.script is None:
            self.platform.set_clipboard(text)

    def screenshot(self) -> PIL.Image.Image:
        """The frame last drawn, in the window's pixels."""
        return PIL.Image.fromarray(self.renderer.read_pixels())

    def key_label(self, key: Key | str) -> str:
        """What the player's layout prints on a key: `W` gives "Z" on a French keyboard."""
        button = parse_button(key)
        if self._app_platform and isinstance(button, Key):
            label = partial(self._app_platform.key_label, button)
            return self._app_tape.ask(f"label {button:d}", label)
        return control_name(button)

    def is_down(self, button: AnyButton | str, slot: int = 0) -> bool:
        """Whether a key, mouse button, or button of the pad in `slot` is down.

        In `on_update`, a tap too short to last until the tick still counts, for that one tick.
        """
        return _ask(self.input.down if self._app_ticking else self.input.down_now, button, slot)

    def is_pressed(self, button: AnyButton | str, slot: int = 0) -> bool:
        """Whether it went down in this tick. Each press is seen by exactly one `on_update`."""
        return _ask(self.input.pressed, button, slot)

    def is_released(self, button: AnyButton | str, slot: int = 0) -> bool:
        """Whether it went up in this tick."""
        return _ask(self.input.released, button, slot)

    def axis(self, axis: PadAxis | str, slot: int = 0) -> float:
        """A pad's stick or trigger, with no dead zone. 0 when there is no such pad."""
        control = parse_control(axis)
        if not isinstance(control, PadAxis):
            raise ValueError(f"{control_name(control)} is a button. Ask is_down about it.")
        return self.input.axis(control, Device.pad(slot)) if slot in self.input.pads else 0.0

    @property
    def mouse_position(self) -> Vec2:
        """On the game's screen."""
        return self.input.pointer

    @property
    def pads(self) -> dict[int, str]:
        """The connected pads' names, by slot."""
        return dict(sorted(self.input.pads.items()))

    def _app_find_target(self, target: Target | str) -> Target:
        if not (isinstance(target, Target) or target in self.targets):
            raise UnknownNameError("target", target, self.targets)
        return target if isinstance(target, Target) else self.targets[target]

    def _app_settle_locale(self, platform: Platform) -> None:
        catalogs = self._app_translator.catalogs
        if catalogs.paths and not self._app_locale_chosen:
            self.locale = catalogs.choose(platform.preferred_locales())
        # The window opened before there was a language, or before it could be told of one.
        self._app_locale_changed(self.locale)

    def _app_locale_changed(self, locale: str) -> None:
        self._app_locale_chosen = True
        self._app_translate_caption()

    def _app_translate_caption(self) -> None:
        if not isinstance(self._app_caption, str):
            self.caption = self._app_caption

    def _app_in_cells(self) -> bool:
        if (renderer := self._app_renderer) is None:
            return False
        return self._app_tape.ask("cells", lambda: renderer.presentation is Presentation.CELLS)

    def _app_refit(self) -> None:
        size, window = self._app_size, (self._app_settings.width, self._app_settings.height)
        scale = 1.0
        if platform := self._app_platform:
            told = self._app_tape.ask("window", lambda: (*platform.size, platform.content_scale))
            window, scale = told[:2], told[2]
        # A minimised window has no size, and the game keeps the one it had.
        if min(window) <= 0:
            return
        inputs = self._app_scale_mode, size, window, scale, self.target
        if inputs == self._app_fitted:
            return
        self._app_fitted, self._app_window = inputs, window
        if self.target and self.target.depth == 1 and not self._app_in_cells():
            # Only whole multiples keep a pattern even.
            whole = window[0] >= self.target.size[0] and window[1] >= self.target.size[1]
            outer = fit_screen("integer" if whole else "letterbox", self.target.size, window)
            inner = fit_screen(self._app_scale_mode, size, self.target.size)
            area = outer.transform.bounds(inner.area).intersection(outer.area)
            self._app_one_bit_fit = inner, outer
            self._app_fit = inner._replace(transform=outer.transform @ inner.transform, area=area)
        else:
            self._app_one_bit_fit = None
            self._app_fit = fit_screen(self._app_scale_mode, size, window, scale)


def _ask(question: Callable[[AnyButton, Device], bool], name: AnyButton | str, slot: int) -> bool:
    button = parse_button(name)
    if isinstance(button, PadButton):
        return 0 <= slot < PAD_SLOTS and question(button, Device.pad(slot))
    return question(button, Device.KEYBOARD)
