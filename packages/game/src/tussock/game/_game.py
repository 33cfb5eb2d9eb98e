"""Game: an App that plays a tree of nodes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from tussock.draw import Canvas
from tussock.scenegraph import (
    Host,
    InputMap,
    JoinPolicy,
    Node2D,
    Player,
    Players,
    SceneStack,
    Stage,
    find_skins,
)
from tussock.values import (
    Device,
    Event,
    Key,
    TussockError,
    UnknownNameError,
    parse_button,
)

from ._app import App
from ._config.options import AppOptions
from ._release import is_frozen

if TYPE_CHECKING:
    from tussock.ui import Theme

    from ._debug.view import DebugView


class Game(App, Host):  # type: ignore[misc]
    """Each tick: poll the players, control, update, sweep, move the cameras.

    A SceneStack in place of `root` gets a bare root of its own.
    The first of `seats` starts with `device`. Nodes find the game itself, its `assets`, `input`,
    `players`, `viewports`, `speaker`, `translator`, `clock` and `random`, and each of `systems`,
    with `system()`. With no `seed`, it takes TUSSOCK_SEED's or else a new one. `theme`, or its
    asset path, is that of every Menu and Hud that has none. Other keywords are App's.
    """

    _app_default_scale_mode = "letterbox"

    def __init__(
        self,
        root: Node2D | SceneStack,
        *,
        seats: int = 1,
        device: Device | None = Device.KEYBOARD,
        join_policy: JoinPolicy | None = None,
        input_map: InputMap | None = None,
        seed: int | None = None,
        systems: Iterable[object] = (),
        theme: Theme | str | None = None,
        stats_key: Key | str | None = Key.F1,
        debug_key: Key | str | None = Key.F3,
        **app: Unpack[AppOptions],
    ) -> None:
        super().__init__(**app)
        self.theme = theme
        if isinstance(root, SceneStack):
            stack, root = root, Node2D()
            root.add_component(stack)
        if console := self._app_options["console"]:
            self.console_size = console[0], console[1]
        self.cell_size = self._app_options["cell"][0], self._app_options["cell"][1]
        seed = _seed_from_environment() if seed is None else seed
        self.players = Players(
            self.input,
            seats,
            input_map=input_map,
            device=device,
            policy=join_policy,
            key_label=self.key_label,
            language_for=self.translator.for_locale,
        )
        self._app_choices.follow(tuple(self.players))
        self._app_stage = stage = Stage(
            root,
            self.width,
            self.height,
            players=self.players,
            seed=seed,
            systems=(
                *systems,
                self,
                self.assets,
                self.config,
                self.palette,
                self.saves,
                self.settings,
                self.speaker,
                self.translator,
            ),
        )
        self._app_tree = stage
        self.root, self.viewports = root, stage.viewports
        self.clock, self.random = stage.clock, stage.random
        self.seed = seed
        """As given here or by TUSSOCK_SEED. `random.initial_seed` is the one in use."""
        self.stats_key, self.debug_key = stats_key, debug_key
        self.show_stats = False
        self.debug: DebugView | None = None
        """None in a release build: one that is frozen, or made with `debug=False`."""
        if self._app_options["debug"] and not is_frozen():
            from ._debug import view  # A release build may have left this package out.

            self.debug = view.DebugView(self)

    @property
    def scenes(self) -> SceneStack:
        """The root's."""
        return self.root.component(SceneStack)

    @property
    def cells_only(self) -> bool:
        return self._app_in_cells()

    @property
    def stats_key(self) -> Key | None:
        """Toggles `show_stats`. Set a key, its name, or None."""
        return self._app_stats_key

    @stats_key.setter
    def stats_key(self, key: Key | str | None) -> None:
        self._app_stats_key = _checked_key("stats_key", key)

    @property
    def debug_key(self) -> Key | None:
        """Opens and closes the debug view's menu. Set a key, its name, or None."""
        return self._app_debug_key

    @debug_key.setter
    def debug_key(self, key: Key | str | None) -> None:
        self._app_debug_key = _checked_key("debug_key", key)

    def remember_bindings(self, player: Player) -> None:
        """Stores how the player's `input_map` differs from their seat's first. A Rebinder calls it.

        While they have a `lent_map`, the changes are to that, and come back whenever it is lent.
        """
        self._app_choices.remember_bindings(player)

    def _app_refit(self) -> None:
        super()._app_refit()
        self.viewports.resize(self.width, self.height)

    def _app_start(self) -> None:
        if self.debug:
            self.debug._start()
        self._app_stage.start()
        self._app_call("start")
        # A remembered skin may be another release's, so only one that was asked for is checked.
        if self._app_named_skin and self._app_named_skin not in find_skins(self):
            raise UnknownNameError("skin", self._app_named_skin, sorted(find_skins(self)))

    def _app_stop(self) -> None:
        try:
            super()._app_stop()
        finally:
            self._app_stage.stop()

    def _app_tick(self, dt: float, interpolate: bool) -> None:
        self._app_upkeep.tick(dt)
        if self.debug:
            self.debug._tick(dt)
        self._app_stage.tick(dt, interpolate)
        self._app_call("update", dt)

    def _app_restless(self) -> bool:
        return self._app_stage.busy

    def _app_assets_reloaded(self) -> None:
        self._app_stage.assets_reloaded()

    def _app_sift(self, event: Event) -> Event | None:
        return self.debug._sift(event) if self.debug else event

    def _app_key_down(self, key: Key) -> None:
        if self.debug and key is self.stats_key:
            self.show_stats = not self.show_stats
        self._app_call("key_pressed", key)

    def _app_wants_draw(self, ticks: int) -> bool:
        if self.debug and self.debug._wants_draw():
            return True
        return (self.interpolate or ticks > 0) and self.needs_redraw()

    def _app_draw(self, canvas: Canvas) -> None:
        debug = self.debug
        inspector = debug._inspect if debug and debug.on else None
        self._app_stage.draw(canvas, self.interpolation, inspector)
        self._app_call("draw", canvas)

    def _app_overlay(self, canvas: Canvas) -> None:
        if self.debug:
            self.debug._overlay(canvas)


def _checked_key(option: str, key: Key | str | None) -> Key | None:
    button = None if key is None else parse_button(key)
    if not (button is None or isinstance(button, Key)):
        raise ValueError(f"{option} takes a key of the keyboard, not {key!r}.")
    return button


def _seed_from_environment() -> int | None:
    text = os.environ.get("TUSSOCK_SEED")
    try:
        return int(text) if text else None
    except ValueError:
        raise TussockError(f"TUSSOCK_SEED must be a whole number, not {text!r}.") from None
