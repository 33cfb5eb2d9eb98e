"""Each example is played, unmodified, by the script that has its name."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from tussock.game import App
from tussock.values import BackendUnavailableError, Key

EXAMPLES = sorted((Path(__file__).parents[2] / "apps" / "examples").glob("*.py"))


def play_walk(h, example):
    walker = h.find(example.Walker)
    x, y = walker.position
    h.hold("Right", 30)
    assert walker.position == pytest.approx((x + example.SPEED / 2, y))
    assert walker.animation == "walk_right"
    h.keys("Up*5")
    assert walker.animation == "stand_up"
    assert walker.image is walker.sheet.frames[12]
    h.hold("Left+Down", 400)
    assert walker.position == (example.FIELD.x, example.FIELD.bottom)


def play_cutscene(h, example):
    mill, endings = h.find(example.Mill), []
    for keys in (
        "Escape wait Enter wait*2",
        "Space " + "wait*150 Enter " * 4 + "wait*300 Enter wait*40",
    ):
        h.keys(keys)
        assert mill.cutscene.done
        endings.append((*mill.hero.position, mill.miller.y, mill.sails.spin, mill.curtain.depth))
    assert endings == [pytest.approx((220, 100, 104, 70, 0))] * 2


def play_physics(h, example):
    gorge = h.find(example.Gorge)
    crate = gorge.find_nodes(example.Prop)[0]
    h.keys("Right*100 Down")
    assert 150 < gorge.hero.x < crate.x < 256
    assert 162 < gorge.hero.y < 185
    h.keys("Up wait*50")
    assert crate.y > 200


def play_one_file(h, example):
    h.hold("Right", 30)
    assert h.texts() == ["Seeds: 2"]
    h.click(100, 80)
    assert example.seeds[2:] == [(100, 80)]
    h.keys("Escape")
    assert not h.running


def play_pixel_art(h, example):
    hero = h.find(example.Hero)
    camera = hero.follow.camera
    h.hold("Right", 90)
    assert camera.center.x > hero.x + 10
    h.hold("T", 30)
    assert (camera.angle, camera.zoom) == pytest.approx((10, 1.5))
    h.keys("M")
    assert (h.game.pixel_art, h.texts()[0]) == ("all", "Pixel world and UI")
    assert h.overflows() == []


def play_plasma(h, example):
    picture = h.find(example.Plasma).picture
    before, indices = h.screenshot().getpixel((400, 300)), picture[:]
    h.step(20)
    assert h.screenshot().getpixel((400, 300)) != before
    assert (picture[:] == indices).all()
    h.keys("Space")
    revision = picture.revision
    h.step(20)
    assert h.texts() == [f"Revision {revision}"]


def play_shaders(h, example):
    h.hold("Right", 20)
    water, wind, dusk = h.render().shaders
    assert (water["middle"], wind.source.path.name) == ((204, 156), "wind.wgsl")
    assert dusk["light"] == pytest.approx((180, 120))
    h.keys("Tab wait*60 Space")
    assert dusk.shader["amount"] == 0
    assert all(bunny.overlay_color.a > 200 for bunny in h.find_all("bunny"))


def play_lights(h, example):
    crypt = h.find(example.Crypt)
    h.step()
    assert h.texts() == ["Hidden"]
    h.hold("Right", 55)
    assert h.texts() == ["Seen!"]
    assert crypt.lighting.light_at(8, 8) == crypt.lighting.ambient
    assert not h.render().shaders
    h.keys("Space")
    assert [each.shader for each in h.render().shaders] == [crypt.relief]
    h.keys("Space")


def play_effects(h, example):
    def beside_the_moon():
        return sum(h.screenshot().getpixel((484, 84))[:3])

    h.step()
    glowing = beside_the_moon()
    h.keys("1")
    assert beside_the_moon() < glowing - 30
    h.keys("5 Space")
    assert h.screenshot().getpixel((2, 2))[:3] == (0, 0, 0)
    assert [type(each).__name__ for each in h.find(example.Dusk).effects] == [
        "Vignette",
        "Shockwave",
    ]


def play_sprite(h, example):
    queen = h.find(example.Queen)
    h.keys("Right*45 Up*15 Space")
    assert (queen.angle, queen.scale.x, queen.flip_x) == (pytest.approx(90), pytest.approx(6), True)
    assert queen.children[0].world_position == pytest.approx((queen.x, queen.y + 22 * 6))
    assert h.texts() == ["angle", "flip_x", "color", "opacity", "filter"]


def play_loading_screen(h, example):
    preload = h.find(example.Loading).preload
    h.step(5)
    assert preload.completed == 5
    assert {"Loading", preload.current} <= set(h.texts())
    h.until(lambda: h.find_all(example.Level))
    assert h.find(example.AnimatedSprite).animation == "walk_down"
    assert {"hero.png", "level.tmx"} <= set(h.app.assets.loaded)
    h.keys("Enter")
    assert "level.tmx" not in h.app.assets.loaded
    h.until(lambda: h.find_all(example.Level))


def play_signals(h, example):
    assert h.texts() == ["Picked 0 of 8"]
    h.keys("Right*45")
    assert h.texts() == ["Picked 1 of 8"]
    assert len(h.find_all(example.Flower)) == 7
    assert h.find(example.Bee).scale == (2.25, 2.25)


def play_save_load(h, example):
    garden = h.find(example.Garden)
    assert "No save yet" in h.texts()
    h.keys("Space Right*30 F5")
    first = garden.bee.position
    h.keys("Space Up*30 F5 Space Left*9 F9")
    assert (len(garden.bed.children), garden.bee.position) == (2, pytest.approx((420, 140)))
    garden.file.path.write_text("junk")
    h.keys("F9")
    assert (len(garden.bed.children), garden.bee.position) == (1, first)
    assert "The save was damaged: loaded the one before" in h.texts()
    h.keys("Delete F9")
    assert "No save yet" in h.texts()


def play_radial_menu(h, example):
    bee, wheel = h.find(example.Bee), h.find(example.RadialMenu)
    start = bee.position
    h.press("Space")
    h.hold("Right", 20)
    assert "Berries" in h.texts()
    h.release("Space")
    h.step()
    assert (wheel.is_open, bee.position) == (False, start)
    assert len(bee.garden.children) == 1
    h.keys("Space*20 Right*20")
    assert len(bee.garden.children) == 1
    assert bee.x > start.x


def play_sound(h, example):
    h.step()
    assert [(each.path, each.voice.start.volume) for each in h.sounds] == [("coin.wav", 0)]
    h.sounds.clear()
    h.keys("Space Enter B Right*90 B")
    jump, *notes, near, far = h.sounds
    assert (jump.path, 0.9 <= jump.pitch <= 1.1) == ("jump.wav", True)
    assert [(note.tick, note.delay) for note in notes] == [
        (notes[0].tick, n * 0.12) for n in range(3)
    ]
    assert (near.volume, near.pan < 0, 0 < far.volume < 0.5) == (1, True, True)
    assert h.find(example.Chime).voice.playing


def play_music(h, example):
    h.activate("Day")
    h.activate("Night")
    assert [(each.path, each.fade_in) for each in h.songs] == [("day.ogg", 1.5), ("night.ogg", 1.5)]
    assert [each.path for each in h.sounds] == ["coin.wav", "blip.wav", "coin.wav"]
    h.wait(2)
    h.focus("Volume")
    h.keys("Left")
    h.activate("Pause")
    bus = h.app.speaker.bus("music")
    assert (bus.volume, [voice.paused for voice in bus.voices]) == (0.9, [True])
    h.activate("Stop")
    assert (h.music, bus.voices) == (None, ())


def play_easing(h, example):
    assert h.find(example.Chart).opacity == 0
    h.wait(1)
    assert "out_bounce" in h.texts()
    assert h.find(example.Chart).opacity == 1
    h.keys("Right")
    assert "in_out_bounce" in h.texts()
    assert h.find(example.Chart).x > 0


def play_slow_motion(h, example):
    hero, bee, clock = h.find(example.Hero), h.find_all(example.Bee)[0], h.game.clock
    h.press("LeftShift")
    h.step(20)
    assert h.texts()[0] == "Speed 15%"
    x, time = hero.x, bee.time
    h.hold("Right", 20)
    assert hero.x - x > 20
    assert bee.time - time == pytest.approx(3.5 * example.SLOW / 3)
    hero.teleport(bee.x, bee.y + 12)
    h.keys("X")
    h.until(lambda: clock.is_frozen, ticks=5)
    h.until(lambda: not bee.in_tree, ticks=20)


def play_timer(h, example):
    h.wait(2)
    assert len(h.find_all(example.Flower)) == 4
    h.keys("Space wait*600")
    assert h.texts() == ["4 planted", "Paused"]
    assert len(h.find_all(example.Flower)) == 4
    h.keys("Space")
    h.wait(8.3)
    assert h.texts()[0] == "20 planted"
    assert len(h.find_all(example.Flower)) == 10


def play_pooling(h, example):
    fountain = h.find(example.Fountain)
    h.step(600)
    assert fountain.spawned == 600
    assert 100 < fountain.pool.created < 150
    h.hold("Space+Right", 60)
    assert "spawned 780" in h.texts()
    assert sum(flower.velocity.x for flower in fountain.children[-180:]) > 180 * 100


def play_split_screen(h, example):
    assert h.texts() == ["Player 1"]
    h.keys("Tab Tab")
    pad = h.join()
    assert h.texts() == ["Player 1", "Player 2", "Player 3"]
    assert h.texts(pad.player) == ["Player 3"]
    bees = h.find_all(example.Bee)
    starts = [bee.position for bee in bees]
    pad.stick(1, 0)
    h.hold("Left+S", 60)
    moves = [tuple(map(round, bee.position - at)) for bee, at in zip(bees, starts, strict=True)]
    assert moves == [(-240, 0), (0, 240), (240, 0), (0, 0)]
    for view, bee in zip(h.game.viewports.views, bees, strict=False):
        assert view.world_rect.center.distance_to(bee.position) < 40


def play_fullscreen(h, example):
    h.resize(1400, 1000)
    areas = {}
    for _ in example.MODES:
        areas[h.texts()[0]] = tuple(h.game.screen_fit.area.size), h.texts()[2]
        h.keys("Space")
    assert areas == {
        "letterbox": ((1333, 1000), "640 x 480"),
        "integer": ((1280, 960), "640 x 480"),
        "stretch": ((1400, 1000), "640 x 480"),
        "disabled": ((1400, 1000), "1400 x 1000"),
    }
    h.keys("F")
    assert h.game.fullscreen
    h.keys("F")
    assert not h.game.fullscreen


def play_ecs_boids(h, example):
    sky = h.find(example.Sky)
    h.keys("Space Enter wait*120")
    boids, velocities = sky.world.read(example.VELOCITY, without=example.Hunter)
    eaten = sum(150 - hunter.appetite for _, hunter in sky.world.view(example.Hunter))
    assert 0 < eaten == 1500 - len(boids)
    assert h.texts() == [f"Boids: {len(boids):,} (Space)", "Hunters: 2 (Enter)"]
    assert sky.swarm.positions.tolist() == sky.world.read(example.POSITION)[1].tolist()
    assert (abs(sky.swarm.positions - (400, 300)) < (420, 320)).all()
    assert abs(velocities).sum(axis=1).min() > 80


def play_particles(h, example):
    camp = h.find(example.Camp)
    assert camp.smoke.count > 25
    h.click(500, 100)
    [rocket] = h.find_all(example.Rocket)
    h.keys("Left*60")
    assert camp.smoke.gravity == (-90, -30)
    [shell] = [each for each in h.find_all(example.Emitter) if each.burst]
    assert shell.position == pytest.approx((500, 100), abs=1)
    assert shell.count == 260
    h.wait(2)
    assert not rocket.in_tree
    assert not shell.in_tree


def play_bunnymark(h, example):
    h.keys("Space Enter wait*300")
    assert h.texts()[:2] == ["400 nodes (Space)", "2,500 in the swarm (Enter)"]
    assert h.texts()[2].endswith(" fps")
    herd, bunnies = h.find(example.Herd), h.find_all(example.Bunny)
    before = herd.positions.copy(), bunnies[0].position
    h.step()
    assert (herd.positions != before[0]).any(axis=1).all()
    assert bunnies[0].position != before[1]
    for x, y in [*herd.positions.tolist(), *(bunny.position for bunny in bunnies)]:
        assert -10 < x < example.WIDTH + 10
        assert y < example.HEIGHT + 20


def play_scroll_map(h, example):
    assert h.texts() == ["Cell 20, 15: Grass"]
    h.keys("Right*40")
    assert h.texts() == ["Cell 26, 15: Water"]
    h.keys("Space Left+Up*200")
    assert h.game.viewports.views[0].world_rect == pytest.approx((0, 0, 640 / 3, 160))


def play_collision(h, example):
    bee, bunny = h.find(example.Bee), h.find_all(example.Bunny)[0]
    h.keys("Right*60")
    assert h.texts() == ["Picked 1"]
    assert bee.position == pytest.approx((460 - 30 - 14, 240))
    bunny.teleport(bee.x - 20, bee.y)
    h.step()
    assert bunny.color == example.BLUSH
    bunny.teleport(100, 70)
    h.step()
    assert bunny.color == example.Color.WHITE


def play_collision_tiles(h, example):
    hero = h.find(example.Hero)
    h.keys("Space Right*30 Up*60")
    under_the_fence = 10 * 16 + 6
    assert (hero.x, hero.y) == pytest.approx((208, under_the_fence))
    h.keys("Up+Right*60")
    assert (hero.x, hero.y) == pytest.approx((208 + 80 / 2**0.5, under_the_fence))
    assert h.find(example.SolidCells).visible


def play_jump_topdown(h, example):
    hero = h.find(example.Hero)
    h.keys("Right*90")
    assert hero.x == pytest.approx(example.HEDGE_X - 12)
    h.keys("Right+Space*16")
    assert (hero.sprite.elevation, hero.y) == (pytest.approx(22, abs=0.5), 128)
    h.keys("Right*30 Left*60")
    assert (hero.sprite.elevation, hero.x) == (0, pytest.approx(example.HEDGE_X + 12))


def play_pathfinding(h, example):
    bunny = h.find(example.Bunny)
    h.click(27 * 16, 5 * 16)
    assert h.texts() == ["No way there"]
    h.click(34 * 16, 20 * 16)
    h.until(lambda: bunny.x > 27 * 16)
    assert 12 * 16 < bunny.y <= 14 * 16, "It crosses by the bridge."
    h.until(lambda: not bunny.navigator.following)
    assert bunny.position == pytest.approx((34.5 * 16, 20.5 * 16 + 3))
    h.keys("Space")
    assert bunny.navigator.goal == h.find(example.Guide).stars[2]


def play_platformer(h, example):
    hero = h.find(example.Hero)
    h.keys("Right*35 wait*10 Space*40")
    assert (hero.y, hero.body.is_on_floor, h.texts()) == (pytest.approx(160), True, ["Stars: 1"])
    h.keys("Down+Space wait*30")
    assert hero.y == pytest.approx(192)
    h.press("Right")
    h.until(lambda: hero.x > 16 * 16)
    h.release("Right")
    h.until(lambda: hero.position == hero.start, ticks=120)


def play_slopes(h, example):
    hero = h.find(example.Hero)
    h.hold("Right", 30)
    assert h.texts() == ["Slope: 27°"]
    h.press("Right")
    h.until(lambda: hero.x > 258)
    h.release("Right")
    h.hold("Up", 30)
    assert h.texts() == ["On a ladder"]
    h.hold("Up", 120)
    assert (hero.position, h.texts()) == (pytest.approx((264, 80)), ["Slope: 0°"])
    h.hold("Left+X", 9)
    assert hero.position == pytest.approx((216, 80))


def play_isometric(h, example):
    bunny, island = h.find(example.Bunny), h.find(example.MapNode)
    start = bunny.position
    h.keys("Up*90")
    assert island.geometry.cell_at(*bunny.position) == (5, 7), "It slides along the pond's shore."
    bunny.teleport(*start)
    for cell in ((7, 7), (6, 7), (7, 6), (6, 6)):
        h.click(*island.position + island.geometry.cell_center(*cell))
    assert h.texts() == ["Cell 6, 6"]
    h.press("Up")
    h.until(lambda: island.geometry.cell_at(*bunny.position) == (6, 6), ticks=120)
    assert bunny.x == start.x


def play_rich_text(h, example):
    assert "Press Enter to talk, or L for another language" in h.texts()
    h.keys("Enter")
    h.activate("Buy flowers for 5 coins")
    h.step()
    assert "<b>Ann<bee/>: 7 coins  1 flowers" in h.texts()
    h.keys("L L Pad.A")
    assert "Mit A reden, mit Y die Sprache wechseln" in h.texts()


def play_localization(h, example):
    assert h.texts()[2:5] == [
        "You have 1 flower.",
        "Price in coins: 1,250.50",
        "Fresh until May 2, 2030",
    ]
    h.keys("Right Right Up")
    assert h.game.caption == "Blumenstand"
    assert h.texts()[1:] == [
        "Deutsch",
        "Du hast 2 Blumen.",
        "Preis in Münzen: 2.501,00",
        "Frisch bis zum 3. Mai 2030",
        "Farben: Rot, Weiß und Orange",
    ]
    h.keys("Tab W Right")
    first, second = h.game.players
    assert "花を2本持っています。" in h.texts(first)
    assert "لديك زهرتان." in h.texts(second)
    h.keys("A A")
    forms = []
    for _ in range(4):
        forms.append(h.texts(second)[2])
        h.keys("W")
    assert forms == ["У вас 2 цветка.", "У вас 3 цветка.", "У вас 4 цветка.", "У вас 5 цветков."]
    assert h.game.locale == "ja"


def play_scripts(h, example):
    drawn = {text.text: text for text in h.render().texts}
    for n, (_, locale, welcome) in enumerate(example.WELCOMES):
        box, card = drawn[welcome].bounds, 24 + 308 * (n % 3)
        assert box.height == pytest.approx(23), f"{locale} does not fit on one line."
        if locale in ("ar", "he", "fa"):
            assert box.right == pytest.approx(card + 284, abs=1)
        else:
            assert box.x == pytest.approx(card + 12, abs=1)
    before = h.render().texts[-4:]
    h.hold("Left", 60)
    after = h.render().texts[-4:]
    assert all(text.width <= example.NARROWEST for text in after)
    assert all(text.bounds.bottom < h.game.height for text in after)
    assert sum(text.height for text in after) > sum(text.height for text in before)


def play_input_glyphs(h, example):
    assert h.texts()[:6] == ["Keyboard", "Walk", "W", "A", "S", "D"]
    h.platform.labels.update({Key.W: "Z", Key.A: "Q", Key.Q: "A"})
    assert h.texts()[2:6] == ["Z", "Q", "S", "D"]
    pad = h.join()
    assert h.texts()[:6] == ["Gamepad", "Walk", "Jump", "A", "Use", "X"]
    resting = h.screenshot().tobytes()
    pad.press("Up")
    h.step()
    assert h.screenshot().tobytes() != resting
    h.keys("Enter")
    assert h.texts()[:3] == ["Keyboard", "Walk", "Z"]


def play_widgets(h, example):
    gallery = h.find(example.Gallery)
    h.keys("Down Right Down Left Down Enter")
    assert {"Wooden", "65%"} <= set(h.texts())
    assert h.widget("Subtitles").value is False
    skinned = [
        role
        for role in gallery.context.theme.roles
        if hasattr(gallery.context.theme[role].idle.back, "quads")
    ]
    assert {"panel", "button", "list", "entry_field", "slider_knob"} <= set(skinned)
    h.keys("Up Up Up Right Down Enter")
    assert "Honey: 5 of 10" in h.texts()
    h.activate("Reset")
    h.keys("Left Enter")
    assert "Honey: 0 of 10" in h.texts()
    assert gallery.focus is h.widget("Reset")
    h.find(example.Tabs).bar.grab_focus()
    h.keys("Right Down Down Enter")
    assert "Loaded day 2." in h.texts()


def play_rebinding(h, example):
    bee = h.find(example.Bee)
    h.keys("Enter I Down Enter W Enter Escape")
    assert bee.position == (320, 240)
    stored = h.find(example.Garden).stored
    assert stored["actions"]["move_y"]["pairs"][:2] == [["I", "W"], ["Down", "S"]]
    assert example.DEFAULTS.with_data(stored) == h.game.players.primary.input_map
    h.hold("I", 30)
    assert bee.position == pytest.approx((320, 160))


def play_game_menu(h, example):
    bee = h.find(example.Bee)
    h.activate("Settings")
    h.keys("Right Right")
    h.activate("Fullscreen")
    assert (bee.speed, bee.x, h.game.fullscreen) == (300, 120, True)
    h.activate("Back")
    assert h.focused() is h.widget("Settings")
    h.activate("Quit")
    h.activate("Keep playing")
    h.keys("Escape Right*30")
    assert (bee.x, h.focused()) == (pytest.approx(270), None)
    h.keys("Escape")
    h.activate("Quit")
    assert (h.focus("Quit").ui.parent, h.running) == (h.find(example.PauseMenu), True)


def play_skill_bar(h, example):
    garden, tree = h.find("garden"), h.widget("Tree")
    h.keys("3 Right*30 3")
    assert (len(garden.children), tree.count) == (1, 8)
    assert 0.8 < tree.cooldown < 1
    h.activate("Berries")
    assert garden.children[1].x == pytest.approx(garden.children[0].x + 100)
    h.keys("1 wait*30 " * 10)
    assert (len(garden.children), h.widget("Flower").enabled) == (11, False)


def play_split_menus(h, example):
    h.keys("Enter")
    pad = h.join()
    first, second, third, _ = h.find_all(example.Seat)
    starts = [seat.bee.x for seat in (first, second, third)]
    pad.tap("X")
    h.keys("C Right*30")
    h.activate("Cherry tree", third.player)
    h.activate("Name", first.player)
    h.type_text("Wanda")
    h.keys("Enter")
    h.activate("Hay", first.player)
    assert h.texts(first.player)[:2] == ["Wanda", "Coins: 19"]
    assert h.texts(third.player)[:2] == ["Bee", "Coins: 11"]
    moves = [seat.bee.x - x for seat, x in zip((first, second, third), starts, strict=True)]
    assert moves == pytest.approx([0, 100, 0])


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_does_what_it_says(path, harness):
    script = globals().get(f"play_{path.stem}")
    assert script, f"{path.name} has no script. Add play_{path.stem} to this file."
    example = SimpleNamespace(**runpy.run_path(str(path)))
    h = harness(example.create() if hasattr(example, "create") else example.app)
    try:
        first = h.screenshot()
    except BackendUnavailableError as error:
        pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")
    script(h, example)
    last = h.screenshot()
    assert len(last.getcolors(last.width * last.height)) > 10
    assert last.tobytes() != first.tobytes()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_described_and_runs_as_a_program(path, monkeypatch):
    started = []
    monkeypatch.setattr(App, "run", lambda game: started.append(game))
    assert runpy.run_path(str(path), run_name="__main__")["__doc__"]
    assert len(started) == 1


def test_every_script_has_its_example():
    scripts = {name.removeprefix("play_") for name in globals() if name.startswith("play_")}
    assert scripts == {path.stem for path in EXAMPLES}
