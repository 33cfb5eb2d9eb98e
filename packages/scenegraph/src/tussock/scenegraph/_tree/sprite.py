"""Sprite, the node whose image is drawn from the tree's table, at no Python call a frame."""

from __future__ import annotations

from operator import attrgetter
from os import PathLike
from typing import Any, Unpack, cast

from tussock.draw import Blend, Filter, Image
from tussock.draw.backend import kind_of
from tussock.values import AnyColor, Color, Rect

from .._drawing.rows import SpriteCells
from .node import Node2D, NodeOptions


class SpriteOptions(NodeOptions, total=False):
    """Sprite's keyword arguments, for typing a subclass that passes them on."""

    anchor: tuple[float, float]
    color: AnyColor
    flip_x: bool
    flip_y: bool
    blend: Blend
    filter: Filter | None


def _styled(slot: str) -> Any:
    """Returns a property whose setter marks the node's row as changed."""

    def put(self: Sprite, value: Any) -> None:
        if value != getattr(self, slot):
            setattr(self, slot, value)
            self._node_restyle()

    return property(attrgetter(slot), put)


class Sprite(Node2D):
    """A node that shows an image, under whatever its `on_draw` adds.

    The `anchor` (0.5, 0.5) centres the image on the node's position, and (0.5, 1) stands it there.
    Its size is the image's until `width` or `height` is set, which stretches it. An asset path in
    place of an image is loaded when the node enters the tree.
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

    anchor: tuple[float, float] = _styled("_sprite_anchor")
    """The point of the image that is at the node's position, in fractions of its size."""
    flip_x: bool = _styled("_sprite_flip_x")
    """Whether the image is mirrored left to right within its rectangle."""
    flip_y: bool = _styled("_sprite_flip_y")
    """Whether the image is upside down within its rectangle."""
    image_mirrored: bool = _styled("_sprite_mirrored")
    """Whether an animation mirrors the image. It combines with the game's own `flip_x`."""
    blend: Blend = _styled("_sprite_blend")
    """How the image is combined with what is under it."""
    filter: Filter | None = _styled("_sprite_filter")
    """How the image is sampled when it is scaled or turned. None takes the image's own."""
    elevation: float = _styled("_sprite_elevation")
    """How far the image alone is drawn above the node, in the node's own units."""

    def __init__(
        self,
        image: Image | str | PathLike[str] | None = None,
        *,
        anchor: tuple[float, float] = (0.5, 0.5),
        color: AnyColor = Color.WHITE,
        flip_x: bool = False,
        flip_y: bool = False,
        blend: Blend = Blend.ALPHA,
        filter: Filter | None = None,
        **node: Unpack[NodeOptions],
    ) -> None:
        Node2D.__init__(self, **node)
        self._sprite_image = image
        if not isinstance(image, Image):
            self._node_unloaded = _is_path(image)
        self._sprite_anchor = anchor
        self._sprite_color = color if type(color) is Color else Color.of(color)
        self._sprite_flip_x = flip_x
        self._sprite_flip_y = flip_y
        self._sprite_blend = blend
        self._sprite_filter = filter
        self._sprite_elevation = 0.0
        self._sprite_mirrored = False

    @property
    def color(self) -> Color:
        """The colour that multiplies the image."""
        return self._sprite_color

    @color.setter
    def color(self, color: AnyColor) -> None:
        if type(color) is not Color:
            color = Color.of(color)
        if color != self._sprite_color:
            self._sprite_color = color
            self._node_restyle()

    @property
    def image(self) -> Image | None:
        """The image, or None while there is none, or only a path and no tree to load it in."""
        return self._sprite_image if isinstance(self._sprite_image, Image) else None

    @image.setter
    def image(self, image: Image | str | PathLike[str] | None) -> None:
        if image is not self._sprite_image:
            self._node_unloaded = not isinstance(image, Image) and _is_path(image)
            self._sprite_image = image
            self._node_restyle()
            if self._node_unloaded and self._node_tree:
                self._node_load()

    @property
    def width(self) -> float:
        """The width that the image is drawn at, which is its own until this is set."""
        if self._sprite_width is not None:
            return self._sprite_width
        return image.width if isinstance(image := self._sprite_image, Image) else 0

    @width.setter
    def width(self, width: float) -> None:
        self._sprite_width = width
        self._node_restyle()

    @property
    def height(self) -> float:
        """The height that the image is drawn at, which is its own until this is set."""
        if self._sprite_height is not None:
            return self._sprite_height
        return image.height if isinstance(image := self._sprite_image, Image) else 0

    @height.setter
    def height(self, height: float) -> None:
        self._sprite_height = height
        self._node_restyle()

    def _node_set_size(self, width: float, height: float) -> None:
        self._sprite_width = width or None
        self._sprite_height = height or None

    def _node_box(self) -> Rect:
        (across, down), width, height = self._sprite_anchor, self.width, self.height
        return Rect(-across * width, -down * height, width, height)

    def _node_load(self) -> None:
        self._sprite_image = self.load_asset("image", cast(str, self._sprite_image))
        self._node_unloaded = False

    def _node_image(self) -> SpriteCells | None:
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
        if not isinstance(self._sprite_blend, Blend):
            raise TypeError(f"{self!r} has blend = {self._sprite_blend!r}, which must be a Blend.")
        kind = kind_of(self._sprite_filter) if self._sprite_filter else image.kind
        r, g, b, a = self._sprite_color
        return image.texture, (
            x, y, width, height, self._sprite_elevation,
            image.x, image.y, image.width, image.height,
            r, g, b, a, kind, self._sprite_blend,
        )  # fmt: skip


def _is_path(image: object) -> bool:
    if image is None or isinstance(image, str | PathLike):
        return image is not None
    raise TypeError(f"A sprite shows an Image or an asset path, not {image!r}.")
