"""The loader of `assets.theme`, which a game finds through the entry points `tussock.loaders`."""

from pathlib import Path
from typing import Protocol

from tussock.draw import Font, UIAtlas

from . import Theme, load_theme


class _Assets(Protocol):
    def atlas(self, path: Path) -> UIAtlas: ...

    def font(self, path: Path) -> Font: ...


def load_theme_asset(assets: _Assets, file: Path) -> Theme:
    """Loads a theme, with its atlas and fonts as parts."""
    return load_theme(file, assets.atlas, assets.font)
