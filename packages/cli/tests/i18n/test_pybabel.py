"""pybabel's commands, as docs/how-to/babel.md gives them, make the same catalogs as ours."""

import re
import shutil
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

POLISH = Path("locales/pl/LC_MESSAGES/messages.po")
EXTRACT = ("extract", "-F", "babel.cfg", "--ignore-dirs=.*", "-o", "locales/messages.pot", ".")
FILES = ("-i", "locales/messages.pot", "-d", "locales")
MORE = """
from tussock import ui
# Translators: A heading.
TITLE = _("Controls").format(x=name(pgettext("deep", "Keys")))
ui.Rebinder(ngettext("{n} row", "{n} rows"))
"""


def contents():
    """All that the catalogs say of each message, in order, however their comments are wrapped."""
    found = {}
    for path in sorted(Path("locales").rglob("*.po*")):
        with path.open("rb") as file:
            catalog = read_po(file, abort_invalid=True)
        found[path] = [
            (m.context, m.id, m.string, m.flags, set(m.locations), " ".join(m.auto_comments))
            for m in (*catalog, *catalog.obsolete.values())
            if m.id
        ]
        found[path].append(catalog.plural_forms)
    return found


@pytest.mark.parametrize("template", ["topdown", "platformer", "grid", "minimal"])
def test_a_round_in_a_new_project_gives_the_same_catalogs(
    tussock, i18n, pybabel, write, monkeypatch, template
):
    source = "git+https://example.invalid/tussock.git"
    assert tussock("new", "bee", "--template", template, "--source", source).exit_code == 0
    ours, theirs = Path("bee/src/bee").absolute(), Path("copy").absolute()
    write(ours / "_screens/more.py", MORE)
    write(ours / "tests/helper.py", '_("Not shown")')
    write(ours / "media/A.TMX", '<map><properties><property value="_(Hi)"/></properties></map>')
    shutil.copytree(ours, theirs)
    monkeypatch.chdir(ours)
    for command in (["extract"], ["init", "pl"], ["update"]):
        i18n(*command)
    expected = contents()
    assert {"Keys", "Hi", "Space", "Swap"} <= {each[1] for each in expected[POLISH]}
    monkeypatch.chdir(theirs)
    pybabel(*EXTRACT)
    pybabel("init", *FILES, "-l", "pl")
    pybabel("update", *FILES, "--no-fuzzy-matching")
    pybabel("compile", "-d", "locales")
    assert contents() == expected
    assert "stale" not in i18n("status")


@pytest.mark.parametrize("library", [[], ["--library", "tussock.ui"]])
def test_a_round_drops_none_of_the_toolkits_translated_words(write, i18n, pybabel, library):
    write("game.py", "from tussock import ui\nui.VolumeSlider(), _('Play')")
    write("babel.cfg", "[tussock: **]")
    i18n("extract", *library)
    i18n("init", "pl")
    text = re.sub(
        r'msgid "(.+)"\nmsgstr ""', r'msgid "\1"\nmsgstr "ż \1"', POLISH.read_text("utf-8")
    )
    POLISH.write_text(text, "utf-8")
    before = contents()
    assert len(before[POLISH]) > 70 if library else len(before[POLISH]) == 3
    pybabel(*EXTRACT)
    pybabel("update", *FILES)
    assert contents() == before
    i18n("extract")
    i18n("update")
    assert contents() == before
    i18n("status", "--strict")


def test_text_that_cannot_be_extracted_is_reported_there_too(write, pybabel, capsys):
    write("game.py", '_("Hi " + name)')
    write("babel.cfg", "[tussock: **]")
    Path("locales").mkdir()
    pybabel(*EXTRACT)
    assert "game.py:1: source: _() needs each message" in capsys.readouterr().err
