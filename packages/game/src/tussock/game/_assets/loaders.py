"""The engine's own loaders. Add-ons register theirs through entry points."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from tussock.draw import Filter, Image, ShaderSource, SpriteSheet, UIAtlas, load_sheet
from tussock.text import Typeface
from tussock.values import Palette, Sound, SpeakerBackend, load_tweens

from .paths import AssetError, AssetPath


class _Assets(Protocol):
    """What these loaders need of `Assets`."""

    @property
    def decoder(self) -> SpeakerBackend: ...

    def image(self, path: AssetPath, *, filter: Filter | None = None) -> Image: ...


def nearest_image(assets: _Assets, file: Path) -> Image:
    return Image.load(file)


def linear_image(assets: _Assets, file: Path) -> Image:
    """Loads an image that shares its pixels, and so its upload, with the unfiltered one."""
    return assets.image(file, filter="nearest").filtered("linear")


@dataclass(frozen=True)
class SheetLoader:
    """Loads sheets. Two that choose the same layers are equal, and so share their assets."""

    layers: tuple[str, ...] | None = None

    def __call__(self, assets: _Assets, file: Path) -> SpriteSheet:
        return load_sheet(file, assets, layers=self.layers, filter=getattr(assets, "filter", None))


sheet = SheetLoader()


def atlas(assets: _Assets, file: Path) -> UIAtlas:
    return UIAtlas.load(file, assets)


def palette(assets: _Assets, file: Path) -> Palette:
    return Palette.load(file)


def font(assets: _Assets, file: Path) -> Typeface:
    return Typeface.load(file, load_image=partial(assets.image, filter="nearest"))


def sound(assets: _Assets, file: Path) -> Sound:
    return assets.decoder.load(file)


def song(assets: _Assets, file: Path) -> Sound:
    return assets.decoder.load(file, stream=True)


def shader(assets: _Assets, file: Path) -> ShaderSource:
    return ShaderSource.load(file)


def tweens(assets: _Assets, file: Path) -> dict[str, Any]:
    return load_tweens(file)


def text(assets: _Assets, file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        problem = f"Byte {error.start} is not UTF-8."
        raise AssetError(file, problem, "Save the file as UTF-8.") from None
