"""Two games with menus, stepped in turn in one process, share nothing."""

from tussock.game import Game
from tussock.scenegraph import Node2D, Random, SceneStack


class Menu(Node2D):
    def __init__(self, **choices):
        super().__init__()
        self.choices, self.focus = choices, 0

    def on_control(self, actions):
        self.focus += actions.pressed("ui_down") - actions.pressed("ui_up")
        self.focus %= len(self.choices)
        if actions.pressed("ui_confirm"):
            list(self.choices.values())[self.focus](self)

    def on_draw(self, canvas, view):
        for row, name in enumerate(self.choices):
            canvas.text(f"> {name}" if row == self.focus else name, 4, 20 + 16 * row, size=14)


class Level(Node2D):
    shots = 0

    def on_add(self):
        self.prize = self.system(Random).randrange(10**6)

    def on_control(self, actions):
        self.shots += actions.pressed("fire")
        if actions.pressed("ui_cancel"):
            self.system(SceneStack).push(Menu(Resume=lambda menu: menu.system(SceneStack).pop()))

    def on_draw(self, canvas, view):
        canvas.text(f"{self.shots} shots", 4, 2, size=14)


def create():
    title = Menu(
        Play=lambda menu: menu.system(SceneStack).replace(Level()),
        Quit=lambda menu: menu.system(Game).close(),
    )
    root = Node2D()
    root.add_component(SceneStack(title))
    return Game(root, width=96, height=64)


def test_input_scenes_and_closing_stay_in_their_own_game(play):
    one, two = play(create()), play(create())
    one.press("Space")
    two.keys("Down")
    one.step(2)
    assert (one.texts(), two.texts()) == (["0 shots"], ["Play", "> Quit"])
    one.release("Space")
    one.keys("Space Escape")
    assert one.texts() == ["1 shots", "> Resume"]
    before = one.screenshot()
    assert two.screenshot() != before
    two.keys("Enter")
    assert (one.running, two.running) == (True, False)
    two.close()
    assert one.screenshot() == before
    one.keys("Space")
    assert one.texts() == ["1 shots"]


def test_the_same_keys_give_the_same_game_however_the_two_are_interleaved(play):
    one, two = play(create()), play(create())
    for stroke in ("Down", "Up", "Enter", "Space*3"):
        one.keys(stroke)
        two.keys(stroke)
        one.render()
    assert one.find(Level).prize == two.find(Level).prize
    assert one.game.clock == two.game.clock
    assert one.screenshot() == two.screenshot()
