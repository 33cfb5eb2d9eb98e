"""A subclass of TileWorld may block movers with more than its cells."""

from tussock.grids import SolidGrid
from tussock.scenegraph import BoxCollider, Mover, Node2D
from tussock.tiles import TileWorld


class Fenced(TileWorld):
    def sweep_x(self, box, dx):
        return min(super().sweep_x(box, dx), 40 - box.right)


def test_an_override_of_a_sweep_blocks_on_open_ground():
    level = Node2D()
    level.add_component(Fenced(SolidGrid(9, 9), 16, 16))
    hero = level.add_node(Node2D(x=16, y=16, width=8, height=8))
    hero.add_component(BoxCollider())
    assert hero.add_component(Mover(blocked_by="tiles")).move(50, 5) == (16, 5)
