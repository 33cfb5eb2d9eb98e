"""UI atlases: one image that holds a game's frames and icons, and a JSON file that names them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any

from tussock.values import FileError, UnknownNameError

from ._descriptor import (
    as_object,
    blaming,
    check_keys,
    check_version,
    image_beside,
    read_descriptor,
)
from ._image import Image, ImageSource
from ._nine_slice import NineSlice

MAX_BYTES = 1 << 20
MAX_ELEMENTS = 4096
MAX_SCALE = 64


class AtlasError(FileError):
    """A UI atlas cannot be read. The message names the file and the element."""


class UIAtlas:
    """Nine-slices and images by name. `scale` is the size at which the images are meant to show."""

    def __init__(
        self,
        nine_slices: Mapping[str, NineSlice] | None = None,
        images: Mapping[str, Image] | None = None,
        *,
        scale: float = 1,
    ) -> None:
        self.nine_slices = MappingProxyType(dict(nine_slices or {}))
        self.images = MappingProxyType(dict(images or {}))
        self.scale = scale
        if both := self.nine_slices.keys() & self.images.keys():
            raise ValueError(f"{min(both)!r} names both a nine-slice and an image.")

    @staticmethod
    def load(path: str | PathLike[str], source: ImageSource | None = None) -> UIAtlas:
        """Its image is named relative to the file, and comes through `source` if there is one."""
        path = Path(path)
        data = read_descriptor(path, AtlasError, "a UI atlas", MAX_BYTES, ("nine_slices", "images"))
        with _at(path):
            check_version(data)
            check_keys(data, "version", "image", "filter", "scale", "nine_slices", "images")
            scale = _scale(data.get("scale", 1))
        with _at(path, "image"):
            sheet = image_beside(path, data.get("image"), source)
        with _at(path, "filter"):
            sheet = sheet.filtered(data.get("filter", sheet.filter))
        nine_slices, images = {}, {}
        for name, entry in _section(path, data, "nine_slices").items():
            with _at(path, f"nine_slices.{name}"):
                nine_slices[name] = _nine_slice(sheet, as_object(entry), scale)
        for name, entry in _section(path, data, "images").items():
            with _at(path, f"images.{name}"):
                check_keys(as_object(entry), "rect")
                images[name] = _cut(sheet, entry)
        with _at(path):
            return UIAtlas(nine_slices, images, scale=scale)

    def nine_slice(self, name: str) -> NineSlice:
        if name not in self.nine_slices:
            raise UnknownNameError("nine-slice", name, self.nine_slices)
        return self.nine_slices[name]

    def image(self, name: str) -> Image:
        if name not in self.images:
            raise UnknownNameError("atlas image", name, self.images)
        return self.images[name]


def _at(path: Path, place: str = "") -> AbstractContextManager[None]:
    return blaming(AtlasError, "a UI atlas", path, place)


def _section(path: Path, data: dict[str, Any], name: str) -> dict[str, Any]:
    with _at(path, name):
        if len(section := as_object(data.get(name, {}))) > MAX_ELEMENTS:
            raise ValueError(f"It holds {len(section)} elements. The most is {MAX_ELEMENTS}.")
        return section


def _scale(value: Any) -> float:
    if type(value) not in (int, float) or not 0 < value <= MAX_SCALE:
        raise ValueError(f"A scale is above 0 and at most {MAX_SCALE}, not {value!r:.60}.")
    return float(value)


def _four(value: object, rule: str) -> tuple[int, int, int, int]:
    if not (isinstance(value, list) and len(value) == 4 and all(type(n) is int for n in value)):
        raise ValueError(f"{rule}, in whole pixels, not {value!r:.60}.")
    return value[0], value[1], value[2], value[3]


def _cut(sheet: Image, entry: dict[str, Any]) -> Image:
    return sheet.subimage(*_four(entry.get("rect"), '"rect" is [x, y, width, height]'))


def _nine_slice(sheet: Image, entry: dict[str, Any], scale: float) -> NineSlice:
    check_keys(entry, "rect", "border", "scale", "stretch")
    image, border, stretch = _cut(sheet, entry), entry.get("border"), entry.get("stretch", False)
    if type(border) is not int:
        border = _four(border, '"border" is one number or [left, top, right, bottom]')
    if not isinstance(stretch, bool):
        raise ValueError(f'"stretch" is true or false, not {stretch!r:.60}.')
    return NineSlice(image, border, scale=_scale(entry.get("scale", scale)), stretch=stretch)
