"""A game's files: found, loaded once, released and reloaded."""

from .entry import Loader
from .group import AssetGroup
from .manager import Assets
from .paths import AssetError, home_folder
from .preload import LoadFailure, Preload
from .upkeep import Upkeep

__all__ = [
    "AssetError",
    "AssetGroup",
    "Assets",
    "LoadFailure",
    "Loader",
    "Preload",
    "Upkeep",
    "home_folder",
]
