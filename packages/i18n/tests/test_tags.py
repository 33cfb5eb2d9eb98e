"""Tags in messages, and in translations that have lost or broken them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.i18n import PSEUDO, Catalogs, _, ngettext, without_isolates

SOURCE = "Press <jump/> for <b>gold</b>"
hostile = st.lists(
    st.sampled_from(
        ["<b>", "</b>", "<c/>", *"<>{}\0\ufffc\ue000\u2068\u2069\nب", "\x001\x00", "{a}"]
    ),
    max_size=6,
).map("".join)


def wording(text, language):
    return [part for part, is_wording in text.parts(language) if is_wording]


@pytest.mark.parametrize(
    ("translation", "is_used", "problem"),
    [
        ("<b>Gold</b> mit <jump />", True, None),
        ("Gold mit <jump/>", True, "lacks <b>"),
        ("<b>Gold mit <jump/>", True, "never closes <b>"),
        ("<b>Gold</b></b> <jump/>", True, "has nothing to close with </b>"),
        ("<fett>Gold</fett> <jump/>", True, "has the unknown <fett>"),
        ("<b>Gold</b> mit <sprung/>", False, "lacks <jump/>"),
    ],
)
def test_wrong_tags_are_logged_once_and_never_raise(
    catalogs_of, caplog, translation, is_used, problem
):
    catalogs = catalogs_of({"de": f'msgid "{SOURCE}"\nmsgstr "{translation}"\n'})
    german = catalogs.translator("de", on_missing="raise")
    assert german.translate(_(SOURCE)) == german.gettext(SOURCE)
    assert german.translate(_(SOURCE)) == (translation if is_used else SOURCE)
    assert len(caplog.messages) == bool(problem)
    assert all(problem in each and "line 6" in each for each in caplog.messages)


def test_words_in_angle_brackets_can_still_be_translated(catalogs_of, caplog):
    german = catalogs_of({"de": 'msgid "<empty>"\nmsgstr "<leer>"\n'}).translator("de")
    assert (german.translate(_("<empty>")), caplog.messages) == ("<leer>", [])


def test_the_pseudo_locale_keeps_tags():
    text = Catalogs().translator(PSEUDO).translate(_("Go <jump/> <jump /> <über>now</über>"))
    assert all(tag in text for tag in ("<jump/>", "<jump />", "<über>", "</über>"))
    assert "now" not in text


def test_messages_in_a_list_keep_their_tags():
    text = _("Take {items}").format(items=[_("<b>map</b>"), "<b>Ann", _("<c/>")])
    assert text.in_language(None) == "Take <b>map</b>, <b>Ann, and <c/>"
    assert wording(text, None) == ["Take ", "<b>map</b>", "<c/>"]


@given(hostile, st.sampled_from(["en", "ar", PSEUDO]))
def test_a_players_text_is_never_wording_however_it_is_put_in(name, locale):
    language = Catalogs().translator(locale)

    def messages(value):
        inner = _("<b>{a}</b>").format(a=value)
        return [
            inner,
            _("<{a}>{a:>9}<c/>").format(a=value),
            _("{a} <c/>").format(a=inner),
            _("{a} {a:or}").format(a=[value, inner, "<", [value, inner]]),
            ngettext("{n} <b>{a}</b>", "{n} <b>{a}</b>s", 2).format(a=value),
        ]

    for text, harmless in zip(messages(name), messages("x"), strict=True):
        assert wording(text, language) == wording(harmless, language)
        assert without_isolates(name) in without_isolates(text.in_language(language))
