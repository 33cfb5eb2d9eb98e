"""Catalogs whose messages are ids, so that only the code knows their placeholders."""

import pytest

HIT = 'msgid "{}"\nmsgstr "{}"\n'


@pytest.mark.parametrize(
    ("key", "code"),
    [
        ("hit_message", '_("hit_message").format(who=1)'),
        ("Ouch", 'tr.gettext("Ouch", who=1)'),
        ("A hit", 'HIT = _("A hit")\nstrings.HIT.format(who=1)'),
        ("hit", 'TEXTS = [_("hit")]\nTEXTS[0].format(who=1)'),
        ("combat.hit", 'tr.gettext("combat.hit").format(who=1)'),
    ],
)
def test_a_placeholder_is_fine_if_the_code_fills_it(source, catalog, i18n, key, code):
    source(code)
    catalog(HIT.format(key, "{who} trifft"))
    i18n("status", "--strict")
    for slip in ("{wer} trifft", "{who trifft"):
        catalog(HIT.format(key, slip))
        assert "placeholder:" in i18n("status", "--strict", status=1)


def test_words_do_not_borrow_the_values_of_other_calls(source, catalog, i18n):
    source('_("Play")\ntext.format(who=1)')
    catalog(HIT.format("Play", "{who} spielt"))
    assert "unknown {who}" in i18n("status", "--strict", status=1)


def test_a_plural_with_a_context(source, catalog, i18n):
    source('npgettext("bag", "seed_count", "seed_counts").format(n=2, who=1)')
    head = 'msgctxt "bag"\nmsgid "seed_count"\nmsgid_plural "seed_counts"\n'
    catalog(head + 'msgstr[0] "{who}: ein Korn"\nmsgstr[1] "{who}: {n} Körner"')
    i18n("status", "--strict")


def test_the_source_languages_catalog_says_what_an_id_needs(source, catalog, i18n):
    source('_("hit_message").format(**values)')
    catalog(HIT.format("hit_message", "{who} hits"), "en")
    catalog(HIT.format("hit_message", "{who} trifft"))
    i18n("status", "--strict")
    catalog(HIT.format("hit_message", "{wer} trifft"))
    assert "unknown {wer} and lacks {who}" in i18n("status", "--strict", status=1)
    source('_("hit_message").format(**values)\n_("miss_message")')
    catalog(HIT.format("hit_message", "{who} trifft") + HIT.format("miss_message", "Daneben"))
    assert '"miss_message" is not here' in i18n("status", "--strict", status=1)
