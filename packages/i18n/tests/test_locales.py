import subprocess
import sys

import pytest
from babel.localedata import locale_identifiers

from tussock.i18n import (
    CatalogError,
    Catalogs,
    LocaleError,
    locale_direction,
    locale_name,
    normalize_locale,
)


def offering(names, **options):
    return Catalogs({name: f"{name}.po" for name in names.split()}, **options)


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("pt_br", "pt-BR"),
        ("de_DE.UTF-8@euro", "de-DE"),
        ("sr_RS@latin", "sr-Latn-RS"),
        ("ZH_hant", "zh-Hant"),
        ("es_419", "es-419"),
        ("ca@valencia", "ca-valencia"),
        ("Pseudo", "pseudo"),
    ],
)
def test_every_spelling_of_a_locale_gives_one_tag(name, tag):
    assert normalize_locale(name) == normalize_locale(tag) == tag


@pytest.mark.parametrize("name", ["", "German", "../de", "C", "de--AT", None])
def test_what_is_not_a_locale_is_refused(name):
    with pytest.raises(LocaleError, match="Write one as de"):
        normalize_locale(name)


@pytest.mark.parametrize(
    ("wanted", "offered", "chain"),
    [
        ("de-AT", "de fr", "de en"),
        ("de-AT", "de_DE de_AT de", "de-AT de de-DE en"),
        ("de_DE.UTF-8", "de_CH de_DE", "de-DE de-CH en"),
        ("no", "nb da", "nb en"),
        ("nb_NO", "no", "no en"),
        ("nn", "nb nn", "nn nb en"),
        ("pt", "pt_BR", "pt-BR en"),
        ("pt-BR", "pt pt_BR", "pt-BR pt en"),
        ("pt-PT", "pt pt_BR", "pt pt-BR en"),
        ("pt-AO", "pt_BR pt_PT", "pt-PT pt-BR en"),
        ("es-MX", "es es_419", "es-419 es en"),
        ("es-AR", "es_ES es_MX", "es-MX es-ES en"),
        ("zh-TW", "zh zh_Hant", "zh-Hant en"),
        ("zh-Hant", "zh_CN zh_TW", "zh-TW en"),
        ("zh-Hant-HK", "zh_CN zh_TW", "zh-TW en"),
        ("zh_CN", "zh_Hans zh_Hant", "zh-Hans en"),
        ("zh-TW", "zh_CN", "en"),
        ("sr-Latn-RS", "sr sr@latin", "sr-Latn en"),
        ("sr-RS", "sr sr@latin", "sr en"),
        ("ca-ES", "ca@valencia ca", "ca ca-valencia en"),
        ("iw", "he", "he en"),
        ("en-US", "en_GB", "en"),
        ("en-AU", "en_GB", "en-GB en"),
        ("tlh", "tlh_US de", "tlh-US en"),
    ],
)
def test_a_locale_reads_its_nearest_kin_first_and_never_another_script(wanted, offered, chain):
    assert offering(offered).chain(wanted) == tuple(chain.split())


def test_the_first_preference_that_the_game_speaks_is_chosen_unshortened():
    catalogs = offering("de zh_CN")
    assert catalogs.choose(["fr-CA", "C", "zh-TW", "de_CH"]) == "de-CH"
    assert catalogs.choose(["en-GB", "de"]) == "en-GB"
    assert catalogs.choose(["fr"]) == catalogs.choose([]) == "en"


def test_another_language_can_be_tried_before_the_source():
    catalogs = offering("ca es_ES", fallbacks={"ca": ["es"], "gl": ["es"]})
    assert catalogs.chain("ca-AD") == ("ca", "es-ES", "en")
    assert catalogs.choose(["gl-ES"]) == "gl-ES"


@pytest.mark.parametrize(
    ("locale", "name", "direction"),
    [
        ("de", "Deutsch", "ltr"),
        ("ru", "Русский", "ltr"),
        ("pt_BR", "Português (Brasil)", "ltr"),
        ("zh_TW", "中文 (台灣)", "ltr"),
        ("sr@latin", "Srpski (latinica)", "ltr"),
        ("ka", "ქართული", "ltr"),
        ("ar", "العربية", "rtl"),
        ("he", "עברית", "rtl"),
        ("tlh", "tlh", "ltr"),
    ],
)
def test_each_locale_has_its_own_name_and_direction(locale, name, direction):
    assert (locale_name(locale), locale_direction(locale)) == (name, direction)


def test_the_script_decides_the_direction():
    assert [locale_direction(each) for each in ("pa", "pa-PK", "az-Arab")] == ["ltr", "rtl", "rtl"]


def test_every_locale_that_babel_knows_finds_its_own_catalog_first():
    for name in sorted(locale_identifiers())[::7]:
        assert offering(name, source="tlh").chain(name)[0] == normalize_locale(name)


def test_folders_may_be_spelt_in_any_way(catalogs_of, caplog):
    catalogs = catalogs_of(dict.fromkeys(["pt-BR", "de_AT", "sr@latin", "zh_Hant", "drafts"], ""))
    assert catalogs.locales == ("en", "de-AT", "pt-BR", "sr-Latn", "zh-Hant")
    assert "drafts" in caplog.text


def test_two_folders_for_one_locale_are_refused(catalogs_of):
    with pytest.raises(CatalogError, match="is for pt-BR too"):
        catalogs_of({"pt_BR": "", "pt-BR": ""})


def test_a_po_file_beats_a_mo_file(catalogs_of, tmp_path):
    path = catalogs_of({"de": ""}).paths["de"]
    path.with_suffix(".mo").touch()
    assert Catalogs.load(tmp_path).paths["de"] == path
    path.unlink()
    assert Catalogs.load(tmp_path).paths["de"] == path.with_suffix(".mo")


def test_a_game_with_no_catalogs_never_imports_babel(tmp_path):
    program = (
        "import sys; from tussock.i18n import Catalogs, ngettext\n"
        "tr = Catalogs.load('absent').translator()\n"
        "print(tr.translate(ngettext('{n} seed', '{n} seeds', 1200)), tr.direction)\n"
        "print('babel' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["1,200 seeds ltr", "False"]
