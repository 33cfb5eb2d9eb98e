"""Sprite, AnimatedSprite and Swarm."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Animation, Blend, Image, QuadKind, SpriteSheet
from tussock.scenegraph import (
    AnimatedSprite,
    Component,
    Node2D,
    NotFoundError,
    Sprite,
    Swarm,
    WorldView,
)
from tussock.values import Color, Device, UnknownNameError


class Assets:
    def __init__(self, **images):
        self.images = images

    def image(self, path):
        return self.images[path]


@pytest.mark.parametrize(
    ("name", "value", "box"),
    [
        ("x", 20, (16, 8, 8, 4)),
        ("anchor", (0.5, 1), (16, 6, 8, 4)),
        ("width", 20, (10, 8, 20, 4)),
        ("height", 10, (16, 5, 8, 10)),
        ("scale", 2, (12, 6, 16, 8)),
        ("flip_x", True, (24, 8, -8, 4)),
        ("flip_y", True, (16, 12, 8, -4)),
    ],
)
def test_a_sprite_looks_the_same_built_or_changed(stage, look, image, name, value, box):
    sprite = stage.root.add_node(Sprite(image, x=20, y=10))
    look(stage)
    setattr(sprite, name, value)
    stage.root.add_node(Sprite(image, **{"x": 20, "y": 10, name: value}))
    assert look(stage).boxes == [box, box]


def test_a_sprites_colour_blend_filter_and_source_reach_the_frame(stage, look, image):
    sprite = stage.root.add_node(Sprite(image))
    look(stage)
    sprite.color, sprite.blend, sprite.filter = Color(1, 2, 3, 4), Blend.ADD, "linear"
    sprite.image = image.subimage(2, 1, 4, 3)
    (quad,) = look(stage).quads
    assert (quad["color"].tolist(), quad["source"].tolist()) == ([1, 2, 3, 4], [2, 1, 4, 3])
    assert (quad["blend"], quad["kind"]) == (Blend.ADD, QuadKind.LINEAR)
    assert sprite.world_bounds == (-2, -1.5, 4, 3)


def test_elevation_lifts_the_image_alone(look, image):
    sprite = Sprite(image, y=30)
    sprite.elevation = 12
    sprite.add_node(Sprite(image))
    assert look(sprite).centres == [(0, 18), (0, 30)]
    assert sprite.world_y == 30


def test_a_path_is_loaded_on_entering_and_at_once_in_a_tree(start, look, image):
    other = Image.solid(2, 2)
    sprite = Sprite("bee")
    assert (sprite.image, sprite.width) == (None, 0)
    stage = start(sprite, systems=[Assets(bee=image, ant=other)])
    assert look(stage).textures == [image.texture]
    sprite.image = "ant"
    assert look(stage).textures == [other.texture]
    sprite.image = None
    assert len(look(stage)) == 0


def test_a_component_that_holds_an_image_is_not_taken_for_the_assets(start, look, image):
    stage = start(systems=[Assets(bee=image)])
    stage.root.add_component(Component()).image = Image.solid(1, 1)
    stage.root.add_node(Sprite("bee"))
    stage.root.add_node(Swarm("bee", 1))
    assert look(stage).textures == [image.texture] * 2


def test_a_scene_may_have_assets_of_its_own(start, image):
    class SceneAssets(Assets, Component): ...

    stage = start(systems=[Assets()])
    stage.root.add_component(SceneAssets(bee=image))
    assert stage.root.add_node(Sprite("bee")).image is image


@pytest.mark.parametrize("kind", [Sprite, Swarm])
def test_a_path_with_no_assets_is_an_error_and_the_stage_still_stops(stage, kind):
    with pytest.raises(NotFoundError, match=r"bee\.png"):
        stage.root.add_node(kind("bee.png"))
    stage.stop()


@pytest.mark.parametrize(("kind", "thing"), [(Sprite, 3), (Swarm, []), (AnimatedSprite, 5)])
def test_what_is_no_image_is_refused(kind, thing):
    with pytest.raises(TypeError, match="not"):
        kind(thing)


@pytest.fixture
def sheet():
    animations = {
        "walk": Animation([1, 2, 3], fps=10),
        "left": Animation([1], flip_x=True),
        "die": Animation([2, 3], fps=10, loop=False),
    }
    return SpriteSheet(Image.solid(16, 4), 4, 4, animations)


def frames_over(stage, look, ticks):
    frames = []
    for _ in range(ticks):
        stage.tick(0.1)
        frames.append(int(look(stage).quads["source"][0, 0]) // 4)
    return frames


def test_an_animation_loops_and_playing_it_again_does_not_restart_it(start, look, sheet):
    sprite = AnimatedSprite(sheet)
    stage = start(sprite)
    assert frames_over(stage, look, 1) == [0]
    sprite.play("walk")
    assert frames_over(stage, look, 4) == [2, 3, 1, 2]
    sprite.play("walk")
    sprite.speed = 2
    assert frames_over(stage, look, 2) == [1, 3]
    sprite.stop()
    assert frames_over(stage, look, 2) == [3, 3]
    sprite.play("walk", restart=True)
    assert sprite.image is sheet.frames[1]


def test_an_animation_that_ends_says_so_once_and_rests(start, look, sheet):
    sprite, ended = AnimatedSprite(sheet, "die"), []
    sprite.finished.connect(ended.append)
    stage = start(sprite)
    assert frames_over(stage, look, 3) == [3, 3, 3]
    sprite.play("die")
    stage.tick(1)
    assert (ended, sprite.playing, sprite.animation) == (["die"], False, "die")


def test_a_mirrored_animation_combines_with_flip_x(start, look, sheet):
    sprite = AnimatedSprite(sheet, "walk")
    stage = start(sprite)
    assert look(stage).boxes == [(-2, -2, 4, 4)]
    sprite.play("left")
    assert look(stage).boxes == [(2, -2, -4, 4)]
    sprite.flip_x = True
    assert look(stage).boxes == [(-2, -2, 4, 4)]
    with pytest.raises(UnknownNameError, match="Did you mean 'walk'"):
        sprite.play("wlak")


def test_a_swarm_draws_every_column(look, image):
    other = Image.solid(2, 2)
    swarm = Swarm([image, other], 3, x=100)
    assert (swarm.positions.dtype, swarm.positions.shape) == (np.float32, (3, 2))
    swarm.positions += [(0, 0), (10, 0), (20, 5)]
    swarm.scales[1], swarm.angles[2], swarm.frames, swarm.colors[0, 0] = 3, 180, [0, 1, 2], 7
    seen = look(swarm)
    assert seen.boxes == [(96, -2, 8, 4), (107, -3, 6, 6), (124, 7, -8, -4)]
    assert seen.textures == [image.texture, other.texture, image.texture]
    assert seen.reds == [7, 255, 255]


def test_a_swarm_is_one_batch_for_every_view(start, frame_of, image):
    stage = start(seats=2)
    stage.players.seat(Device.pad(0))
    stage.root.add_node(WorldView()).add_node(Swarm(image, 5))
    first, second = frame_of(stage).passes[-1].draws
    assert first.batch is second.batch


def test_a_swarm_drawn_by_hand_is_not_stale(stage, look, image):
    swarm = stage.root.add_node(Swarm(image, 1))
    look(stage)
    swarm.spawn(2)
    assert len(look(swarm)) == 3


def test_a_swarm_blends_as_a_sprite_does(look, image):
    class Glow(Node2D):
        def on_draw_children(self, canvas, view, draw):
            with canvas.blended(Blend.ADD):
                draw(canvas, view)

    root = Glow()
    for blend in (Blend.ALPHA, Blend.MULTIPLY):
        root.add_node(Sprite(image, blend=blend))
        root.add_node(Swarm(image, 1, blend=blend))
    assert look(root).quads["blend"].tolist() == [Blend.ADD] * 2 + [Blend.MULTIPLY] * 2


def test_a_swarm_refuses_bad_rows_and_stays_whole(image):
    swarm = Swarm(image, 2)
    with pytest.raises(UnknownNameError, match="Did you mean 'positions'"):
        swarm.spawn(3, position=0)
    with pytest.raises(ValueError, match="broadcast"):
        swarm.spawn(3, angles=[1, 2])
    with pytest.raises(ValueError, match="cannot spawn"):
        swarm.spawn(-1)
    with pytest.raises(ValueError, match="2 booleans"):
        swarm.keep(np.array([0, 1]))
    with pytest.raises(ValueError, match="already"):
        swarm.add_column("angles")
    assert swarm.count == len(swarm.angles) == 2


small = st.integers(0, 6)
verbs = st.sampled_from(["spawn", "keep", "count", "move", "snap", "tick"])


@given(steps=st.lists(st.tuples(verbs, small), min_size=10, max_size=40))
def test_a_swarms_rows_keep_their_columns_and_their_past(start, look, steps):
    swarm = Swarm(Image.solid(2, 2))
    swarm.add_column("alive", dtype=bool, fill=True)
    stage, rows = start(swarm), []
    for verb, n in steps:
        if verb == "spawn":
            assert swarm.spawn(n, positions=(n, 0)) == slice(len(rows), len(rows) + n)
            rows += [{"x": n} for _ in range(n)]
        elif verb == "count":
            swarm.count = n
            rows = (rows + [{"x": 0} for _ in range(n)])[:n]
        elif verb == "keep":
            swarm["alive"][n::3] = False
            swarm.keep(swarm["alive"])
            del rows[n::3]
        elif verb == "move":
            swarm.positions[:, 0] += n * np.arange(len(rows))
            for number, row in enumerate(rows):
                row["x"] += n * number
        elif verb == "snap":
            swarm.snap(slice(n, None))
            rows[n:] = [row | {"was": row["x"]} if "was" in row else row for row in rows[n:]]
        else:
            stage.tick(1, interpolate=True)
            rows = [row | {"was": row["x"]} for row in rows]
        assert swarm["alive"].tolist() == [True] * len(rows)
        halfway = [((row.get("was", row["x"]) + row["x"]) / 2, 0) for row in rows]
        assert look(stage, 0.5).centres == halfway


def test_a_very_large_swarm_is_interpolated_to_its_last_row(start, look, image):
    swarm = Swarm(image, 40_000)
    stage = start(swarm)
    stage.tick(1, interpolate=True)
    swarm.positions += 8
    assert (look(stage, 0.25).quads["origin"] == -2).all()


@pytest.mark.parametrize("blend", ["add", 7])
def test_a_blend_that_is_no_blend_is_named(look, image, blend):
    with pytest.raises(TypeError, match="must be a Blend"):
        look(Sprite(image, blend=blend))


def test_a_swarm_that_shows_arrays_interpolates_each_sprite_by_its_id(start, look, image):
    swarm = Swarm(image)
    stage = start(swarm)
    swarm.show([30, 10, 20, 50], [(300, 0), (100, 0), (200, 0), (500, 0)])
    stage.tick(1, interpolate=True)
    swarm.keep(np.array([True, False, True, True]))
    swarm.show([20, 99, 30, 5], [(220, 0), (7, 0), (340, 0), (9, 0)], scales=2)
    assert look(stage, 0.5).centres == [(210, 0), (7, 0), (320, 0), (9, 0)]
    stage.tick(1, interpolate=True)
    swarm.show([20, 99, 30, 5], swarm.positions + np.array([2, 0]))
    swarm.snap([1])
    assert look(stage, 0.5).centres == [(221, 0), (9, 0), (341, 0), (10, 0)]
    with pytest.raises(ValueError, match="broadcast"):
        swarm.show([1, 2], [(0, 0)] * 3)
    assert swarm.scales.tolist() == [2] * 4
    swarm.show([], np.zeros((0, 2)))
    assert swarm.count == 0


@pytest.fixture
def door():
    sheet = SpriteSheet(Image.solid(16, 4), 4, 4, {"open": Animation(range(4), 10, loop=False)})
    door = AnimatedSprite(sheet, "open")
    door.ended = []
    door.finished.connect(door.ended.append)
    return door


def frames_shown(sprite, count):
    return [sprite.update(0.09) or sprite.sheet.frames.index(sprite.image) for _ in range(count)]


def test_an_animation_played_backward_stops_at_its_start_and_can_go_forward_at_once(door):
    door.update(0.35)
    door.speed = -1
    assert frames_shown(door, 9) == [2, 1, 0, 0, 0, 0, 0, 0, 0]
    door.play("open")
    assert (door.playing, door.ended) == (False, ["open"])
    door.speed = 1
    door.play("open")
    assert frames_shown(door, 3) == [0, 1, 2]


@pytest.mark.parametrize("restart", [False, True])
def test_an_animation_plays_backward_from_its_end(door, restart):
    door.update(0.1 if restart else 60)
    door.speed = -1
    door.play("open", restart=restart)
    assert frames_shown(door, 5) == [3, 2, 1, 0, 0]
    assert (door.playing, len(door.ended)) == (False, 1 if restart else 2)
