import io
import os
from pathlib import Path

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po

TEMPLATE = Path("locales/messages.pot")
CODE = """
# Translators: On the title screen.
# Keep it short.
TITLE = _("Start")
# Not for translators.
SEEDS = ngettext("{n} seed", "{n} seeds", len(bag))
OPEN = pgettext("door", "Open"), npgettext("bag", "one " "key", "keys", 2)
LONG = tr.gettext(
    # Translators: A sign.
    'Say "hi"\\n\\tto 100% sure ünï'
)
"""


def messages():
    with TEMPLATE.open("rb") as file:
        return {each.id: each for each in read_po(file, abort_invalid=True) if each.id}


def test_it_finds_what_pybabel_finds(source):
    assert "(5 messages)" in source(CODE)
    ours = [(m.locations[0][1], m.id, m.auto_comments, m.context) for m in messages().values()]
    theirs = list(extract("python", io.BytesIO(CODE.encode()), comment_tags=["Translators:"]))
    assert ours[:4] == theirs[:4]
    assert ours[0][2] == ["Translators: On the title screen.", "Keep it short."]
    # Babel passes over a comment inside the brackets.
    assert ours[4] == (10, theirs[4][1], ["Translators: A sign."], None)


def test_only_a_message_with_placeholders_has_a_format_flag(source, msgfmt):
    source(CODE)
    text = TEMPLATE.read_text("utf-8")
    assert text.count("-format") == 1
    assert '#, python-brace-format\nmsgid "{n} seed"' in text
    assert msgfmt(TEMPLATE) is not None


def test_it_finds_messages_deep_in_other_expressions(source):
    source("""_("a").format(x=name(_("b"))); tr.gettext("c", x=[f"{_('d')}"])""")
    assert set(messages()) == {"a", "b", "c", "d"}


@pytest.mark.parametrize(
    ("call", "report"),
    [
        ('_(f"Hi {name}")', "source: _() is given an f-string"),
        ('_("Hi " + name)', "source: _() needs each message written out whole"),
        ('_("Hi {}".format(name))', "source: _() needs each"),
        ('_("a" if x else "b")', "source: _() needs each"),
        ('ngettext("a")', "source: ngettext() needs each"),
        ('_("")', "source: _() is given text that is empty"),
        ('_("\\ud800")', "source: _() is given text that is empty, or that no catalog"),
        ("_(name)", 'note: _() is given "name", which is not a literal'),
    ],
)
def test_what_is_not_a_literal_is_reported_and_not_extracted(source, call, report):
    assert f"game.py:2: {report}" in source(f"x = 1\n{call}\n")
    assert messages() == {}


def test_two_plurals_of_one_message_are_reported(source):
    assert "game.py:2: source:" in source('ngettext("a", "b")\nngettext("a", "c")')


def test_the_same_source_gives_the_same_bytes_and_writes_nothing(source):
    source(CODE)
    first = TEMPLATE.read_bytes()
    os.utime(TEMPLATE, (0, 0))
    assert "is up to date" in source(CODE)
    assert TEMPLATE.stat().st_mtime == 0
    TEMPLATE.write_text("<<<<<<< HEAD")
    source(CODE)
    assert TEMPLATE.read_bytes() == first
    assert b"Creation-Date" not in first


def test_an_edited_header_is_kept(source):
    source('_("a")')
    TEMPLATE.write_text("# Mine\n" + TEMPLATE.read_text().replace("work", "Moles 2"))
    source('_("b")')
    assert TEMPLATE.read_text().startswith("# Mine\n")
    assert "Moles 2" in TEMPLATE.read_text()


def test_only_the_games_own_files_are_read(write, i18n):
    own = ["a b/my game.py", "city/build/__init__.py", "maps/build/x.py"]
    others = [".git/x.py", "env/x.py", "build/x.py", "tests/x.py", "test_x.py", "tools/x.py"]
    for name in own + others:
        write(name, f"_({name!r})")
    write("env/pyvenv.cfg", "")
    write("data.json", '{"note": "_(no map)", broken')
    write("web.tsx", "const a = <b>{_('no tileset')}</b>")
    i18n("extract", "--exclude", "tools/")
    assert {id: each.locations for id, each in messages().items()} == {n: [(n, 1)] for n in own}


def test_maps_are_read_too(write, i18n):
    write("maps/a.tmx", '<map>\n<properties>\n<property value="_[sign](Hi)"/></properties></map>')
    i18n("extract")
    assert messages()["Hi"].locations == [("maps/a.tmx", 3)]
    assert messages()["Hi"].context == "sign"


@pytest.mark.parametrize(("name", "text"), [("b.py", "\nif"), ("b.tmx", "<map>\n<a>_(b)</map>")])
def test_a_broken_source_names_its_line_and_leaves_the_template(source, write, i18n, name, text):
    source('_("a")')
    write("game.py", "")
    write(name, text)
    assert f"{name}, line 2" in i18n("extract", status=1)
    assert set(messages()) == {"a"}


def test_the_project_and_its_locales_can_be_elsewhere(write, i18n):
    write("game/a.py", '# coding: latin-1\r\n_("é")\r\n', "latin-1")
    i18n("extract", "-C", "game", "--locales", "assets/po")
    assert '#: a.py:2\nmsgid "é"' in Path("game/assets/po/messages.pot").read_text("utf-8")
