"""Place: one Tiled map, with a node for each of its objects."""

from typing import TypeVar

from tussock.scenegraph import Node2D
from tussock.tiles import MapNode, PlacedObject
from tussock.values import Vec2

from ..art import Art
from ..progress import Progress
from .animals import Animal, Duck, Rabbit
from .lamb import Lamb
from .scenery import Butterfly, Lamp
from .things import Door, Granny, Pen, Pickup, Sign, Star

N = TypeVar("N", bound=Node2D)


class Place(MapNode):
    def __init__(self, art: Art, name: str, progress: Progress, x: float = 0) -> None:
        def star(obj: PlacedObject) -> Star | None:
            return None if obj.key in progress.stars else Star(art, obj.key)

        def pickup(obj: PlacedObject) -> Pickup | None:
            return None if obj.key in progress.pickups else Pickup(art, obj)

        super().__init__(
            art.maps[name],
            name=name,
            x=x,
            spawn={
                "Butterfly": lambda obj: Butterfly(art, obj),
                "Door": Door,
                "Duck": lambda obj: Duck(art, obj),
                "Granny": lambda obj: Granny(art),
                "Lamb": lambda obj: Lamb(art, obj.key, obj.id),
                "Light": lambda obj: Lamp(art, obj),
                "Pen": Pen,
                "Pickup": pickup,
                "Rabbit": lambda obj: Rabbit(art),
                "Sign": lambda obj: Sign(art, obj),
                "Snail": lambda obj: Animal(art, art.snail, stroll_speed=6),
                "Star": star,
            },
        )

    def here(self, kind: type[N]) -> list[N]:
        return [node for node in self.actors.children if isinstance(node, kind)]

    def is_ground(self, at: Vec2) -> bool:
        """Whether feet can be at a point of this map."""
        x, y = self.position + at - Vec2(0, 3)
        return self.terrain.bounds.contains(x, y) and not self.terrain.solid_at(x, y)

    def admit(self, node: Node2D, at: Vec2) -> None:
        """Brings a node here from wherever it is. It then walks on this map's ground."""
        if node.parent:
            node.parent.remove_node(node)
        node.teleport(*at)
        self.actors.add_node(node)
        self.visible = True
