"""What a hero can walk into: stars, items, signs, doors, the pen and Granny."""

import math

from tussock.draw import Blend
from tussock.scenegraph import BoxCollider, CircleCollider, Collider, Node2D, Sprite
from tussock.tiles import PlacedObject, map_text
from tussock.values import Signal

from ..art import GOLD, Art
from .hero import Hero


class Trigger(Node2D):
    def __init__(self, collider: Collider) -> None:
        super().__init__()
        self.touched: Signal[Trigger, Hero] = Signal()
        self.collider = self.add_component(collider)
        collider.hit.connect(self._on_hit)

    def _on_hit(self, other: Collider) -> None:
        if isinstance(other.node, Hero) and not self.is_queued:
            self.touched.emit(self, other.node)


class Star(Trigger):
    def __init__(self, art: Art, key: str) -> None:
        super().__init__(CircleCollider(9, offset=(0, -3), layer="trigger"))
        self.key = key
        self._seconds = 0.0
        self.add_node(Sprite(art.shadow, y=-1))
        self.add_node(Sprite(art.glow, y=-10, color=GOLD.with_alpha(80), blend=Blend.ADD))
        self.sprite = self.add_node(Sprite(art.star, y=-10))

    def on_update(self, dt: float) -> None:
        self._seconds += dt
        self.sprite.elevation = 2 * math.sin(3 * self._seconds + self.x)


class Pickup(Trigger):
    """An item on the ground. Its `item` property says what goes in the bag."""

    def __init__(self, art: Art, thing: PlacedObject) -> None:
        super().__init__(CircleCollider(8, offset=(0, -3), layer="trigger"))
        self.key = thing.key
        self.item: str = thing.properties["item"]
        self.add_node(Sprite(art.shadow, y=-2))
        self.add_node(Sprite(art.items[self.item], y=-8))


class Granny(Trigger):
    """Granny Teasel. A hero who touches her collider can talk to her."""

    def __init__(self, art: Art) -> None:
        super().__init__(CircleCollider(22, layer="trigger"))
        self.add_node(Sprite(art.shadow, y=-1))
        self.add_node(Sprite(art.granny, anchor=(0.5, 1), y=1))


class Sign(Trigger):
    """A sign. Its `text` property is marked in Tiled, as `_(...)`, so the catalogs have it."""

    def __init__(self, art: Art, post: PlacedObject) -> None:
        super().__init__(CircleCollider(20, layer="trigger"))
        self.text = map_text(post.properties["text"])
        self.add_node(Sprite(art.sign, anchor=(0.5, 1)))


class Door(Trigger):
    """Leads to the spot named `door` on the map that its `to` property names."""

    def __init__(self, area: PlacedObject) -> None:
        super().__init__(BoxCollider(area.width, area.height, layer="trigger"))
        self.to: str = area.properties["to"]


class Pen(Trigger):
    def __init__(self, area: PlacedObject) -> None:
        super().__init__(BoxCollider(area.width, area.height, layer="trigger"))
