"""The quad, the pixels and the animation of each gid in a map."""

import math
from collections.abc import Iterable

import numpy as np

from tussock.draw import QUAD, Filter, Image, Quads, Texture

from .._data.gids import FLIP_DIAGONAL, GID_MASK
from .._data.placement import TileQuad, is_transposed, tile_quad
from .._data.tiled_map import TiledMap
from .image_cache import ImageCache

# In floats, ticks add up to slightly less than the length of a frame that they fill exactly.
EPSILON = 1e-7


class TileGraphics:
    """The graphics of one MapNode's tiles, which its layers and sprites share."""

    def __init__(self, level: TiledMap, filter: Filter) -> None:
        self.level = level
        self.filter = filter
        self.image_cache = ImageCache(level.images)
        self.seconds = 0.0
        """How long the animations have run."""
        self._quads: dict[int, TileQuad] = {}
        self._images: dict[tuple[int, bool], Image | None] = {}
        self._records: dict[tuple[int, int, bool], tuple[bytes, Texture | None]] = {}
        self.animated: set[int] = set()
        """The gids that have animations, among those that `quad` has been asked for."""

    def quad(self, gid: int) -> TileQuad:
        """Returns a tile's quad without loading pixels. Its animation's frames all use that."""
        if gid not in self._quads:
            self._quads[gid] = tile_quad(
                gid, self.level.tile(gid), self.level.tileset(gid), self.level.geometry
            )
            if self.level.tile(gid).animation:
                self.animated.add(gid)
        return self._quads[gid]

    def image(self, gid: int, tinted: bool = False) -> Image | None:
        """A tile's own picture, unflipped. `tinted` makes it ready for a layer with a tint."""
        key = gid & GID_MASK, tinted
        if key not in self._images:
            tile, image = self.level.tile(gid), None
            if tile.image and min(tile.rect[2:]) > 0:
                image = Image(
                    *self.image_cache.cut(tile.image, tile.rect, tinted), filter=self.filter
                )
            self._images[key] = image
        return self._images[key]

    def object_image(self, gid: int, shown: int, tinted: bool) -> Image | None:
        """The picture of `shown` with the diagonal flip of `gid`, which a Sprite cannot make."""
        image = self.image(shown, tinted)
        if image is None or not is_transposed(gid, self.level.geometry):
            return image
        key = shown & GID_MASK | FLIP_DIAGONAL, tinted
        if key not in self._images:
            self._images[key] = Image.from_array(image.pixels.swapaxes(0, 1), filter=self.filter)
        return self._images[key]

    def quads_for(self, gids: Iterable[int], shown: dict[int, int], tinted: bool) -> Quads:
        """Returns a quad for each gid. `shown` maps animated gids to their current frames."""
        records, numbers = [], []
        textures: dict[Texture, int] = {}
        for gid in gids:
            key = gid, shown.get(gid, gid), tinted
            record, texture = self._records.get(key) or self._records.setdefault(
                key, self._make_record(*key)
            )
            records.append(record)
            numbers.append(textures.setdefault(texture, len(textures)) if texture else 0)
        array = np.frombuffer(bytearray().join(records), QUAD)
        array["texture"] = numbers
        return Quads(array, tuple(textures))

    def frame(self, gid: int) -> tuple[int, float]:
        """The gid whose picture this one shows now, and the time at which that ends."""
        frames = self.level.tile(gid).animation
        if not frames:
            return gid, math.inf
        first, now = self.level.tileset(gid).first_gid, self.seconds + EPSILON
        loops = all(frame.duration > 0 for frame in frames)
        end = now - now % sum(frame.duration for frame in frames) if loops else 0.0
        for frame in frames:
            # As in Tiled, an animation stops at a frame that has no length.
            end += frame.duration if frame.duration > 0 else math.inf
            if now < end:
                break
        return first + frame.tile_id, end - EPSILON

    def _make_record(self, gid: int, shown: int, tinted: bool) -> tuple[bytes, Texture | None]:
        if (image := self.image(shown, tinted)) is None:
            return bytes(QUAD.itemsize), None
        source = image.x, image.y, image.width, image.height
        record = np.array((*self.quad(gid), source, 255, 0, image.kind, 0), QUAD)
        return record.tobytes(), image.texture
