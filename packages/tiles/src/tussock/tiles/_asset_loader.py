"""The loaders of `assets.map` and `assets.world`, from the entry points `tussock.loaders`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Protocol

from tussock.draw import Filter, Image, ImageError
from tussock.values import FileError

from . import FileReference, TiledMap, TiledWorld, load_map, load_world


class _Assets(Protocol):
    def depend_on(self, path: Path) -> Path: ...

    def image(self, path: Path, *, filter: Filter) -> Image: ...


def load_map_asset(assets: _Assets, file: Path) -> TiledMap:
    """Loads a map with its images, so that a change to any of its files reloads it."""
    level = load_map(file)
    _depend_on(assets, level.references)
    images = {}
    for path in level.image_files:
        # One that is too large for a texture is cut up, and a damaged one reported, when drawn.
        with suppress(ImageError):
            images[path] = assets.image(path, filter="nearest")
    return replace(level, images=MappingProxyType(images))


def load_world_asset(assets: _Assets, file: Path) -> TiledWorld:
    """Loads a world, so that a change to its file or to the size of a map reloads it."""
    world = load_world(file)
    _depend_on(assets, world.references)
    return world


def _depend_on(assets: _Assets, references: tuple[FileReference, ...]) -> None:
    for reference in references:
        if reference.found.is_file():
            try:
                assets.depend_on(reference.written)
            except FileError as error:
                problem = f"It names {reference.text!r}. {error.problem}"
                fix = f"The file is {reference.found}."
                raise type(error)(reference.source, problem, fix) from None
