"""The Harness's time, life, and ways of looking at a game."""

import pytest

from tussock.draw import RenderTarget
from tussock.game import App, Game
from tussock.scenegraph import Node2D, NotFoundError, PlayerLayer, Random
from tussock.testing import Harness, VirtualPlatform
from tussock.values import Color, Key, UnknownNameError

GREEN = Color.parse("#7ad07a")


class Hero(Node2D):
    def __init__(self):
        super().__init__(x=400, y=300, width=16, height=16, name="hero")
        self.vx = self.draws = 0

    def on_control(self, actions):
        self.vx = actions.axis("move_x") * 200

    def on_update(self, dt):
        self.x += self.vx * dt

    def on_draw(self, canvas, view):
        self.draws += 1
        canvas.rect(0, 0, self.width, self.height, color=GREEN)


class Label(Node2D):
    def on_draw(self, canvas, view):
        canvas.text(self.name, 0, 0)


def game_of(*nodes, **options):
    root = Node2D()
    for node in nodes:
        root.add_node(node)
    return Game(root, **{"width": 800, "height": 600} | options)


def test_a_second_of_right_moves_the_hero_and_only_the_screenshot_draws():
    with Harness(game_of(hero := Hero()), renderer="soft") as h:
        h.hold("Right", ticks=60)
        assert (hero.x, hero.draws) == (pytest.approx(600), 0)
        picture = h.screenshot()
    assert (picture.size, picture.mode, hero.draws) == ((800, 600), "RGBA", 1)
    assert [picture.getpixel((x, 308)) == GREEN for x in (599, 600, 615, 616)] == [0, 1, 1, 0]


def test_time_is_virtual_and_exact():
    with Harness(game := game_of(tick_rate=50)) as h:
        h.step()
        h.step(0)
        h.step(9)
        h.wait(59.801)
        assert game.clock.ticks == 3000
        assert (game.clock.seconds, game.uptime) == pytest.approx((60, 60))
        h.frame()
        assert game.clock.ticks == 3001
        with pytest.raises(ValueError, match="only goes forward"):
            h.step(-1)


def test_frame_interpolates_as_a_window_does_while_a_screenshot_is_exact():
    with Harness(game_of(Hero(), tick_rate=10)) as h:
        h.press("Right")
        h.frame(0.125)
        pictures = h.app.screenshot(), h.screenshot()
    lefts = [next(x for x in range(800) if each.getpixel((x, 308)) == GREEN) for each in pictures]
    assert lefts == [405, 420]


def test_until_counts_the_ticks_and_fails_at_its_limit():
    with Harness(game := game_of()) as h:
        assert h.until(lambda: True) == 0
        assert h.until(lambda: game.clock.ticks == 7, ticks=7) == 7
        with pytest.raises(AssertionError, match="within 5 ticks"):
            h.until(lambda: False, ticks=5)
        assert game.clock.ticks == 12


def test_a_plain_app_is_played_and_time_stops_when_it_closes():
    class Quits(App):
        ticks = stops = 0

        def on_update(self, dt):
            self.ticks += 1
            if self.ticks == 3:
                self.close()

        def on_stop(self):
            self.stops += 1

    with Harness(app := Quits()) as h:
        h.step(10)
        h.frame()
        assert (h.running, app.ticks, h.screenshot().size) == (False, 3, (640, 480))
        with pytest.raises(TypeError, match=r"Use \.app"):
            h.find("hero")
    h.close()
    assert (app.stops, h.platform.is_open) == (1, False)
    with pytest.raises(RuntimeError, match="closed"):
        h.screenshot()


def test_an_error_in_the_game_comes_out_and_the_game_is_stopped():
    class Breaks(Node2D):
        def on_update(self, dt):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"), Harness(game_of(node := Breaks())) as h:
        h.step()
    assert not node.in_tree
    assert not h.platform.is_open


def test_what_cannot_be_played_is_refused_and_left_as_it_was():
    with pytest.raises(TypeError, match=r"such as create\(\)"):
        Harness(game_of)
    with pytest.raises(UnknownNameError, match="Did you mean 'soft'"):
        Harness(game := game_of(), renderer="sotf")
    with Harness(game, seed=5), pytest.raises(RuntimeError, match="run already"):
        Harness(game)
    assert game.random.initial_seed == 5


@pytest.mark.parametrize(("own", "given", "used"), [(None, None, 0), (4, None, 4), (4, 0, 0)])
def test_the_seed_is_the_tests_or_the_games_or_zero(own, given, used):
    class Dice(Node2D):
        def on_add(self):
            self.roll = self.system(Random).random()

    with Harness(game_of(dice := Dice(), seed=own), seed=given):
        assert dice.roll == Random(used).random()


@pytest.mark.parametrize("use", [Random.random, lambda random: random.numpy])
def test_outside_pytest_random_numbers_taken_too_early_bring_a_warning(use, monkeypatch):
    monkeypatch.delenv("TUSSOCK_SEED")
    unseeded, seeded = game_of(), game_of(seed=1)
    use(unseeded.random)
    use(seeded.random)
    with pytest.warns(UserWarning, match="differ on every run"):
        Harness(unseeded).close()
    Harness(seeded).close()


def test_under_pytest_random_numbers_taken_before_the_start_repeat_too():
    game, same = game_of(), Random(0)
    assert game.random.random() == same.random()
    with Harness(game):
        assert game.random.random() == same.random()


def test_a_game_hears_its_own_switch_to_fullscreen_within_one_long_step():
    class Switch(Node2D):
        def on_update(self, dt):
            game.fullscreen = True
            self.seen = game.width

    game = Game(switch := Switch(), scale_mode="disabled")
    with Harness(game) as h:
        h.step(3)
        assert switch.seen == h.platform.screen_size[0]


@pytest.mark.parametrize(("tick_rate", "fps"), [(480, 60), (60, 10)])
def test_short_ticks_or_a_low_frame_limit_do_not_slow_the_game(tick_rate, fps):
    with Harness(game_of(tick_rate=tick_rate, max_fps=fps, width=8, height=8)) as h:
        for _ in range(fps):
            h.frame(1 / fps)
        assert h.game.clock.ticks == tick_rate


def test_nodes_are_found_by_class_or_name_and_a_miss_lists_what_is_there():
    hero, first, second = Hero(), Label(name="a"), Label(name="b")
    with Harness(game_of(hero, first, second)) as h:
        assert h.find(Hero) is h.find("hero") is hero
        assert h.find_all(Label) == [first, second]
        with pytest.raises(NotFoundError, match="of class Label and found 2"):
            h.find(Label)
        with pytest.raises(NotFoundError, match=r"named 'her' and found 0.*<Hero 'hero'>"):
            h.find("her")


def test_texts_are_those_that_can_be_seen():
    unseen = Label(name="off", x=900), Label(name="hid", visible=False), Label(name="0", opacity=0)
    with Harness(game_of(Label(name="one"), *unseen, Label(name="two", x=790))) as h:
        assert h.texts() == ["one", "two"]
        assert [text.text for text in h.render().texts if text.visible] == ["one", "two"]


def test_a_players_texts_are_those_in_their_view_at_any_window_size():
    game = game_of(seats=3)
    for player in game.players:
        game.root.add_node(PlayerLayer(player)).add_node(Label(name=f"P{player.index}"))
    with Harness(game) as h:
        h.join()
        h.resize(300, 700)
        assert [h.texts(player) for player in game.players] == [["P0"], ["P1"], []]


def test_reading_texts_does_not_lose_what_is_drawn_into_a_target_once():
    class Once(Node2D):
        target = None

        def on_draw(self, canvas, view):
            if self.target is None:
                self.target = RenderTarget(8, 8)
                with canvas.target(self.target, GREEN):
                    pass
            canvas.image(self.target, 4, 4)

    with Harness(game_of(Once())) as h:
        h.texts()
        assert h.screenshot().getpixel((4, 4)) == GREEN


def test_a_resized_window_has_black_bars_and_the_game_cannot_draw_on_them():
    class Flood(Node2D):
        def on_draw(self, canvas, view):
            canvas.rect(-999, -999, 2000, 2000, color=GREEN)

    with Harness(game_of(Flood(), width=40, height=30)) as h:
        h.resize(101, 60)
        picture = h.screenshot()
    row = [picture.getpixel((x, 30)) for x in range(101)]
    assert row == [Color.BLACK] * 10 + [GREEN] * 80 + [Color.BLACK] * 11


def test_the_platform_stands_for_a_players_display_layout_and_language():
    platform = VirtualPlatform(
        content_scale=2, screen_size=(300, 200), locales=["fr"], labels={Key.W: "Z"}
    )
    with Harness(game := game_of(width=40, height=30), platform=platform) as h:
        assert (h.screenshot().size, game.preferred_locales) == ((80, 60), ("fr",))
        assert game.key_label("W") == "Z"
        game.fullscreen = True
        assert h.screenshot().size == (300, 200)


def test_a_small_game_can_open_in_a_larger_window():
    with Harness(game_of(width=32, height=18, window_size=(96, 54))) as h:
        assert (h.game.width, h.game.height) == (32, 18)
        assert h.screenshot().size == (96, 54)
        assert h.game.screen_fit.transform.apply(1, 1) == (3, 3)
