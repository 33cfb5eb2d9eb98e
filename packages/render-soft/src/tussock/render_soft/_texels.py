"""The renderer's premultiplied copies of textures."""

from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from tussock.draw import Texture
from tussock.draw.backend import Silhouette

from ._arrays import Array
from ._pixels import premultiplied, spread

MIN_POOL_TEXELS = 1 << 18
CHUNK_TEXELS = 1 << 16


@dataclass(slots=True)
class _Slot:
    start: int
    size: int
    revision: int


class TexelPool:
    """All live textures, end to end in one array, so that one look-up serves quads of any of them.

    `load` and `trim` may move every texture: take views and starts only afterwards.
    """

    def __init__(self) -> None:
        self.texels: Array = np.zeros(1, np.uint32)
        self.uploaded_bytes = 0
        self._slots: WeakKeyDictionary[Texture, _Slot] = WeakKeyDictionary()
        self._end = 0

    def __len__(self) -> int:
        return len(self._slots)

    def load(self, textures: Iterable[Texture]) -> None:
        """Copies new and changed textures into the pool. A new render target is transparent."""
        wanted = dict.fromkeys(textures)
        needed = sum(each.width * each.height for each in wanted if each not in self._slots)
        if self._end + needed > len(self.texels):
            self._repack(needed)
        for texture in wanted:
            slot = self._slots.get(texture)
            if slot is None:
                size = texture.width * texture.height
                self._slots[texture] = _Slot(self._end, size, texture.revision)
                self._end += size
                self._copy(texture, 0, 0, texture.width, texture.height)
            elif slot.revision != texture.revision:
                self._copy(texture, *texture.changed_since(slot.revision))
                slot.revision = texture.revision
        for texture in wanted:
            if type(texture) is Silhouette and texture.pixels is None:
                self.view(texture)[...] = spread(self.view(texture.source) >> 24)

    def start(self, texture: Texture) -> int:
        """Returns the index in `texels` of a loaded texture's top-left."""
        return self._slots[texture].start

    def view(self, texture: Texture) -> Array:
        """Returns a loaded texture's pixels, indexed [y, x]."""
        slot = self._slots[texture]
        return self.texels[slot.start : slot.start + slot.size].reshape(-1, texture.width)

    def trim(self) -> None:
        """Gives memory back once most of it belongs to textures that are gone."""
        live = sum(slot.size for slot in self._slots.values())
        if len(self.texels) > 4 * max(live, MIN_POOL_TEXELS):
            self._repack(0)

    def _repack(self, room: int) -> None:
        slots = list(self._slots.values())
        size = sum(slot.size for slot in slots) + room
        # Nothing is written beyond `_end`, so a new slot is always zeros.
        texels = np.zeros(max(size + size // 2, MIN_POOL_TEXELS), np.uint32)
        end = 0
        for slot in slots:
            texels[end : end + slot.size] = self.texels[slot.start : slot.start + slot.size]
            slot.start = end
            end += slot.size
        self.texels, self._end = texels, end

    def _copy(self, texture: Texture, x: int, y: int, width: int, height: int) -> None:
        if texture.pixels is None or not width:
            return
        view, step = self.view(texture), CHUNK_TEXELS // width
        for top in range(y, y + height, step):
            band = np.s_[top : min(top + step, y + height), x : x + width]
            view[band] = premultiplied(texture.pixels[band])
        self.uploaded_bytes += width * height * 4
