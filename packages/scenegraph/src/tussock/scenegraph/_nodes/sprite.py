"""Sprite: a node that shows an image, and costs no Python call to draw."""

from __future__ import annotations

from os import PathLike
from typing import Any, TypedDict, Unpack

from tussock.draw import Band, Blend, Filter, Image
from tussock.draw.backend import kind_of
from tussock.values import Color

from .._players.player import Player
from .._tree.node import Node2D


class NodeOptions(TypedDict, total=False):
    """Node2D's keyword arguments, for typing a subclass that passes them on."""

    x: float
    y: float
    angle: float
    width: float
    height: float
    scale: float | tuple[float, float]
    opacity: float
    visible: bool
    z: float
    y_sort: bool
    band: Band | None
    input_owner: Player | None
    name: str


class SpriteOptions(NodeOptions, total=False):
    """Sprite's keyword arguments, for typing a subclass that passes them on."""

    anchor: tuple[float, float]
    color: Color
    flip_x: bool
    flip_y: bool
    blend: Blend
    filter: Filter | None


def _styled(slot: str, doc: str) -> Any:
    """A property that tells the tree when it changes."""

    def get(self: Sprite) -> Any:
        return getattr(self, slot)

    def put(self: Sprite, value: Any) -> None:
        if value != getattr(self, slot):
            setattr(self, slot, value)
            self._node_restyle()

    return property(get, put, doc=doc)


class Sprite(Node2D):
    """An image with its `anchor` at the node's position: (0.5, 0.5) centres it, (0.5, 1) stands
    it there. It is drawn under whatever the node's `on_draw` adds.

    Its size is the image's until `width` or `height` is set, which stretches it. An asset path
    in place of an image is loaded when the node enters the tree.
    """

    __slots__ = (
        "_sprite_anchor",
        "_sprite_blend",
        "_sprite_color",
        "_sprite_elevation",
        "_sprite_filter",
        "_sprite_flip_x",
        "_sprite_flip_y",
        "_sprite_height",
        "_sprite_image",
        "_sprite_mirrored",
        "_sprite_width",
    )

    _sprite_width: float | None
    _sprite_height: float | None

    anchor: tuple[float, float] = _styled("_sprite_anchor", "In fractions of its size.")
    color: Color = _styled("_sprite_color", "Multiplies the image.")
    flip_x: bool = _styled("_sprite_flip_x", "Mirrors the image within its rectangle.")
    flip_y: bool = _styled("_sprite_flip_y", "Turns the image over within its rectangle.")
    blend: Blend = _styled("_sprite_blend", "How the image meets what is under it.")
    filter: Filter | None = _styled("_sprite_filter", "None takes the image's own.")
    elevation: float = _styled("_sprite_elevation", "Lifts the image alone, in its own units.")

    def __init__(
        self,
        image: Image | str | PathLike[str] | None = None,
        *,
        anchor: tuple[float, float] = (0.5, 0.5),
        color: Color = Color.WHITE,
        flip_x: bool = False,
        flip_y: bool = False,
        blend: Blend = Blend.ALPHA,
        filter: Filter | None = None,
        **node: Unpack[NodeOptions],
    ) -> None:
        Node2D.__init__(self, **node)
        self._sprite_image = image if isinstance(image, Image) else _checked(image)
        self._sprite_anchor = anchor
        self._sprite_color = color
        self._sprite_flip_x = flip_x
        self._sprite_flip_y = flip_y
        self._sprite_blend = blend
        self._sprite_filter = filter
        self._sprite_elevation = 0.0
        self._sprite_mirrored = False

    @property
    def image(self) -> Image | None:
        """None while it has no image, or only a path and no tree to load it in."""
        return self._sprite_image if isinstance(self._sprite_image, Image) else None

    @image.setter
    def image(self, image: Image | str | PathLike[str] | None) -> None:
        if image is not self._sprite_image:
            self._sprite_image = image if isinstance(image, Image) else _checked(image)
            self._node_restyle()
            if self._node_tree:
                self._node_entered()

    @property
    def width(self) -> float:
        if self._sprite_width is not None:
            return self._sprite_width
        return image.width if (image := self.image) else 0

    @width.setter
    def width(self, width: float) -> None:
        self._sprite_width = width
        self._node_restyle()

    @property
    def height(self) -> float:
        if self._sprite_height is not None:
            return self._sprite_height
        return image.height if (image := self.image) else 0

    @height.setter
    def height(self, height: float) -> None:
        self._sprite_height = height
        self._node_restyle()

    def _node_set_size(self, width: float, height: float) -> None:
        self._sprite_width = width or None
        self._sprite_height = height or None

    def _node_entered(self) -> None:
        image = self._sprite_image
        if image is not None and not isinstance(image, Image):
            self._sprite_image = self.load_asset("image", image)

    def _node_anchor(self) -> tuple[float, float]:
        return self._sprite_anchor

    def _node_picture(self) -> Any:
        image = self._sprite_image
        if not isinstance(image, Image):
            return None
        width = image.width if self._sprite_width is None else self._sprite_width
        height = image.height if self._sprite_height is None else self._sprite_height
        across, down = self._sprite_anchor
        x, y = -across * width, -down * height
        if bool(self._sprite_flip_x) != self._sprite_mirrored:
            x, width = x + width, -width
        if self._sprite_flip_y:
            y, height = y + height, -height
        if not isinstance(self._sprite_color, Color):
            raise TypeError(f"{self!r} has color = {self._sprite_color!r}, which must be a Color.")
        if not isinstance(self._sprite_blend, Blend):
            raise TypeError(f"{self!r} has blend = {self._sprite_blend!r}, which must be a Blend.")
        kind = kind_of(self._sprite_filter) if self._sprite_filter else image.kind
        r, g, b, a = self._sprite_color
        return image.texture, (
            x, y, width, height, self._sprite_elevation,
            image.x, image.y, image.width, image.height,
            r, g, b, a, kind, self._sprite_blend,
        )  # fmt: skip


def _checked(image: str | PathLike[str] | None) -> str | PathLike[str] | None:
    if image is None or isinstance(image, str | PathLike):
        return image
    raise TypeError(f"A sprite shows an Image or an asset path, not {image!r}.")
