"""`tussock build` around a stand-in for PyInstaller. The real one is in `nox -s shipping`."""

import os
import sys
from pathlib import Path

import PIL.Image
import pytest

PYINSTALLER = """
import os, pathlib, sys
if os.environ.get("FREEZE") == "fails":
    sys.exit("No room left\\x1b[2J")
order = __import__("json").loads(pathlib.Path("inputs.json").read_text())
pathlib.Path("dist/game/_internal/trial").mkdir(parents=True)
pathlib.Path("dist/game/console").write_text(str(order["console"]))
program = pathlib.Path("dist/game", order["name"])
program.write_text("#!/bin/sh\\n" + os.environ["PROGRAM"])
program.chmod(0o755)
"""
PASSES = """echo '["Home is '$HOME'"]' > passed.json"""
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../../../art/set.tsx"/></map>"""
TILESET = '<tileset name="set" tilewidth="8" tileheight="8" tilecount="0" columns="0"/>'
PROJECT = '[tool.tussock]\ngame = "dot_moths.app:create"\n'
CATALOG = 'msgid "a"\nmsgstr "b"\n'

posix_only = pytest.mark.skipif(os.name == "nt", reason="The stand-in's game is a shell script.")


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def listed(result):
    assert result.exit_code == 0, result.output
    files, _, rest = result.output.partition("Locale data: ")
    return files.splitlines(), set(rest.splitlines()[0].split())


@pytest.fixture
def project(tussock, game_source):
    write({"pyproject.toml": PROJECT})
    write({"src/dot_moths/__init__.py": "", "src/dot_moths/app.py": game_source})


@pytest.fixture
def build(tussock, project, tmp_path, monkeypatch):
    """Builds a program with this text."""
    stand_in = tmp_path / "site" / "PyInstaller"
    write({stand_in / "__init__.py": "", stand_in / "__main__.py": PYINSTALLER})
    monkeypatch.syspath_prepend(stand_in.parent)
    monkeypatch.setenv("PYTHONPATH", str(stand_in.parent))

    def build(program=PASSES, *arguments):
        monkeypatch.setenv("PROGRAM", program)
        return tussock("build", *arguments)

    return build


def test_a_project_brings_its_media_config_catalogs_and_what_its_maps_need(tussock, project):
    wanted = {
        "art/set.tsx": TILESET,
        "moths.tiled-project": "{}",
        "src/dot_moths/config.toml": "",
        "src/dot_moths/locales/de/LC_MESSAGES/messages.po": CATALOG,
        "src/dot_moths/media/Höhle.TMX": MAP,
        "src/dot_moths/media/tests/exam.txt": "",
    }
    stray = [".env", "media/.git/HEAD", "media/a.png~", "media/Hero.PSD", "media/Thumbs.db"]
    stray += ["locales/messages.pot", "tests/golden.png", "saves/one.json", "notes.txt"]
    write(wanted | {f"src/dot_moths/{name}": "" for name in stray} | {"art/sketch.png": ""})
    result = tussock("build", "--list")
    assert listed(result)[0] == list(wanted)
    assert "Left out: src/dot_moths/notes.txt. " in result.output


def test_a_world_brings_a_map_from_outside_the_media(tussock, project):
    wanted = {
        "rooms/a.tmx": '<map width="1" height="1" tilewidth="8" tileheight="8"/>',
        "src/dot_moths/media/a.world": '{"maps": [{"fileName": "../../../rooms/a.tmx"}]}',
    }
    write(wanted)
    assert listed(tussock("build", "--list"))[0] == list(wanted)


def test_a_single_file_whose_media_is_its_own_folder_leaves_its_surroundings(tussock, game_source):
    write({"my-game.py": game_source.replace("Dot(), ", 'Dot(), media_root=".", ')})
    write(dict.fromkeys(["a.txt", "env/pyvenv.cfg", "env/b.txt", "tests/c", "saves/d"], ""))
    write({"old/.tussock-build": "", "old/e.txt": ""})
    assert listed(tussock("build", "my-game.py", "--list"))[0] == ["a.txt"]


def test_sdl_that_only_run_names_is_needed_by_a_build(tussock, project):
    write({"../site/dot_sdl.py": "class Sdl:\n    missing_extra = lambda: 'Install it.'\n"})
    write({"../site/sdl-1.dist-info/METADATA": "Name: sdl\nVersion: 1\n"})
    write({"../site/sdl-1.dist-info/entry_points.txt": "[tussock.platforms]\nsdl = dot_sdl:Sdl\n"})
    assert tussock("build", "--list").exit_code == 0
    write({"src/dot_moths/__main__.py": 'from .app import create\ncreate().run(platform="sdl")\n'})
    assert "The game needs SDL" in tussock("build", "--list").output


def test_files_can_be_included_and_excluded(tussock, project):
    table = '[tool.tussock.build]\ninclude = ["levels"]\nexclude = ["**/draft*"]\n'
    write({"pyproject.toml": PROJECT + table})
    write(dict.fromkeys(["levels/1", "levels/drafts/2", "src/dot_moths/media/draft.tmx", "x"], ""))
    assert listed(tussock("build", "--list", "--include", "x"))[0] == ["levels/1", "x"]


def test_locale_data_is_the_games_languages_and_their_parents(tussock, project):
    for locale in ("nn", "zh_TW", "es"):
        write({f"src/dot_moths/locales/{locale}/LC_MESSAGES/messages.po": CATALOG})
    locales = listed(tussock("build", "--list"))[1]
    assert locales >= {"root", "en", "nn", "no", "zh_Hant_TW", "zh_Hant", "es_MX", "es_419"}
    assert locales & {"de", "ja", "zh_Hans"} == set()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("includ = []", "Did you mean 'include'"),
        ('include = "levels"', "pyproject.toml:4"),
        ('include = ["levels"]', "'levels' is to be included, but there is no"),
        ('exclude = ["**.wav"]', "** stands alone"),
        ('exclude = ["/etc"]', "start from the project's folder"),
    ],
)
def test_a_fault_in_the_table_is_named(tussock, project, line, message):
    write({"pyproject.toml": f"{PROJECT}[tool.tussock.build]\n{line}\n"})
    result = tussock("build", "--list")
    assert result.exit_code == 1
    assert message in result.output


def test_without_pyinstaller_it_says_how_to_install_that_alone(tussock, project, monkeypatch):
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    result = tussock("build")
    assert result.exit_code == 1
    assert result.output.partition("-m pip install ")[2].strip("'\"\n") == "pyinstaller>=6.11"
    assert not Path("dist").exists()


@posix_only
def test_a_build_is_tried_in_a_home_that_goes_away_and_replaces_the_last(build):
    build()
    result = build(f"{PASSES} # second")
    assert result.exit_code == 0, result.output
    assert not Path(result.output.partition("Home is ")[2].splitlines()[0]).exists()
    assert "not tried in a window. There is no display." in result.output
    assert [path.name for path in Path("dist").iterdir()] == ["dot_moths"]
    assert Path("dist/dot_moths/dot_moths").read_text().endswith("second")


@posix_only
@pytest.mark.parametrize("line", ['platform = "terminal"', 'renderer = "terminal"'])
def test_a_terminal_game_gets_a_console_and_its_second_trial_has_a_terminal(build, line):
    entry_points = Path("../site/dot-1.0.dist-info/entry_points.txt")
    entry_points.write_text(
        f"{entry_points.read_text()}terminal = dot_platforms:Desk\n"
        "[tussock.renderers]\nterminal = tussock.render_soft:SoftRenderer\n"
    )
    write({"src/dot_moths/config.toml": f"[backends]\n{line}\n"})
    result = build(f"{PASSES}; if [ -t 0 -a -t 1 ]; then echo '[\"A tty\"]' > passed.json; fi")
    assert result.exit_code == 0, result.output
    assert result.output.partition("Playing it in a terminal")[2].count("A tty") == 1
    assert Path("dist/dot_moths/console").read_text() == "True"


@posix_only
@pytest.mark.parametrize(
    ("freeze", "program", "said"),
    [
        ("fails", PASSES, "No room left\\x1b[2J"),
        ("works", f"{PASSES}; echo No hero.png >&2; exit 3", "No hero.png"),
        ("works", "echo Left early", "Left early"),
    ],
)
def test_a_failure_shows_its_output_and_keeps_the_last_build(
    build, monkeypatch, freeze, program, said
):
    build()
    before = contents("dist")
    monkeypatch.setenv("FREEZE", freeze)
    result = build(program)
    assert result.exit_code == 1
    assert said in result.output
    assert contents("dist") == before != {}


@pytest.mark.parametrize("out", [".", "src", "pyproject.toml"])
def test_what_a_build_did_not_make_is_never_replaced(build, out):
    before = contents("src")
    result = build(PASSES, "--out", out)
    assert result.exit_code == 1
    assert "did not make it" in result.output
    assert contents("src").items() >= before.items()


@posix_only
def test_a_file_that_was_added_to_a_build_is_not_lost(build):
    build()
    write({"dist/dot_moths/_internal/manual.txt": "mine"})
    result = build()
    assert result.exit_code == 1
    assert "_internal/manual.txt" in result.output
    assert Path("dist/dot_moths/_internal/manual.txt").read_text() == "mine"


def test_a_bitmap_font_brings_its_pages(tussock, project):
    font = 'common lineHeight=8\npage id=0 file="../../../page.png"\n'
    write({"src/dot_moths/media/a.fnt": font + "char id=65 x=0 y=0 width=1 height=1 xadvance=2\n"})
    PIL.Image.new("RGBA", (4, 4)).save("page.png")
    assert listed(tussock("build", "--list"))[0] == ["page.png", "src/dot_moths/media/a.fnt"]


def test_an_emitters_file_brings_an_image_from_outside_the_media(tussock, project):
    pytest.importorskip("tussock.fx")
    emitter = 'version = 1\n[emitter]\nimage = "../../../art/dot.png"\n'
    write({"src/dot_moths/media/fire.toml": emitter, "art/dot.png": ""})
    PIL.Image.new("RGBA", (2, 2)).save("art/dot.png")
    files, _ = listed(tussock("build", "--list"))
    assert any("art/dot.png" in each.replace("\\", "/") for each in files)
