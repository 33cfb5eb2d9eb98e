"""The loader of `assets.emitter`, which a game finds through the entry points `tussock.loaders`."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NotRequired, Protocol, TypedDict

from tussock.data import TomlFile, check_version
from tussock.draw import Image, SpriteSheet

from .look import Look
from .settings import Settings, check_setting

VERSION = 1


class _Assets(Protocol):
    def image(self, path: Path) -> Image: ...
    def sheet(self, path: Path) -> SpriteSheet: ...


class _File(TypedDict):
    version: NotRequired[int]
    emitter: dict[str, object]


def load_emitter_asset(assets: _Assets, path: Path) -> Mapping[str, Any]:
    """Loads an emitter's settings. Its images are parts, whose paths start from its folder."""
    file, values = TomlFile(path), {}
    with file.at():
        check_version(file.data, VERSION)

    def beside(name: str) -> Path:
        return path.parent / name.replace("\\", "/")

    for name, given in file.read(_File)["emitter"].items():
        with file.at("emitter", name):
            value = check_setting(name, given)
            if name == "sheet":
                value = assets.sheet(beside(value))
            elif name == "image":
                names = value if isinstance(value, tuple) else (value,)
                value = tuple(assets.image(beside(each)) for each in names)
            values[name] = value
    with file.at("emitter", "animation" if "animation" in values else "sheet"):
        Look(Settings(values), lambda kind, loaded: loaded)
    return MappingProxyType(values)
