"""Both demos in every language: whole catalogs, and screens that their text fits."""

import itertools
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
import uharfbuzz as hb

import tussock_arena
import tussock_meadow
from tussock.draw import Canvas
from tussock.testing import VirtualPlatform
from tussock.values import Rect
from tussock_arena.art import PANEL
from tussock_arena.autopilot import Autopilot as ArenaPilot
from tussock_arena.world.waves import WAVES
from tussock_meadow.autopilot import Autopilot as MeadowPilot
from tussock_meadow.progress import Progress
from tussock_meadow.world.things import Door, Pen, Sign, Star

LOCALES = ("en", "ar", "de", "ja", "ru")
NAMES = ["English", "العربية", "Deutsch", "日本語", "Русский"]
EXAMPLES = Path(__file__).parents[2] / "apps" / "examples"

each_app = pytest.mark.parametrize("app", [tussock_arena, tussock_meadow], ids=["arena", "meadow"])


def tour_title(h):
    yield "title"
    h.keys("Tab")
    pad = h.join()
    yield "title, seated"
    pad.tap("B")
    pad.unplug()
    h.keys("Tab Backspace")


def tour_pause(h, pad):
    pad.unplug()
    h.step(2)
    yield "pause"
    pad.plug()
    pad.tap("A")
    pad.tap("A")


def tour_arena(h):
    yield from tour_title(h)
    pilots = ArenaPilot(h, 3)
    battle = pilots.battle
    battle.ships[0].score = 123_456
    yield "three players"
    h.join()
    battle.ships[1].shields, battle.waves.number = 0, WAVES
    yield "four players"
    yield from tour_pause(h, pilots.pads[0])
    battle.timer.start(0.1)
    h.wait(2)
    yield "won"
    h.keys("Enter Enter")
    h.find(type(battle)).core.health = 0
    h.wait(2)
    yield "lost"


def tour_meadow(h):
    yield from tour_title(h)
    pilots = MeadowPilot(h, 3)
    world, meadow = pilots.world, pilots.world.meadow
    yield "three players"
    h.activate("Ready", h.join().player)
    lamb, (door,) = world.lambs[0], meadow.here(Door)
    places = [each.position for each in (lamb, *meadow.here(Sign))]
    for hero, place in zip(world.heroes, [*places, door.collider.bounds.center], strict=True):
        hero.teleport(*place)
    h.wait(0.5)
    yield "a lamb, the signs and the cave"
    world.heroes[0].teleport(*meadow.here(Pen)[0].collider.bounds.center)
    (way_out,) = world.places["cave"].here(Door)
    world.heroes[3].teleport(way_out.x + 8, way_out.y + 4)
    h.wait(0.5)
    assert lamb.is_home
    assert world.place_of(world.heroes[3]) is meadow
    yield "the pen"
    yield from tour_pause(h, pilots.pads[0])
    stars = [each.key for each in world.find_nodes(Star)] + world.progress.stars
    h.game.scenes.replace(
        "adventure", Progress(stars, [each.key for each in world.lambs], seconds=143)
    )
    h.wait(5)
    yield "ending"


TOURS = {tussock_arena: tour_arena, tussock_meadow: tour_meadow}


@pytest.fixture
def panels(monkeypatch):
    """Where each panel is drawn. Meadow's are nine-slices, and arena's have one colour."""
    drawn = []

    def spy(name, box_of):
        original = getattr(Canvas, name)

        def draw(canvas, *args, **options):
            if box := box_of(*args, **options):
                drawn.append(canvas.transform.bounds(Rect(*box)))
            original(canvas, *args, **options)

        monkeypatch.setattr(Canvas, name, draw)

    spy("nine_slice", lambda picture, *box, **options: box)
    spy("rect", lambda *box, color=None, **options: color == PANEL and box)
    return drawn


def holds(outer, inner):
    return outer.grown(0.5).intersection(inner) == pytest.approx(inner)


@each_app
@pytest.mark.parametrize("size", [(640, 480), (1280, 720)], ids=["640", "1280"])
@pytest.mark.parametrize("locale", [*LOCALES, "pseudo"])
def test_every_screen_fits_its_text_in_every_language(harness, panels, app, size, locale):
    h = harness(app.create(*size), locale=locale)
    (font,) = Path(app.__file__).parent.glob("media/fonts/*.otf")
    japanese = set(map(chr, hb.Face(font.read_bytes()).unicodes))
    for screen in TOURS[app](h):
        panels.clear()
        texts = h.render().texts
        assert texts, screen
        assert panels, screen
        for text in texts:
            where, box = f"{screen}: {text.text!r}", text.bounds
            assert holds(Rect(*text.clip), box), where
            assert not text.truncated, where
            assert box.height >= 9, f"{where} has shrunk too far to be read."
            wide = {each for each in text.text if unicodedata.east_asian_width(each) in "WF"}
            assert wide <= japanese, f"{where}. Run: python -m tools.cjk_fonts"
        if screen == "pause":  # It lies over the HUDs, and is drawn last.
            texts, panels[:-1] = texts[-5:], []
        for text, panel in itertools.product(texts, panels):
            assert holds(panel, text.bounds) or not panel.overlaps(text.bounds), (screen, text.text)
        for one, other in itertools.combinations(texts, 2):
            assert not one.bounds.grown(-0.5).overlaps(other.bounds), (screen, one.text, other.text)


@each_app
def test_the_tour_shows_no_word_that_cannot_be_translated(harness, app):
    h = harness(app.create(640, 480), locale="pseudo")
    plain = {text for _ in TOURS[app](h) for text in h.texts() if not text.startswith("«")}
    words = {text for text in plain if len(text) > 1 and any(map(str.isalpha, text))}
    assert words - {*NAMES, "F11"} == {"W A S D"}


@each_app
def test_a_key_or_any_pad_cycles_the_language_on_the_title(harness, app):
    h = harness(app.create(640, 480))
    pad, seen = h.gamepad(), []
    for press in [lambda: h.keys("L")] * 3 + [lambda: pad.tap("Y")] * 2:
        assert NAMES[len(seen)] in h.texts()
        seen.append((h.game.locale, tuple(h.texts())))
        press()
    assert [locale for locale, _ in seen] == list(LOCALES)
    assert len({texts for _, texts in seen}) == len(LOCALES)
    assert h.game.locale == "en"


@each_app
def test_a_game_starts_in_the_language_of_the_system_and_cycles_on_from_it(harness, app):
    h = harness(app.create(640, 480), platform=VirtualPlatform(locales=["fr-FR", "de-AT"]))
    assert any("Vollbild" in text for text in h.texts())
    h.keys("L")
    assert h.game.locale == "ja"
    assert not h.platform.caption.isascii()


@each_app
@pytest.mark.parametrize(("locale", "on_right"), [("de", False), ("ar", True)])
def test_the_hud_is_on_the_side_that_lines_start_from(harness, app, locale, on_right):
    h = harness(app.create(640, 480), locale=locale)
    h.keys("Enter Enter" if app is tussock_arena else "Enter Enter Enter wait")
    (count,) = (text for text in h.render().texts if text.text in ("0", "0/10"))
    assert (count.bounds.x > 320) == on_right


def test_a_sign_in_the_map_is_read_in_the_players_language(harness):
    h = harness(tussock_meadow.create(640, 480), locale="de")
    pilots = MeadowPilot(h, 1)
    pilots.tour([pilots.world.meadow.here(Sign)[0].position])
    assert "Lämmer im Sturm entlaufen! Bitte hierher zurückbringen." in h.texts()


@pytest.mark.parametrize(
    ("target", "locales"),
    [
        ("arena", Path(tussock_arena.__file__).with_name("locales")),
        ("meadow", Path(tussock_meadow.__file__).with_name("locales")),
        (EXAMPLES / "localization.py", EXAMPLES / "translations"),
        (EXAMPLES / "rich_text.py", EXAMPLES / "rich_translations"),
    ],
    ids=["arena", "meadow", "localization", "rich_text"],
)
def test_the_catalogs_pass_the_strict_check_and_say_who_translated_them(target, locales):
    command = [sys.executable, "-c", "from tussock.cli import main; main()", "i18n", "status"]
    command += ["--strict", "-C", locales.parent, "--locales", locales.name, target]
    if locales.parent == EXAMPLES:
        command += [f"--exclude={each.name}" for each in EXAMPLES.glob("*.py") if each != target]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0, result.stdout + result.stderr
    catalogs = sorted(locales.glob("*/LC_MESSAGES/messages.po"))
    wanted = ("ar", "de") if locales.name == "rich_translations" else LOCALES[1:]
    assert tuple(path.parents[1].name for path in catalogs) == wanted
    assert all("# Model-translated." in path.read_text(encoding="utf-8") for path in catalogs)
