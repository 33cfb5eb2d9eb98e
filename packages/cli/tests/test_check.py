"""Each kind of fault is planted in a small project, and must be found at its line."""

import json
import re
import shutil
import sys
from pathlib import Path
from textwrap import dedent

import PIL.Image
import pytest

HEAD = """\
from tussock.game import AssetError, Game
from tussock.i18n import _
from tussock.scenegraph import *
from tussock.ui import *
"""
PLAIN = """
def create():
    return Game(Sprite("bee.png"), name="Dot")
"""
PALETTE = '[colors]\ntext = "#fff"\ntext_dim = "#888"\nbackground = "#000"\nfocus = "#ff0"\n'
MAP = """<?xml version="1.0"?>
<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
<tileset firstgid="1" name="t" tilewidth="4" tileheight="4">
<image source="{}" width="4" height="4"/></tileset>
<layer name="l" width="1" height="1"><data encoding="csv">1</data></layer>{}
</map>"""
PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
HOME = Path("src/dot_hive")


class Outcome:
    def __init__(self, result):
        assert isinstance(result.exception, SystemExit | None), result.exception
        self.status, self.text = result.exit_code, result.output.replace("\\", "/")
        self.found = re.findall(r"^(\S+): (error|warning): (.*)", self.text, re.M)
        self.places = [place.removeprefix("src/dot_hive/") for place, _, _ in self.found]

    def marked(self):
        """Whether the findings are exactly at the lines of the game that end in `# !`."""
        lines = (HOME / "app.py").read_text("utf-8").split("\n")
        wanted = [f"app.py:{n}" for n, line in enumerate(lines, 1) if line.endswith("# !")]
        assert self.places == wanted, self.text
        return True


@pytest.fixture
def check(tussock, monkeypatch):
    """Writes the game and its files into a project with a src layout, and checks it."""
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (HOME / "media").mkdir(parents=True)
    (HOME / "__init__.py").touch()
    PIL.Image.new("RGBA", (4, 4), "red").save(HOME / "media/bee.png")

    def check(game=PLAIN, files=(), *options, settings=""):
        for name in [name for name in sys.modules if name.startswith("dot_hive")]:
            del sys.modules[name]
        table = '[tool.tussock]\ngame = "dot_hive.app:create"\n[tool.tussock.check]\n'
        Path("pyproject.toml").write_text(table + settings)
        for name, text in {"app.py": HEAD + dedent(game), **dict(files)}.items():
            (HOME / name).parent.mkdir(parents=True, exist_ok=True)
            (HOME / name).write_text(text, "utf-8")
        return Outcome(tussock("check", *options))

    return check


def test_a_sound_game_passes_and_is_told_what_was_looked_at(check):
    got = check(files={"media/palette.toml": PALETTE, "media/notes.xcf": "", "media/own.json": "1"})
    assert (got.status, got.found) == (0, [])
    assert "4 files in src/dot_hive/media: 1 data file, 1 palette, 1 image" in got.text
    assert "1 with no loader (.xcf)" in got.text
    assert "1 asset path in 2 Python files" in got.text
    assert got.text.endswith("0 errors, 0 warnings.\n")


def test_the_project_is_found_from_a_folder_inside_it(check, tussock, monkeypatch):
    check()
    monkeypatch.chdir(HOME / "media")
    assert tussock("check").exit_code == tussock("shot", "out.png").exit_code == 0


def test_translating_starts_from_the_games_own_folder(check, tussock):
    check()
    tussock("i18n", "extract")
    assert (HOME / "locales/messages.pot").exists()


def test_every_broken_file_is_found_once_though_the_game_loads_none(check):
    sheet = {"version": 1, "frame_width": 4, "frame_height": 4}
    files = {
        "media/torn.png": "no",
        "media/on_torn.json": json.dumps({**sheet, "image": "torn.png"}),
        "media/on_nothing.json": json.dumps({**sheet, "image": "gone.png"}, indent=1),
        "media/comma.json": "{\n,}",
        "media/atlas.json": '{"version": 1, "image": "bee.png",\n"images": {"a": {"rect": 1}}}',
        "media/font.ttf": "no",
        "media/palette.toml": PALETTE.replace("#fff", "#ffg").replace("#000", "nil"),
        "media/case.tmx": MAP.format("Bee.png", ""),
        "media/gone.tmx": MAP.format("gone.png", ""),
        "media/theme.toml": 'version = 1\n[scheme]\n[sounds]\nmove = "tick.wav"\n',
        "media/tweens.toml": '[rise]\nfrom = 0\nto = 1\nduration = 5\nease = "wobble"\n',
    }
    got = check(files=files)
    assert [place.removeprefix("media/") for place in got.places] == [
        *("atlas.json:2", "case.tmx:4", "comma.json:2", "font.ttf", "gone.tmx:4"),
        *("on_nothing.json:5", "palette.toml:2", "palette.toml:4", "theme.toml:4", "torn.png"),
        "tweens.toml:5",
    ], got.text
    assert got.status == 1
    assert got.text.endswith("11 errors, 0 warnings.\n")


def test_a_warning_fails_only_a_strict_check(check):
    files = {"media/odd.tmx": MAP.format("bee.png", "<sparkles/>")}
    got = check(files=files)
    assert (got.status, got.places, got.found[0][1]) == (0, ["media/odd.tmx:5"], "warning")
    assert check(PLAIN, files, "--strict").status == 1


def test_paths_in_code_that_never_runs_are_found_at_their_lines(check):
    got = check("""
        from typing import NamedTuple
        WASP = "wasp.png"  # !
        LOOKS = {"a": "hornet.png"}  # !
        ICONS = [("Bee", "bee.png"),
                 ("Ant", "ant.png")]  # !
        class Bug(Sprite):
            def __init__(self, look="grub.png"):  # !
                super().__init__(look)
        class Moth(Sprite):
            pass
        class Kind(NamedTuple):
            title: str
            portrait: str
        QUEEN = Kind("Queen", "queen.png")  # !
        def larva():
            return "larva.png"  # !
        def never(speaker, canvas, key):
            Sprite(key.portrait), Sprite(larva())
            Sprite("Bee.png")  # !
            Sprite(WASP), Sprite(LOOKS[key])
            Bug("fly.png")  # !
            Moth("moth.png")  # !
            speaker.play("bee.png" if key else "buzz.ogg")  # !
            for name in ("one.png",):  # !
                canvas.image(name, 0, 0)
        def create():
            return Game(Sprite("bee.png"))
    """)
    assert got.marked()
    assert "Write 'bee.png'." in got.text


def test_strings_that_only_look_like_assets_raise_no_alarm(check):
    got = check("""
        from pathlib import Path
        SHOT = "shot.png"
        def never(picture, assets, canvas, name):
            "notes.png"
            path = "out.png"
            picture.save(path), picture.save(SHOT), open("scores.json"), Path("x") / "y.toml"
            Sprite(f"{name}.png"), Sprite("bugs/" + "ant.png"), Sprite("%s.png" % name)
            Sprite("bee.png", name="a.png"), assets.glob("*.png"), name.endswith("_big.png")
            canvas.text("readme.txt", 0, 0)
            try:
                assets.image("mod.png")
            except AssetError:
                pass
        class Scores:
            def __init__(self):
                self.file = "best.json"
        class Skin:
            def __init__(self, assets):
                self.file = "bee.png"
                assets.image(self.file)
        def other(path):
            return Sprite(path)
        def create():
            return Game(Node2D())
    """)
    assert got.found == []


def test_a_missing_asset_that_also_stops_the_game_is_told_once(check):
    got = check("""
        def create():
            return Game(Sprite("bea.png"))  # !
    """)
    assert got.marked()
    assert "Did you mean 'bee.png'?" in got.text


def test_all_else_is_still_found_when_the_config_stops_the_game(check):
    files = {
        "config.toml": '[window]\nwidth = "wide"\nhieght = 3\n',
        "media/palette.toml": PALETTE.replace("#888", "grey?"),
    }
    got = check(PLAIN.replace("bee", "wasp"), files)
    assert got.places == ["app.py:7", "config.toml:2", "config.toml:3", "media/palette.toml:3"]
    assert "the game does not start" in got.text


def test_a_broken_palette_that_stops_the_game_is_told_once(check):
    files = {"config.toml": 'palette = "p.toml"', "media/p.toml": PALETTE.replace("#888", "?")}
    assert check(files=files).places == ["media/p.toml:3"]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("def create(:  # !", "Python cannot read"),
        ("import dot_nothing  # !", "ModuleNotFoundError"),
        ("Game(Node2D()).run()  # !", "__main__"),
        ("def create():\n    raise SystemExit(3)  # !", "SystemExit"),
        (
            """
            class Bomb(Node2D):
                def on_draw(self, canvas, view):
                    raise ValueError("\\x1b[2J")  # !
            def create():
                return Game(Bomb())
            """,
            "ValueError: /x1b[2J",
        ),
    ],
)
def test_a_crash_is_one_finding_at_the_games_line(check, game, words):
    got = check(game)
    assert got.marked()
    assert (got.status, words in got.text) == (1, True)


def test_a_broken_compiled_catalog_is_an_error(check):
    got = check(files={"locales/de/LC_MESSAGES/messages.mo": "nonsense"})
    assert (got.status, got.places) == (1, ["locales/de/LC_MESSAGES/messages.mo"])


def test_a_catalog_keyed_by_ids_passes(check, tussock):
    game = """
        def create():
            return Game(Hud(Label(_("hit_message").format(who="Ana"))))
    """
    check(game)
    tussock("i18n", "extract")
    spanish = PO + 'msgid "hit_message"\nmsgstr "{who} golpea"\n'
    assert check(game, {"locales/es/LC_MESSAGES/messages.po": spanish}).found == []


def test_a_mistake_in_json_is_explained(check):
    got = check(files={"media/own.json": '{"a": 1,\n// why\n"b": 2}'})
    assert got.places == ["media/own.json:2"]
    assert "no comments" in got.text


def test_catalog_faults_and_missing_glyphs_are_found(check, tussock):
    game = """
        TEXTS = _("Hello {name}"), _("Bye"), _("Star")
        def create():
            return Game(Hud(Label("\\U000f0001")))
    """
    check(game)
    tussock("i18n", "extract")
    german = (
        'msgid "Hello {name}"\nmsgstr "Hallo {nom}"\n\nmsgid "Bye"\nmsgstr ""\n\n'
        'msgid "Star"\nmsgstr "\U000f0002"\n'
    )
    files = {
        "locales/de/LC_MESSAGES/messages.po": PO + german,
        "locales/fr/LC_MESSAGES/messages.po": PO + "nonsense\n",
    }
    got = check(game, files)
    catalogs = ["de:4", "de:7", "de:10", "fr:4"]
    assert [re.sub(r"locales/|/LC.*po", "", each) for each in got.places] == ["app.py:8", *catalogs]
    assert "U+F0001" in got.found[0][2]
    assert "U+F0002" in got.found[3][2]


def test_a_translation_that_overflows_is_found_at_its_message(check, tussock):
    game = """
        class Sign(Node2D):
            def on_draw(self, canvas, view):
                canvas.text(_("Go on then"), 0, 0, width=100, max_lines=1)  # !
        def create():
            return Game(Sign())
    """
    assert check(game).found == []
    assert "In pseudo" in check(game, (), "--pseudo").text
    tussock("i18n", "extract")
    german = PO + 'msgid "Go on then"\nmsgstr "Dann geh doch bitte endlich weiter"\n'
    got = check(game, {"locales/de/LC_MESSAGES/messages.po": german})
    assert got.marked()
    assert "In de, 'Dann geh" in got.text


SCREENS = """
    class Cut(Widget):
        def __init__(self, text):
            super().__init__(min_width=60, min_height=30)
            self.words = text
        def on_paint(self, canvas):
            canvas.text(self.words, 0, 0, width=50, max_lines=1)
    class Title(Node2D):
        def on_add(self):
            self.add_node(Menu(Cut("in a closed menu"), visible=False))  # !
            self.add_node(Hud(Tabs({"A": Label("a"), "B": Cut("on another tab")})))  # !
            self.add_node(RadialMenu(Cut("while a key is held"), trigger="wheel"))  # !
        def on_control(self, actions):
            if actions.pressed("secret"):
                self.add_node(Hud(Cut(f"after {2} keys were hit")))  # !
    def credits():
        return Hud(Cut("in a named scene"))  # !
    def create():
        scenes = {"title": Title, "credits": credits, "end": Fresh(lambda score: Node2D())}
        keys = InputMap.default().merge({"secret": ["K"], "wheel": ["Q"]})
        return Game(SceneStack("title", scenes=scenes), input_map=keys)
"""


def test_overflows_are_found_in_scenes_closed_menus_tabs_and_after_scripts(check):
    got = check(SCREENS, settings='scripts = ["J K"]')
    assert got.marked()
    assert "2 of 3 named scenes, 2 closed menus, 1 key script" in got.text
    assert "in need of a key script: end" in got.text


def test_text_that_scrolls_by_is_let_be_and_text_that_stays_off_is_not(check):
    got = check("""
        class Ticker(Node2D):
            def on_update(self, dt):
                self.x -= 1
            def on_draw(self, canvas, view):
                canvas.text("The news goes by and by and by", 0, 0)
        class Lost(Node2D):
            def on_draw(self, canvas, view):
                canvas.text("Past the edge", 620, 40)  # !
        def create():
            root = Node2D()
            root.add_node(Ticker()), root.add_node(Lost())
            return Game(root)
    """)
    assert got.marked()


def test_a_crash_in_a_forced_state_is_a_note_unless_no_state_could_avert_it(check):
    game = """
        class Shop(Node2D):
            def on_update(self, dt):
                {shop}
        class Prize(Node2D):
            def on_enter(self, value):
                print(winner)
        class Title(Node2D):
            def on_add(self):
                self.add_node(DialogueBox())
                self.add_node(Menu(visible=False)).opened.connect(lambda: [][0])
                self.add_node(Menu(visible=False)).closed.connect(lambda: exit(3))
                pages = {{"Open": Label("a"), "Locked": Label("b", enabled=False)}}
                self.add_node(Hud(Tabs(pages, lambda index: {{0: 0}}[index])))
        def win():
            global winner
            winner = 1
        def create():
            return Game(SceneStack("a", scenes={{"a": Title, "shop": Shop, "prize": Prize}}))
    """
    got = check(game.format(shop="1 / 0"), (), "--strict")
    assert (got.status, got.found, got.text.count(": note: ")) == (0, [], 4)
    assert "app.py:8: note: Not checked in the scene 'shop': ZeroDivisionError" in got.text
    assert check(game.format(shop="misspelt  # !")).marked()


def test_a_crash_in_a_menu_that_a_key_opens_is_an_error(check):
    got = check("""
        def create():
            root = Node2D()
            root.add_node(Menu(visible=False))
            root.add_node(Menu(toggle="bag")).opened.connect(lambda: [][0])  # !
            return Game(root, input_map=InputMap({"bag": "B"}))
    """)
    assert got.marked()
    assert got.status == 1


def test_an_unreachable_scene_is_told_once(check):
    got = check("""
        def create():
            scenes = {"a": Node2D, "lost": Node2D}
            return Game(SceneStack("a", scenes=scenes, edges={"a": {"quit": Quit()}}))  # !
    """)
    assert got.marked()
    assert "No edge leads to the scene 'lost'" in got.text


def test_a_target_judges_the_frame_and_the_text(check):
    game = """
        class Sign(Node2D):
            def on_draw(self, canvas, view):
                canvas.text("Small print", 0, 0, size=12)
        def create():
            return Game(Sign())
    """
    assert check(game, (), "--target", "desktop").found == []
    got = check(game, (), "--target", "one-bit")
    assert got.places == ["app.py", "app.py:8"]
    assert "so it is shrunk" in got.found[0][2]
    assert "Give it a size of at least" in got.found[1][2]


def test_the_players_folders_are_never_touched(check, monkeypatch, tmp_path):
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path / "player"))
    got = check("""
        class Keeper(Node2D):
            def on_add(self):
                settings = self.system(Game).settings
                assert "seen" not in settings
                settings["seen"] = True
                settings.save()
        def create():
            game = Game(Keeper(), name="Dot")
            game.open_storage()
            game.settings["early"] = 1
            game.settings.save()
            return game
    """)
    assert got.found == []
    assert not (tmp_path / "player").exists()


def test_a_lone_file_is_checked_with_what_it_imports_and_no_other(check, tussock):
    check()
    shutil.copytree(HOME / "media", "lone/media")
    Path("lone/game.py").write_text(HEAD + "import dot_part\napp = Game(Sprite('bee.png'))")
    Path("lone/dot_part.py").write_text("def never(assets):\n    assets.image('ant.png')")
    Path("lone/other.py").write_text("Sprite('moth.png')")
    assert Outcome(tussock("check", "lone/game.py")).places == ["lone/dot_part.py:2"]


def test_the_projects_own_settings_are_checked_and_obeyed(check):
    assert check(settings='scripts = ["Entre"]').places == ["pyproject.toml:4"]
    assert "Did you mean 'scripts'" in check(settings='script = ["Enter"]').text
    files = {"old.py": "Sprite('moth.png')"}
    assert check(PLAIN, files).places == ["old.py:1"]
    assert check(PLAIN, files, settings='exclude = ["src/dot_hive/old.py"]').found == []


@pytest.mark.parametrize("option", ["--target=tv", "--keys=Entre", "--locale=de", "--skin=fur"])
def test_a_slip_in_an_option_is_not_blamed_on_the_game(check, option):
    got = check(PLAIN, (), option)
    assert (got.status, got.found) == (2, [])


def test_a_theme_keyword_is_an_asset_path_even_where_it_never_runs(check):
    game = 'def later():\n    return Menu(theme="wood.toml")  # !\n'
    assert check(game + PLAIN).marked()


@pytest.mark.parametrize("stuck", ["while True: pass", "threading.Event().wait()"])
def test_a_game_that_hangs_is_told_where(check, stuck):
    game = f"""
    import contextlib, threading

    class Stuck(Node2D):
        def on_control(self, actions):
            if actions.axis("move_x"):
                with contextlib.suppress(Exception):
                    {stuck}  # !

    def create():
        return Game(Stuck())
    """
    got = check(game, (), "--timeout", "1", "--keys", "Right", "--pseudo")
    assert got.status == 1
    assert got.marked()
    assert "hangs after the keys 'Right'" in got.text


def test_a_hang_on_import_leaves_the_files_checked(check):
    got = check("while True: pass  # !\n" + PLAIN, (), "--timeout", "0.3")
    assert got.marked()
    assert "hangs as it is made" in got.text
    assert "1 image" in got.text


def test_bitmap_fonts_are_checked_with_their_pages_and_characters(check):
    font = 'common lineHeight=8 base=7\npage id=0 file="{}"\n'
    font += "char id=65 x=0 y=0 width=4 height=4 xadvance=5\n"
    game = """
    class Sign(Node2D):
        def on_draw(self, canvas, view):
            canvas.text("A Z", 9, 9)  # !

    def create():
        return Game(Sign(), font="a.fnt", theme="pixel")
    """
    got = check(game, {"media/a.fnt": font.format("bee.png")})
    assert got.marked()
    assert "U+005A" in got.text
    grid = 'version = 1\nimage = "bee.png"\ncell = [8, 8]\n'
    files = {"a.fnt": font.format("gone.png"), "b.toml": grid, "c.xml": '<font><info size="8"/>'}
    got = check(files={f"media/{name}": text for name, text in files.items()})
    assert got.places == ["media/a.fnt:2", "media/b.toml:3", "media/c.xml:1"]


def test_a_world_that_names_a_missing_map_is_reported(check):
    got = check(
        files={"media/a.world": '{"maps": [{"fileName": "gone.tmx"}]}', "media/b.world": "#"}
    )
    assert "b.world" not in got.text
    assert "a.world" in got.text
    assert "'gone.tmx' cannot be read" in got.text


def test_an_emitters_file_is_loaded_and_its_path_is_looked_for(check):
    pytest.importorskip("tussock.fx")
    game = PLAIN + 'def later():\n    from tussock.fx import Emitter\n    Emitter("fir.toml")\n'
    outcome = check(game, {"media/fire.toml": "version = 1\n[emitter]\nrate = -1\n"})
    assert sorted(outcome.places) == ["app.py:10", "media/fire.toml:3"]


def test_every_kind_of_sheet_is_loaded_and_what_is_not_drawn_is_a_warning(check):
    frame = '<SubTexture name="a" x="0" y="0" width="4" height="4" flipX="true"/>'
    files = {
        "media/bee.xml": f'<TextureAtlas imagePath="bee.png">{frame}</TextureAtlas>',
        "media/own.xml": "<dialogue/>",
        "media/ui.atlas": "gone.png\nsize:4,4\na\nbounds:0,0,4,4\n",
        "media/hero.aseprite": "half",
    }
    got = check(PLAIN + 'def later():\n    return AnimatedSprite("boss.aseprite")\n', files)
    levels = {Path(place).name.partition(":")[0]: level for place, level, _ in got.found}
    errors = dict.fromkeys(["app.py", "hero.aseprite", "ui.atlas"], "error")
    assert levels == errors | {"bee.xml": "warning"}
    assert "3 sheets" in got.text


def test_a_games_other_files_are_not_refused_as_sheets(check):
    PIL.Image.new("P", (4, 4)).save(still := HOME / "media/still.gif")
    still.write_bytes(still.read_bytes().removesuffix(b";"))
    files = {"media/swatches.ase": "ASEF\0\1\0\0", "media/level.txt": "Level 1.2\nsize: 9\n"}
    got = check(files=files)
    assert (got.status, got.places) == (0, ["media/still.gif"])
