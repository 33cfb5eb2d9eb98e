"""A WorldNode in a running game: loading, ground, drawing, cameras and tools."""

import gc
import json
import os
import weakref
from itertools import pairwise

import PIL.Image
import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.fx import Lighting, PointLight
from tussock.game import Assets, Game
from tussock.scenegraph import (
    BoxCollider,
    CameraFollow,
    CollisionWorld,
    Mover,
    Node2D,
    PlatformerBody,
    Players,
    WorldView,
)
from tussock.testing import Harness
from tussock.tiles import MapNode, Navigator, Spawned, TileWorld, WorldNode, load_world
from tussock.values import Color, TussockError, Vec2

WIDTH, HEIGHT, FLOOR = 160, 96, 80
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def layer(name, gid, rows, flag="", columns=range(10)):
    cells = ",".join(str(gid * (y in rows and x in columns)) for y in range(6) for x in range(10))
    flags = f'<properties><property name="{flag}" type="bool" value="true"/></properties>'
    return f'<layer name="{name}">{flags * bool(flag)}<data encoding="csv">{cells}</data></layer>'


def write_room(path, extra="", color=""):
    """Red sky, a green floor, a blue pillar in front at the left, and a slime."""
    path.write_text(
        f'<map width="10" height="6" tilewidth="16" tileheight="16" backgroundcolor="{color}">'
        '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/>'
        f"</tileset>{layer('sky', 1, range(1, 6))}{layer('ground', 2, [5], 'solid')}"
        f'<objectgroup name="actors"><object id="1" type="Slime" x="80" y="{FLOOR}"/>{extra}'
        f"</objectgroup>{layer('front', 3, range(6), 'above', [0])}</map>"
    )


@pytest.fixture
def media(tmp_path):
    sheet = PIL.Image.new("RGB", (48, 16))
    for n, color in enumerate((RED, GREEN, BLUE)):
        sheet.paste(color, (16 * n, 0, 16 * n + 16, 16))
    sheet.save(tmp_path / "t.png")
    for n in range(12):
        door = '<object id="2" name="door" x="40" y="30"/>' * (n == 9)
        write_room(tmp_path / f"r{n}_0.tmx", door, "#ffff00")
    pattern = {"regexp": r"r(\d+)_(\d+)\.tmx", "multiplierX": WIDTH, "multiplierY": HEIGHT}
    (tmp_path / "a.world").write_text(json.dumps({"patterns": [pattern], "type": "world"}))
    return tmp_path


class Walker(Node2D):
    def __init__(self, x=0, y=FLOOR, speed=0, **node):
        super().__init__(x=x, y=y, **node)
        self.speed = speed
        self.add_component(BoxCollider(8, 8, offset=(-4, -8)))
        self.mover = self.add_component(Mover(blocked_by="tiles"))

    def on_update(self, dt):
        self.mover.move(self.speed, 3)

    def on_draw(self, canvas, view):
        canvas.rect(-4, -8, 8, 8, color=Color.WHITE)


@pytest.fixture
def play(media):
    opened = []

    def start(x=80, speed=0, **options):
        view = WorldView()
        options = {"spawn": {"Slime": lambda obj: Walker()}, "margin": 32} | options
        world = view.add_node(WorldNode("a.world", **options))
        hero = world.actors.add_node(Walker(x, speed=speed))
        hero.add_component(CameraFollow())
        game = Game(view, width=WIDTH, height=HEIGHT, assets=Assets(media), seats=2)
        log = []
        world.room_loaded.connect(lambda room: log.append((game.clock.ticks, "+", room.name)))
        world.room_unloaded.connect(lambda room: log.append((game.clock.ticks, "-", room.name)))
        opened.append(Harness(game))
        return opened[-1], world, hero, log

    yield start
    for each in opened:
        each.close()


def names(world):
    return sorted(int(room.name[1:-2]) for room in world.loaded)


def pixel(h, x, y):
    return h.screenshot().getpixel((x, y))[:3]


def test_rooms_load_before_they_show_and_are_freed_behind(play):
    h, world, hero, log = play(x=60, speed=4)
    assert names(world) == [0]
    entered = []
    world.room_entered.connect(lambda room, player: entered.append(room.name))
    for _ in range(400):
        before = set(world.loaded)
        h.step()
        assert hero.y == FLOOR
        assert set(world.layout.rooms_in(h.game.viewports.views[0].world_rect.grown(-1))) <= before
    assert entered == [f"r{n}_0" for n in range(1, 11)]
    assert world.room_of(h.game.players[0]) is world.room_at(*hero.position)
    assert names(world) == [8, 9, 10, 11]
    assert len(world.find_nodes(MapNode)) == 4
    assert len(log) == len({entry[1:] for entry in log})


def test_asking_about_the_ground_does_not_change_when_rooms_load(play):
    logs = []
    for asks in False, True:
        h, world, _, log = play(speed=4)
        for _ in range(100):
            assert not (asks and world.terrain.raycast((0, 40), (1000, 40)))
            h.step()
        logs.append(log)
    assert logs[0] == logs[1] != []


@pytest.mark.parametrize("confine", [False, True])
def test_pacing_over_a_border_loads_nothing_again(play, confine):
    h, _, hero, log = play(x=5 * WIDTH - 20, confine_cameras=confine)
    for turn in range(6):
        if turn == 2:
            log.clear()
        hero.speed = -4 if turn % 2 else 4
        h.step(10)
        hero.speed = 0
        h.step(130)
    assert log == []


def test_nothing_falls_through_a_room_that_is_not_loaded(play):
    h, world, hero, _ = play()
    far = world.actors.add_node(Walker(6 * WIDTH - 40, speed=1))
    body = world.actors.add_node(Node2D(x=7 * WIDTH, y=0))
    body.add_component(BoxCollider(8, 8))
    body.add_component(PlatformerBody(60))
    hero.teleport(*world.position_of("door"))
    h.step()
    assert 9 in names(world)
    h.step(150)
    assert (hero.position, far.y, body.y) == ((9 * WIDTH + 40, FLOOR), FLOOR, pytest.approx(72))
    assert not {0, 5, 6} & set(names(world))


def test_a_respawn_during_hit_stop_shows_its_room(play):
    h, world, hero, _ = play(confine_cameras=True)
    h.game.clock.freeze(0.5)
    h.step()
    hero.teleport(1500, FLOOR)
    h.step()
    assert 9 in names(world)


def test_a_teleport_in_a_paused_world_shows_its_rooms(play):
    h, world, hero, _ = play()
    world.parent.paused = True
    h.step(3)
    hero.teleport(9 * WIDTH, FLOOR)
    h.step()
    assert (pixel(h, 20, 20), pixel(h, 140, 20)) == (RED, RED)
    assert world.room_of(h.game.players[0]).name == "r9_0"


def test_a_paused_world_ignores_a_camera_that_has_gone_to_another(play):
    h, world, _, log = play()
    h.step(10)
    world.paused = True
    log.clear()
    world.parent.add_node(Node2D(x=9 * WIDTH)).add_component(CameraFollow())
    h.step(10)
    assert log == []


def test_a_route_goes_round_through_other_rooms(media):
    for name in "r0_1", "r1_1":
        write_room(media / f"{name}.tmx")
    world = WorldNode(load_world(media / "a.world"))
    left, right = (world.load(name).tile_layer("ground") for name in ("r0_0", "r1_0"))
    right.set_cells(0, 0, [[2]] * 5)
    assert world.terrain.route((40, 40), (280, 40)) is None
    for ground in left, right:
        ground.set_cell(5, 5, 0)
    points = world.terrain.route((40, 40), (280, 40))
    assert points[-1] == (280, 40)
    assert max(point.y for point in points) >= HEIGHT
    assert all(world.terrain.line_of_sight(a, b) for a, b in pairwise(points))


def test_a_moved_and_scaled_world_has_its_ground_there(media):
    world = WorldNode(load_world(media / "a.world"), x=100, y=50, scale=2)
    for _ in range(2):
        assert world.terrain.raycast((900, 0), (900, 500)).point == (900, 50 + 2 * FLOOR)
        assert world.terrain.solid_at(900, 220)
        assert not world.terrain.solid_at(900, 200)
        assert world.load("r2_0").position == (320, 0)


def test_an_enemy_that_follows_the_hero_keeps_its_room_loaded(play):
    h, world, hero, _ = play(speed=4)
    slime = world.node_of("r0_0#1")
    slime.speed = 4
    assert slime.component(Spawned).object.key == "r0_0#1"
    h.step(300)
    assert (slime.in_tree, slime.world_position) == (True, hero.position)
    assert 1 not in names(world)
    slime.speed = 0
    h.step(100)
    assert not slime.in_tree


def test_changed_cells_stay_and_a_node_that_was_taken_away_is_not_made_again(play):
    h, world, hero, _ = play()
    world.load("r0_0").tile_layer("ground").set_cell(1, 5, 0)
    slime = world.node_of("r0_0#1")
    world.actors.add_node(slime.parent.remove_node(slime))
    hero.teleport(1500, FLOOR)
    h.step(5)
    assert 0 not in names(world)
    assert not world.terrain.solid_at(24, 88)
    assert world.load("r0_0").find_nodes(Walker) == []
    assert world.node_of("r0_0#1") is slime


def test_heroes_and_enemies_are_between_the_layers_of_every_room(play):
    h, world, _, _ = play(x=WIDTH + 16, spawn={"Slime": lambda obj: Walker()})
    h.step(10)
    world.node_of("r0_0#1").x = WIDTH + 40
    h.step()
    seen = [pixel(h, x, FLOOR - 4) for x in (78, 82, 90, 104)]
    assert seen == [BLUE, WHITE, RED, WHITE]
    assert (pixel(h, 100, 4), pixel(h, 100, 90)) == ((255, 255, 0), GREEN)


@pytest.mark.parametrize("solo", [False, True])
def test_a_confined_camera_pans_on_foot_and_cuts_on_a_teleport(play, solo):
    h, world, hero, _ = play(x=WIDTH - 10, speed=1, confine_cameras=True)
    camera, xs = h.game.players[0].camera, []
    if solo:
        h.game.viewports.solo(camera)
    for _ in range(50):
        h.step()
        xs.append(camera.center.x)
        if len(xs) == 20:
            camera.store_previous()
            h.step()
            halfway = camera.resolve(WIDTH, HEIGHT, 0.5).center.x
            assert xs[-1] < halfway < camera.center.x
            xs.append(camera.center.x)
    assert (xs[0], xs[-1]) == (80, 240)
    assert all(0 <= b - a < 11 for a, b in pairwise(xs))
    hero.teleport(2 * WIDTH + 5, FLOOR)
    h.step()
    assert camera.center.x == 400
    world.parent.remove_node(world)
    assert camera.bounds is None


def test_players_far_apart_each_have_their_rooms(play):
    h, world, _, _ = play(confine_cameras=True)
    h.join()
    second = h.game.root.system(Players)[1]
    world.actors.add_node(Walker(10 * WIDTH + 80, input_owner=second)).add_component(CameraFollow())
    h.step(30)
    assert names(world) == [0, 1, 9, 10, 11]
    assert second.camera.bounds == world.layout.room("r10_0").bounds


def test_routes_rays_and_shadows_cross_borders(play):
    h, world, hero, _ = play(x=WIDTH)
    world.load("r1_0").tile_layer("ground").set_cells(1, 2, [[2], [2], [2]])
    assert hero.system(TileWorld).raycast((20, 60), (400, 60)).point == (WIDTH + 16, 60)
    lighting = world.add_component(Lighting(ambient=Color.BLACK))
    world.add_node(PointLight(x=100, y=40, radius=400, shadows=True))
    assert lighting.brightness_at(220, 60) == 0 < lighting.brightness_at(220, 10)
    bee = world.actors.add_node(Node2D(x=100, y=68))
    bee.add_component(BoxCollider(8, 8))
    assert bee.add_component(Navigator(400, blocked_by="tiles")).go_to(232, 72)
    h.step(60)
    assert bee.position == pytest.approx((228, 68))
    with pytest.raises(TussockError, match="grid for each room"):
        world.terrain.cell_at(0, 0)


def test_a_body_walks_over_a_ramp_on_a_border_and_reads_no_far_room(play, media):
    ramp = (
        '<object id="5" x="{}" y="80"><polygon points="0,0 32,0 {},-16"/><properties>'
        '<property name="solid" type="bool" value="true"/></properties></object>'
    )
    write_room(media / "r0_0.tmx", ramp.format(128, 32))
    write_room(media / "r1_0.tmx", ramp.format(0, 0))
    h, world, _, _ = play()
    node = world.actors.add_node(Node2D(x=100, y=FLOOR - 8))
    node.add_component(BoxCollider(8, 8))
    body, heights = node.add_component(PlatformerBody(60)), []
    body.intent = Vec2(1, 0)
    for _ in range(120):
        h.step()
        assert body.is_on_floor
        heights.append(FLOOR - 8 - node.y)
    assert (max(heights), heights[-1]) == pytest.approx((16, 0), abs=0.1)
    assert node.x > 200
    assert "r5_0.tmx" not in h.game.assets.loaded


def test_a_ladder_is_climbed_into_the_room_above(play, media):
    ladder = (
        '<object id="5" x="32" y="0" width="16" height="96"><properties>'
        '<property name="ladder" type="bool" value="true"/></properties></object>'
    )
    for name in "r0_0", "r0_1":
        write_room(media / f"{name}.tmx", ladder)
    h, world, _, _ = play()
    world.load("r0_0").tile_layer("ground").set_cell(2, 5, 0)
    node = world.actors.add_node(Node2D(x=36, y=HEIGHT + FLOOR - 8))
    node.add_component(BoxCollider(8, 8))
    node.add_component(PlatformerBody(60, ladders="tiles")).intent = Vec2(0, -1)
    h.step(300)
    assert node.y == pytest.approx(-8)


def test_a_walk_through_rooms_replays(media):
    def create():
        view = WorldView()
        world = view.add_node(WorldNode("a.world", spawn={"Slime": lambda obj: Walker(speed=1)}))
        world.actors.add_node(Walker(80, speed=6)).add_component(CameraFollow())
        return Game(view, width=WIDTH, height=HEIGHT, assets=Assets(media))

    with Harness(create(), record=True) as h:
        for _ in range(15):
            h.step(10)
            h.render()
        replay, rooms = h.recording(), names(h.find(WorldNode))
    with Harness.replay(create, replay) as h:
        assert names(h.find(WorldNode)) == rooms
        assert 0 not in rooms


def test_a_freed_room_does_not_wait_for_the_collector(play):
    h, world, hero, _ = play()
    first = weakref.ref(world.load("r0_0"))
    gc.disable()
    try:
        hero.teleport(1500, FLOOR)
        h.step(5)
        assert first() is None
    finally:
        gc.enable()


def test_rigid_bodies_rest_on_borders_near_and_far(play):
    physics = pytest.importorskip("tussock.physics")
    h, world, _, _ = play(spawn={})
    world.add_component(CollisionWorld())
    world.add_component(physics.PhysicsWorld(gravity=(0, 900)))
    crates = [world.actors.add_node(Node2D(x=n * WIDTH - 4, y=10)) for n in (1, 8)]
    for crate in crates:
        crate.add_component(BoxCollider(8, 8))
        crate.add_component(physics.RigidBody())
    h.step(200)
    assert [round(crate.y) for crate in crates] == [FLOOR - 8] * 2


def test_a_name_that_is_missing_or_shared_is_an_error(media):
    write_room(media / "r3_0.tmx", '<object id="7" name="door"/>')
    world = WorldNode(load_world(media / "a.world"))
    with pytest.raises(LookupError, match="'r3_0#7', 'r9_0#2'"):
        world.position_of("door")
    with pytest.raises(LookupError, match="named 'gate'"):
        world.position_of("gate")
    assert world.position_of("r3_0#door") == (3 * WIDTH, 0)
    assert world.loaded == {}


def test_a_saved_world_moves_and_drops_rooms_as_it_plays(play, media):
    h, world, _, _ = play()
    h.game.assets.hot_reload = True
    h.step(10)
    first, file = world.load("r0_0"), media / "a.world"
    file.write_text(json.dumps({"maps": [{"fileName": "r0_0.tmx", "x": 0, "y": 32}]}))
    os.utime(file, (1, 1))
    h.step(60)
    assert list(world.loaded.values()) == [first]
    assert world.terrain.raycast((50, 0), (50, 200)).point.y == pytest.approx(FLOOR + 32)


def test_shot_draws_a_world(media):
    out = media / "out.png"
    result = CliRunner().invoke(main, ["shot", str(media / "a.world"), str(out)])
    assert result.exit_code == 0, result.output
    with PIL.Image.open(out) as picture:
        assert picture.size == (12 * WIDTH, HEIGHT)
        assert [picture.getpixel((11 * WIDTH + x, 40))[:3] for x in (4, 40)] == [BLUE, RED]
