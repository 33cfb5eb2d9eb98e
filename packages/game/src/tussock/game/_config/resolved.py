"""Options: an app's options, once its arguments, its config file and its target are combined."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, get_args

from tussock.data import UnknownNameError, from_data
from tussock.values import WindowSettings

from .._targets import Target, built_in_targets, find_target
from .._timing import Pacing
from .file import Config
from .options import AppOptions, Patterns, resolve


class Options:
    """Every option's value by name: as given, else the config file's, else the default."""

    def __init__(self, home: Path, given: AppOptions) -> None:
        path = given.get("config")
        self.config = config = Config.beside(home) if path is None else Config(home / path)
        self.targets: Mapping[str, Target] = built_in_targets() | config.section(
            "targets", dict[str, Target]
        )
        self._values = resolve(given, config.options)
        with self.blame("target", self["target"]):
            self.target = self.find_target(self["target"]) if self["target"] else None
        if self.target:
            sizes: dict[str, object] = {"window_size": self.target.size}
            if not self["console"]:
                sizes["width"], sizes["height"] = self.target.size
            self._values = resolve(given, sizes | config.options)
        if not 0 < (tick_rate := self["tick_rate"]) < math.inf:
            raise ValueError(f"tick_rate is a positive number of ticks a second, not {tick_rate}.")
        if self["assets"] and given.get("media_root"):
            raise TypeError("Give media_root or assets, which has a root of its own, not both.")
        if self["pacing"] not in get_args(Pacing):
            raise UnknownNameError("pacing", self["pacing"], get_args(Pacing))
        patterns = from_data({"replay_files": self["replay_files"]}, dict[str, Patterns])
        self._values.update(patterns)

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    @property
    def window_settings(self) -> WindowSettings:
        width, height = self["window_size"] or (self["width"], self["height"])
        flags = self["fullscreen"], self["resizable"], self["vsync"]
        return WindowSettings(width, height, "", *flags)

    def find_target(self, target: Target | str) -> Target:
        return find_target(target, self.targets)

    def blame(self, option: str, value: object) -> AbstractContextManager[None]:
        """Gives an error in the block the config file's line, if the value came from there."""
        return self.config._blame(option, value)
