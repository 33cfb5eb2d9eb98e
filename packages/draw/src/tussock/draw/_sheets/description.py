"""What the JSON files of sheets and atlases share."""

from typing import Annotated

from tussock.data import JsonFile, Range, StoredAs
from tussock.data.backend import portable_path

from .._image import Image, ImageSource

VERSION = 1
MAX_WHOLE = 2**31 - 1

Whole = Annotated[int, Range(0, MAX_WHOLE)]
Positive = Annotated[int, Range(1, MAX_WHOLE)]
ImageName = Annotated[str, StoredAs(str, portable_path, expected="the name of an image file")]


def image_beside(file: JsonFile, name: str, source: ImageSource | None) -> Image:
    """Loads the image that a file names, relative to that file."""
    path = (file.path.parent / portable_path(name)).absolute()
    return source.image(path) if source else Image.load(path)
