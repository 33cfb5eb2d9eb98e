"""A game's files: found, loaded once, released and reloaded."""

from .group import AssetGroup
from .manager import Assets, Loader
from .paths import AssetError, home_folder
from .preload import LoadFailure, Preload
from .updater import AssetUpdater

__all__ = [
    "AssetError",
    "AssetGroup",
    "AssetUpdater",
    "Assets",
    "LoadFailure",
    "Loader",
    "Preload",
    "home_folder",
]
