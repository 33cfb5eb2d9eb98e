"""Static subtrees and `draw_bounds`: what is out of view costs nothing, and looks no different."""

import pytest

from tussock.draw import Image
from tussock.scenegraph import Component, Node2D, SceneStack, Sprite, WorldView
from tussock.values import Device, Rect, TussockError


class Prop(Node2D):
    draws = 0

    def on_draw(self, canvas, view):
        self.draws += 1
        canvas.rect(-4, -2, 8, 4)


class Watched(Sprite):
    """Counts the reads of its angle, which a frame makes of every node that has a row."""

    reads = 0

    @property
    def angle(self):
        self.reads += 1
        return 0.0

    @angle.setter
    def angle(self, angle): ...


def row_of_props(image, kind=Sprite, count=200, **options):
    props = Node2D(**options)
    for number in range(count):
        props.add_node(kind(image, x=100 * number + 20, y=50))
    props.is_static = True
    return props


def world_of(*nodes, **options):
    world = WorldView(**options)
    for node in nodes:
        world.add_node(node)
    return world


def look_at(stage, x, seat=0):
    stage.players[seat].camera.teleport(x, 50)
    stage.tick(0.1)


def test_on_draw_is_skipped_while_its_bounds_are_out_of_view(stage, look):
    prop = stage.root.add_node(Prop(x=-5, y=50))
    prop.draw_bounds = Rect(-4, -2, 8, 4)
    assert (len(look(stage)), prop.draws) == (0, 0)
    prop.scale = 2
    assert (len(look(stage)), prop.draws) == (1, 1)
    prop.scale, prop.draw_bounds = 1, None
    look(stage)
    assert prop.draws == 2


def test_bounds_do_not_hide_a_nodes_children(stage, look, image):
    prop = stage.root.add_node(Prop(x=-500))
    prop.draw_bounds = Rect(-4, -2, 8, 4)
    prop.add_node(Sprite(image, x=550, y=50))
    assert look(stage).centres == [(50, 50)]


def test_a_frame_does_not_visit_far_static_nodes(start, look, image):
    props = row_of_props(image, Watched)
    stage = start(world_of(props))
    look_at(stage, 100)
    look(stage)
    near, far = props.children[0], props.children[-1]
    near.reads = far.reads = 0
    look(stage)
    assert (near.reads, far.reads) == (1, 0)
    assert stage.node_count == 202


def test_static_nodes_come_into_each_players_view(start, look, image):
    stage = start(world_of(row_of_props(image)), seats=2)
    stage.players.seat(Device.pad(0))
    for x in (120, 15020, 720):
        look_at(stage, x)
        look_at(stage, 19000 - x + 40, seat=1)
        centres = look(stage).centres
        assert {(100, 25), (100, 75)} <= set(centres)
        assert len(centres) < 20


def test_a_hero_sorts_among_static_props(stage, look, image):
    stage.root.y_sort = True
    stage.root.add_node(row_of_props(image, y_sort=True))
    hero = stage.root.add_node(Sprite(image, x=30, y=40))
    assert look(stage).centres[0] == (30, 40)
    hero.y = 60
    assert look(stage).centres[-1] == (30, 60)


class Beacon(Component):
    def on_draw(self, canvas, view):
        canvas.rect(-9950, -1, 2, 2)


@pytest.mark.parametrize(
    "change",
    [
        lambda far: setattr(far, "scale", 5000),
        lambda far: setattr(far, "width", 30000),
        lambda far: setattr(far, "anchor", (1250, 0.5)),
        lambda far: far.add_component(Beacon()),
        lambda far: far.add_node(Sprite(far.image, x=-9950)),
    ],
)
def test_a_far_static_node_shows_once_it_reaches_into_view(stage, look, image, change):
    props = stage.root.add_node(row_of_props(image))
    before = len(look(stage))
    change(props.children[100])
    assert len(look(stage)) > before


def test_so_does_one_that_is_given_a_larger_image(stage, look, image):
    props = stage.root.add_node(row_of_props(image))
    before = len(look(stage))
    props.children[10].image = Image.solid(2000, 4)
    assert len(look(stage)) == before + 1


def test_the_parent_of_a_static_subtree_may_move(stage, look, image):
    ship = stage.root.add_node(Node2D())
    ship.add_node(row_of_props(image))
    look(stage)
    ship.add_component(Jump(-10000))
    stage.tick(0.1, interpolate=True)
    assert (20, 50) in look(stage, 0.5).centres


class Jump(Component):
    def __init__(self, distance):
        self.distance = distance

    def on_update(self, dt):
        self.node.x += self.distance


def test_static_nodes_come_and_go(stage, look, image):
    props = stage.root.add_node(row_of_props(image))
    look(stage)
    for prop in props.children[1:130]:
        prop.queue_free()
    stage.tick(0.1)
    props.add_node(Sprite(image)).position = 60, 10
    stage.tick(0.1)
    assert look(stage).centres == [(20, 50), (60, 10)]
    assert stage.node_count == 74


def test_a_covered_scenes_static_nodes_are_hidden_with_it(start, look, image):
    stack = SceneStack(row_of_props(image))
    root = Node2D()
    root.add_component(stack)
    stage = start(root)
    shown = look(stage).centres
    stack.push(Node2D(), overlay=False)
    stage.tick(0.1)
    assert len(look(stage)) == 0
    stack.pop()
    stage.tick(0.1)
    assert look(stage).centres == shown != []


@pytest.mark.parametrize("name", ["x", "y", "angle"])
def test_moving_a_static_node_is_an_error_that_names_it(start, image, name):
    props = row_of_props(image, count=5)
    stage = start(props)
    props.children[3].name = "rock"
    setattr(props.children[3], name, 7)
    with pytest.raises(TussockError, match=r"'rock'> has moved.*is_static"):
        stage.tick(0.1)
    stage.tick(0.1)


def test_it_may_move_once_it_is_no_longer_static(start, look, image):
    stage = start(props := row_of_props(image))
    look(stage)
    props.is_static, props.x = False, -5000
    stage.tick(0.1)
    assert (20, 50) in look(stage).centres


def test_a_release_build_draws_a_moved_one_where_it_is(start, look, image):
    stage = start(props := row_of_props(image), development=False)
    look(stage)
    props.children[150].position = 70, 70
    for _ in range(4):
        stage.tick(0.1)
    assert (70, 70) in look(stage).centres


def test_a_new_one_may_be_placed_after_a_frame_that_came_before_its_first_tick(stage, look, image):
    props = stage.root.add_node(row_of_props(image))
    stage.tick(0.1)
    rock = props.add_node(Sprite(image, x=9000))
    look(stage)
    rock.position = 70, 70
    stage.tick(0.1)
    assert (70, 70) in look(stage).centres


def test_a_release_build_follows_the_later_children_of_a_moved_one(start, look, image):
    stage = start(props := row_of_props(image), development=False)
    cart = props.children[150]
    for x in (9000, 70):
        look(stage)
        cart.x = x
        for _ in range(8):
            stage.tick(0.1)
        if not cart.children:
            cart.add_node(Sprite(image, y=20))
    assert (70, 70) in look(stage).centres
