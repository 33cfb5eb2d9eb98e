"""The nodes of group, object and image layers, and the parallax around any layer."""

import math
from contextlib import nullcontext

import numpy as np

from tussock.draw import QUAD, Canvas, Quads, Texture
from tussock.draw.backend import kind_of
from tussock.scenegraph import DrawChildren, Node2D, View, drawn_transform
from tussock.values import Rect, Vec2

from .._data.layer_style import LayerStyle
from .._data.layers import ImageLayer, MapLayer
from .._data.tilesets import ImageFile
from .graphics import TileGraphics
from .image_cache import PAGE_SIZE

MAX_COPIES = 1 << 20
"""The most copies of a repeating image in one view. More would be a pixel or two each."""


class LayerNode(Node2D):
    """The node of one layer of a MapNode.

    It stands at the map's origin whatever its offset in Tiled, so its children's x and y are map
    pixels.
    """

    def __init__(self, layer: MapLayer) -> None:
        super().__init__(name=layer.name, opacity=layer.opacity, visible=layer.visible)
        self.layer = layer
        """The layer's data, as it was loaded."""

    def _layer_game_children(self) -> list[Node2D]:
        """Returns its children, without those that draw the layer itself."""
        return list(self.children)

    def _layer_renew(self, layer: MapLayer) -> None:
        """Takes a reloaded layer. What the game has set stays, unless the file changed it too."""
        for name in ("name", "opacity", "visible"):
            if getattr(layer, name) != getattr(self.layer, name):
                setattr(self, name, getattr(layer, name))
        self.layer = layer


class ImageLayerNode(LayerNode):
    def __init__(self, layer: ImageLayer, style: LayerStyle, graphics: TileGraphics) -> None:
        super().__init__(layer)
        self._layer_show(layer, style, graphics)

    def _layer_show(self, layer: ImageLayer, style: LayerStyle, graphics: TileGraphics) -> None:
        self._file, self._repeats = layer.image, (layer.repeat_x, layer.repeat_y)
        self._style, self._graphics = style, graphics
        self._counts, self._quads = (0, 0), Quads(np.zeros(0, QUAD))

    def on_draw(self, canvas: Canvas, view: View) -> None:
        file, style, view_rect = self._file, self._style, canvas.visible_rect
        if (
            file is None
            or view_rect.is_empty
            or not math.isfinite(view_rect.right + view_rect.bottom)
        ):
            return
        (x, y), across, down = style.offset, 1, 1
        if self._repeats[0]:
            x, across = (
                view_rect.x - (view_rect.x - x) % file.width,
                int(view_rect.width // file.width) + 2,
            )
        if self._repeats[1]:
            y, down = (
                view_rect.y - (view_rect.y - y) % file.height,
                int(view_rect.height // file.height) + 2,
            )
        # It only grows, so that views of different sizes share one batch.
        if across > self._counts[0] or down > self._counts[1]:
            across, down = max(across, self._counts[0]), max(down, self._counts[1])
            across = min(across, MAX_COPIES)
            down = min(down, MAX_COPIES // across)
            if (across, down) != self._counts:
                self._counts, self._quads = (across, down), self._copies(file, across, down)
        canvas.batch(self._quads, x, y, color=style.tint, blend=style.blend)

    def _copies(self, file: ImageFile, across: int, down: int) -> Quads:
        textures: dict[Texture, int] = {}
        pieces, kind = [], kind_of(self._graphics.filter)
        for top in range(0, file.height, PAGE_SIZE):
            for left in range(0, file.width, PAGE_SIZE):
                width, height = min(PAGE_SIZE, file.width - left), min(PAGE_SIZE, file.height - top)
                area = left, top, width, height
                texture, source = self._graphics.image_cache.cut(file, area, self._style.tinted)
                number = textures.setdefault(texture, len(textures))
                pieces.append((left + top * 1j, width, height * 1j, source, 255, number, kind, 0))
        places = np.add.outer(np.arange(down) * file.height * 1j, np.arange(across) * file.width)
        array = np.tile(np.array(pieces, QUAD), places.size)
        array["origin"] += places.repeat(len(pieces))
        return Quads(array, tuple(textures), retained=True)


class Parallax(Node2D):
    """Draws its children shifted for each view, and inside `clip`. Their positions stay."""

    def __init__(self, factor: Vec2, origin: Vec2, clip: Rect | None) -> None:
        super().__init__()
        self._factor, self._origin, self._clip = factor, origin, clip

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        if self._clip is not None and not self._clip.overlaps(canvas.visible_rect):
            return
        center = canvas.visible_rect.center
        if canvas.is_pixelated and view.camera:
            # A pixel grid's visible part moves by whole pixels, and the view by less.
            placed = drawn_transform(self, view.interpolation)
            if placed.determinant:
                center = placed.inverse().apply(*view.world_rect.center)
        x, y = center - self._origin
        shift = x * (1 - self._factor.x), y * (1 - self._factor.y)
        within = nullcontext() if self._clip is None else canvas.clipped(*self._clip)
        with within, canvas.translated(*shift), canvas.aligned():
            draw(canvas, view)
