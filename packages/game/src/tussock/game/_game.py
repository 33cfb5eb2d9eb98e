"""Game: an App that plays a tree of nodes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack

from tussock.scenegraph import (
    Host,
    InputMap,
    JoinPolicy,
    Node2D,
    Player,
    Players,
    SceneStack,
    Stage,
)
from tussock.values import Device, Key

from ._app import App
from ._config.options import AppOptions
from ._fixed_options import GAME_RULES, fix_options, guard_options
from ._release import is_frozen

MAX_PIXEL_THEME_HEIGHT = 270
"""A game up to this high has the pixel theme by default, if its font is a bitmap font."""


class Game(App, Host):  # type: ignore[misc]
    """An App that ticks and draws a tree of nodes.

    Each tick polls the players, runs the tree's hooks and moves the cameras. A SceneStack in place
    of `root` gets a bare root of its own. The first of `seats` starts with `device`. Nodes find the
    game itself, its `assets`, `input`, `players`, `viewports`, `speaker`, `translator`, `clock` and
    `random`, and each of `systems`, with `system()`. `theme`, its asset path or "pixel", is that
    of every Menu and Hud that has none. Other keywords are App's.
    """

    _app_default_scale_mode = "letterbox"
    _app_has_tree = True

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
        stats_key: Key | str | None = Key.F1,
        debug_key: Key | str | None = Key.F3,
        **app: Unpack[AppOptions],
    ) -> None:
        super().__init__(seed=seed, stats_key=stats_key, debug_key=debug_key, **app)
        program, options = self._app_program, self._app_options
        self.theme = options["theme"]
        if self.theme is None and self.height <= MAX_PIXEL_THEME_HEIGHT and options["font"]:
            self.theme = "pixel" if self.font.is_bitmap else None
        if isinstance(root, SceneStack):
            stack, root = root, Node2D()
            root.add_component(stack)
        if console := options["console"]:
            self.console_size = console[0], console[1]
        self.cell_size = options["cell"][0], options["cell"][1]
        self.seed = program.seed
        """The seed that was given here or by TUSSOCK_SEED. `random.initial_seed` is in use."""
        self.players = Players(
            self.input,
            seats,
            input_map=input_map,
            device=device,
            policy=join_policy,
            key_label=self.key_label,
            language_for=self.translator.for_locale,
        )
        """The seats, and the devices that have taken them."""
        own = self.assets, self.config, self.palette, self.saves, self.settings, self.speaker
        stage = Stage(
            root,
            self.width,
            self.height,
            players=self.players,
            seed=self.seed,
            systems=(*systems, self, *own, self.translator),
            development=not is_frozen(),
        )
        program.set_stage(stage)
        self._app_run.window.on_refit = stage.viewports.resize
        self.root = root
        """The root of the tree."""
        self.viewports = stage.viewports
        """The division of the screen into the players' views."""
        made = {"root": root, "seats": seats, "device": device, "systems": systems}
        fix_options(self, GAME_RULES, lambda name: made.get(name, self.players.policy))

    @property
    def scenes(self) -> SceneStack:
        """The root's SceneStack."""
        return self.root.component(SceneStack)

    @property
    def cells_only(self) -> bool:
        """Whether only character cells can be seen, as in a terminal."""
        return self._app_run.window.cells_only

    def remember_bindings(self, player: Player) -> None:
        """Stores how the player's `input_map` differs from their seat's first. A Rebinder calls it.

        While they have a `lent_map`, the changes are to that, and come back whenever it is lent.
        """
        self._app_run.preferences.remember_bindings(player)


guard_options(Game, GAME_RULES)
