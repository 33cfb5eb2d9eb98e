import re
from pathlib import Path

import pytest

CODE = '_("Hi {name}")\nngettext("{n} seed", "{n} seeds")\n'
HI = 'msgid "Hi {name}"\nmsgstr "Hallo {name}"\n'
SEEDS = 'msgid "{n} seed"\nmsgid_plural "{n} seeds"\nmsgstr[0] "Korn"\nmsgstr[1] "{n} Körner"\n'
GERMAN = Path("locales/de/LC_MESSAGES/messages.po")
UNDRAWN = "\U00013000"  # An Egyptian hieroglyph, which no bundled font has.


def row(output, locale):
    return re.search(rf"^ *{re.escape(locale)} +(.*)", output, re.M)[1].split()


def test_a_finished_language_passes(source, catalog, i18n):
    source(CODE)
    catalog(HI + SEEDS)
    output = i18n("status", "--strict")
    assert row(output, "de") == ["2/2", "0", "0", "0", "0", "0"]
    assert output.endswith("No problems.\n")


@pytest.mark.parametrize(
    ("entries", "finding", "column"),
    [
        (SEEDS, ': missing: "Hi {name}" is not here', 1),
        (HI.replace("Hallo {name}", "") + SEEDS, ":6: missing:", 1),
        ("#, fuzzy\n" + HI + SEEDS, ":7: fuzzy:", 2),
        (HI.replace("o {name}", "o {nom}") + SEEDS, ":6: placeholder:", 3),
        (HI.replace("o {name}", "o {name.x}") + SEEDS, ":6: placeholder:", 3),
        (HI + SEEDS + 'msgstr[2] "x"', ':8: plural: "{n} seed" has 3 forms', 4),
        (HI + SEEDS.replace('"Korn"', '""'), ':8: plural: "{n} seed" has nothing in msgstr[0]', 4),
        (HI + 'msgid "{n} seed"\nmsgstr "Korn"', ':8: plural: "{n} seed" has another plural', 4),
        (HI.replace("Hallo", UNDRAWN) + SEEDS, ":6: glyph: The game's fonts lack U+13000", 5),
    ],
)
def test_each_fault_is_placed_and_fails_only_when_strict(
    source, catalog, i18n, entries, finding, column
):
    source(CODE)
    catalog(entries)
    output = i18n("status", "--strict", status=1)
    assert f"{GERMAN}{finding}" in output
    assert row(output, "de") == ["1/2", *(str(int(each == column)) for each in range(1, 6))]
    assert i18n("status") == output


def test_a_rule_copied_from_another_language_fails(source, catalog, i18n):
    source(CODE)
    catalog(HI + SEEDS, "fr", "nplurals=2; plural=(n > 1);")
    i18n("status", "--strict")
    catalog(HI + SEEDS, "ru")
    assert "nplurals=2, too few for ru" in i18n("status", "--strict", status=1)


def test_a_template_is_stale_when_messages_change_but_not_when_they_move(
    source, write, catalog, i18n
):
    source(CODE)
    catalog(HI + SEEDS + 'msgid "Bye"\nmsgstr "Ade"')
    write("game.py", "\n\n" + CODE)
    i18n("status", "--strict")
    write("game.py", CODE.replace("Hi {name}", "Bye"))
    output = i18n("status", "--strict", status=1)
    assert 'game.py:1: stale: "Bye"' in output
    assert re.search(r'messages.pot:\d+: stale: "Hi {name}" is no longer used', output)


@pytest.mark.parametrize(("call", "status"), [("_(name)", 0), ('_(f"{name}")', 1)])
def test_an_f_string_fails_and_a_variable_does_not(source, catalog, i18n, call, status):
    source(CODE + call)
    catalog(HI + SEEDS)
    assert "game.py:3: " in i18n("status", "--strict", status=status)


def test_a_region_need_hold_only_what_differs(source, catalog, i18n):
    source(CODE)
    catalog(HI + SEEDS)
    catalog(HI, "de_AT")
    catalog("", "en_GB")
    i18n("status", "--strict")
    assert row(i18n("status", "--strict", "--source", "fr", status=1), "en_GB")[0] == "0/2"


def test_a_folder_with_no_catalogs_does_not_pass(source, i18n):
    source(CODE)
    assert "There is no catalog here" in i18n("status", "--strict", status=1)


def test_a_broken_catalog_always_fails_and_hides_no_other(source, catalog, i18n):
    source(CODE)
    catalog('msgid "a')
    catalog(HI + SEEDS, "nl")
    output = i18n("status", status=1)
    assert f"{GERMAN}:6: broken:" in output
    assert (row(output, "de")[0], row(output, "nl")[0]) == ("broken", "2/2")


def test_text_from_files_reaches_the_terminal_as_text(source, catalog, tussock):
    source(r'_("[red]\x1b[2J\x9b\u202e\n:smile:")')
    catalog("")
    catalog("", "[bold]x")
    output = tussock("i18n", "status").output
    assert r'"[red]\x1b[2J\x9b\u202e\n:smile:"' in output
    assert row(output, "[bold]x")[0] == "broken"


def test_the_games_own_fonts_count(source, write, catalog, i18n):
    font = Path("/usr/share/fonts/truetype/noto/NotoSansEgyptianHieroglyphs-Regular.ttf")
    if not font.exists():
        pytest.skip("needs system package: fonts-noto-core")
    source(CODE)
    catalog(HI.replace("Hallo", UNDRAWN) + SEEDS)
    write(
        "main.py",
        f"""
        from tussock.game import App
        from tussock.text import FontStack
        create = lambda: App(font=FontStack(locales={{"de": [{str(font)!r}]}}))
        plain = App
        """,
    )
    i18n("status", "--strict", "--font", str(font))
    i18n("status", "--strict", "main.py")
    i18n("status", "--strict", "main.py:plain", status=1)
    assert "game.py" in i18n("status", "--font", "game.py", status=1)


def test_unifont_does_not_fill_in_for_a_games_own_font(source, write, catalog, i18n):
    source(CODE)
    catalog(HI.replace("Hallo", "日本") + SEEDS, "ja")
    write(
        "main.py",
        """
        from importlib.resources import files
        from tussock.game import App
        from tussock.text import FontStack
        latin = files("tussock.text") / "fonts" / "DejaVuSans.ttf"
        create = lambda: App(font=FontStack(locales={"ja": latin}))
        plain = lambda: App(font=latin)
        """,
    )
    assert "lack U+65E5, U+672C" in i18n("status", "--strict", "main.py", status=1)
    i18n("status", "--strict", "main.py:plain")


def test_the_sources_own_characters_are_checked(source, i18n):
    source(f'_("{UNDRAWN}"), _("a\\n\\tb")')
    assert re.findall(r".*glyph.*U\+\w+", i18n("status")) == [
        "game.py:1: glyph: The game's fonts lack U+13000"
    ]


@pytest.mark.parametrize(("form", "status"), [("{keys}", 1), ("{keys:or}", 0)])
def test_a_translation_that_loses_a_format_fails(source, catalog, i18n, form, status):
    source('_("Press {keys:or}")')
    catalog(f'msgid "Press {{keys:or}}"\nmsgstr "Drücke {form}"\n')
    assert ("write {keys:or}" in i18n("status", "--strict", status=status)) == bool(status)


def test_broken_tags_fail_and_moved_ones_do_not(source, catalog, i18n):
    source('_("Press <jump/> for <b>gold</b>")')
    entry = 'msgid "Press <jump/> for <b>gold</b>"\nmsgstr "{}"\n'
    catalog(entry.format("<b>Gold</b> mit <jump/>"))
    i18n("status", "--strict")
    catalog(entry.format("<b>Gold mit Sprung"))
    output = " ".join(i18n("status", "--strict", status=1).split())
    assert f"{GERMAN}:6: tag:" in output
    assert "lacks <jump/> and never closes <b>" in output


def test_a_message_that_closes_no_tag_gets_a_note(source, i18n):
    source('_("<bold>Gold</b>")')
    assert "</b>, which closes no tag" in " ".join(i18n("status").split())
