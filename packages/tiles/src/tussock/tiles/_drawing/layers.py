"""The nodes of group, object and image layers, and the parallax around any layer."""

import math

import numpy as np

from tussock.draw import QUAD, Canvas, Quads, Texture
from tussock.draw.backend import kind_of
from tussock.scenegraph import DrawChildren, Node2D, View
from tussock.values import Vec2

from .._data.layers import ImageLayer, MapLayer
from .._data.tilesets import ImageFile
from .art import Art
from .pictures import PAGE
from .style import Style

_MOST_COPIES = 1 << 20
"""Of a repeating image in one view. More could each be only a pixel or two."""


class LayerNode(Node2D):
    """A layer of a MapNode. It stands at the map's origin whatever its offset in Tiled, so the
    x and y of a child are map pixels.
    """

    def __init__(self, layer: MapLayer) -> None:
        super().__init__(name=layer.name, opacity=layer.opacity, visible=layer.visible)
        self.layer = layer
        """As it was loaded."""

    def _layer_guests(self) -> list[Node2D]:
        """Its children, less those that draw the layer itself."""
        return list(self.children)

    def _layer_renew(self, layer: MapLayer) -> None:
        """What the game has set stays, unless the file has changed that very thing."""
        for name in ("name", "opacity", "visible"):
            if getattr(layer, name) != getattr(self.layer, name):
                setattr(self, name, getattr(layer, name))
        self.layer = layer


class ImageLayerNode(LayerNode):
    def __init__(self, layer: ImageLayer, style: Style, art: Art) -> None:
        super().__init__(layer)
        self._layer_show(layer, style, art)

    def _layer_show(self, layer: ImageLayer, style: Style, art: Art) -> None:
        self._file, self._repeats = layer.image, (layer.repeat_x, layer.repeat_y)
        self._style, self._art = style, art
        self._counts, self._quads = (0, 0), Quads(np.zeros(0, QUAD))

    def on_draw(self, canvas: Canvas, view: View) -> None:
        file, style, sight = self._file, self._style, canvas.visible_rect
        if file is None or sight.is_empty or not math.isfinite(sight.right + sight.bottom):
            return
        (x, y), across, down = style.offset, 1, 1
        if self._repeats[0]:
            x, across = sight.x - (sight.x - x) % file.width, int(sight.width // file.width) + 2
        if self._repeats[1]:
            y, down = sight.y - (sight.y - y) % file.height, int(sight.height // file.height) + 2
        # It only grows, so that views of different sizes share one batch.
        if across > self._counts[0] or down > self._counts[1]:
            across, down = max(across, self._counts[0]), max(down, self._counts[1])
            across = min(across, _MOST_COPIES)
            down = min(down, _MOST_COPIES // across)
            if (across, down) != self._counts:
                self._counts, self._quads = (across, down), self._copies(file, across, down)
        canvas.batch(self._quads, x, y, color=style.tint, blend=style.blend)

    def _copies(self, file: ImageFile, across: int, down: int) -> Quads:
        textures: dict[Texture, int] = {}
        pieces, kind = [], kind_of(self._art.filter)
        for top in range(0, file.height, PAGE):
            for left in range(0, file.width, PAGE):
                width, height = min(PAGE, file.width - left), min(PAGE, file.height - top)
                area = left, top, width, height
                texture, source = self._art.pictures.cut(file, area, self._style.tinted)
                number = textures.setdefault(texture, len(textures))
                pieces.append((left + top * 1j, width, height * 1j, source, 255, number, kind, 0))
        places = np.add.outer(np.arange(down) * file.height * 1j, np.arange(across) * file.width)
        array = np.tile(np.array(pieces, QUAD), places.size)
        array["origin"] += places.repeat(len(pieces))
        return Quads(array, tuple(textures), retained=True)


class Parallax(Node2D):
    """Draws its children shifted for each view. Their positions stay as they are."""

    def __init__(self, factor: Vec2, origin: Vec2) -> None:
        super().__init__()
        self._factor, self._origin = factor, origin

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        x, y = canvas.visible_rect.center - self._origin
        with canvas.translated(x * (1 - self._factor.x), y * (1 - self._factor.y)):
            draw(canvas, view)
