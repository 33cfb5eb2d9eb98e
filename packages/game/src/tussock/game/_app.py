"""App: a window and a loop, with hooks to override or to attach functions to."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from contextlib import ExitStack
from os import PathLike
from typing import ClassVar, Self, Unpack, final

from tussock.draw import Canvas
from tussock.i18n import Catalogs
from tussock.saves import Saves, SaveSandbox, Storage
from tussock.saves.backend import real_run
from tussock.scenegraph import Stage
from tussock.values import (
    BackendUnavailableError,
    Event,
    Key,
    Palette,
    Speaker,
    UnknownNameError,
    WindowSettings,
)

from ._assets import Assets, Upkeep, home_folder
from ._backends import BackendKind, Backends, asked_for, make_platform, open_backends
from ._config.choices import Choices
from ._config.file import Config
from ._config.options import AppOptions, read_pacing, read_patterns, resolve
from ._config.settings import Settings
from ._decorators import Decorators
from ._hooks import Hooks, app_hook
from ._look import Look
from ._loop import Loop
from ._replay.crashes import keeping
from ._replay.playback import Playback
from ._replay.replay import Replay
from ._runner import run_loop
from ._scaling import ScaleMode
from ._signals import closing_on_signals
from ._speakers import LazySpeaker
from ._targets import Target, built_in_targets
from ._time import Time
from ._timing import FrameMeter, Pacing
from ._window import Window


class App(Window, Time, Look, Hooks):
    """Each frame: events, `on_frame_begin`, up to five `on_update`s, `on_draw`, `on_frame_end`.

    The window opens at `window_size`, or else at the game's own `width` and `height`.
    `max_fps` is the display's rate if None, and no limit if `math.inf`. A relative `media_root`
    starts from the folder of the file that defines the subclass, or that makes a plain App or
    Game, and so do `catalogs` and `config`. What is not given comes from config.toml in that
    folder. Nothing opens until `run`.
    """

    _app_default_scale_mode: ClassVar[ScaleMode] = "disabled"

    def __init__(self, **given: Unpack[AppOptions]) -> None:
        home, path = home_folder(type(self)), given.get("config")
        self.config = Config.beside(home) if path is None else Config(home / path)
        self.targets = built_in_targets() | self.config.section("targets", dict[str, Target])
        self._app_options = options = resolve(given, self.config.options)
        with self.config._blame("target", options["target"]):
            target = self._app_find_target(options["target"]) if options["target"] else None
        if target:
            sized: dict[str, object] = {"window_size": target.size}
            if not options["console"]:
                sized["width"], sized["height"] = target.size
            self._app_options = options = resolve(given, sized | self.config.options)
        size, catalogs = (options["width"], options["height"]), options["catalogs"]
        across, down = options["window_size"] or size
        if not isinstance(catalogs, Catalogs):
            catalogs = Catalogs.load(home / catalogs)
        super().__init__(
            WindowSettings(
                across, down, "", options["fullscreen"], options["resizable"], options["vsync"]
            ),
            size,
            options["scale_mode"] or self._app_default_scale_mode,
            catalogs.translator(),
        )
        self._app_target = target
        Window._app_refit(self)  # Not a Game's own, as it has no viewports yet.
        caption = options["caption"]
        self.caption = (options["name"] or "Tussock") if caption is None else caption
        if options["locale"] is not None:
            self.locale = options["locale"]
        if not 0 < (tick_rate := options["tick_rate"]) < math.inf:
            raise ValueError(f"tick_rate is a positive number of ticks a second, not {tick_rate}.")
        self.background = options["background"]
        read_pacing(options["pacing"])
        self.max_fps = options["max_fps"]
        self.interpolate = options["interpolate"]
        if options["assets"] and given.get("media_root"):
            raise TypeError("Give media_root or assets, which has a root of its own, not both.")
        self.assets = options["assets"] or Assets(home / options["media_root"])
        self._app_upkeep = Upkeep(self.assets, catalogs)
        self._app_backends = Backends()
        speaker = asked_for("speaker", sys.argv[1:]) or options["speaker"]
        self._app_speaker = LazySpeaker(speaker, self._app_backends)
        self.assets.decoder = self._app_speaker
        self.speaker = Speaker(self._app_speaker, self.assets.lent_to(None))
        self.font = options["font"]
        self.skin = self._app_named_skin = options["skin"]
        palette = options["palette"] or Palette()
        self._app_palette = (
            palette if isinstance(palette, Palette) else self.assets.palette(palette)
        )
        with self.config._blame("name", options["name"]):
            self.storage = Storage(options["name"])
        self.settings = Settings(self.storage)
        self.speaker.player_volumes = options["volumes"] or {}
        self._app_choices = Choices(self.settings, self, self.speaker)
        self.saves = Saves(self.storage, ask=self._app_tape.ask)
        options["replay_files"] = read_patterns(options["replay_files"])
        self._app_sandbox: SaveSandbox | None = None
        """A replay's, in force for the whole run."""
        self._app_dt: float = 1 / tick_rate
        self._app_loop: Loop | None = None
        self._app_meter = FrameMeter(0.0)
        self._app_closing = False
        self._app_tree: Stage | None = None
        self._app_watched: list[Callable[[], object]] = []
        self._app_on = Decorators(App)
        self._app_awake_for = 0.0
        self._app_interpolation = 1.0

    @final
    @real_run()
    def run(
        self,
        *,
        platform: str | None = None,
        renderer: str | None = None,
        speaker: str | None = None,
        locale: str | None = None,
        skin: str | None = None,
        record: str | PathLike[str] | None = None,
        replay: Playback | Replay | str | PathLike[str] | None = None,
    ) -> Self:
        """Opens the window and plays until it closes. An exception closes it and comes out.

        A backend's name is taken from here, else a flag such as `--renderer soft`, else
        a variable such as TUSSOCK_RENDERER, else the constructor, else the config file.
        So are the locale and the skin, with the player's settings ahead of the constructor.

        `record`, or `--record FILE`, is where to write the run's replay when it ends. An exception
        leaves one in any case, unless the app was made with `crash_replay=False`. With `replay`,
        the window shows that instead of taking input.
        """
        self._app_check_unused()
        record = record or asked_for("record", sys.argv[1:])
        self._app_tape.thorough |= bool(record and replay is None)
        if replay is None:
            if target := asked_for("target", sys.argv[1:]):
                self.target = target
            self.open_storage(
                locale=locale or asked_for("locale", sys.argv[1:]),
                skin=skin or asked_for("skin", sys.argv[1:]),
            )
        elif not isinstance(replay, Playback):
            replay = Playback(self, replay)
        asked = speaker or asked_for("speaker", sys.argv[1:])
        with self.config._blame("speaker", asked or self._app_options["speaker"]):
            self._app_speaker.choose(speaker)
        backends = open_backends(
            self._app_backends,
            replay._window_settings if replay else self.window_settings,
            platform or self._app_backend("platform"),
            renderer or self._app_backend("renderer"),
        )
        if replay:
            with closing_on_signals(self.close), Loop(self, *backends) as loop:
                replay._watch(loop, backends[0])
            return self
        self._app_upkeep.go_live()
        with (
            closing_on_signals(self.close),
            keeping(
                self._app_tape, self.storage, record, after_crash=self._app_options["crash_replay"]
            ),
            Loop(self, *backends) as loop,
        ):
            run_loop(loop, *backends)
        return self

    @final
    def recording(self) -> Replay:
        """The run so far, or all of it once it has ended. `run` always records, in memory."""
        return self._app_tape.replay()

    @final
    def watch_state(self, state: Callable[[], object]) -> None:
        """Adds what `state()` returns to each tick's checksum, by which a replay is checked.

        It is for plain data that no node's position and no Screen's view shows, such as a score.
        """
        self._app_watched.append(state)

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
        self._app_check_unused()
        before = self.storage.folders
        if home is not None or not self.storage.is_open:
            self.storage.open(home)
        # Changes that were meant for another folder, such as the player's, go nowhere.
        if before == self.storage.folders:
            self.settings._flush()
        self._app_named_skin = skin or self._app_named_skin
        self._app_choices.apply(locale, skin)

    @final
    def close(self) -> None:
        """Ends the loop. No further tick or draw starts."""
        self._app_closing = True

    @final
    def configured_backend(self, kind: BackendKind) -> str | None:
        """The platform, renderer or speaker that the constructor or the config file names."""
        name: str | None = self._app_options[kind]
        return name

    @property
    def on(self) -> Decorators:
        """Attaches a plain function to a hook: `@app.on.update`."""
        return self._app_on

    @property
    def pacing(self) -> Pacing:
        pacing: Pacing = self._app_options["pacing"]
        return pacing

    @property
    def name(self) -> str | None:
        """Names the folders of the game's saves and settings. With none, nothing is stored."""
        name: str | None = self._app_options["name"]
        return name

    @property
    def preferred_locales(self) -> tuple[str, ...]:
        """The player's languages, such as `de-AT`, best first. It needs no window."""
        if self._app_platform:
            return self._app_tape.ask("locales", self._app_platform.preferred_locales)
        try:
            name = self._app_backend("platform")
            return make_platform(self._app_backends, name).preferred_locales()
        except BackendUnavailableError:
            return ()

    @app_hook
    def on_close_requested(self) -> None:
        """The player asked to close the window. Override it or attach to it, and you `close`."""
        if not self.on.close_requested.functions:
            self.close()

    def _app_call(self, name: str, *arguments: object) -> None:
        """Runs a hook: its method, then the functions attached to it."""
        attached = self._app_on.__dict__[name]
        method = getattr(self, attached._method)
        if getattr(method, "__func__", method) is not attached._empty:
            method(*arguments)
        for function in attached.functions:
            function(*arguments)

    # Game overrides these, which leaves every hook above to its own subclasses.

    def _app_start(self) -> None:
        self._app_call("start")

    def _app_stop(self) -> None:
        # Any of them may be the one that saves the game, so all run though one raises.
        with ExitStack() as calls:
            for call in reversed((self.on_stop, *self.on.stop.functions)):
                calls.callback(call)

    def _app_tick(self, dt: float, interpolate: bool) -> None:
        self._app_upkeep.tick(dt)
        if self.input.needs_advance:
            self.input.advance()
        self._app_call("update", dt)

    def _app_restless(self) -> bool:
        return self.input.busy

    def _app_assets_reloaded(self) -> None:
        pass

    def _app_sift(self, event: Event) -> Event | None:
        """What the app gets of a platform's event."""
        return event

    def _app_key_down(self, key: Key) -> None:
        self._app_call("key_pressed", key)

    def _app_wants_draw(self, ticks: int) -> bool:
        return self.needs_redraw()

    def _app_draw(self, canvas: Canvas) -> None:
        self._app_call("draw", canvas)

    def _app_overlay(self, canvas: Canvas) -> None:
        """Draws in the window's own pixels, outside the game's screen and its scaling."""

    def _app_backend(self, kind: BackendKind) -> str | None:
        name = asked_for(kind, sys.argv[1:]) or self.configured_backend(kind)
        if name and name not in (installed := self._app_backends.names(kind)):
            with self.config._blame(kind, name):
                raise UnknownNameError(kind, name, installed)
        return name

    def _app_check_unused(self) -> None:
        if not hasattr(self, "_app_loop"):
            raise TypeError(f"{type(self).__name__}.__init__ must call super().__init__().")
        if self._app_loop:
            raise RuntimeError(f"This {type(self).__name__} has been run already. Make a new one.")
