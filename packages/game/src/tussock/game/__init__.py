"""App, the loop, and Game, which plays a tree of nodes in it."""

from ._app import App
from ._assets import Assets
from ._backends import backend_names, load_backend
from ._config.file import Config, ConfigError
from ._config.options import AppOptions
from ._game import Game
from ._loop import Loop
from ._scaling import ScaleMode, ScreenFit, fit_screen

__all__ = [
    "App",
    "AppOptions",
    "Assets",
    "Config",
    "ConfigError",
    "Game",
    "Loop",
    "ScaleMode",
    "ScreenFit",
    "backend_names",
    "fit_screen",
    "load_backend",
]
