"""Under a parent that is mirrored top to bottom, a platformer's floor is above it."""

from tussock.grids import SolidGrid
from tussock.scenegraph import BoxCollider, Node2D, PlatformerBody
from tussock.tiles import TileWorld


def test_a_ceiling_that_it_jumps_at_is_no_floor():
    level, solid = Node2D(scale=(1, -1)), SolidGrid(4, 4)
    solid.fill(0, 0, 4, 1)
    level.add_component(TileWorld(solid, 16, 16))
    hero = level.add_node(Node2D(x=16, y=16, width=8, height=8))
    hero.add_component(BoxCollider())
    body = hero.add_component(PlatformerBody(50, jump_height=20, blocked_by="tiles"))
    body.vy = -200
    level.update(1 / 60)
    assert (body.is_on_ceiling, body.is_on_floor) == (True, False)
