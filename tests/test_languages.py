"""A game's language, from its folder of catalogs to what each player sees."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.game import App, Game
from tussock.i18n import CatalogError, LocaleError, MissingMessageError, Translator, _
from tussock.scenegraph import Input, Node2D, PlayerLayer, Players, WorldView
from tussock.testing import Harness, VirtualPlatform
from tussock.ui import Label, LanguagePicker, Menu
from tussock.values import Color

HELLO = _("Hello")
WORDS = {"de": "Hallo", "ja": "こんにちは", "ar": "مرحبا"}
GAME = """
from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import Node2D

class Sign(Node2D):
    def on_draw(self, canvas, view):
        canvas.text(_("Hello"), 4, 4)
        canvas.text(_("Untranslated"), 4, 24)

def create():
    return Game(Sign(), width=120, height=48)
"""


class Sign(Node2D):
    def __init__(self, text=HELLO):
        super().__init__()
        self.text = text

    def on_draw(self, canvas, view):
        canvas.text(self.text, 4, 4, spans={"b": Color.WHITE})


@pytest.fixture
def locales(tmp_path):
    for locale, word in WORDS.items():
        path = tmp_path / "locales" / locale / "LC_MESSAGES" / "messages.po"
        path.parent.mkdir(parents=True)
        path.write_text(f'msgid "Hello"\nmsgstr "{word}"\n', encoding="utf-8")
    return tmp_path / "locales"


@pytest.mark.parametrize(
    ("own", "asked", "preferred", "locale", "text"),
    [
        (None, None, (), "en", "Hello"),
        (None, None, ("fr", "de-AT", "ja"), "de-AT", "Hallo"),
        ("en", None, ("de",), "en", "Hello"),
        ("ja", "ar", ("de",), "ar", "مرحبا"),
    ],
)
def test_a_game_starts_in_the_players_language_unless_given_one(
    harness, locales, own, asked, preferred, locale, text
):
    game = Game(Sign(), catalogs=locales, locale=own, caption=_("Hello"))
    h = harness(game, locale=asked, platform=VirtualPlatform(locales=preferred))
    assert (game.locale, h.texts(), h.platform.caption) == (locale, [text], text)


def test_a_switch_changes_the_picture_the_caption_and_the_system_that_a_node_kept(harness, locales):
    h = harness(Game(Sign(), catalogs=locales, caption=_("Hello")))
    kept = h.game.root.system(Translator)
    h.game.locale = "de"
    assert (h.texts(), h.platform.caption, kept.gettext("Hello")) == (["Hallo"], "Hallo", "Hallo")
    kept.locale = "ja"
    assert (h.game.locale, h.game.caption) == ("ja", "こんにちは")


def test_a_switch_redraws_an_app_that_thinks_nothing_has_changed(harness, locales):
    class Still(App):
        draws = 0

        def needs_redraw(self):
            return False

        def on_draw(self, canvas):
            self.draws += 1

    h = harness(Still(catalogs=locales))
    for locale in ("en", "en", "de", "de"):
        h.app.locale = locale
        h.frame()
    assert h.app.draws == 2


def test_a_players_own_language_fills_their_view_and_layer_and_no_more(harness, locales):
    root = Node2D()
    game = Game(root, catalogs=locales, seats=2, locale="de")
    root.add_node(WorldView()).add_node(Sign())
    for player in game.players:
        root.add_node(PlayerLayer(player)).add_node(Sign())
    root.add_node(Sign())
    h = harness(game)
    first, second = game.players.primary, h.join().player
    second.locale = "ja_JP"
    assert h.texts(second) == ["こんにちは"] * 2
    assert h.texts(first) == ["Hallo"] * 3
    game.locale = "en"
    said = [game.translator.for_player(each).gettext("Hello") for each in (first, second)]
    assert (said, first.locale, second.locale) == (["Hello", "こんにちは"], None, "ja-JP")
    second.locale = None
    assert set(h.texts()) == {"Hello"}


def test_players_outside_a_game_say_that_they_know_no_languages():
    with pytest.raises(ValueError, match="language_for"):
        Players(Input()).primary.locale = "de"


def test_a_missing_message_fails_a_test_but_only_in_another_language(harness, locales):
    h = harness(Game(Sign(_("New")), catalogs=locales))
    assert h.texts() == ["New"]
    h.game.locale = "de"
    with pytest.raises(MissingMessageError, match="'New' has no translation for de"):
        h.texts()
    lenient = harness(Game(Sign(_("New")), catalogs=locales), locale="de", on_missing="fallback")
    assert lenient.texts() == ["New"]


def test_tags_are_read_in_a_message_and_not_in_a_players_name(harness):
    h = harness(Game(Sign(_("<b>Hi</b> {who}").format(who="<b>x"))))
    assert h.texts() == ["Hi <b>x"]


def test_two_games_that_share_catalogs_keep_their_own_languages(harness, locales):
    one = harness(Game(Sign(), catalogs=locales), locale="de")
    other = harness(Game(Sign(), catalogs=one.game.translator.catalogs), locale="ar")
    one.game.locale = "ja"
    assert (one.texts(), other.texts()) == (["こんにちは"], ["مرحبا"])


def test_a_failed_switch_leaves_the_game_playing_in_its_language(harness, locales):
    (locales / "ja/LC_MESSAGES/messages.po").write_text('msgid "Hello"\nmsgstr "oops\n')
    h = harness(Game(Sign(), catalogs=locales), locale="de")
    with pytest.raises(CatalogError, match=r"messages\.po, line 2"):
        h.game.locale = "ja"
    with pytest.raises(LocaleError):
        h.game.locale = "Japanese"
    assert h.texts() == ["Hallo"]


@pytest.fixture(params=["po", "mo"])
def broken(locales, request):
    """The Arabic catalog cannot be read."""
    (locales / "ar/LC_MESSAGES/messages.po").unlink()
    (locales / f"ar/LC_MESSAGES/messages.{request.param}").write_text('msgid "Hello"\nmsgstr "x\n')
    return locales


@pytest.mark.parametrize(("own", "preferred"), [("ar", ()), (None, ("ar-EG",))])
def test_a_broken_catalog_starts_a_player_in_the_fallback_and_fails_a_test(
    harness, broken, caplog, own, preferred
):
    def start(**options):
        game = Game(Sign(), catalogs=broken, locale=own)
        return harness(game, platform=VirtualPlatform(locales=preferred), **options)

    h = start(on_missing="fallback")
    assert (h.texts(), h.game.translator.direction) == (["Hello"], "ltr")
    assert caplog.text.count("messages.") == 1
    with pytest.raises(CatalogError):
        start()


@pytest.mark.parametrize("per_player", [False, True])
def test_the_picker_steps_through_a_broken_language(harness, broken, caplog, per_player):
    root = Node2D()
    game = Game(root, catalogs=broken)
    layer = root.add_node(PlayerLayer(game.players.primary))
    layer.add_node(Menu(Label(HELLO), LanguagePicker(per_player=per_player)))
    h, seen = harness(game, on_missing="fallback"), []
    for key in ("Right", "Right", "Left"):
        h.keys(key)
        seen.append(h.texts()[0])
    assert seen == ["Hello", "Hallo", "Hello"]
    assert caplog.text.count("messages.") == 1


def test_a_harness_that_cannot_have_its_locale_closes_its_platform():
    platform = VirtualPlatform()
    with pytest.raises(LocaleError):
        Harness(Game(Sign()), locale="?", platform=platform)
    assert not platform.is_open


def test_shot_draws_the_catalogs_beside_the_game_gaps_and_all(locales, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "german.py").write_text(GAME.replace('_("Hello")', '"Hallo"'))

    def shot(name, *options, **environment):
        arguments = ["shot", str(tmp_path / name), str(tmp_path / "out.png"), *options]
        result = CliRunner().invoke(main, arguments, env={"TUSSOCK_LOCALE": None} | environment)
        assert result.exit_code == 0, result.output
        return (tmp_path / "out.png").read_bytes(), result.stderr

    assert shot("game.py", "--locale", "de_AT") == shot("german.py") != shot("game.py")
    assert shot("game.py", TUSSOCK_LOCALE="de") == shot("german.py")
    assert "No catalog suits fr. The game has en, ar, de, ja." in shot("game.py", "--locale=fr")[1]


def test_a_game_with_no_catalogs_starts_without_babel(tmp_path):
    program = GAME + (
        "import sys\nfrom tussock.testing import Harness, VirtualPlatform\n"
        "with Harness(create(), platform=VirtualPlatform(locales=['de'])) as h:\n"
        "    print(h.texts()[0], 'babel' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.split() == ["Hello", "False"]
