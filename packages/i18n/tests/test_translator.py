import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.i18n import (
    CatalogError,
    Catalogs,
    MissingMessageError,
    PlaceholderError,
    placeholder_problem,
    placeholders,
)

SEEDS = "{n} seed", "{n} seeds"


def entry(message, translation):
    return f'msgid "{message}"\nmsgstr "{translation}"\n\n'


def seeds(*forms):
    lines = [f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms)]
    return 'msgid "{n} seed"\nmsgid_plural "{n} seeds"\n' + "".join(lines) + "\n"


def test_the_count_chooses_the_form_and_fills_its_placeholder(catalogs_of):
    tr = catalogs_of({"pl": seeds("ziarno", "{n} ziarna", "{n} ziaren")}).translator("pl")
    said = [tr.ngettext(*SEEDS, n) for n in (1, 1.0, 2, 5, 22, -1, -3, 1.5)]
    assert said == [
        *("ziarno", "ziarno", "2 ziarna", "5 ziaren", "22 ziarna"),
        *("ziarno", "-3 ziarna", "1,5 ziarna"),
    ]


def test_a_fraction_never_takes_the_arabic_dual(catalogs_of):
    tr = catalogs_of({"ar": seeds("zero", "one", "two", "few", "many", "other")}).translator("ar")
    assert [tr.ngettext(*SEEDS, n) for n in (2, 2.5, float("inf"))] == ["two", "other", "other"]


def test_a_context_tells_messages_apart(catalogs_of):
    body = entry("Open", "Öffnen") + 'msgctxt "door"\n' + entry("Open", "Offen")
    tr = catalogs_of({"de": body + 'msgctxt "bag"\n' + seeds("Korn", "Körner")}).translator("de")
    assert (tr.gettext("Open"), tr.pgettext("door", "Open")) == ("Öffnen", "Offen")
    assert tr.pgettext("shop", "Open") == "Open"
    assert (tr.npgettext("bag", *SEEDS, 2), tr.ngettext(*SEEDS, 2)) == ("Körner", "2 seeds")


def test_fuzzy_empty_and_obsolete_entries_fall_back(catalogs_of):
    body = "#, fuzzy\n" + entry("A", "x") + entry("B", "") + '#~ msgid "C"\n#~ msgstr "x"\n'
    tr = catalogs_of({"de": body + seeds("ein Korn", "")}).translator("de")
    assert [tr.gettext(message) for message in ("A", "B", "C", "")] == ["A", "B", "C", ""]
    assert [tr.ngettext(*SEEDS, n) for n in (1, 2)] == ["ein Korn", "2 seeds"]


def test_the_plural_rule_is_that_of_the_catalog_that_has_the_message(catalogs_of):
    bodies = {"kk": entry("A", "a"), "ru": seeds("{n} зерно", "{n} зерна", "{n} зёрен"), "ja": ""}
    catalogs = catalogs_of(bodies, fallbacks={"kk": ["ru"]})
    assert catalogs.translator("kk", on_missing="raise").ngettext(*SEEDS, 21) == "21 зерно"
    assert catalogs.translator("ja").ngettext(*SEEDS, 2) == "2 seeds"


def test_a_region_overrides_its_language_and_writes_its_own_numbers(catalogs_of):
    bodies = {"de": entry("A", "ß") + seeds("Korn", "{n} Körner"), "de_CH": entry("A", "ss")}
    catalogs = catalogs_of(bodies)
    swiss = catalogs.translator("de-CH")
    assert swiss.gettext("A") == "ss"
    assert swiss.ngettext(*SEEDS, 1000) in ("1’000 Körner", "1'000 Körner")
    assert catalogs.translator("de-AT").catalog_locale == "de"


def test_a_missing_message_raises_when_asked_to_but_not_in_the_source_language(catalogs_of):
    tr = catalogs_of({"de": "", "en_GB": ""}).translator("de", on_missing="raise")
    with pytest.raises(MissingMessageError, match=r"'Open' in the context 'door'.*messages\.po"):
        tr.pgettext("door", "Open")
    assert [tr.for_locale(each).gettext("A") for each in ("en", "en-US", "en-GB")] == ["A"] * 3


def test_a_catalog_of_the_source_language_is_shown_but_translates_nothing(catalogs_of):
    tr = catalogs_of({"en": entry("menu.start", "Start"), "de": ""}).translator("de")
    assert tr.gettext("menu.start") == tr.for_locale("en").gettext("menu.start") == "Start"
    tr.on_missing = "raise"
    with pytest.raises(MissingMessageError):
        tr.gettext("menu.start")


def test_a_function_may_say_what_a_missing_message_shows():
    tr = Catalogs().translator("de", on_missing=lambda locale, text: f"{locale}? {text}")
    french = tr.for_locale("fr")
    assert (tr.ngettext(*SEEDS, 2), french.gettext("A")) == ("de? 2 seeds", "fr? A")
    tr.on_missing = lambda locale, text: None
    assert french.gettext("A") == "A"
    with pytest.raises(ValueError, match="fallback"):
        tr.on_missing = "ignore"


@pytest.mark.parametrize(
    "wrong",
    [
        *("Hallo {nmae}", "Hallo", "Hallo {name", "Hallo {}", "Hallo {0}", "Hallo {name!r}"),
        *("{name.__class__}", "{name[0]}", "{name:>999999999}", "{name:{name}}", "{name:d}"),
    ],
)
def test_a_wrong_placeholder_falls_back_and_is_logged_once_or_raises(catalogs_of, caplog, wrong):
    tr = catalogs_of({"de": entry("Hello {name}", wrong)}).translator("de")
    assert [tr.gettext("Hello {name}", name=each) for each in "AB"] == ["Hello A", "Hello B"]
    assert len(caplog.records) == 1
    assert "messages.po, line 6" in caplog.text
    tr.on_missing = "raise"
    with pytest.raises(PlaceholderError, match=r"messages\.po, line 6"):
        tr.gettext("Hello {name}", name="A")


def test_with_no_values_braces_are_left_as_they_are(catalogs_of):
    body = entry("Hi {name} {{", "Tag {name} {{") + entry("Sad", ":-{") + entry("{a}", "{a.real}")
    tr = catalogs_of({"de": body}).translator("de")
    assert tr.gettext("Hi {name} {{") == "Tag {name} {{"
    assert tr.gettext("Hi {name} {{", name="{x}", extra=1) == "Tag {x} {"
    assert tr.gettext("Sad") == ":-{"
    assert tr.ngettext("{num} cat", "{num} cats", 2) == "{num} cats"
    assert tr.gettext("{a}") == "{a}"


def test_a_translation_may_show_a_count_that_the_message_does_not(catalogs_of):
    body = 'msgid "Seed"\nmsgid_plural "Seeds"\nmsgstr[0] "Korn :-{"\nmsgstr[1] "{n} Körner"'
    tr = catalogs_of({"de": body}).translator("de", on_missing="raise")
    assert [tr.ngettext("Seed", "Seeds", n) for n in (1, 2)] == ["Korn :-{", "2 Körner"]


def test_the_games_own_mistake_is_not_blamed_on_the_translator(catalogs_of, caplog):
    tr = catalogs_of({"de": entry("{a:d}", "{a:d}!")}).translator("de")
    with pytest.raises(PlaceholderError, match=r"no value for \{a\}"):
        tr.gettext("{a:d}", b=1)
    with pytest.raises(PlaceholderError, match="'d' does not suit 'x'"):
        tr.gettext("{a:d}", a="x")
    assert not caplog.records


def test_a_plural_form_may_drop_the_count_and_nothing_else():
    assert placeholders("{who} has {n:d} {{x}}") == {"who", "n"}
    assert placeholder_problem("{who}: a seed", "{who}: zwei", "{who}: {n} seeds") is None
    assert "lacks {who}" in placeholder_problem("{who}: a seed", "{n}", "{who}: {n} seeds")
    assert "unknown {n}" in placeholder_problem("Seed", "{n}")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text("<>^+- 019,.dfs%*", max_size=5) | st.sampled_from(["compact", "or", "long"]),
    st.one_of(st.integers(), st.floats(), st.decimals(), st.text(max_size=3), st.datetimes())
    | st.sampled_from([10**400, [1, "a"], []]),
)
def test_any_format_gives_short_text_or_a_placeholder_error(spec, value):
    try:
        said = Catalogs().translator("fr").format_value(value, spec)
    except PlaceholderError as error:
        said = str(error)
        assert repr(spec) in said
    assert len(said) < 1000


def test_a_catalog_is_read_when_it_is_needed_and_a_broken_one_changes_nothing(catalogs_of):
    tr = catalogs_of({"de": entry("A", "Ä"), "fr": "nonsense"}).translator("de", on_missing="raise")
    with pytest.raises(CatalogError, match="line 6"):
        tr.locale = "fr"
    assert (tr.locale, tr.gettext("A")) == ("de", "Ä")


def test_a_switch_is_announced_once():
    tr, heard = Catalogs().translator(), []
    tr.changed.connect(heard.append)
    tr.locale = tr.locale = "ar_eg"
    assert (heard, tr.direction) == (["ar-EG"], "rtl")


def test_the_pseudo_locale_accents_and_lengthens_all_but_placeholders_and_markup():
    tr = Catalogs().translator("pseudo", on_missing="raise")
    assert tr.gettext("Start") == "«Šťååřť»"
    assert tr.gettext("<b>{who}</b> [color=red]{n:02d}[/color] %s &lt;", who="Ann", n=5).startswith(
        "«<b>Ann</b> [color=red]05[/color] %s &lt;"
    )
    for message in ("Press any key to continue", "Rhythm myths, crypts", "始めるにはキーを押す"):
        assert len(tr.gettext(message)) >= 1.35 * len(message)
