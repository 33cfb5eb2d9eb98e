"""The toolkit's words that a game shows are offered for translation, and reported until then."""

import re
from pathlib import Path

import pytest

from tussock.i18n import read_catalog

POLISH = Path("locales/pl/LC_MESSAGES/messages.po")
KEYBOARD = {"Cancel", "Done", "Back", "Start"}
GAME = """
from tussock.game import Game
from tussock.i18n import Catalogs, _
from tussock.scenegraph import Node2D
from tussock.ui import Hud, Label, Panel, VolumeSlider
from tussock.values import Key

class Hint(Node2D):
    def on_draw(self, canvas, view):
        canvas.text(_("Press {{key}}").format(key={key}), 8, 8)

def create():
    global game
    root = Node2D()
    root.add_node(Hint())
    root.add_node(Hud(Panel({widget})))
    game = Game(root, catalogs={catalogs})
    return game
"""


def offered():
    return {each.id for each in read_catalog("locales/messages.pot") if each.id}


def translate(path):
    header, _, entries = path.read_text("utf-8").partition("\n\n")
    filled = re.sub(r'msgid "(.*)"\nmsgstr ""', r'msgid "\1"\nmsgstr "ż \1"', entries)
    path.write_text(f"{header}\n\n{filled}", "utf-8")


@pytest.fixture
def game(source):
    def game(widget="VolumeSlider()", key="'Z'", catalogs="'locales'"):
        code = GAME.format(widget=widget, key=key, catalogs=catalogs)
        source(code if "VolumeSlider" in widget else code.replace(", VolumeSlider", ""))

    return game


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("from tussock.ui import VolumeSlider as V\nV()", {"Volume"}),
        ("import tussock.ui as u\nu.VolumeSlider(bus='music')", {"Music"}),
        ("import tussock.ui\ntussock.ui.VolumeSlider(bus)", {"Volume", "Music", "Sound effects"}),
        ("from tussock import ui\nclass Mine(ui.LanguagePicker): pass", {"Language"}),
        ("from tussock.ui import *\nrows = [FullscreenToggle]", {"Fullscreen"}),
        ("def f():\n from tussock.ui import TextEntry\n TextEntry()", KEYBOARD),
        ("from tussock.ui import OnScreenKeyboard", KEYBOARD),
        ("from tussock import ui, values\nui.Prompt([values.Key.TAB, values.Key.E])", {"Tab"}),
        ("from tussock import ui\nui.control_label('NumpadEnter')", {"Num {key}", "Enter"}),
        ("from tussock import ui\nui.Menu(ui.Label('a'), ui.Dialog('b'), ui.Slider())", set()),
        ("from tussock import ui\nui.VolumeSlider('music', a), ui.LanguagePicker(text=b)", set()),
        ("from tussock.ui import Prompt\ndef f(a: Prompt) -> list[Prompt]: pass", set()),
        ("from tussock.ui import Label\nfrom mine import Prompt\nPrompt('jump')", set()),
    ],
)
def test_the_template_has_just_the_words_that_the_code_can_show(source, code, words):
    source(code)
    assert offered() == words


@pytest.mark.parametrize("call", ["Prompt('jump')", "action_label(p, 'jump')", "Rebinder(rows)"])
def test_an_action_may_be_shown_as_any_key_or_button(source, call):
    source(f"from tussock import ui\nui.{call}")
    assert offered() >= {"Space", "Left click", "D-pad up", "Num {key}"}


def test_a_language_is_not_complete_until_the_toolkits_words_are(game, i18n, tussock):
    game()
    i18n("init", "pl", "de", "en_GB")
    own = 'msgid "Press {key}"\nmsgstr '
    for path in Path("locales").rglob("*.po"):
        path.write_text(path.read_text("utf-8").replace(f'{own}""', f'{own}"{{key}}!"'), "utf-8")
    report = '"Volume" (in the context "ui") of tussock.ui is shown untranslated in pl.'
    assert re.findall(r"(\w+)\WLC.*missing", output := i18n("status", "--strict", status=1)) == [
        "pl"
    ]
    checked = tussock("check", "game.py", "--strict")
    assert (report in output, report in checked.output, checked.exit_code) == (True, True, 1)
    assert tussock("check", "game.py").exit_code == 0
    translate(POLISH)
    i18n("status", "--strict")
    assert tussock("check", "game.py", "--strict").exit_code == 0
    POLISH.write_text(POLISH.read_text("utf-8").replace("msgctxt", "#, fuzzy\nmsgctxt"), "utf-8")
    assert "Remove its fuzzy mark" in i18n("status", "--strict", status=1)


def test_the_sources_own_language_needs_them_too(game, i18n, tussock):
    game(catalogs="Catalogs.load('locales', source='pl')")
    assert "tussock i18n init pl" in i18n("status", "game.py")
    assert "tussock i18n init pl" in tussock("check", "game.py", "--strict").output
    i18n("init", "pl")
    assert "Volume" in i18n("status", "--strict", "--source", "pl", status=1)
    translate(POLISH)
    i18n("status", "--strict", "game.py")


def test_a_fallback_that_the_toolkit_speaks_will_do(game, catalog, i18n):
    game(catalogs="Catalogs.load('locales', fallbacks={'ca': ['es']})")
    for locale in ("ca", "es"):
        catalog('msgid "Press {key}"\nmsgstr "{key}!"\n', locale)
    i18n("status", "--strict", "game.py")
    i18n("status", "--strict", status=1)


def test_a_word_that_the_game_no_longer_shows_fails_nothing(game, write, i18n):
    game()
    i18n("init", "pl")
    translate(POLISH)
    write("game.py", '_("Press {key}")')
    i18n("status", "--strict")


@pytest.mark.parametrize(
    ("key", "is_english"),
    [
        ("game.players.primary.prompt('fire')", True),
        ("game.key_label(Key.SPACE)", True),
        ("game.key_label(Key.E)", False),
    ],
)
def test_check_sees_a_key_name_that_no_catalog_can_translate(game, i18n, tussock, key, is_english):
    game("Label('1')", key)
    i18n("init", "pl")
    translate(POLISH)
    assert ("Use action_label" in i18n("status", "--strict")) == ("prompt" in key)
    result = tussock("check", "game.py", "--strict")
    report = "game.py:10: warning: In pl, the key name 'Space' is shown in English."
    assert (report in result.output, result.exit_code) == (is_english, is_english), result.output
