"""Figure: what the heroes and the animals have in common."""

from tussock.draw import SpriteSheet
from tussock.scenegraph import AnimatedSprite, BoxCollider, Hop, Node2D, Sprite
from tussock.values import Speaker

from ..art import Art

SOUND_REACH = 240


class Figure(Node2D):
    """A picture over a shadow. Only its feet collide, so its head can overlap a wall."""

    def __init__(self, art: Art, sheet: SpriteSheet, layer: str) -> None:
        super().__init__()
        self.add_node(Sprite(art.shadow, y=-1))
        self.sprite = self.add_node(AnimatedSprite(sheet, anchor=(0.5, 1), y=1))
        self.feet = self.add_component(BoxCollider(8, 6, anchor=(0.5, 1), layer=layer))
        self.hop = self.add_component(Hop(peak=8, duration=0.32, sprite=self.sprite))

    def sound(self, name: str, pitch: float = 1, volume: float = 1) -> None:
        """Plays a sound from the part of the screen that shows this figure."""
        self.system(Speaker).play(
            f"sounds/{name}.ogg", at=self, reach=SOUND_REACH, pitch=pitch, volume=volume
        )
