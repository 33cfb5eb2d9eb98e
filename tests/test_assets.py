"""Assets in a running game: scenes that release them, and files that change."""

import json
import os
import shutil
import sys
from importlib.metadata import entry_points
from itertools import count
from pathlib import Path

import PIL.Image
import pytest

from tussock.game import AssetError, AssetGroup, Assets, Game
from tussock.i18n import _
from tussock.scenegraph import AnimatedSprite, Node2D, SceneStack, Sprite, Swarm
from tussock.testing import VirtualPlatform
from tussock.text import FontStack
from tussock.tiles import MapNode
from tussock.ui import Button, Menu
from tussock.values import BackendUnavailableError, TussockError

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
TILESET = """<tileset name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<image source="tiles.png"/>
<tile id="{}"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"""
CATALOG = 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Play"\nmsgstr "{}"\n'


@pytest.fixture
def save(tmp_path):
    """Each save has a later time than the last, however coarse the file system's clock is."""
    seconds = count(1)

    def save(name, content, size=(8, 8)):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            picture = PIL.Image.new("RGB", (size[0] * len(content), size[1]))
            for n, color in enumerate(content):
                picture.paste(color, (n * size[0], 0, (n + 1) * size[0], size[1]))
            picture.save(path)
        os.utime(path, (next(seconds),) * 2)

    return save


@pytest.fixture
def play(tmp_path, harness):
    def play(root, renderer="soft", locale=None, size=64, reload=True):
        if renderer == "wgpu":
            try:
                entry_points(group="tussock.renderers")["wgpu"].load()().close()
            except BackendUnavailableError as error:
                pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")
        game = Game(root, width=size, height=size, media_root=tmp_path, catalogs=tmp_path)
        if reload:
            game.assets.hot_reload = True
        return harness(game, renderer=renderer, locale=locale)

    return play


def colors(h, *points):
    h.wait(0.5)
    picture = h.screenshot().convert("RGB")
    return [picture.getpixel(point) for point in points]


def sheet(column, name="idle"):
    grid = {"image": "a.png", "frame_width": 8, "frame_height": 8}
    return json.dumps(grid | {"animations": {name: {"row": 0, "col": column}}})


def level(*layers, things=""):
    body = "".join(
        f'<layer id="{id}" name="layer{id}" width="{len(gids)}" height="1">'
        f'<data encoding="csv">{",".join(gids)}</data></layer>'
        for id, gids in layers
    )
    return (
        f'<map orientation="orthogonal" width="{len(layers[0][1])}" height="1" tilewidth="8" '
        f'tileheight="8"><tileset firstgid="1" source="t.tsx"/>{body}<objectgroup id="9">'
        f'<object id="1" type="Hero" x="1" y="2"/>{things}</objectgroup></map>'
    )


def scene_with(*nodes):
    scene = Node2D()
    scene.add_component(AssetGroup())
    for node in nodes:
        scene.add_node(node)
    return scene


class Hero(Node2D):
    entries = 0

    def on_add(self):
        self.entries += 1


@pytest.fixture
def pond(save):
    save("tiles.png", [RED, GREEN])
    save("t.tsx", TILESET.format(1))
    save("pond.tmx", level((1, "112")))


def test_a_scene_that_leaves_frees_its_files_and_their_gpu_uploads(save, play, pond):
    save("a.png", [BLUE])
    save("a.json", sheet(0))
    save("big.png", [RED], (1100, 1))
    stack = (root := Node2D()).add_component(SceneStack(Node2D()))
    h = play(root, "wgpu")
    held = []
    for _round in range(2):
        stack.push(scene_with(MapNode("pond.tmx"), AnimatedSprite("a.json"), Sprite("big.png")))
        assert colors(h, (2, 2), (20, 4)) == [BLUE, GREEN]
        assert h.app.assets.loaded == ["a.json", "a.png", "big.png", "pond.tmx", "tiles.png"]
        held.append(h.app.renderer.stats.resources)
        stack.pop()
        h.step()
        h.render()
        h.render()
        assert h.app.assets.loaded == []
        held.append(h.app.renderer.stats.resources)
    assert held[:2] == held[2:]
    assert held[0] - held[1] >= 3


def test_what_the_next_scene_shares_is_not_read_again(save, play):
    save("a.png", [RED])
    first, second = Sprite("a.png"), Sprite("a.png")
    stack = (root := Node2D()).add_component(SceneStack(scene_with(first)))
    h = play(root)
    stack.replace(scene_with(second))
    h.step()
    assert second.image is first.image
    assert second.system(Assets) is stack.top.component(AssetGroup)


def test_a_sprite_with_a_sheets_path_can_be_played_before_it_is_loaded(save, play):
    save("a.png", [RED, GREEN])
    save("a.json", sheet(1))
    sprite = AnimatedSprite("a.json", "idle")
    sprite.update(1)
    with pytest.raises(TussockError, match="enters a running game"):
        sprite.sheet.animation("idle")
    assert colors(play(sprite), (1, 1)) == [GREEN]
    assert sprite.playing


@pytest.mark.parametrize("renderer", ["soft", "wgpu"])
def test_a_changed_image_shows_wherever_it_is_used_even_at_a_new_size(save, play, renderer):
    save("a.png", [RED])
    swarm = Swarm("a.png", count=1, x=40, y=40, filter="nearest")
    h = play(root := scene_with(Sprite("a.png", x=16, y=16), swarm), renderer)
    root.add_node(Sprite(h.app.assets.image("a.png", filter="linear"), x=16, y=40))
    assert colors(h, (16, 16), (40, 40), (16, 40)) == [RED] * 3
    save("a.png", [GREEN])
    assert colors(h, (16, 16), (40, 40), (16, 40)) == [GREEN] * 3
    save("a.png", [BLUE], (16, 16))
    assert colors(h, (22, 22), (46, 46), (22, 46)) == [BLUE] * 3


def test_a_sheet_follows_its_file_and_its_image(save, play):
    save("a.png", [RED, GREEN])
    save("a.json", sheet(0))
    h = play(sprite := AnimatedSprite("a.json", "idle"))
    save("a.json", sheet(1))
    assert colors(h, (1, 1)) == [GREEN]
    save("a.png", [RED, BLUE, RED])
    assert (colors(h, (1, 1)), len(sprite.sheet.frames)) == ([BLUE], 3)
    save("a.json", sheet(1, "renamed"))
    assert (colors(h, (1, 1)), sprite.animation) == ([RED], None)


@pytest.mark.parametrize("damage", ["cut short", "deleted"])
def test_a_broken_file_is_logged_once_and_the_old_one_kept(save, play, tmp_path, caplog, damage):
    save("a.png", [RED])
    h, file = play(Sprite("a.png")), tmp_path / "a.png"
    file.unlink() if damage == "deleted" else file.write_bytes(file.read_bytes()[:45])
    assert colors(h, (1, 1)) == colors(h, (1, 1)) == [RED]
    assert caplog.text.count("a.png stays as it was") == 1
    caplog.clear()
    save("a.png", [GREEN])
    assert colors(h, (1, 1)) == [GREEN]


def test_the_harness_reloads_nothing_unless_asked(save, play):
    save("a.png", [RED])
    h = play(Sprite("a.png"), reload=False)
    save("a.png", [GREEN])
    assert colors(h, (1, 1)) == [RED]


@pytest.mark.parametrize(
    ("folder", "frozen", "reloads"),
    [("game", False, True), ("game", True, False), ("site-packages/game", False, False)],
)
def test_only_a_game_run_from_source_reloads(tmp_path, monkeypatch, folder, frozen, reloads):
    class Brief(Game):
        def on_start(self):
            self.close()

    def backends(installed, settings, *names):
        (platform := VirtualPlatform()).open(settings, soft.presentation)
        return platform, soft(None)

    soft = entry_points(group="tussock.renderers")["soft"].load()
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "frozen", frozen, raising=False)
    monkeypatch.setattr("tussock.game._launch.open_backends", backends)
    assets = Brief(Node2D(), media_root=tmp_path / folder).run().assets
    assert (assets.hot_reload, assets.threaded) == (reloads, True)


@pytest.mark.parametrize("given", ["path", "map"])
def test_a_map_gets_new_tiles_and_solidity_and_keeps_its_actors(save, play, pond, given):
    h = play(root := Node2D())
    source = "pond.tmx" if given == "path" else h.app.assets.map("pond.tmx")
    node = root.add_node(MapNode(source, spawn={"Hero": lambda obj: Hero()}))
    hero, terrain, solid = h.find(Hero), node.terrain, node.solid
    hero.x = 50
    assert colors(h, (4, 4), (20, 4)) == [RED, GREEN]
    save("pond.tmx", level((1, "211")))
    assert colors(h, (4, 4), (20, 4)) == [GREEN, RED]
    assert solid.array.tolist() == [[True, False, False]]
    save("t.tsx", TILESET.format(0))
    save("tiles.png", [RED, BLUE])
    assert colors(h, (4, 4)) == [BLUE]
    assert solid.array.tolist() == [[False, True, True]]
    revision = terrain.revision
    save("pond.tmx", level((1, "22221")))
    assert colors(h, (36, 4)) == [RED]
    assert node.terrain is terrain
    assert (terrain.solid_at(36, 4), terrain.bounds.width) == (True, 40)
    assert terrain.revision > revision
    assert (h.find(Hero), hero.x, hero.entries) == (hero, 50, 1)


def test_layers_and_scenery_come_and_go_and_the_games_own_changes_stay(save, play, pond):
    h = play(node := MapNode("pond.tmx", spawn={"Hero": lambda obj: Hero()}))
    hero, bush = h.find(Hero), '<object id="2" gid="2" x="{}" y="40"/>'
    node.tile_layer("layer1").set_cell(0, 0, 2)
    save("pond.tmx", level((1, "112"), (2, "001"), things=bush.format(0)))
    assert colors(h, (4, 4), (20, 4), (4, 36)) == [GREEN, RED, GREEN]
    guest = node.layer("layer2").add_node(Node2D())
    save("pond.tmx", level((1, "112"), things=bush.format(16)))
    assert colors(h, (20, 4), (20, 36)) == [GREEN, GREEN]
    assert (len(h.find_all(Sprite)), h.find(Hero), guest.parent) == (1, hero, node.actors)
    node.node_of(2).queue_free()
    save("pond.tmx", level((1, "111"), things=bush.format(16)))
    assert (colors(h, (20, 4)), h.find_all(Sprite)) == ([RED], [])


def test_a_child_added_before_a_map_is_loaded_is_drawn_over_it(save, play, pond):
    class Guest(Hero):
        exits = 0

        def on_remove(self):
            self.exits += 1

    save("blue.png", [BLUE])
    node = MapNode("pond.tmx")
    guest = node.add_node(Guest())
    guest.add_node(Sprite("blue.png", x=4, y=4))
    h = play(node)
    assert (colors(h, (4, 4), (12, 4)), guest.entries, guest.exits) == ([BLUE, RED], 1, 0)


def test_an_open_menu_shows_a_changed_catalog_and_outlives_a_broken_one(save, play, caplog):
    name, button = "de/LC_MESSAGES/messages.po", Button(_("Play"))
    save(name, CATALOG.format("Los"))
    h = play(Menu(button), locale="de", size=400)
    assert h.texts() == ["Los"]
    width = button.width
    save(name, CATALOG.format("Jetzt endlich losspielen"))
    h.wait(0.5)
    assert h.texts() == ["Jetzt endlich losspielen"]
    assert button.width > width
    save(name, CATALOG.format("Halb")[:-3])
    h.wait(0.5)
    assert h.texts() == ["Jetzt endlich losspielen"]
    assert "messages.po" in caplog.text
    caplog.clear()


def test_a_catalog_that_was_broken_at_the_start_shows_once_it_is_mended(save, play):
    save(name := "de/LC_MESSAGES/messages.po", CATALOG.format("Los")[:-3])
    h = play(Menu(Button(_("Play"))), size=400)
    h.game.translator.on_missing, h.game.locale = "fallback", "de"
    assert h.texts() == ["Play"]
    save(name, CATALOG.format("Jetzt spielen"))
    h.wait(0.5)
    assert h.texts() == ["Jetzt spielen"]


def test_the_caption_shows_a_changed_catalog(save, play):
    name = "de/LC_MESSAGES/messages.po"
    save(name, CATALOG.format("Los"))
    h = play(Menu(Button("x")), locale="de")
    h.game.caption = _("Play")
    h.wait(0.5)
    save(name, CATALOG.format("Jetzt spielen"))
    h.wait(0.5)
    assert h.game.caption == "Jetzt spielen"


def test_a_menu_with_a_themes_path_follows_the_file(save, play):
    save("ui.toml", "version = 1\n[scheme]\ntext_size = 10\n")
    button = Button("Play")
    h = play(Menu(button, theme="ui.toml"), size=400)
    h.render()
    height = button.height
    save("ui.toml", "version = 1\n[scheme]\ntext_size = 40\n")
    h.wait(0.5)
    h.render()
    assert button.height > height


def test_sounds_songs_and_fonts_are_preloaded_and_checked_as_images_are(tmp_path):
    examples = Path(__file__).parents[1] / "apps" / "examples"
    for name in ("media/jump.wav", "media/day.ogg", "media/fonts/NotoSansCJKjp-Subset.otf"):
        shutil.copy(examples / name, tmp_path / f"a{Path(name).suffix}")
    with Assets(tmp_path).group() as group:
        group.preload(sounds="a.wav", songs="a.ogg", fonts="a.otf").wait()
        assert group.loaded == ["a.ogg", "a.otf", "a.wav"]
        assert 0 < group.sound("a.wav").duration < group.song("a.ogg").duration
        assert group.font("a.otf") is group.font("./a.otf")
    with pytest.raises(AssetError, match="letter case"):
        Game(Node2D(), media_root=tmp_path, font=FontStack(locales={"ja": "A.otf"}))


def test_the_wrong_letter_case_is_refused_in_a_map(save, tmp_path):
    text = """<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
    <imagelayer><image source="bugs/Bee.png"/></imagelayer></map>"""
    save("bugs/bee.png", [RED])
    save("one.tmx", text)
    with pytest.raises(TussockError, match=r"one\.tmx.*Bee\.png.*letter case"):
        Assets(tmp_path).map("one.tmx")
    save("one.tmx", text.replace("Bee", "bee"))
    assets = Assets(tmp_path)
    assets.map("one.tmx")
    assert assets.loaded == ["bugs/bee.png", "one.tmx"]


def test_an_animated_sprite_follows_pivots_unless_it_has_an_anchor(save, play):
    frame = '<SubTexture name="go{}" x="0" y="0" width="8" height="8" pivotX="{}" pivotY="8"/>'
    save("a.png", [RED])
    save("a.xml", f"<TextureAtlas>{frame.format(0, 2)}{frame.format(1, 8)}</TextureAtlas>")
    h = play(root := Node2D())
    hero = root.add_node(AnimatedSprite("a.xml", "go"))
    early = root.add_node(AnimatedSprite(h.app.assets.sheet("a.xml")))
    fixed = root.add_node(AnimatedSprite("a.xml", "go", anchor=(0.5, 0.5)))
    assert hero.anchor == early.anchor == (0.25, 1)
    early.flip_x = True
    h.wait(0.15)
    assert (hero.anchor, early.anchor, fixed.anchor) == ((1, 1), (0.75, 1), (0.5, 0.5))
    hero.anchor = (0, 0)
    h.wait(0.1)
    assert hero.anchor == (0, 0)
