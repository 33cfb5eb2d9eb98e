"""Drawing order, inherited styles, on_draw_children and interpolation, a case at a time."""

import math

import pytest

from tussock.draw import Band, Canvas, RenderTarget
from tussock.scenegraph import Node2D, Sprite, Swarm, WorldView
from tussock.values import Color, Device


@pytest.fixture
def dot(image):
    """Adds a sprite that is told from the others by its red."""
    return lambda parent, red=0, **options: parent.add_node(
        Sprite(image, color=Color(red, 0, 0), **options)
    )


class Box(Node2D):
    def on_draw(self, canvas, view):
        canvas.rect(0, 0, 4, 2, color=Color(9, 0, 0), z=100)


def test_an_empty_or_stopped_stage_draws_nothing(stage, look, dot):
    assert len(look(stage)) == 0
    dot(stage.root)
    assert len(look(stage)) == 1
    stage.stop()
    assert len(look(stage)) == 0


def test_on_draw_has_the_node_at_the_origin(stage, look):
    stage.root.add_node(Node2D(x=10, scale=2)).add_node(Box(x=1, y=2))
    assert look(stage).boxes == [(12, 4, 8, 4)]


def test_z_orders_whole_subtrees_among_siblings_only(stage, look, dot):
    high, low = dot(stage.root, 1, z=1), dot(stage.root, 2)
    dot(high, 3, z=-50)
    dot(low, 4, z=50)
    low.add_node(Box())
    assert look(stage).reds == [2, 9, 4, 1, 3]
    high.z = 0
    assert look(stage).reds == [1, 3, 2, 9, 4]


def test_a_band_is_inherited_and_beats_tree_order(stage, look, dot):
    hud = dot(stage.root, 1, band=Band.HUD)
    dot(hud, 2)
    dot(hud, 3, band=Band.WORLD)
    dot(stage.root, 4)
    assert look(stage).reds == [3, 4, 1, 2]


def test_y_sort_follows_movement_and_yields_to_z(stage, look, dot):
    stage.root.y_sort = True
    walker, _, _ = dot(stage.root, 1, y=9), dot(stage.root, 2, y=5), dot(stage.root, 3, z=1)
    dot(walker, 4, y=-50)
    assert look(stage).reds == [2, 1, 4, 3]
    walker.y = 5
    assert look(stage).reds == [1, 4, 2, 3]


def test_nested_y_sorts_merge_and_break_ties_in_tree_order(stage, look, dot):
    stage.root.y_sort = True
    dot(stage.root, 1, y=10)
    dot(stage.root, 2, y=30)
    group = dot(stage.root, 3, y=10, y_sort=True)
    dot(group, 4, y=25)
    dot(group, 5, y=0)
    assert look(stage).reds == [1, 3, 5, 2, 4]


def test_opacity_multiplies_down_the_tree(stage, look, dot):
    parent = dot(stage.root, opacity=0.5)
    parent.add_node(Box(opacity=0.5))
    assert look(stage).alphas == [128, 64]


def test_a_hidden_subtree_runs_but_is_not_drawn(stage, look, log):
    parent = stage.root.add_node(Node2D(visible=False))
    parent.add_node(log.node("a"))
    stage.tick(1)
    look(stage)
    assert log.take("update", "draw") == "a.update"


def test_on_draw_children_can_clip(stage, look, dot):
    class Window(Box):
        def on_draw_children(self, canvas, view, draw):
            with canvas.clipped(0, 0, 20, 10):
                draw(canvas, view)

    dot(stage.root.add_node(Window(x=30, y=40)), 1, x=5)
    dot(stage.root, 2)
    seen = look(stage)
    assert seen.reds == [9, 1, 2]
    assert seen.clips == [(0, 0, 200, 100), (30, 40, 20, 10), (0, 0, 200, 100)]
    assert seen.centres[1] == (35, 40)


@pytest.mark.parametrize("count", [1, 200, 600])
def test_on_draw_children_can_fade_a_group_through_a_target(stage, frame_of, read, dot, count):
    target = RenderTarget(16, 16)

    class Group(Node2D):
        def on_draw_children(self, canvas, view, draw):
            with canvas.target(target):
                draw(canvas, view)
            canvas.image(target, 0, 0, anchor=(0, 0))

    group = stage.root.add_node(Group(x=150, y=50, opacity=0.5))
    for _ in range(count):
        dot(group, x=8, y=8)
    inner, screen = map(read, frame_of(stage).passes)
    assert (inner.centres, inner.alphas) == ([(8, 8)] * count, [255] * count)
    assert (screen.boxes, screen.alphas) == ([(150, 50, 16, 16)], [128])
    assert screen.textures == [target.texture]


def test_sprites_out_of_sight_are_left_out(stage, look, dot):
    for x in range(-100, 300, 2):
        dot(stage.root, x=x, y=50)
    assert look(stage).centres == [(x, 50) for x in range(-2, 204, 2)]


def test_a_long_run_of_sprites_is_one_batch_for_every_view(start, frame_of, dot):
    stage = start(seats=2)
    stage.players.seat(Device.pad(0))
    world = stage.root.add_node(WorldView())
    for _ in range(600):
        dot(world)
    first, second = frame_of(stage).passes[-1].draws
    assert first.batch is second.batch
    assert first.clip != second.clip


def test_a_long_run_of_sprites_keeps_its_band_and_its_place_in_it(stage, look, dot):
    hud = stage.root.add_node(Box(band=Band.HUD))
    for _ in range(600):
        dot(hud, 1)
    hud.add_node(Box())
    dot(stage.root, 2)
    assert look(stage).reds == [2, 9, *[1] * 600, 9]


def test_an_edit_made_in_on_draw_shows_from_the_next_frame(stage, look, log, dot, image):
    def edit(node):
        for other in stage.root.children[1:]:
            stage.root.remove_node(other)
        dot(stage.root, 2)

    stage.root.add_node(log.node("a", draw=edit))
    dot(stage.root, 1)
    stage.root.add_node(Swarm(image, 1))
    assert look(stage).reds == [1, 255]
    assert look(stage).reds == [2]


def test_drawing_interpolates_and_turns_the_short_way(stage, look, log, dot):
    def move(part):
        part.node.x, part.node.angle = 40, 10

    arm = stage.root.add_node(Node2D(angle=350))
    arm.add_component(log.part("p", update=move))
    dot(arm, x=10)
    stage.tick(1, interpolate=True)
    assert look(stage, 0.5).centres == [(30, 0)]
    assert (arm.x, arm.angle) == (40, 10)


def test_a_tick_that_was_not_remembered_is_drawn_as_it_is(stage, look, dot):
    sprite = dot(stage.root)
    stage.tick(1, interpolate=True)
    stage.tick(1)
    sprite.x = 40
    assert look(stage, 0.5).centres == [(40, 0)]


def test_teleported_new_and_re_added_nodes_do_not_smear(stage, look, dot):
    walks, jumps, returns = (dot(stage.root) for _ in range(3))
    stage.tick(1, interpolate=True)
    walks.x = returns.x = 40
    jumps.teleport(40, 0)
    stage.root.add_node(stage.root.remove_node(returns))
    dot(stage.root, x=40)
    assert look(stage, 0.25).centres == [(10, 0), (40, 0), (40, 0), (40, 0)]


@pytest.mark.parametrize("amount", [-1, 2, math.nan])
def test_interpolation_is_from_0_to_1(stage, amount):
    with pytest.raises(ValueError, match="from 0 to 1"):
        stage.draw(Canvas(1, 1), amount)


@pytest.mark.parametrize("count", [0, 200])
@pytest.mark.parametrize("name", ["x", "y", "angle", "scale"])
@pytest.mark.parametrize("value", [math.nan, math.inf, 1e300])
def test_a_lost_node_harms_no_other_and_can_come_back(stage, look, dot, count, name, value):
    stage.root.y_sort = True
    lost = dot(stage.root, 1)
    lost.add_node(Box())
    for _ in range(count + 1):
        dot(stage.root, 2, x=20, y=20)
    stage.tick(1, interpolate=True)
    setattr(lost, name, value)
    seen = look(stage, 0.5)
    others = [at for at, red in zip(seen.centres, seen.reds, strict=True) if red == 2]
    assert others == [(20, 20)] * (count + 1)
    setattr(lost, name, 1)
    assert look(stage).reds[:2] == [1, 9]


@pytest.mark.parametrize(
    ("name", "value"),
    [("x", None), ("y", "3"), ("angle", (1, 2)), ("z", "top"), ("scale", "big")],
)
def test_a_value_of_the_wrong_type_names_its_node(stage, look, dot, name, value):
    setattr(dot(stage.root, name="hero"), name, value)
    with pytest.raises(TypeError, match=f"<Sprite 'hero'> has .*{name}"):
        look(stage)


def test_drawing_goes_on_once_a_bad_position_is_gone(stage, look, image):
    stage.root.add_node(Sprite(image, x=5, y=6))
    look(stage)
    crowd = [stage.root.add_node(Sprite(image, x=7, y=8)) for _ in range(200)]
    crowd[0].x = None
    with pytest.raises(TypeError, match="x = None"):
        look(stage)
    for node in crowd[:-1]:
        stage.root.remove_node(node)
    stage.tick(1, interpolate=True)
    assert look(stage, 0.5).centres == [(5, 6), (7, 8)]


def test_a_y_sorted_crowd_keeps_ties_in_tree_order_whatever_their_sign(stage, look, dot):
    stage.root.y_sort = True
    heights = [0.0, -0.0, -2.5, 7, -1, 0.25, 30]
    dots = [(number % 251, heights[number % 7]) for number in range(1200)]
    for red, y in dots:
        dot(stage.root, red, y=y)
    assert look(stage).reds == [red for red, _ in sorted(dots, key=lambda each: each[1])]


def test_a_frame_resolves_each_camera_once_and_the_next_frame_afresh(stage, look):
    seen = []

    class Reader(Node2D):
        def on_draw(self, canvas, view):
            seen.append((view, stage.viewports.views[0], stage.viewports.view_for(view.player)))

    stage.root.add_node(WorldView()).add_node(Reader())
    for zoom in (1, 2):
        stage.players.primary.camera.zoom = zoom
        assert stage.viewports.views[0].zoom == zoom
        look(stage)
    assert [view.zoom for view, _, _ in seen] == [1, 2]
    assert all(view is first is own for view, first, own in seen)


def test_a_world_is_drawn_through_a_camera_that_on_draw_children_has_changed(stage, look, dot):
    class WithMinimap(WorldView):
        def on_draw_children(self, canvas, view, draw):
            for zoom in (2, 1):
                stage.players.primary.camera.zoom = zoom
                super().on_draw_children(canvas, view, draw)

    dot(stage.root.add_node(WithMinimap()), 1, x=5, y=6)
    assert look(stage).centres == [(10, 12), (5, 6)]
