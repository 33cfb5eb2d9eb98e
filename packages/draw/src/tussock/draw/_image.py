"""Images: a rectangle of a texture."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from os import PathLike
from pathlib import Path
from typing import Literal, Protocol, TypeAlias, runtime_checkable

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from tussock.values import AnyColor, Color, UnknownNameError, nearest_name

from ._decoding import read_pixels, to_rgba
from ._quads import QUAD, Blend, QuadKind, Quads
from ._texture import ImageFileError, Texture, check_size

Filter: TypeAlias = Literal["nearest", "linear"]
"""The way in which a scaled or rotated image is sampled: blocky or smooth."""


def kind_of(filter: Filter) -> QuadKind:
    """Returns the kind of quad that samples an image with this filter."""
    if filter == "nearest":
        return QuadKind.NEAREST
    if filter == "linear":
        return QuadKind.LINEAR
    raise UnknownNameError("filter", filter, ("nearest", "linear"))


class Image:
    """A picture that any renderer can draw: a rectangle of a texture, which subimages share.

    `filter` says how it is sampled when scaled or turned, unless a draw call says otherwise.
    """

    __slots__ = ("__weakref__", "height", "kind", "texture", "width", "x", "y")

    def __init__(
        self,
        texture: Texture,
        rect: tuple[int, int, int, int] | None = None,
        *,
        filter: Filter = "nearest",
    ) -> None:
        if not isinstance(texture, Texture):
            raise TypeError("Make an image with Image.load, from_pil, from_array or solid.")
        self.texture = texture
        """The texture that holds the pixels."""
        self.x, self.y, self.width, self.height = rect or (0, 0, texture.width, texture.height)
        self.kind = int(kind_of(filter))
        """The QuadKind that `filter` stands for."""

    @staticmethod
    def load(path: str | PathLike[str], *, filter: Filter = "nearest") -> Image:
        """Loads an image from any file that Pillow reads. An animation gives its first frame."""
        path = path if isinstance(path, Path) else Path(path)
        if not path.is_file():
            beside = [each.name for each in path.parent.iterdir()] if path.parent.is_dir() else []
            nearest = nearest_name(path.name, beside)
            guess = f"Did you mean {nearest!r}?" if nearest else ""
            raise ImageFileError(path.absolute(), "There is no image file here.", guess)
        pixels = read_pixels(path)
        return Image(Texture(pixels.shape[1], pixels.shape[0], pixels), filter=filter)

    @staticmethod
    def from_pil(picture: PIL.Image.Image, *, filter: Filter = "nearest") -> Image:
        """Makes an image from a copy of a Pillow image."""
        return Image.from_array(np.asarray(to_rgba(picture)), filter=filter)

    @staticmethod
    def from_array(pixels: NDArray[np.uint8], *, filter: Filter = "nearest") -> Image:
        """Makes an image from a copy of a uint8 array of shape (height, width, 3 or 4)."""
        if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
            raise ValueError(
                "An image is a uint8 array of shape (height, width, 3 or 4), "
                f"not {pixels.dtype} of shape {pixels.shape}."
            )
        height, width, channels = pixels.shape
        check_size(width, height, "An image")
        copy = np.empty((height, width, 4), np.uint8)
        copy[..., :channels] = pixels
        copy[..., channels:] = 255
        return Image(Texture(width, height, copy), filter=filter)

    @staticmethod
    def solid(width: int, height: int, color: AnyColor = Color.WHITE) -> Image:
        """Makes an image of one colour."""
        check_size(width, height, "An image")
        return Image.from_array(np.full((height, width, 4), Color.of(color), np.uint8))

    @property
    def filter(self) -> Filter:
        """The way in which the image is sampled, unless a draw call says otherwise."""
        return "linear" if self.kind == QuadKind.LINEAR else "nearest"

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels."""
        return self.width, self.height

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """The pixels as a read-only array of RGBA with straight alpha, indexed [y, x]."""
        if self.texture.pixels is None:
            raise TypeError("A render target's pixels live in the renderer: take a screenshot.")
        return self.texture.pixels[self.y : self.y + self.height, self.x : self.x + self.width]

    def subimage(self, x: int, y: int, width: int, height: int) -> Image:
        """Returns a view of a rectangle of the image. Nothing around it bleeds in when drawn."""
        x, y, width, height = index(x), index(y), index(width), index(height)
        if not (0 <= x < x + width <= self.width and 0 <= y < y + height <= self.height):
            raise ValueError(
                f"The rectangle {(x, y, width, height)} is empty or leaves the "
                f"{self.width}x{self.height} image."
            )
        return Image(self.texture, (self.x + x, self.y + y, width, height), filter=self.filter)

    def filtered(self, filter: Filter) -> Image:
        """Returns a view of the same pixels that is sampled with another filter."""
        return Image(self.texture, (self.x, self.y, self.width, self.height), filter=filter)

    def tiles(self, width: int, height: int, *, margin: int = 0, spacing: int = 0) -> list[Image]:
        """Cuts the image into a grid, and returns the whole cells in reading order."""
        if width <= 0 or height <= 0 or margin < 0 or spacing < 0:
            raise ValueError("Tiles need a positive size, and no negative margin or spacing.")
        return [
            self.subimage(x, y, width, height)
            for y in range(margin, self.height - height + 1, height + spacing)
            for x in range(margin, self.width - width + 1, width + spacing)
        ]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width}x{self.height}>"


class RenderTarget(Image):
    """An image that `canvas.target()` draws into. It starts transparent."""

    __slots__ = ("_copies", "_glow")

    def __init__(self, width: int, height: int, *, filter: Filter = "nearest") -> None:
        super().__init__(Texture(index(width), index(height), None), filter=filter)
        self._copies: list[Texture] = []
        """The copies for a frame that clears it after showing it. Later frames reuse them."""
        self._glow: Texture | None = None
        """As a light map, the picture of the unlit things under it. Later frames reuse it."""


@runtime_checkable
class ImageSource(Protocol):
    """The protocol of whatever turns an asset path into an image, such as a game's assets."""

    def image(self, path: str | PathLike[str]) -> Image:
        """Returns the image at an asset path."""


def check_image(image: object, what: str) -> None:
    """Raises TypeError unless given an Image. It is for code that cannot look up an asset path."""
    if not isinstance(image, Image):
        raise TypeError(
            f"{what} takes an Image, not {image!r}. "
            "Get one from Image.load(path) or a game's assets.image(path)."
        )


def particle_shapes(
    images: Iterable[Image], anchor: tuple[float, float], kind: QuadKind | None = None
) -> Quads:
    """Returns images as the `shapes` of Particles. With no `kind`, each keeps its own filter."""
    textures: dict[Texture, int] = {}
    rows = []
    for image in images:
        width, height = image.size
        axes = complex(-anchor[0] * width, -anchor[1] * height), width, height * 1j
        texture = textures.setdefault(image.texture, len(textures))
        source = (image.x, image.y, width, height)
        rows.append((*axes, source, 255, texture, kind or image.kind, Blend.ALPHA))
    return Quads(np.array(rows, QUAD), tuple(textures), retained=True)
