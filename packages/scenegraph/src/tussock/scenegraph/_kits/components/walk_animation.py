"""WalkAnimation, by which a sprite faces the way that its node's mover heads."""

from typing import Literal

from ..movement.mover import Mover
from ..nodes.animated_sprite import AnimatedSprite
from .sprite_driver import SpriteDriver

_ROUNDING = 1e-6
_NAMES = {way: (f"walk_{way}", f"stand_{way}") for way in ("left", "right", "up", "down")}


class WalkAnimation(SpriteDriver[AnimatedSprite]):
    """A component that plays a sprite's walking animation for the way that its mover heads.

    Those are `walk_left`, `walk_right`, `walk_up` and `walk_down`, and sideways on a diagonal. At
    rest it plays `stand_left` and so on if the sheet has them, else `stand`, else it shows the
    walk's first frame. With only the sideways walks, it always faces left or right.
    """

    def __init__(self, sprite: AnimatedSprite | None = None) -> None:
        super().__init__(AnimatedSprite, sprite)
        self.facing: Literal["left", "right", "up", "down"] = "down"
        """The way that it last walked."""
        self._mover: Mover | None = None

    def on_attach(self) -> None:
        self._mover = self.node.component(Mover)

    def on_update(self, dt: float) -> None:
        sprite, mover = self.sprite, self._mover
        if mover is None or mover.node_ref() is not self.node_ref():
            mover = self._mover = self.node.component(Mover)
        x, y = mover.heading
        animations = sprite.sheet.animations
        sideways_only = "walk_down" not in animations
        if x and (sideways_only or abs(x) + _ROUNDING >= abs(y)):
            self.facing = "right" if x > 0 else "left"
        elif sideways_only:
            self.facing = "left" if self.facing == "left" else "right"
        elif y:
            self.facing = "down" if y > 0 else "up"
        walk, stand = _NAMES[self.facing]
        if x or y:
            sprite.play(walk)
        elif stand in animations or (stand := "stand") in animations:
            sprite.play(stand)
        elif sprite.playing or sprite.animation != walk:
            sprite.play(walk, restart=True)
            sprite.stop()
