import gettext
import io
import os
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.i18n import read_catalog

SEEDS = 'ngettext("{n} seed", "{n} seeds")'
ONE = 'msgid "Start"\nmsgstr "Los"\n'


@pytest.fixture
def updated(source, i18n, msgfmt):
    """Updates to this code, and returns the German catalog, which a second run leaves alone."""

    def updated(code, encoding="utf-8"):
        path = Path("locales/de/LC_MESSAGES/messages.po")
        source(code)
        i18n("update")
        assert "Wrote" not in i18n("update")
        msgfmt(path)
        return path.read_bytes().decode(encoding)

    return updated


def tree():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("locale", "folder", "forms"),
    [
        ("ja", "ja", [0, 0, 0, 0, 0]),
        ("de-at", "de_AT", [1, 0, 1, 1, 1]),
        ("ru", "ru", [2, 0, 1, 2, 0]),
        ("ar", "ar", [0, 1, 2, 3, 4]),
        ("zh-hant", "zh_Hant", [0, 0, 0, 0, 0]),
    ],
)
def test_init_writes_the_languages_plural_rule(source, i18n, msgfmt, locale, folder, forms):
    source(SEEDS)
    i18n("init", locale)
    path = Path("locales", folder, "LC_MESSAGES", "messages.po")
    rule = gettext.GNUTranslations(io.BytesIO(msgfmt(path))).plural
    assert [rule(n) for n in (0, 1, 2, 5, 21)] == forms
    assert path.read_text().count("msgstr[") == read_catalog(path).num_plurals
    assert "Wrote" not in i18n("update")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["pt_br"], "already exists"),
        (["../x"], "is not a locale"),
        (["pseudo"], "needs no catalog"),
        (["qqq"], "--plural-forms"),
        (["de", "--plural-forms", "nplurals=1; plural=n;"], "refused"),
    ],
)
def test_a_refused_init_changes_nothing(source, catalog, i18n, arguments, error):
    source(SEEDS)
    catalog(ONE, "pt-BR")
    before = tree()
    assert error in i18n("init", *arguments, status=1)
    assert tree() == before


def test_init_takes_a_rule_for_a_language_that_babel_lacks(source, i18n):
    source(SEEDS)
    i18n("init", "tlh", "--plural-forms", "nplurals=1; plural=0;")
    assert read_catalog("locales/tlh/LC_MESSAGES/messages.po").num_plurals == 1


def test_a_command_that_comes_too_early_names_the_one_before(source, i18n):
    assert "tussock i18n extract" in i18n("init", "de", status=1)
    source(SEEDS)
    assert "tussock i18n init" in i18n("update", status=1)
    assert "tussock i18n init" in i18n("compile", status=1)


def test_an_entry_that_leaves_and_returns_keeps_all_it_had(catalog, updated):
    catalog('# Ask Jo\n#  twice\n#, max-length:9\nmsgid ""\n"Start"\nmsgstr "Los"\n# The end\n')
    assert '# Ask Jo\n#  twice\n#, max-length:9\n#~ msgid "Start"' in updated('_("Quit")')
    assert updated('_("Start")').endswith(
        f"# Ask Jo\n#  twice\n#: game.py:1\n#, max-length:9\n{ONE}\n# The end\n"
    )


def test_an_editors_header_and_wrapping_are_left_alone(catalog, updated):
    path = catalog('#: game.py:1\nmsgid ""\n"Sta"\n"rt"\nmsgstr "Los"\n')
    text = "# © YEAR PROJECT\n#\n" + path.read_text().replace('"Plu', '"X-Tool: 3\\n"\n"Plu')
    path.write_text(text, "utf-8", newline="")
    assert updated('_("Start"), _("Quit")').startswith(text)


def test_a_reworded_message_gets_a_fuzzy_suggestion(catalog, updated):
    catalog('msgid "Start the game"\nmsgstr "Los"\n')
    text = updated('_("Start a game")')
    assert '#, fuzzy\n#| msgid "Start the game"\nmsgid "Start a game"\nmsgstr "Los"' in text
    assert '#~ msgid "Start the game"\n#~ msgstr "Los"' in text


def test_a_singular_that_becomes_plural_keeps_its_text_for_review(catalog, updated):
    path = catalog('msgid "{n} seed"\nmsgstr "{n} Korn"\n')
    updated(SEEDS)
    message = read_catalog(path)["{n} seed"]
    assert (message.string, message.fuzzy) == (("{n} Korn", ""), True)


def test_a_plural_that_becomes_singular_keeps_its_forms_in_a_comment(catalog, updated):
    catalog('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "x"\nmsgstr[1] "y\\nz"\n')
    assert '# Its plural forms were: "x", "y\\nz"\n#: game.py:1\n#, fuzzy' in updated('_("a")')


def test_extra_plural_forms_are_kept(source, catalog, i18n):
    path = catalog('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "x"\nmsgstr[1] "y"\nmsgstr[2] "z"\n')
    source('ngettext("a", "b")')
    i18n("update")
    assert read_catalog(path)["a"].string == ("x", "y", "z")


def test_duplicates_are_joined(catalog, updated):
    path = catalog(
        '# A\nmsgid "Start"\nmsgstr ""\n'
        f"# B\n{ONE}"
        'msgid "Start"\nmsgstr "Auf"\n#~ msgid "Start"\n#~ msgstr "Alt"\n'
    )
    updated('_("Start")')
    message = read_catalog(path)["Start"]
    assert (message.string, message.fuzzy) == ("Los", True)
    also = ['Also translated as: "Auf"', 'Also translated as: "Alt"']
    assert sorted(message.user_comments) == sorted(["A", "B", *also])


def test_a_charset_is_kept_until_it_lacks_a_character(catalog, updated):
    catalog('# für\nmsgid "Door"\nmsgstr "Tür \\344"\n', charset="ISO-8859-1")
    assert 'msgstr "Tür \\344"' in updated('_("Door"), _("é")', "latin-1")
    text = updated('_("Door"), _("→")')
    assert all(each in text for each in ("charset=UTF-8", "# für", '"Tür ä"', "→"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_crlf_is_kept_and_a_byte_order_mark_goes(catalog, updated, encoding):
    path = catalog('msgid "Door"\nmsgstr "Tür"\n')
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    text = updated('_("Door"), _("a\\nb")')
    assert text.startswith("msgid")
    assert 'msgstr "Tür"\r\n' in text
    assert "\n" not in text.replace("\r\n", "")


@pytest.mark.parametrize("command", ["update", "compile"])
@pytest.mark.parametrize("fault", [{"entries": 'msgid "a\n'}, {"entries": "", "rule": "many"}])
def test_one_broken_catalog_stops_all_writing(source, catalog, i18n, command, fault):
    source(SEEDS)
    catalog(ONE)
    broken = catalog(locale="fr", **fault)
    before = tree()
    assert f"{broken}, line " in i18n(command, status=1)
    assert tree() == before


def test_a_full_disk_leaves_every_catalog_as_it_was(source, catalog, i18n, monkeypatch):
    source(SEEDS)
    paths = [catalog(ONE, "de"), catalog(ONE, "fr")]
    before, room = tree(), [1]

    def fsync(descriptor):
        if not room:
            raise OSError(28, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    assert f"{paths[1]} cannot be written: No space" in i18n("update", status=1)
    assert tree() == before


def test_pybabel_works_on_the_same_files(source, catalog, i18n):
    path = catalog(ONE)
    source(f'_("Start"), {SEEDS}')
    i18n("update")
    for command in (["update", "-i", "locales/messages.pot"], ["compile"]):
        assert not CommandLineInterface().run(["pybabel", "-q", *command, "-d", "locales"])
    assert gettext.translation("messages", "locales", ["de"]).gettext("Start") == "Los"
    i18n("update")
    assert read_catalog(path)["Start"].string == "Los"


def test_compile_gives_what_msgfmt_gives(catalog, i18n, msgfmt):
    path = catalog(
        f'{ONE}msgctxt "c"\nmsgid "Start"\nmsgstr "Tür"\nmsgctxt ""\nmsgid "Start"\nmsgstr "e"\n'
        '#, fuzzy\nmsgid "f"\nmsgstr "F"\nmsgid "empty"\nmsgstr ""\n#~ msgid "o"\n#~ msgstr "O"\n'
        'msgid "a"\nmsgid_plural "b"\nmsgstr[0] ""\nmsgstr[1] "B"\n'
        'msgid "c"\nmsgid_plural "d"\nmsgstr[0] "C"\nmsgstr[1] ""\n',
        charset="ISO-8859-1",
    )
    i18n("compile")
    ours, theirs = (
        {key: text for key, text in gettext.GNUTranslations(io.BytesIO(mo))._catalog.items() if key}
        for mo in (path.with_suffix(".mo").read_bytes(), msgfmt(path))
    )
    assert ours == theirs
    assert len(ours) == 5
    assert "Wrote" not in i18n("compile")


TEXTS = st.text('ab \n\t\r"\\#~|{}é\u2028\x0c\x85', min_size=1, max_size=90)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(TEXTS, max_size=3), min_size=2, max_size=4))
def test_no_history_of_the_source_loses_a_translation(source, catalog, i18n, history):
    path, translated = catalog(""), set()
    for texts in [*history, [text for each in history for text in each]]:
        source("\n".join(f"_({text!r})" for text in texts))
        i18n("update")
        read = read_catalog(path)
        assert {each.id for each in read if each.id} == set(texts)
        assert all(read[text].string == "T" for text in translated & set(texts))
        head, _, body = path.read_bytes().partition(b"\n\n")
        path.write_bytes(head + b"\n\n" + body.replace(b'\nmsgstr ""\n', b'\nmsgstr "T"\n'))
        translated |= set(texts)


def test_gnu_has_no_warning_for_a_new_catalog(source, i18n, msgfmt, capfd):
    source('_("Hi"), ngettext("{n} seed", "{n} seeds")')
    i18n("init", "pl")
    msgfmt("locales/pl/LC_MESSAGES/messages.po")
    assert capfd.readouterr().err == ""
