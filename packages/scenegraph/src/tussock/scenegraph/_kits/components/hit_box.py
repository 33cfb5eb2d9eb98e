"""HitBox, a collider that exists only on some frames of an animation, and follows them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from inspect import getattr_static
from itertools import takewhile

from tussock.values import Rect, Transform, UnknownNameError, Vec2

from ..._tree.node import ancestry
from ..._tree.system import ComponentSystem
from ..collision.colliders import BoxCollider
from ..nodes.animated_sprite import AnimatedSprite
from .sprite_driver import find_sprite

_set_enabled = getattr_static(BoxCollider, "enabled").fset


class _HitBoxes(ComponentSystem["HitBox"]):
    """Has each follow its new frame before any node's `on_update` can ask where it is."""

    order = 11

    def on_update(self, dt: float) -> None:
        for each in list(self.components):
            each._follow_frame()


class HitBox(BoxCollider):
    """A box collider that follows an AnimatedSprite's frames, and mirrors when the sprite does.

    `shape` is the name of a slice in the sheet, or a rectangle about the sprite's position as it
    is drawn unflipped. `frames` keeps it to one animation, or to some frames of each, as in
    `{"attack": [2, 3]}`. On other frames, and on those without the slice, it is not `enabled`.
    """

    system_class = _HitBoxes

    def __init__(
        self,
        shape: str | tuple[float, float, float, float],
        frames: str | Mapping[str, Iterable[int]] | None = None,
        *,
        layer: str = "default",
        sprite: AnimatedSprite | None = None,
    ) -> None:
        self._shape = shape if isinstance(shape, str) else Rect(*shape)
        size = (1.0, 1.0) if isinstance(self._shape, str) else self._shape[2:]
        super().__init__(*size, anchor=(0, 0), layer=layer, sensor=True)
        self._frames: Mapping[str, set[int] | None] | None = None
        if isinstance(frames, str):
            self._frames = {frames: None}
        elif frames is not None:
            self._frames = {name: set(indexes) for name, indexes in frames.items()}
        self._is_checked = False
        self._given, self._is_wanted = sprite, True
        self._box: Rect | None = None
        """Where it is in its node, or None on a frame that lacks it."""
        self.enabled = True

    @property
    def enabled(self) -> bool:
        """Whether the frame has it. Setting this to False turns it off on every frame."""
        return self._is_wanted and self._box is not None

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._is_wanted = enabled
        _set_enabled(self, self.enabled)

    def on_late_update(self, dt: float) -> None:
        """Follows any change that the updates made, before contacts are found."""
        self._follow_frame()

    def _follow_frame(self) -> None:
        sprite = find_sprite(self, AnimatedSprite, self._given)
        if not self._is_checked:
            self._check(sprite)
        box = self._box_of(sprite)
        if box != self._box:
            if box is not None:
                self.offset, self.width, self.height = Vec2(box.x, box.y), box.width, box.height
            self._box = box
            self.enabled = self._is_wanted

    def _check(self, sprite: AnimatedSprite) -> None:
        sheet = sprite.sheet
        for name, indexes in (self._frames or {}).items():
            count = len(sheet.animation(name).frames)
            if wrong := sorted((indexes or set()) - set(range(count))):
                raise IndexError(f"{name!r} has the frames 0 to {count - 1}, and not {wrong[0]}.")
        if isinstance(self._shape, str):
            known = {name: None for info in sheet.frame_info for name in info.slices}
            if self._shape not in known:
                raise UnknownNameError("slice", self._shape, known)
        self._is_checked = True

    def _box_of(self, sprite: AnimatedSprite) -> Rect | None:
        if self._frames is not None:
            indexes = self._frames.get(sprite.animation or "", ())
            if indexes is not None and sprite.frame_index not in indexes:
                return None
        (across, down), width, height = sprite.anchor, sprite.width, sprite.height
        left, top, image = -across * width, -down * height, sprite.image
        if not isinstance(box := self._shape, Rect):
            if image is None or (found := sprite.frame_info.slices.get(box)) is None:
                return None
            stretch = width / image.width, 0, 0, height / image.height
            box = Transform(left, top, *stretch).bounds(found.rect)
        # A sprite flips within its own rectangle.
        if bool(sprite.flip_x) != sprite.image_mirrored:
            box = box._replace(x=2 * left + width - box.right)
        if sprite.flip_y:
            box = box._replace(y=2 * top + height - box.bottom)
        for node in takewhile(lambda each: each is not self.node, ancestry(sprite)):
            box = node.transform.bounds(box)
        return None if box.is_empty else box
