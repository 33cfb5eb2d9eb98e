"""UI atlases: one image that holds a game's frames and icons, and a JSON file that names them."""

from collections.abc import Mapping
from os import PathLike
from types import MappingProxyType
from typing import Annotated, NamedTuple, NotRequired, Required, TypedDict

from tussock.data import FileError, JsonFile, Length, Range, UnknownNameError, check_version

from .._image import Filter, Image, ImageSource
from .._nine_slice import NineSlice
from .description import VERSION, ImageName, image_beside

MAX_BYTES = 1 << 20
MAX_ELEMENTS = 4096
MAX_SCALE = 64


class AtlasError(FileError):
    """An error in a UI atlas's file. Its message names the file, the line and the element."""


class _Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class _Border(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


_Scale = Annotated[float, Range(above=0, high=MAX_SCALE)]


class _ImageTable(TypedDict):
    rect: _Rect


class _NineSliceTable(_ImageTable):
    border: int | _Border
    scale: NotRequired[_Scale]
    stretch: NotRequired[bool]


class _AtlasTable(TypedDict, total=False):
    version: object
    image: Required[ImageName]
    filter: Filter
    scale: _Scale
    nine_slices: Annotated[dict[str, _NineSliceTable], Length(0, MAX_ELEMENTS)]
    images: Annotated[dict[str, _ImageTable], Length(0, MAX_ELEMENTS)]


class UIAtlas:
    """A game's UI art by name: nine-slices for frames, and images for icons."""

    def __init__(
        self,
        nine_slices: Mapping[str, NineSlice] | None = None,
        images: Mapping[str, Image] | None = None,
        *,
        scale: float = 1,
    ) -> None:
        self.nine_slices = MappingProxyType(dict(nine_slices or {}))
        """The nine-slices, by name."""
        self.images = MappingProxyType(dict(images or {}))
        """The images, by name."""
        self.scale = scale
        """The factor by which the images are meant to be enlarged when drawn."""
        if both := self.nine_slices.keys() & self.images.keys():
            raise ValueError(f"{min(both)!r} names both a nine-slice and an image.")

    @staticmethod
    def load(path: str | PathLike[str], source: ImageSource | None = None) -> "UIAtlas":
        """Reads an atlas from its JSON file. Its image comes through `source` if one is given."""
        keys = "nine_slices", "images"
        file = JsonFile(path, AtlasError, expected="a UI atlas", keys=keys, max_bytes=MAX_BYTES)
        with file.at():
            check_version(file.data, VERSION)
        table = file.read(_AtlasTable)
        with file.at("image"):
            sheet = image_beside(file, table["image"], source)
        sheet, scale = sheet.filtered(table.get("filter", sheet.filter)), table.get("scale", 1.0)
        nine_slices, images = {}, {}
        for name, entry in table.get("nine_slices", {}).items():
            with file.at("nine_slices", name):
                border = entry["border"]
                nine_slices[name] = NineSlice(
                    sheet.subimage(*entry["rect"]),
                    border if isinstance(border, int) else (*border,),
                    scale=entry.get("scale", scale),
                    stretch=entry.get("stretch", False),
                )
        for name, picture in table.get("images", {}).items():
            with file.at("images", name):
                images[name] = sheet.subimage(*picture["rect"])
        with file.at():
            return UIAtlas(nine_slices, images, scale=scale)

    def nine_slice(self, name: str) -> NineSlice:
        """Returns the nine-slice of this name. Raises UnknownNameError."""
        if name not in self.nine_slices:
            raise UnknownNameError("nine-slice", name, self.nine_slices)
        return self.nine_slices[name]

    def image(self, name: str) -> Image:
        """Returns the image of this name. Raises UnknownNameError."""
        if name not in self.images:
            raise UnknownNameError("atlas image", name, self.images)
        return self.images[name]
