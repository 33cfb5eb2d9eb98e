"""UI atlases: one image that holds a game's frames and icons, and a JSON file that names them."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any

from tussock.values import TussockError, UnknownNameError

from ._image import Image, ImageSource
from ._nine_slice import NineSlice

_VERSION = 1
_MOST_BYTES = 1 << 20
_MOST_ELEMENTS = 4096
_MOST_SCALE = 64


class AtlasError(TussockError):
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
        with _at(path):
            with path.open("rb") as file:
                raw = file.read(_MOST_BYTES + 1)
            if len(raw) > _MOST_BYTES:
                raise ValueError(f"An atlas file holds at most {_MOST_BYTES:,} bytes.")
            data = _object(json.loads(raw, object_pairs_hook=_once_each))
            if data.get("version", _VERSION) != _VERSION:
                raise ValueError(f"This reads version {_VERSION}, not {data['version']!r}.")
            _keys(data, "version", "image", "filter", "scale", "nine_slices", "images")
            scale = _scale(data.get("scale", 1))
        with _at(path, "image"):
            if not isinstance(name := data.get("image"), str):
                raise ValueError("Give the name of an image file.")
            where = (path.parent / name.replace("\\", "/")).absolute()
            sheet = source.image(where) if source else Image.load(where)
        with _at(path, "filter"):
            rect = sheet.x, sheet.y, sheet.width, sheet.height
            sheet = Image(sheet.texture, rect, filter=data.get("filter", sheet.filter))
        nine_slices, images = {}, {}
        for name, entry in _section(path, data, "nine_slices").items():
            with _at(path, f"nine_slices.{name}"):
                nine_slices[name] = _nine_slice(sheet, _object(entry), scale)
        for name, entry in _section(path, data, "images").items():
            with _at(path, f"images.{name}"):
                _keys(_object(entry), "rect")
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


@contextmanager
def _at(path: Path, place: str = "") -> Iterator[None]:
    where = f"{path}: {place}" if place else str(path)
    try:
        yield
    except RecursionError:
        raise AtlasError(f"{where}: It is nested too deeply to be an atlas.") from None
    except (OSError, ValueError, TussockError) as error:
        raise AtlasError(f"{where}: {error}") from error


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"{name!r} is given twice.")
        found[name] = value
    return found


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"This must be an object in braces, not {value!r:.60}.")
    return value


def _keys(entry: dict[str, Any], *known: str) -> None:
    for key in entry:
        if key not in known:
            raise UnknownNameError("key", key, known)


def _section(path: Path, data: dict[str, Any], name: str) -> dict[str, Any]:
    with _at(path, name):
        if len(section := _object(data.get(name, {}))) > _MOST_ELEMENTS:
            raise ValueError(f"It holds {len(section)} elements. The most is {_MOST_ELEMENTS}.")
        return section


def _scale(value: Any) -> float:
    if type(value) not in (int, float) or not 0 < value <= _MOST_SCALE:
        raise ValueError(f"A scale is above 0 and at most {_MOST_SCALE}, not {value!r:.60}.")
    return float(value)


def _four(value: object, rule: str) -> tuple[int, int, int, int]:
    if not (isinstance(value, list) and len(value) == 4 and all(type(n) is int for n in value)):
        raise ValueError(f"{rule}, in whole pixels, not {value!r:.60}.")
    return value[0], value[1], value[2], value[3]


def _cut(sheet: Image, entry: dict[str, Any]) -> Image:
    return sheet.subimage(*_four(entry.get("rect"), '"rect" is [x, y, width, height]'))


def _nine_slice(sheet: Image, entry: dict[str, Any], scale: float) -> NineSlice:
    _keys(entry, "rect", "border", "scale", "stretch")
    image, border, stretch = _cut(sheet, entry), entry.get("border"), entry.get("stretch", False)
    if type(border) is not int:
        border = _four(border, '"border" is one number or [left, top, right, bottom]')
    if not isinstance(stretch, bool):
        raise ValueError(f'"stretch" is true or false, not {stretch!r:.60}.')
    return NineSlice(image, border, scale=_scale(entry.get("scale", scale)), stretch=stretch)
