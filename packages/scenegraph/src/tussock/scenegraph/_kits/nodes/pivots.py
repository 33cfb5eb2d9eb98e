"""Pivots, which keeps a sprite's anchor on the pivot that an atlas gives its frame."""

from typing import cast

from tussock.draw import Image, SpriteSheet

from ..._tree.component import Component
from ..._tree.sprite import Sprite

CENTER: tuple[float, float] = (0.5, 0.5)


class Pivots(Component):
    """Keeps a sprite's anchor on its frame's pivot, flipped or not, until the game sets another."""

    def __init__(self) -> None:
        self._anchor = CENTER
        """The anchor that it last gave the sprite."""
        self._by_image: dict[Image | None, tuple[float, float]] = {}

    def read(self, sheet: SpriteSheet) -> None:
        self._by_image = {sheet.frames[at]: pivot for at, pivot in sheet.frame_pivots.items()}
        self.follow()

    def follow(self) -> None:
        sprite = cast(Sprite, self.node)
        x, y = self._by_image.get(sprite.image, CENTER)
        is_mirrored = bool(sprite.flip_x) != sprite.image_mirrored
        anchor = 1 - x if is_mirrored else x, 1 - y if sprite.flip_y else y
        if anchor != self._anchor and sprite.anchor == self._anchor:
            sprite.anchor = self._anchor = anchor

    def on_late_update(self, dt: float) -> None:
        self.follow()
