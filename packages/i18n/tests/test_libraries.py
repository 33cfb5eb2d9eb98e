import pytest

from tussock.i18n import Catalogs, Library, MissingMessageError, _, pgettext

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def back(text):
    return f'msgctxt "kit"\nmsgid "Back"\nmsgstr "{text}"\n\n'


@pytest.fixture
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    rows = 'msgctxt "kit"\nmsgid "{n} row"\nmsgid_plural "{n} rows"\n'
    rows += 'msgstr[0] "{n} Zeile"\nmsgstr[1] "{n} Zeilen"\n'
    for locale, body in {"de": back("Zurück") + rows, "es": back("Atrás")}.items():
        home = folder / locale / "LC_MESSAGES"
        home.mkdir(parents=True)
        (home / "messages.po").write_text(HEADER + body, encoding="utf-8")
    return Library(folder)


@pytest.mark.parametrize(
    ("bodies", "options", "locale", "said"),
    [
        ({"de": ""}, {}, "de-AT", "Zurück"),
        ({"de": back("")}, {}, "de", "Zurück"),
        ({"de": back("Retour")}, {}, "de", "Retour"),
        ({"de": back("Retour"), "de_AT": ""}, {}, "de-AT", "Retour"),
        ({"en": back("Return")}, {}, "en", "Return"),
        ({"pl": back("Wstecz")}, {}, "pl", "Wstecz"),
        ({"pl": ""}, {}, "pl", "Back"),
        ({"ca": "", "es": ""}, {"fallbacks": {"ca": ["es"]}}, "ca", "Atrás"),
        ({}, {"source": "de"}, "de", "Zurück"),
        ({"en": ""}, {"source": "de"}, "en", "Back"),
    ],
)
def test_each_language_is_tried_in_the_game_and_then_in_the_library(
    kit, catalogs_of, bodies, options, locale, said
):
    translator = catalogs_of(bodies, **options).translator(locale, on_missing="raise")
    assert translator.translate(kit.pgettext("kit", "Back")) == said


def test_a_librarys_text_follows_a_switch_with_its_plurals_and_numbers(kit):
    translator, rows = Catalogs().translator(), kit.npgettext("kit", "{n} row", "{n} rows")
    assert translator.translate(rows.format(n=1200)) == "1,200 rows"
    translator.locale = "de"
    assert translator.translate(rows.format(n=1200)) == "1.200 Zeilen"


def test_a_library_adds_no_language_and_excuses_none_of_the_games_own_text(kit):
    catalogs = Catalogs()
    translator = catalogs.translator("de", on_missing="raise")
    assert translator.translate(kit.pgettext("kit", "Back")) == "Zurück"
    assert (catalogs.locales, catalogs.choose(["de"])) == (("en",), "en")
    with pytest.raises(MissingMessageError):
        translator.translate(pgettext("kit", "Back"))


def test_a_librarys_text_is_pseudo_localised(kit):
    pseudo = Catalogs().translator("pseudo")
    assert pseudo.translate(kit.pgettext("kit", "Back")) == pseudo.translate(_("Back")) != "Back"
