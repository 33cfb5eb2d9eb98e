from pathlib import Path

import pytest

from tussock.i18n import Catalogs, Library

BACK = 'msgctxt "kit"\nmsgid "Back"\nmsgstr "{}"\n'
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


@pytest.fixture
def kit(write, source, monkeypatch):
    """An installed library that has German, beside a game with no text of its own."""
    write(".site/kit/__init__.py", "raise SystemExit('imported')")
    write(".site/kit/locales/messages.pot", HEADER + BACK.format(""))
    write(".site/kit/locales/de/LC_MESSAGES/messages.po", HEADER + BACK.format("Zurück"))
    monkeypatch.syspath_prepend(Path(".site").absolute())
    source("")
    return Path(".site/kit/locales")


def test_a_game_adds_a_language_to_a_library_that_it_names_once(kit, i18n):
    assert "(1 message)" in i18n("extract", "--library", "kit")
    assert "up to date (1 message)" in i18n("extract")
    i18n("init", "de", "pl")
    notes = [line for line in i18n("status", "--strict").splitlines() if ": note: " in line]
    assert [Path(line.split(":")[0]).parts[1] for line in notes] == ["pl"]
    polish = Path("locales/pl/LC_MESSAGES/messages.po")
    polish.write_text(polish.read_text("utf-8").replace(BACK.format(""), BACK.format("Wstecz")))
    assert "note" not in i18n("status", "--strict")
    back = Library(kit).pgettext("kit", "Back")
    said = [Catalogs.load("locales").translator(each).translate(back) for each in ("de", "pl")]
    assert said == ["Zurück", "Wstecz"]


def test_a_new_version_of_the_library_does_not_fail_the_games_build(kit, i18n, write):
    i18n("extract", "--library", "kit")
    i18n("init", "pl")
    write(kit / "messages.pot", HEADER + 'msgctxt "kit"\nmsgid "Go back"\nmsgstr ""\n')
    assert "No problems" in i18n("status", "--strict")


def test_a_wrong_placeholder_in_an_override_does_fail_it(kit, i18n, catalog):
    i18n("extract", "--library", "kit")
    catalog(BACK.format("Zurück {x}"))
    assert "placeholder" in i18n("status", "--strict", status=1)


@pytest.mark.parametrize("name", ["kat", "../kit", ""])
def test_an_unknown_library_is_an_error(kit, i18n, name):
    assert f"No installed package {name!r}" in i18n("extract", "--library", name, status=1)


def test_a_library_that_an_older_template_names_is_kept(kit, i18n, write):
    header = HEADER.replace('\\n"', '\\nX-Libraries: kit\\n"')
    template = write("locales/messages.pot", f"{header}#: kit\n{BACK.format('')}")
    i18n("init", "de")
    i18n("status", "--strict")
    assert "(1 message)" in i18n("extract")
    assert "X-Libraries" not in template.read_text()
    assert Path("locales/libraries.txt").read_text() == "kit\n"
    write("locales/libraries.txt", "\ufeff# kit\r\n")
    assert "(0 messages)" in i18n("extract")
    assert "(1 message)" in i18n("extract", "--library", "kit")
