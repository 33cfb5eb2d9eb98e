"""Sprite, the node whose image is drawn from the tree's table, at no Python call a frame."""

from __future__ import annotations

from operator import attrgetter
from os import PathLike
from typing import Any, Unpack, cast

from tussock.draw import Blend, Filter, Image
from tussock.draw.backend import kind_of
from tussock.values import AnyColor, Color, Rect

from .._drawing.rows import NATURAL, SpriteCells
from .node import Node2D, NodeOptions

_ALPHA = Blend.ALPHA
_NO_OVERLAY = bytes(4)


class SpriteOptions(NodeOptions, total=False):
    """Sprite's keyword arguments, for typing a subclass that passes them on."""

    anchor: tuple[float, float]
    color: AnyColor
    overlay_color: AnyColor | None
    flip_x: bool
    flip_y: bool
    blend: Blend
    filter: Filter | None


def _styled(slot: str, resizes: bool = False) -> Any:
    """Returns a property for a value that seldom changes, whose setter rewrites the node's row."""

    def put(self: Sprite, value: Any) -> None:
        if value != getattr(self, slot):
            setattr(self, slot, value)
            self._node_rewrite(resized=resizes)

    return property(attrgetter(slot), put, doc="")


class Sprite(Node2D):
    """A node that shows an image, under whatever its `on_draw` adds.

    The `anchor` (0.5, 0.5) centres the image on the node's position, and (0.5, 1) stands it there.
    Its size is the image's until `width` or `height` is set, which stretches it. An asset path in
    place of an image is loaded when the node enters the tree.
    """

    __slots__ = ("_sprite_anchor", "_sprite_color", "_sprite_image")

    # Most sprites keep these, and so need no room for them.
    _sprite_blend = Blend.ALPHA
    _sprite_filter: Filter | None = None
    _sprite_flip_x = _sprite_flip_y = _sprite_mirrored = False
    _sprite_elevation = 0.0
    _sprite_overlay = Color.TRANSPARENT
    _sprite_overlay_cell = _NO_OVERLAY
    # The slots of the two attributes that are properties here.
    _sprite_width: float | None = vars(Node2D)["width"]
    _sprite_height: float | None = vars(Node2D)["height"]

    anchor: tuple[float, float] = _styled("_sprite_anchor", resizes=True)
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

    def __init__(
        self,
        image: Image | str | PathLike[str] | None = None,
        *,
        anchor: tuple[float, float] = (0.5, 0.5),
        color: AnyColor = Color.WHITE,
        overlay_color: AnyColor | None = None,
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
        if flip_x or flip_y or filter or blend is not _ALPHA or overlay_color is not None:
            _set_rare_options(self, flip_x, flip_y, blend, filter, overlay_color)

    @property
    def color(self) -> Color:
        """The colour that multiplies the image."""
        return self._sprite_color

    @color.setter
    def color(self, color: AnyColor) -> None:
        if color is self._sprite_color:
            return
        color = self._sprite_color = color if type(color) is Color else Color.of(color)
        if (row := self._node_row) and (tree := self._node_tree):
            tree.table.color[4 * row : 4 * row + 4], tree.table.resprited = color.rgba, True

    @property
    def overlay_color(self) -> Color:
        """The colour that is mixed over the image by its own alpha. None makes it transparent."""
        return self._sprite_overlay

    @overlay_color.setter
    def overlay_color(self, color: AnyColor | None) -> None:
        color = self._sprite_overlay = Color.TRANSPARENT if color is None else Color.of(color)
        cell = self._sprite_overlay_cell = color.rgba if color.a else _NO_OVERLAY
        if (row := getattr(self, "_node_row", 0)) and (tree := self._node_tree):
            tree.table.overlay[4 * row : 4 * row + 4], tree.table.resprited = cell, True

    @property
    def elevation(self) -> float:
        """How far the image alone is drawn above the node, in the node's own units."""
        return self._sprite_elevation

    @elevation.setter
    def elevation(self, elevation: float) -> None:
        self._sprite_elevation = elevation
        self._sprite_set_cell("elevation", self._node_row, elevation)

    @property
    def image(self) -> Image | None:
        """The image, or None while there is none, or only a path and no tree to load it in."""
        return self._sprite_image if isinstance(self._sprite_image, Image) else None

    @image.setter
    def image(self, image: Image | str | PathLike[str] | None) -> None:
        old: Any = self._sprite_image
        if image is old:
            return
        if type(image) is Image is type(old):
            self._sprite_image = image
            if tree := self._node_tree:
                if row := self._node_row:
                    table = tree.table
                    table.image[row], table.resprited = table.images[image], True
                if self._node_static and image.size != old.size:
                    tree.statics.release((self,))
        else:
            self._node_unloaded = not isinstance(image, Image) and _is_path(image)
            self._sprite_image = image
            self._node_rewrite(resized=True)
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
        self._sprite_set_cell("size", 2 * self._node_row, NATURAL if width is None else width)

    @property
    def height(self) -> float:
        """The height that the image is drawn at, which is its own until this is set."""
        if self._sprite_height is not None:
            return self._sprite_height
        return image.height if isinstance(image := self._sprite_image, Image) else 0

    @height.setter
    def height(self, height: float) -> None:
        self._sprite_height = height
        self._sprite_set_cell("size", 2 * self._node_row + 1, NATURAL if height is None else height)

    def _sprite_set_cell(self, column: str, at: int, value: float) -> None:
        if tree := self._node_tree:
            if self._node_row:
                getattr(tree.table, column)[at], tree.table.resprited = value, True
            if self._node_static:
                tree.statics.release((self,))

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
        width, height = self._sprite_width, self._sprite_height
        (across, down), mirror_x, mirror_y = self._sprite_anchor, 1, 1
        if bool(self._sprite_flip_x) != self._sprite_mirrored:
            across, mirror_x = 1 - across, -1
        if self._sprite_flip_y:
            down, mirror_y = 1 - down, -1
        if type(blend := self._sprite_blend) is not Blend:
            raise TypeError(f"{self!r} has blend = {blend!r}, which must be a Blend.")
        return image, (
            self._sprite_color.rgba, self._sprite_overlay_cell, across, down,
            NATURAL if width is None else width, NATURAL if height is None else height,
            self._sprite_elevation, mirror_x, mirror_y,
            kind_of(self._sprite_filter) if self._sprite_filter else 0, blend,
        )  # fmt: skip


def _set_rare_options(
    sprite: Sprite,
    flip_x: bool,
    flip_y: bool,
    blend: Blend,
    filter: Filter | None,
    overlay_color: AnyColor | None,
) -> None:
    """Python 3.14 gives every instance room for each attribute that its class's methods set."""
    sprite._sprite_flip_x, sprite._sprite_flip_y = flip_x, flip_y
    sprite._sprite_blend, sprite._sprite_filter = blend, filter
    if overlay_color is not None:
        sprite.overlay_color = overlay_color


def _is_path(image: object) -> bool:
    if image is None or isinstance(image, str | PathLike):
        return image is not None
    raise TypeError(f"A sprite shows an Image or an asset path, not {image!r}.")
