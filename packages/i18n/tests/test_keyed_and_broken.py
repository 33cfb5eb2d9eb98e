"""Catalogs keyed by ids, and what a player gets from one that cannot be read."""

import io

import pytest
from babel.messages.mofile import write_mo
from hypothesis import given
from hypothesis import strategies as st

from tussock.i18n import (
    CatalogError,
    Catalogs,
    Library,
    PlaceholderError,
    _,
    ngettext,
    read_catalog,
)

KEYED = """msgid "hit_message"
msgstr "{who} golpea"

msgid "seed_count"
msgid_plural "seed_counts"
msgstr[0] "{who}: una semilla"
msgstr[1] "{who}: {n} semillas"
"""
HIT, SEEDS = _("hit_message"), ngettext("seed_count", "seed_counts")


def test_a_placeholder_that_the_caller_fills_is_fine(catalogs_of):
    tr = catalogs_of({"es": KEYED}).translator("es", on_missing="raise")
    assert tr.translate(HIT.format(who="Ana", spare=1)) == "Ana golpea"
    assert tr.gettext("hit_message", who="Ana") == "Ana golpea"
    assert tr.gettext("hit_message").format(who="Ana") == "Ana golpea"
    assert tr.translate(SEEDS.format(n=1, who="Ana")) == "Ana: una semilla"
    assert tr.ngettext("seed_count", "seed_counts", 3, who="Ana") == "Ana: 3 semillas"
    assert tr.ngettext("seed_count", "seed_counts", 3) == "{who}: {n} semillas"
    for wrong in (HIT, HIT.format(quien="Ana"), SEEDS.format(n=2)):
        with pytest.raises(PlaceholderError, match=r"unknown \{who}"):
            tr.translate(wrong)


@pytest.mark.parametrize("key", ["hit", "HIT", "hit2"])
def test_an_id_may_be_one_word(catalogs_of, key):
    tr = catalogs_of({"es": KEYED.replace("hit_message", key)}).translator("es")
    assert tr.gettext(key).format(who="Ana") == "Ana golpea"


@pytest.mark.parametrize("slip", ["{quien} golpea", "{who golpea"])
def test_a_wrong_one_falls_back_to_the_source_languages_catalog(catalogs_of, slip):
    english = KEYED.replace("golpea", "hits")
    catalogs = catalogs_of({"en": english, "es": KEYED.replace("{who} golpea", slip)})
    assert catalogs.translator("es").translate(HIT.format(who="Ana")) == "Ana hits"


def test_a_broken_catalog_gives_way_to_the_next_in_its_chain(catalogs_of, caplog):
    catalogs = catalogs_of({"es": KEYED, "es-MX": "nonsense"})
    for tr in (catalogs.translator("es-MX"), catalogs.translator().for_locale("es-MX")):
        assert (tr.locale, tr.gettext("hit_message", who="Ana")) == ("es-MX", "Ana golpea")
    assert caplog.text.count("messages.po, line 6") == 1
    with pytest.raises(CatalogError):
        tr.on_missing = "raise"


def test_a_librarys_broken_catalog_is_passed_over_too(catalogs_of, tmp_path):
    catalogs_of({"es": "nonsense"})
    text = Library(tmp_path).pgettext("bag", "Equip")
    assert Catalogs().translator("es").translate(text) == "Equip"
    with pytest.raises(CatalogError):
        Catalogs().translator("es", on_missing="raise").translate(text)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"<!DOCTYPE html><html>", "web page"),
        ("msgid \u201ca\u201d".encode(), "curly"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, content, says):
    (tmp_path / "es.po").write_bytes(content)
    with pytest.raises(CatalogError, match=says):
        read_catalog(tmp_path / "es.po")


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    path = tmp_path_factory.mktemp("damaged") / "es.po"
    header = (
        'msgid ""\nmsgstr "Language: es\\nPO-Revision-Date: 2024-01-02 03:04+0000\\n"\n'
        '"Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=n!=1;\\n"\n'
    )
    path.write_text(header + KEYED)
    write_mo(compiled := io.BytesIO(), read_catalog(path))
    return [(path, path.read_bytes()), (path.with_suffix(".mo"), compiled.getvalue())]


@given(st.data())
def test_no_damage_stops_a_player(files, data):
    path, content = data.draw(st.sampled_from(files))
    at, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 4))
    patch = bytes(data.draw(st.lists(st.sampled_from(b'\0\4\xff\n"\\{}:%9n '), max_size=cut)))
    path.write_bytes(content[:at] + patch + content[at + cut :])
    tr = Catalogs({"es": path}).translator("es")
    assert tr.translate(HIT.format(who="Ana"))
    assert tr.translate(SEEDS.format(n=2, who="Ana"))
