"""The engine's own loaders. Those that need tiles or ui import them when first used."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from tussock.draw import Image, ImageError, SpriteSheet, UIAtlas, load_sheet
from tussock.text import Typeface
from tussock.values import Palette, Sound, Tween, load_tweens

from .paths import AssetError

if TYPE_CHECKING:
    from tussock.tiles import TiledMap
    from tussock.ui import Theme

    from .manager import Assets


def nearest_image(assets: Assets, file: Path) -> Image:
    return Image.load(file)


def linear_image(assets: Assets, file: Path) -> Image:
    """Shares its pixels, and so its upload, with the other."""
    return assets.image(file, filter="nearest").filtered("linear")


def sheet(assets: Assets, file: Path) -> SpriteSheet:
    return load_sheet(file, assets)


def atlas(assets: Assets, file: Path) -> UIAtlas:
    return UIAtlas.load(file, assets)


def palette(assets: Assets, file: Path) -> Palette:
    return Palette.load(file)


def theme(assets: Assets, file: Path) -> Theme:
    from tussock.ui import load_theme

    return load_theme(file, assets.atlas)


def tiled_map(assets: Assets, file: Path) -> TiledMap:
    from tussock.tiles import load_map

    level = load_map(file)
    for reference in level.references:
        if reference.found.is_file():
            try:
                assets.depend_on(reference.written)
            except AssetError as error:
                problem = f"It names {reference.text!r}. {error.problem}"
                fix = f"The file is {reference.found}."
                raise AssetError(reference.source, problem, fix) from None
    images = {}
    for path in level.image_files:
        # One that is too large for a texture is cut up, and a damaged one reported, when drawn.
        with suppress(ImageError):
            images[path] = assets.image(path, filter="nearest")
    return replace(level, images=MappingProxyType(images))


def font(assets: Assets, file: Path) -> Typeface:
    return Typeface.load(file)


def sound(assets: Assets, file: Path) -> Sound:
    return assets.decoder.load(file)


def song(assets: Assets, file: Path) -> Sound:
    return assets.decoder.load(file, stream=True)


def tweens(assets: Assets, file: Path) -> dict[str, Tween[Any]]:
    return load_tweens(file)


def text(assets: Assets, file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        problem = f"Byte {error.start} is not UTF-8."
        raise AssetError(file, problem, "Save the file as UTF-8.") from None
