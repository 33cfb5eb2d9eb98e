"""What a sword can hit."""

from collections.abc import Sequence

from tussock.scenegraph import Node2D, Sprite, animate
from tussock.values import Color, Speaker, Tween

from .effects import SHELL, Effects


class Target(Node2D):
    """A node that flashes when it is struck, and bursts when it has no health left."""

    health = 1
    harms = True
    """Whether it hurts a hero who touches it."""
    debris: Sequence[str] = SHELL
    sound = "sounds/hit.ogg"
    sprite: Sprite

    def strike(self, direction: int) -> None:
        """Takes a blow, which goes to the left for -1 and to the right for 1."""
        self.health -= 1
        self.system(Speaker).play(self.sound, at=self)
        self.system(Effects).burst(self.world_position, self.debris, 8 if self.health else 26)
        animate(self.sprite, "overlay_color", Tween(Color.WHITE, Color(255, 255, 255, 0), 0.2))
        if self.health > 0:
            self.recoil(direction)
        else:
            self.defeat()

    def recoil(self, direction: int) -> None:
        """Reacts to a blow that it survives."""

    def defeat(self) -> None:
        self.queue_free()
