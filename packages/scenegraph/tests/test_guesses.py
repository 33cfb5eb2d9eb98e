"""Other engines' names get an error that gives ours, and a game may still use them as its own."""

import py_compile
import runpy
import sys
import types
from dataclasses import dataclass

import pytest

from tussock.scenegraph import Node2D, Sprite, animate
from tussock.values import Tween


@pytest.mark.parametrize(
    ("guess", "ours"),
    [
        ("add_child", "add_node"),
        ("get_node", "find_nodes"),
        ("get_parent", "parent"),
        ("rotation", "angle"),
        ("kill", "queue_free"),
        ("free", "queue_free"),
        ("hide", "visible"),
        ("look_at", "angle"),
        ("get_child_count", "children"),
        ("alive", "in_tree"),
        ("rect", "world_bounds"),
    ],
)
def test_a_guess_names_ours_and_is_no_alias(guess, ours):
    node = Sprite()
    with pytest.raises(AttributeError, match=f"Sprite has no '{guess}'.*{ours}"):
        getattr(node, guess)
    assert ours in dir(node)
    assert guess not in dir(node)
    assert not hasattr(Node2D, "__getattr__")


def test_animating_a_guess_names_ours():
    node = Node2D()
    with pytest.raises(AttributeError, match="Use angle"):
        animate(node, "rotation", Tween(0, 90, 1))
    assert node.components == ()


def test_a_game_may_use_those_names_for_its_own():
    class Mortal:
        def kill(self):
            self.alive = False

        @property
        def rotation(self):
            return self.angle

        @rotation.setter
        def rotation(self, rotation):
            self.angle = rotation

    @dataclass
    class Enemy(Node2D, Mortal):
        rect: tuple

        def __post_init__(self):
            super().__init__()

        def kill(self):
            super().kill()

    enemy = Enemy((1, 2))
    enemy.rotation = 30
    enemy.kill()
    assert (enemy.alive, enemy.rect, enemy.angle) == (False, (1, 2), 30)
    assert "alive" in dir(enemy)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a game's main file, beside any others that it has already imported."""

    def run(main, **others):
        for name, source in others.items():
            module = types.ModuleType(name)
            module.__file__ = str(tmp_path / f"{name}.py")
            (tmp_path / f"{name}.py").write_text(source)
            monkeypatch.setitem(sys.modules, name, module)
        path = tmp_path / "main.py"
        path.write_text(
            f"from tussock.scenegraph import Node2D\nclass Hero(Node2D):\n{main}\nHero()"
        )
        runpy.run_path(str(path), run_name="game_main")

    return run


@pytest.mark.parametrize(
    ("method", "ours"),
    [
        ("_ready(self): super()._ready()", "on_add"),
        ("_process(self, delta): self.x += delta", "on_update"),
        ("_physics_process(self, delta): ...", "on_update"),
    ],
)
def test_a_godot_callback_that_nothing_calls_is_an_error(run, method, ours):
    with pytest.raises(TypeError, match=f"Hero._.*Override {ours}"):
        run(f"    def {method}")


@pytest.mark.parametrize(
    "use",
    [
        "    def on_update(self, dt): self._ready()",
        "    def step(self): getattr(self, '_' + self.state)()",
        "    def on_add(self): ...",
        "    STATES = {1: _ready}",
        "class Knight(Hero):\n    def fight(self): self._ready()",
        "def start(hero): hero._ready()",
        "    hp = property(None, lambda self, hp: self._ready())",
        "    import functools\n    hp = functools.cached_property(lambda self: self._ready())",
        "    def log(f): return lambda self: f(self)\n    @log\n    def go(self): self._ready()",
    ],
)
def test_a_helper_with_such_a_name_is_left_alone(run, use):
    with pytest.raises(TypeError, match="Override on_add"):
        run("    def _ready(self): ...")
    run(f"    def _ready(self): ...\n{use}")


def test_a_helper_that_only_another_file_calls_is_left_alone(run):
    with pytest.raises(TypeError, match="Override on_update"):
        run("    def _process(self, item): ...")
    run("    def _process(self, item): ...", shop="def sell(hero): hero._process(1)")


def test_a_helper_is_left_alone_in_a_game_that_is_packaged_without_its_source(tmp_path):
    source = tmp_path / "main.py"
    source.write_text(
        "from tussock.scenegraph import Node2D\n"
        "class Hero(Node2D):\n    def _ready(self): return 'ready'\n"
        "state = Hero()._ready()"
    )
    compiled = py_compile.compile(str(source), str(tmp_path / "main.pyc"))
    source.unlink()
    assert runpy.run_path(compiled, run_name="game_main")["state"] == "ready"
