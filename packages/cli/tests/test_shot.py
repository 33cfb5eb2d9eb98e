"""`tussock shot`."""

from pathlib import Path

import PIL.Image
import pytest


@pytest.fixture
def project(tussock, game_source):
    Path("dot_pack").mkdir()
    Path("dot_pack/main.py").write_text(game_source)


@pytest.mark.parametrize(
    ("target", "dot"),
    [
        ("dot", (0, 0, 0)),
        ("dot_pack/main.py", (0, 0, 0)),
        ("dot_pack/main.py:moved", (9, 0, 5)),
        ("{here}/dot_pack/main.py", (0, 0, 0)),
        ("dot_pack.main:create", (0, 0, 0)),
        ("dot_game:moved", (9, 0, 5)),
    ],
)
def test_every_kind_of_target_is_drawn(tussock, project, dot_in, target, dot):
    result = tussock("shot", target.format(here=Path.cwd()), "new/out.png")
    assert (result.exit_code, result.output) == (0, f"Wrote {Path('new/out.png').absolute()}\n")
    assert dot_in("new/out.png") == dot


def test_keys_are_played_and_then_the_ticks(tussock, dot_in):
    tussock("shot", "dot", "out.png", "--keys", "Right*5 Left", "--ticks", "3", "--seed", "8")
    assert dot_in("out.png") == (4, 11, 8)


def test_a_file_finds_its_neighbours_and_media_and_is_read_afresh(tussock):
    Path("far away/media").mkdir(parents=True)
    Path("far away/dot_size.py").write_text("SIZE = 4")
    for name, color in (("a", (255, 0, 0, 255)), ("b", (0, 0, 255, 255))):
        PIL.Image.new("RGBA", (8, 8), color).save(f"far away/media/{name}.png")
        Path("far away/jeu-é.py").write_text(
            "from __future__ import annotations\nfrom dataclasses import dataclass\n"
            "from dot_size import SIZE\n"
            "from tussock.game import Game\nfrom tussock.scenegraph import Sprite\n"
            "@dataclass\nclass Save:\n    coins: int\n"
            f"def create(): return Game(Sprite('{name}.png'), width=SIZE, height=SIZE)\n"
        )
        assert tussock("shot", "far away/jeu-é.py", "out.png").exit_code == 0
        with PIL.Image.open("out.png") as picture:
            assert picture.getcolors() == [(16, color)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dots", "out.png"], "is not a demo"),
        (["out.png"], "No game is named"),
        (["dot_pack", "out.png"], "is not a demo"),
        (["gone.py", "out.png"], "There is no file 'gone.py'"),
        (["gone.away:create", "out.png"], "There is no module 'gone.away'"),
        (["dot_pack/main:create", "out.png"], "neither a .py file nor"),
        (["dot_game:build", "out.png"], "has no build()"),
        (["dot_game:Dot", "out.png"], "returned <Dot>, not a Game"),
        (["dot", "out.jpg"], "must end in .png"),
        (["dot", "dot_pack"], "is a directory"),
        (["dot", "dot_pack/main.py/out.png"], "cannot be written"),
        (["dot", "out.png", "--keys", "Rihgt"], "Did you mean 'Right'"),
        (["dot", "out.png", "--keys", "Right*x"], "not a stroke"),
        (["dot", "out.png", "--ticks", "-1"], "--ticks"),
        (["dot", "out.png", "--renderer", "sotf"], "Did you mean 'soft'"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(tussock, project, arguments, message):
    result = tussock("shot", *arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert [each.name for each in Path().iterdir()] == ["dot_pack"]


def test_the_renderer_can_come_from_the_environment(tussock, monkeypatch):
    monkeypatch.setenv("TUSSOCK_RENDERER", "plotter")
    assert "Unknown renderer 'plotter'" in tussock("shot", "dot", "out.png").stderr
    assert tussock("shot", "dot", "out.png", "--renderer", "soft").exit_code == 0


def test_an_engines_error_names_the_games_line_and_spares_the_old_picture(tussock, game_source):
    Path("typo.py").write_text(game_source.replace("move_x", "mvoe_x"))
    Path("out.png").write_text("old")
    result = tussock("shot", "typo.py", "out.png", "--ticks", "1")
    assert "Did you mean 'move_x'" in result.stderr
    assert result.stderr.endswith("typo.py, line 10.\n")
    assert Path("out.png").read_text() == "old"


@pytest.mark.parametrize("target", ["dot_bug.py", "dot_bug:create"])
@pytest.mark.parametrize(
    ("code", "error"),
    [("import no_such_library", ModuleNotFoundError), ("def create(:", SyntaxError)],
)
def test_the_games_own_bug_keeps_its_traceback(tussock, target, code, error):
    Path("dot_bug.py").write_text(code)
    assert isinstance(tussock("shot", target, "out.png").exception, error)


@pytest.mark.parametrize("target", ["plain.py", "plain.py:app"])
def test_a_file_may_have_an_app_in_place_of_create(tussock, target):
    Path("plain.py").write_text(
        "from tussock.game import App\napp = App(width=4, height=4)\n"
        "app.on.draw(lambda canvas: canvas.rect(0, 0, 4, 4))\n"
    )
    assert tussock("shot", target, "out.png").exit_code == 0
    with PIL.Image.open("out.png") as picture:
        assert picture.getcolors() == [(16, (255, 255, 255, 255))]


def test_a_seed_makes_an_apps_picture_repeat(tussock):
    Path("dots.py").write_text(
        "from tussock.game import App\napp = App(width=256, height=1)\n"
        "dots = app.random.sample(range(256), 9)\n"
        "app.on.draw(lambda canvas: [canvas.rect(x, 0, 1, 1) for x in dots])\n"
    )
    pictures = []
    for seed in "1", "1", "2":
        assert tussock("shot", "dots.py", "out.png", "--seed", seed).exit_code == 0
        pictures.append(Path("out.png").read_bytes())
    assert pictures[0] == pictures[1] != pictures[2]
