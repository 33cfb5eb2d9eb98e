"""The pixels of a map's image files, read when first asked for."""

import io
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Protocol, TypeVar, runtime_checkable

import numpy as np
import PIL.ExifTags
import PIL.Image

from tussock.draw import MAX_TEXTURE_SIZE, Image, ImageFileError, ImageSource, Texture
from tussock.draw.backend import to_rgba

from .._data.tiled_map import TiledMap
from .._data.tilesets import ImageFile

T = TypeVar("T")
Area = tuple[int, int, int, int]

PAGE_SIZE = 2048
"""A file too large for one texture is cut into pages this far apart, which overlap by a tile."""


@runtime_checkable
class AssetSource(ImageSource, Protocol):
    """What a map needs of a game's assets."""

    def map(self, path: str | PathLike[str]) -> TiledMap: ...

    def current(self, asset: T) -> T:
        """What a reload has put in an asset's place, or else the asset itself."""


class ImageCache:
    """Loads and cuts a map's images. With a `source`, they are shared with the game's assets."""

    def __init__(self, loaded: Mapping[Path, Image]) -> None:
        self._loaded = loaded
        self.source: ImageSource | None = None
        self._pages: dict[tuple[ImageFile, Area], Image] = {}
        self._whitened: dict[Image, Image] = {}
        self._decoded: dict[ImageFile, PIL.Image.Image] = {}

    def cut(self, file: ImageFile, area: Area, tinted: bool) -> tuple[Texture, Area]:
        """A texture that holds this area of a file, and where the area is in it."""
        x, y, width, height = area
        page = (0, 0, file.width, file.height)
        if max(page) > MAX_TEXTURE_SIZE:
            left, top = x - x % PAGE_SIZE, y - y % PAGE_SIZE
            page = (
                left,
                top,
                min(left + PAGE_SIZE + width, page[2]),
                min(top + PAGE_SIZE + height, page[3]),
            )
            page = (x, y, x + width, y + height) if max(width, height) >= PAGE_SIZE else page
        if (file, page) not in self._pages:
            self._pages[file, page] = self._load(file, page)
        image = self._pages[file, page]
        if tinted:
            image = self._whitened.get(image) or self._whitened.setdefault(image, _whiten(image))
        return image.texture, (image.x + x - page[0], image.y + y - page[1], width, height)

    def _load(self, file: ImageFile, page: Area) -> Image:
        if max(file.width, file.height) > MAX_TEXTURE_SIZE:
            if file not in self._decoded:
                self._decoded[file] = _decode(file)
            image = Image.from_pil(self._decoded[file].crop(page))
        elif file.data is not None or _has_exif_rotation(file.path):
            image = Image.from_pil(_decode(file))
        elif file.path in self._loaded:
            image = self._loaded[file.path]
        else:
            image = self.source.image(file.path) if self.source else Image.load(file.path)
        if file.color_key is None:
            return image
        pixels = image.pixels.copy()
        pixels[np.all(pixels == (*file.color_key[:3], 255), axis=-1)] = 0
        return Image.from_array(pixels)


def _whiten(image: Image) -> Image:
    """Returns the image with translucent pixels laid over white, as Tiled does before a tint."""
    colors, alphas = image.pixels[..., :3], image.pixels[..., 3]
    partial = (alphas > 0) & (alphas < 255)
    if not partial.any():
        return image
    pixels = image.pixels.copy()
    pixels[partial, :3] = 255.5 - (255 - colors[partial]) * (alphas[partial, None] / 255)
    return Image.from_array(pixels)


def _has_exif_rotation(path: Path) -> bool:
    """Returns whether EXIF data rotates it. The game's assets obey that, and Tiled does not."""
    # Whatever is wrong with the file is reported when it is loaded.
    with suppress(Exception), PIL.Image.open(path) as picture:
        # Asking a PNG that has none would decode all of it.
        if "exif" in picture.info:
            return bool(picture.getexif().get(PIL.ExifTags.Base.Orientation, 1) != 1)
    return False


def _decode(file: ImageFile) -> PIL.Image.Image:
    try:
        with PIL.Image.open(file.path if file.data is None else io.BytesIO(file.data)) as picture:
            # Any other picture stays in its own mode, which may take a quarter of the memory.
            return to_rgba(picture) if "transparency" in picture.info else picture.copy()
    # Pillow's decoders report damage with many types of exception.
    except Exception as error:
        problem = f"Its picture cannot be read, as it is damaged: {error}."
        raise ImageFileError(file.path, problem, "Export it again, as a PNG file.") from error
