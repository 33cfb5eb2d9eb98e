import pytest

from tussock.scenegraph import Node2D
from tussock.tiles import MapNode, Spawned
from tussock.values import TussockError

THINGS = """
<group offsetx="100"><objectgroup name="things" offsety="10">
 <object id="4" name="first" type="Coin" gid="3" x="8" y="32"/>
 <object id="5" type="Coin" gid="3" x="24" y="32"/>
 <object id="6" type="Patrol" x="10" y="20" rotation="90"><polyline points="0,0 30,0"/></object>
 <object id="7" type="Door1" x="1" y="2" width="6" height="4"><ellipse/></object>
</objectgroup></group>
"""


def test_a_spawned_node_replaces_the_sprite_at_its_place_in_the_map(maps, stage, shown):
    node = MapNode(maps.load(THINGS), spawn={"Coin": lambda o: Node2D() if o.id == 4 else None})
    assert shown(stage(node)) == []
    coin = node.node_of("first")
    assert coin is node.node_of(4)
    assert (coin.position, coin.world_position, coin.name) == ((108, 42), (108, 42), "first")
    assert coin.parent is node.layer("things")
    assert coin.component(Spawned).object.key == "level#4"
    assert node.node_of(5) is node.node_of(6) is None
    coin.parent.remove_node(coin)
    assert node.node_of(4) is None


def test_a_factory_can_keep_the_default_sprite(maps, stage, shown):
    level = maps.load(THINGS)
    kept = MapNode(level, spawn={"Coin": lambda obj: obj.sprite()})
    assert shown(stage(kept)) == shown(stage(MapNode(level))) == [(3, 108, 26), (3, 124, 26)]


def test_a_factory_gets_shapes_in_map_pixels(maps):
    seen = []
    MapNode(maps.load(THINGS), spawn=dict.fromkeys(["Coin", "Patrol", "Door1"], seen.append))
    coin, _, patrol, door = seen
    assert (coin.bounds, coin.image.size) == ((108, 26, 16, 16), (16, 16))
    assert (patrol.outline, patrol.image) == (((110, 30), (110, 60)), None)
    assert door.bounds == (101, 12, 6, 4)
    with pytest.raises(TussockError, match="has no sprite"):
        door.sprite()


def test_shapes_lie_on_the_ground_of_an_isometric_map(maps):
    zone = '<objectgroup><object id="1" x="16" y="0" width="16" height="16"/></objectgroup>'
    level = maps.load(zone, extra='orientation="isometric"', cell=(32, 16))
    assert level.object_position(level.object(1)) == (48, 8)
    assert level.object_bounds(level.object(1)) == level.geometry.cell_bounds(1, 0)


@pytest.mark.parametrize("slip", ["coin", "Coins", "Cion"])
def test_a_misspelt_class_is_an_error(maps, slip):
    with pytest.raises(TussockError, match="Did you mean 'Coin'"):
        MapNode(maps.load(THINGS), spawn={slip: Node2D})


def test_one_spawn_table_serves_maps_that_lack_some_classes(maps):
    spawn = {"Dragon": Node2D, "Door2": Node2D, "Corn": Node2D, "Coin": None}
    assert len(MapNode(maps.load(THINGS), spawn=spawn).layer("things").children) == 2


def test_a_failing_factory_is_traced_to_its_object(maps):
    with pytest.raises(TypeError, match="a node or None") as caught:
        MapNode(maps.load(THINGS), spawn={"Patrol": lambda obj: "guard"})
    assert "object 6" in caught.value.__notes__[0]
