"""App: a window and a loop, with hooks to override or to attach functions to."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from os import PathLike
from typing import TYPE_CHECKING, ClassVar, Self, Unpack, final

import PIL.Image

from tussock.draw import Effect, Renderer, Shader, ShaderError
from tussock.i18n import Catalogs, Translator
from tussock.saves import Saves, Storage
from tussock.scenegraph import Actions, Clock, Input, InputMap, Players, Random
from tussock.text import FontStack
from tussock.values import (
    PAD_SLOTS,
    AnyButton,
    AnyColor,
    AnyText,
    Color,
    Device,
    Key,
    PadAxis,
    PadButton,
    Palette,
    Platform,
    Rect,
    Speaker,
    TussockError,
    Vec2,
    WindowSettings,
    control_name,
    parse_button,
    parse_control,
)

from ._assets import Assets, AssetUpdater, home_folder
from ._backends import BackendKind
from ._composer import Composer
from ._config.options import AppOptions, FontChoice
from ._config.preferences import Preferences
from ._config.resolved import Options
from ._config.settings import Settings
from ._debug_options import DebugOptions, checked_key
from ._decorators import Decorators, HookCaller
from ._fixed_options import APP_RULES, fix_options, guard_options
from ._fonts import resolve_font
from ._guesses import check_godot_callbacks, keep_own_attributes
from ._hooks import Hooks, app_hook
from ._launch import Launcher, RunOptions
from ._loop import Loop
from ._program import AppProgram
from ._protocol import check_unused
from ._release import is_frozen
from ._replay.recorder import Recorder
from ._replay.replay import Replay
from ._run import Run
from ._scaling import PixelArt, ScaleMode, ScreenFit, pixelated_band
from ._signals import closing_on_signals
from ._stage import EmptyStage
from ._targets import Target
from ._timing import Pacing
from ._window import Window

if TYPE_CHECKING:
    from ._debug.view import DebugView


class App(Hooks):
    """A window and a game loop that calls hooks such as `on_update` and `on_draw`.

    Each frame has its events, `on_frame_begin`, up to five `on_update`s, `on_draw` and
    `on_frame_end`. Nothing opens until `run` or `start_loop`.

    The window opens at `window_size`, or else at the game's own `width` and `height`. `max_fps` is
    the display's rate if None, and no limit if `math.inf`. `random` starts from `seed`, else from
    TUSSOCK_SEED, else from a new seed. A relative `media_root`, `catalogs` or `config` starts from
    the folder of the file that defines the subclass, or that makes a plain App or Game. What is not
    given comes from config.toml in that folder.
    """

    # Private names have an `_app_` prefix, so that a subclass's own cannot collide with them.
    _app_default_scale_mode: ClassVar[ScaleMode] = "disabled"
    _app_has_tree: ClassVar[bool] = False

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        keep_own_attributes(cls, App)

    def __init__(
        self,
        *,
        seed: int | None = None,
        input_map: InputMap | None = None,
        stats_key: Key | str | None = Key.F1,
        debug_key: Key | str | None = Key.F3,
        **given: Unpack[AppOptions],
    ) -> None:
        check_godot_callbacks(type(self))
        home = home_folder(type(self))
        self._app_options = options = Options(home, given)
        self._app_launcher = launcher = Launcher(options)
        self.config = options.config
        """The game's own sections of config.toml."""
        self.targets: Mapping[str, Target] = options.targets
        """The built-in display profiles and the config file's, by name."""
        self.input = Input()
        """The raw state of every device, for what `actions` and `is_down` do not cover."""
        self.assets: Assets = options["assets"] or Assets(home / options["media_root"])
        """The loader and cache of the files in the game's media folder."""
        self.assets.decoder = launcher.speaker_backend
        self.speaker = Speaker(launcher.speaker_backend, self.assets.lent_to(None))
        """The player of sounds and music."""
        self.speaker.player_volumes = options["volumes"] or {}
        with options.blame("name", options["name"]):
            self.storage = Storage(options["name"])
            """The folders for the player's saves and settings."""
        recorder = Recorder(options["replay_files"])
        self.saves = Saves(self.storage, ask=recorder.ask)
        """The save slots."""
        self.settings = Settings(self.storage)
        """A dict of the game's own settings, which lasts from one run to the next."""

        catalogs, palette = options["catalogs"], options["palette"] or Palette()
        catalogs = catalogs if isinstance(catalogs, Catalogs) else Catalogs.load(home / catalogs)
        palette = palette if isinstance(palette, Palette) else self.assets.palette(palette)
        translator, updater = catalogs.translator(), AssetUpdater(self.assets, catalogs)
        window = Window(
            options.window_settings,
            (options["width"], options["height"]),
            options["scale_mode"] or self._app_default_scale_mode,
            options.target,
            translator,
            recorder,
        )
        self._app_run = run = Run(
            window,
            self.speaker,
            self.storage,
            Preferences(self.settings, window, self.speaker, translator, options["skin"]),
            recorder,
            options["pacing"],
            1 / options["tick_rate"],
            options["interpolate"],
        )
        seed = _seed_from_environment() if seed is None else seed
        composer, hooks = Composer(window, updater, translator, palette), HookCaller(self, App)
        self._app_program = AppProgram(run, hooks, self.input, updater, composer, seed)
        self._app_debug_options = debug_options = DebugOptions(
            checked_key("stats_key", stats_key),
            checked_key("debug_key", debug_key),
            options["cell"],
        )
        if options["debug"] and not is_frozen():
            from ._debug.overlay import DebugOverlay  # A release build leaves this folder out.

            self._app_program.debug = DebugOverlay(run, hooks, debug_options)
        if not self._app_has_tree:
            self._app_program.set_stage(EmptyStage(Players(self.input, input_map=input_map), seed))

        caption = options["caption"]
        self.caption = (options["name"] or "Tussock") if caption is None else caption
        if options["locale"] is not None:
            self.locale = options["locale"]
        self.background, self.font = options["background"], options["font"]
        self.max_fps = options["max_fps"]
        if options["pixel_art"] is not None:
            pixelated_band(options["pixel_art"])
            self.pixel_art = options["pixel_art"]
        made = {
            "seed": seed,
            "window_size": (window.settings.width, window.settings.height),
            "input_map": input_map,
            "speaker": self.speaker,
            "assets": self.assets,
        }
        fix_options(self, APP_RULES, lambda name: made[name] if name in made else options[name])

    # Running

    @final
    def run(self, **options: Unpack[RunOptions]) -> Self:
        """Opens the window and plays until it closes. An exception closes it and comes out.

        The name of the `platform`, `renderer` or `speaker` is taken from here, else from a flag
        such as `--renderer soft`, else from a variable such as TUSSOCK_RENDERER, else from the
        constructor, else from the config file. So are `locale` and `skin`, with the player's
        settings ahead of the constructor.

        `record`, or `--record FILE`, is where to write the run's replay when it ends. An exception
        leaves one in any case, unless the app was made with `crash_replay=False`. With `replay`,
        the window shows that instead of taking input.
        """
        check_unused(self)
        loop = self._app_launcher.make_loop(self, options)
        try:
            with closing_on_signals(self.close), loop:
                while loop.running:
                    loop.frame()
                    loop.wait()
        except ShaderError as error:
            # It names the game's own file and line, which the renderer's calls would only bury.
            raise error.with_traceback(None) from None
        return self

    def start_loop(self, **options: Unpack[RunOptions]) -> Loop:
        """Opens the window, starts the app, and returns the Loop for you to call `frame()` on.

        It takes the options of `run`. Close the loop at the end, or use it in a `with` block.
        """
        check_unused(self)
        return self._app_launcher.make_loop(self, options).__enter__()

    @final
    def close(self) -> None:
        """Ends the game. No further tick or draw starts."""
        self._app_run.closing = True

    @app_hook
    def on_close_requested(self) -> None:
        """Called when the player asks to close the window. If you handle it, you call `close`."""
        if not self.on.close_requested.functions:
            self.close()

    @property
    def on(self) -> Decorators:
        """The decorators that attach plain functions to hooks, such as `@app.on.update`."""
        return self._app_program.hooks.decorators

    @property
    def name(self) -> str | None:
        """The game's name, which names its folders. With none, nothing is stored."""
        return self.storage.name

    @final
    def open_storage(
        self,
        *,
        home: str | PathLike[str] | None = None,
        locale: str | None = None,
        skin: str | None = None,
    ) -> None:
        """Opens `storage` and applies the player's settings. `run` and the Harness call it.

        `home` is as in `Storage.open`. `locale` and `skin` are for this run only.
        """
        check_unused(self)
        self._app_run.preferences.open(home, locale, skin)

    @final
    def configured_backend(self, kind: BackendKind) -> str | None:
        """Returns the platform, renderer or speaker that the constructor or config file names."""
        name: str | None = self._app_options[kind]
        return name

    @final
    def recording(self) -> Replay:
        """Returns the replay of the run so far. `run` always records, in memory."""
        return Replay(self._app_run.recorder.data())

    @final
    def watch_state(self, state: Callable[[], object]) -> None:
        """Adds what `state()` returns to each tick's checksum, by which a replay is checked.

        It is for data that no node's position and no Screen's view shows, such as a score.
        """
        self._app_program.checksum.watched.append(state)

    @property
    def is_resimulating(self) -> bool:
        """Whether this tick has run before, so that effects of your own should be left out."""
        return self._app_run.resimulating

    # The engine never reads these four, so a subclass can use their names for its own.

    @cached_property
    def random(self) -> Random:
        """The game's seeded random numbers, which repeat in tests and replays."""
        self._app_program.checksum.random_is_used = True
        return self._app_program.stage.random

    @cached_property
    def clock(self) -> Clock:
        """The game's own time, counted in ticks and in seconds."""
        return self._app_program.stage.clock

    @cached_property
    def actions(self) -> Actions:
        """The first player's actions in this tick, by the names in the `input_map`."""
        return self._app_program.stage.players.primary.actions

    @cached_property
    def debug(self) -> DebugView | None:
        """The debug view, or None in a build that is frozen or made with `debug=False`."""
        return overlay.view if (overlay := self._app_program.debug) else None

    # Debugging

    @property
    def show_stats(self) -> bool:
        """Whether the frame rate and other statistics are drawn. A release build draws none."""
        return self._app_debug_options.show_stats

    @show_stats.setter
    def show_stats(self, shown: bool) -> None:
        self._app_debug_options.show_stats = shown

    @property
    def stats_key(self) -> Key | None:
        """The key that toggles `show_stats`. Set a key, its name, or None."""
        return self._app_debug_options.stats_key

    @stats_key.setter
    def stats_key(self, key: Key | str | None) -> None:
        self._app_debug_options.stats_key = checked_key("stats_key", key)

    @property
    def debug_key(self) -> Key | None:
        """The key that opens and closes the debug view's menu. Set a key, its name, or None."""
        return self._app_debug_options.debug_key

    @debug_key.setter
    def debug_key(self, key: Key | str | None) -> None:
        self._app_debug_options.debug_key = checked_key("debug_key", key)

    # Time

    def stay_awake(self, seconds: float = 0.0) -> None:
        """Asks for ticks and draws for this much game time, and for one more tick at least.

        With turn-based pacing the loop sleeps until an event unless something has asked.
        """
        self._app_run.awake.request(seconds)

    def wait(self, seconds: float) -> None:
        """Holds the game still for this long, while its window stays alive and its sound plays.

        Events keep until the next frame, and one that asks to close ends the wait.
        """
        if not 0 <= seconds < math.inf:
            raise ValueError(f"wait takes a finite number of seconds from 0 up, not {seconds}.")
        if self._app_run.hold is None:
            raise RuntimeError("The window is not open. Wait in on_start or later.")
        self._app_run.hold(seconds)

    @property
    def pacing(self) -> Pacing:
        """How ticks follow real time: "fixed", "variable" or "turns"."""
        return self._app_run.pacing

    @property
    def dt(self) -> float:
        """The seconds in a fixed tick. With variable pacing, only the Harness's ticks have it."""
        return self._app_run.dt

    @property
    def max_fps(self) -> float | None:
        """The most frames a second. None follows the display, and `math.inf` is no limit."""
        return self._app_run.max_fps

    @max_fps.setter
    def max_fps(self, fps: float | None) -> None:
        if not (fps is None or fps > 0):
            raise ValueError(f"max_fps must be positive, not {fps}. For no limit, use math.inf.")
        self._app_run.max_fps = fps

    @property
    def fps(self) -> float:
        """The frames in the last second or so, including those that were not drawn."""
        run = self._app_run
        return run.recorder.ask("clock fps", lambda: run.meter.fps)

    @property
    def uptime(self) -> float:
        """The real seconds since the window opened. It is for measuring: animate by `dt`.

        After eight reads in one tick or draw, it moves in steps of a millisecond, as `delta` does.
        """
        run = self._app_run
        return run.recorder.ask("clock uptime", lambda: run.uptime)

    @property
    def delta(self) -> float:
        """The real seconds since this frame began, which is how much of its budget is spent."""
        run = self._app_run
        return run.recorder.ask("clock delta", lambda: run.delta)

    @property
    def interpolate(self) -> bool:
        """Whether frames are drawn between the last two ticks, for even motion on any display."""
        return self._app_run.interpolate

    @interpolate.setter
    def interpolate(self, interpolate: bool) -> None:
        self._app_run.interpolate = interpolate

    @property
    def interpolation(self) -> float:
        """How far `on_draw` is from the tick before last to the last one, from 0 to 1."""
        return self._app_program.interpolation

    # The window. Whatever can be set may be set before it opens.

    @property
    def window_settings(self) -> WindowSettings:
        """The settings that the window is opened with."""
        return self._app_run.window.settings

    @property
    def width(self) -> int:
        """The width of the game's screen. It follows the window only if scaling is disabled."""
        return self._app_run.window.fit.width

    @property
    def height(self) -> int:
        """The height of the game's screen. It follows the window only if scaling is disabled."""
        return self._app_run.window.fit.height

    @property
    def screen_fit(self) -> ScreenFit:
        """Where the game's screen lies in the window's pixels."""
        return self._app_run.window.fit

    @property
    def scale_mode(self) -> ScaleMode:
        """How the game's screen is fitted into a window of another size."""
        return self._app_run.window.scale_mode

    @scale_mode.setter
    def scale_mode(self, mode: ScaleMode) -> None:
        self._app_run.window.set_scale_mode(mode)

    @property
    def target(self) -> Target | None:
        """The display that the game is shown as. Set it, or its name, before the window opens."""
        return self._app_run.window.target

    @target.setter
    def target(self, target: Target | str) -> None:
        self._app_run.window.set_target(self._app_options.find_target(target))

    @property
    def caption(self) -> str:
        """The window's title. Set it to translatable text, and it follows `locale`."""
        return self._app_run.window.settings.caption

    @caption.setter
    def caption(self, caption: AnyText) -> None:
        self._app_run.window.set_caption(caption)

    @property
    def fullscreen(self) -> bool:
        """Whether the window covers the desktop. The video mode never changes."""
        return self._app_run.window.settings.fullscreen

    @fullscreen.setter
    def fullscreen(self, fullscreen: bool) -> None:
        self._app_run.window.set_fullscreen(fullscreen)

    @property
    def cursor_visible(self) -> bool:
        """Whether the mouse pointer is shown over the window."""
        return self._app_run.window.cursor_visible

    @cursor_visible.setter
    def cursor_visible(self, visible: bool) -> None:
        self._app_run.window.set_cursor_visible(visible)

    @property
    def clipboard(self) -> str:
        """The text on the system's clipboard, to read or set while the window is open."""
        return self._app_run.recorder.ask("clipboard", self.platform.get_clipboard)

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self._app_run.window.set_clipboard(text)

    def set_text_area(self, area: Rect) -> None:
        """Says where text is being typed on the game's screen, for an input method's candidates.

        A TextEntry does it for itself. Of the built-in platforms, only `sdl` heeds it.
        """
        self._app_run.window.set_text_area(Rect(*area))

    @property
    def platform(self) -> Platform:
        """The backend that has the window and the input devices, while the window is open."""
        return self._app_run.window.platform

    @property
    def renderer(self) -> Renderer:
        """The backend that turns frames into pixels, while the window is open."""
        return self._app_run.window.renderer

    def screenshot(self) -> PIL.Image.Image:
        """Returns the frame last drawn, in the window's pixels.

        If the renderer has left shaders out of it, the log names them.
        """
        self._app_program.missing_shaders.check_screenshot()
        return PIL.Image.fromarray(self.renderer.read_pixels())

    # Language and appearance

    @property
    def translator(self) -> Translator:
        """The translator for the game's `locale`. It is one object for the game's whole life."""
        return self._app_run.preferences.translator

    @property
    def locale(self) -> str:
        """The game's language. Set it to switch. If never set, it is the player's own."""
        return self.translator.locale

    @locale.setter
    def locale(self, locale: str) -> None:
        self._app_run.preferences.set_locale(locale)

    @property
    def preferred_locales(self) -> tuple[str, ...]:
        """The player's languages, such as `de-AT`, best first. It needs no window."""
        run = self._app_run
        if run.window.is_open:
            return run.recorder.ask("locales", run.window.platform.preferred_locales)
        return self._app_launcher.preferred_locales()

    @property
    def skin(self) -> str | None:
        """The name of the skin that Screens use, if they have it. A change is remembered."""
        return self._app_run.preferences.skin

    @skin.setter
    def skin(self, skin: str | None) -> None:
        self._app_run.preferences.skin = skin

    @property
    def background(self) -> Color:
        """The colour that each frame is cleared to: the palette's `background` unless it is set."""
        return self._app_program.composer.background

    @background.setter
    def background(self, color: AnyColor | None) -> None:
        self._app_program.composer.own_background = None if color is None else Color.of(color)

    pixel_art: PixelArt = False
    """True draws the world at its true resolution, and "all" the UI too. Set it at any time."""

    @cached_property
    def effects(self) -> list[Shader | Effect]:
        """The effects that run in turn over the whole screen, HUD included, but the debug view."""
        return []

    @property
    def palette(self) -> Palette:
        """The game's colours. It is one object for the game's life, which a reload changes."""
        return self._app_program.composer.palette

    @property
    def font(self) -> FontStack:
        """The default font of `canvas.text`. It can be set to a Typeface or an asset path too."""
        return self._app_program.composer.font

    @font.setter
    def font(self, font: FontChoice) -> None:
        self._app_program.composer.font = resolve_font(font, self.assets)

    # Input

    def is_down(self, button: AnyButton | str, slot: int = 0) -> bool:
        """Returns whether a key, a mouse button, or a button of the pad in `slot` is down.

        In `on_update`, a tap too short to last until the tick still counts, for that one tick.
        """
        query = self.input.down if self._app_program.ticking else self.input.down_now
        return _query_button(query, button, slot)

    def is_pressed(self, button: AnyButton | str, slot: int = 0) -> bool:
        """Returns whether a button went down in this tick. One `on_update` sees each press."""
        return _query_button(self.input.pressed, button, slot)

    def is_released(self, button: AnyButton | str, slot: int = 0) -> bool:
        """Returns whether a button went up in this tick."""
        return _query_button(self.input.released, button, slot)

    def axis(self, axis: PadAxis | str, slot: int = 0) -> float:
        """Returns the value of a pad's stick or trigger, with no dead zone, or 0 with no pad."""
        control = parse_control(axis)
        if not isinstance(control, PadAxis):
            raise ValueError(f"{control_name(control)} is a button. Ask is_down about it.")
        return self.input.axis(control, Device.pad(slot)) if slot in self.input.pads else 0.0

    @property
    def mouse_position(self) -> Vec2:
        """The position of the mouse pointer on the game's screen."""
        return self.input.pointer

    @property
    def pads(self) -> dict[int, str]:
        """The connected pads' names, by slot."""
        return dict(sorted(self.input.pads.items()))

    def key_label(self, key: Key | str) -> str:
        """Returns what the player's layout prints on a key: `W` gives "Z" on a French keyboard."""
        button, run = parse_button(key), self._app_run
        if run.window.is_open and isinstance(button, Key):
            label = partial(run.window.platform.key_label, button)
            return run.recorder.ask(f"label {button:d}", label)
        return control_name(button)


guard_options(App, APP_RULES)


def _query_button(
    query: Callable[[AnyButton, Device], bool], name: AnyButton | str, slot: int
) -> bool:
    button = parse_button(name)
    if isinstance(button, PadButton):
        return 0 <= slot < PAD_SLOTS and query(button, Device.pad(slot))
    return query(button, Device.KEYBOARD)


def _seed_from_environment() -> int | None:
    text = os.environ.get("TUSSOCK_SEED")
    try:
        return int(text) if text else None
    except ValueError:
        raise TussockError(f"TUSSOCK_SEED must be a whole number, not {text!r}.") from None
