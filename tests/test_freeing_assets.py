"""What is given by path is freed once it is unused, and is not read again if it is wanted soon."""

import gc
import json
import os
import shutil
import weakref
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Image
from tussock.game import App, Game
from tussock.scenegraph import AnimatedSprite, Node2D, SceneStack, Sprite, Swarm
from tussock.tiles import MapNode
from tussock.ui import Menu, Picture

MEDIA = Path(__file__).parents[1] / "apps" / "examples" / "media"
LARGE = 12
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<imagelayer><image source="a.png"/></imagelayer></map>"""


@pytest.fixture(scope="module")
def media(tmp_path_factory):
    folder = tmp_path_factory.mktemp("media")
    PIL.Image.new("RGBA", (2048, 2048), "red").save(folder / "0.png")
    for n in range(1, LARGE):
        shutil.copy(folder / "0.png", folder / f"{n}.png")
    for name in "ab":
        PIL.Image.new("RGBA", (8, 8), "red").save(folder / f"{name}.png")
    sheet = {"image": "a.png", "frame_width": 8, "frame_height": 8}
    (folder / "a.json").write_text(json.dumps(sheet))
    (folder / "a.tmx").write_text(MAP)
    for name in ("jump.wav", "day.ogg", "fonts/NotoSansCJKjp-Subset.otf"):
        shutil.copy(MEDIA / name, folder / f"a{Path(name).suffix}")
    return folder


@pytest.fixture
def reads(monkeypatch):
    """The names of the images that were read, in order. Each is also watched, weakly."""
    load, reads = Image.load, type("Reads", (list,), {"alive": weakref.WeakSet()})()

    def counted(path):
        reads.append(Path(path).name)
        reads.alive.add((image := load(path)).texture)
        return image

    monkeypatch.setattr(Image, "load", counted)
    return reads


@pytest.fixture
def h(harness, media):
    return harness(Game(SceneStack(Node2D()), media_root=media, width=16, height=16, tick_rate=5))


def scene(*nodes):
    root = Node2D()
    for node in nodes:
        root.add_node(node)
    return root


class Painter(Node2D):
    def on_draw(self, canvas, view):
        canvas.image("a.png", 0, 0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Sprite("a.png"),
        lambda: AnimatedSprite("a.json"),
        lambda: Swarm("a.png", count=1),
        lambda: MapNode("a.tmx"),
        lambda: Menu(Picture("a.png")),
        Painter,
    ],
)
def test_an_asset_stays_while_it_is_used_and_a_minute_longer(h, reads, make):
    for away in (50, 70):
        h.game.scenes.replace(scene(make()))
        h.step()
        h.render()
        h.wait(200)
        assert "a.png" in h.app.assets.loaded
        h.game.scenes.replace(Node2D())
        h.step()
        h.render()
        h.wait(away)
    gc.collect()
    assert (reads, h.app.assets.loaded, len(reads.alive)) == (["a.png"], [], 0)


def test_sounds_songs_and_fonts_go_too(harness, media):
    h = harness(App(media_root=media, font="a.otf", tick_rate=5))
    h.app.speaker.play("a.wav")
    h.app.speaker.play_music("a.ogg")
    assert h.app.assets.loaded == ["a.ogg", "a.otf", "a.wav"]
    h.app.font = None
    h.app.speaker.stop_music()
    h.wait(70)
    assert h.app.assets.loaded == []


def test_levels_in_quick_succession_are_freed_alike_with_or_without_the_collector(
    harness, media, reads
):
    def play():
        h, seen = harness(Game(SceneStack(Node2D()), media_root=media)), []
        h.game.root.add_node(Sprite("a.png"))
        for n in range(LARGE):
            h.game.scenes.replace(scene(Sprite(f"{n}.png")))
            h.step(2)
            seen.append((h.app.assets.loaded, len(reads.alive)))
        return zip(*seen, strict=True)

    loaded, alive = play()
    assert max(map(len, loaded)) <= 5
    assert max(alive) <= 8
    assert "a.png" in loaded[-1]
    gc.disable()
    try:
        assert next(play()) == loaded
    finally:
        gc.enable()


def test_a_level_of_any_size_is_not_read_again_after_a_visit_to_the_menu(h, reads):
    for _ in range(2):
        h.game.scenes.replace(scene(*(Sprite(f"{n}.png") for n in range(5))))
        h.wait(40)
        h.game.scenes.replace(Sprite("a.png"))
        h.wait(20)
    assert len(reads) == 6


def test_a_node_that_shows_one_picture_after_another_holds_only_the_last(h):
    h.game.scenes.replace(sprite := Sprite("a.png"))
    h.step(2)
    sprite.image = "b.png"
    h.wait(70)
    assert h.app.assets.loaded == ["b.png"]


def test_pictures_that_come_round_again_and_again_are_not_read_each_time(h, reads):
    h.game.scenes.replace(sprite := Sprite())
    for frame in range(5 * 6):
        sprite.image = f"{frame % 6}.png"
        h.step()
    assert len(reads) <= 12


def test_what_the_game_asked_for_or_painted_on_stays(h):
    h.app.assets.image("a.png")
    h.game.scenes.replace(scene(Sprite("a.png"), painted := Sprite("b.png")))
    h.step()
    painted.image.texture.write(0, 0, np.zeros((1, 1, 4), np.uint8))
    h.game.scenes.replace(Node2D())
    h.wait(70)
    assert h.app.assets.loaded == ["a.png", "b.png"]


@pytest.mark.parametrize("then", ["asked for", "changed"])
def test_an_image_that_a_node_keeps_outside_the_tree_is_still_the_paths(harness, tmp_path, then):
    PIL.Image.new("RGB", (1, 1), "red").save(file := tmp_path / "a.png")
    game = Game(Node2D(), media_root=tmp_path, tick_rate=5)
    game.assets.hot_reload, h = True, harness(game)
    game.root.remove_node(pooled := game.root.add_node(Sprite("a.png")))
    h.wait(70)
    assert game.assets.loaded == []
    if then == "changed":
        PIL.Image.new("RGB", (1, 1), "blue").save(file)
        os.utime(file, (1, 1))
        h.wait(2)
        assert pooled.image.pixels[0, 0].tolist() == [0, 0, 255, 255]
    assert game.assets.image("a.png") is pooled.image


def test_a_crowd_is_not_searched_for_an_asset_and_its_last_member_keeps_that(h, monkeypatch):
    first, *others = (h.game.root.add_node(Sprite("a.png")) for _ in range(300))
    h.step()
    looks, in_tree = [], Sprite.in_tree.fget
    with monkeypatch.context() as patch:
        patch.setattr(Sprite, "in_tree", property(lambda node: looks.append(0) or in_tree(node)))
        h.step(50)
    assert 0 < len(looks) < 20
    for leaving, loaded in (others, ["a.png"]), ([first], []):
        for node in leaving:
            node.queue_free()
        h.step(5 * 70)
        assert h.game.assets.loaded == loaded
