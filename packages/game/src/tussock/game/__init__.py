"""App, the loop, and Game, which plays a tree of nodes in it."""

from typing import TYPE_CHECKING

from tussock.data import DataError, from_data, to_data
from tussock.saves import (
    Recovery,
    SaveDamagedError,
    SaveError,
    SaveFile,
    Saves,
    SaveSandbox,
    SaveTooNewError,
    Slot,
    Storage,
)

from ._app import App
from ._assets import AssetError, AssetGroup, Assets, Loader, LoadFailure, Preload
from ._backends import backend_names, load_backend
from ._config.file import Config, ConfigError
from ._config.options import AppOptions
from ._config.settings import Settings
from ._decorators import Decorator, Decorators
from ._effects import StorageSnapshot
from ._game import Game
from ._launch import RunOptions
from ._loop import Loop
from ._replay.data import ReplayError
from ._replay.playback import Playback
from ._replay.replay import DesyncError, Replay
from ._scaling import ScaleMode, ScreenFit, fit_screen
from ._target_faults import TargetFault, target_faults
from ._targets import Target
from ._timing import Pacing

__all__ = [
    "App",
    "AppOptions",
    "AssetError",
    "AssetGroup",
    "Assets",
    "Config",
    "ConfigError",
    "DataError",
    "Decorator",
    "Decorators",
    "DesyncError",
    "Game",
    "LoadFailure",
    "Loader",
    "Loop",
    "Pacing",
    "Playback",
    "Preload",
    "Recovery",
    "Replay",
    "ReplayError",
    "RunOptions",
    "SaveDamagedError",
    "SaveError",
    "SaveFile",
    "SaveSandbox",
    "SaveTooNewError",
    "Saves",
    "ScaleMode",
    "ScreenFit",
    "Settings",
    "Slot",
    "Storage",
    "StorageSnapshot",
    "Target",
    "TargetFault",
    "backend_names",
    "fit_screen",
    "from_data",
    "load_backend",
    "target_faults",
    "to_data",
]

# A release build lacks DebugView, so it is imported on demand, and never by `import *`.
if TYPE_CHECKING:
    from ._debug.view import DebugView as DebugView
else:

    def __getattr__(name):
        if name != "DebugView":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._debug.view import DebugView

        return DebugView
