from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.i18n import Catalogs, _


@pytest.mark.parametrize(
    ("locale", "value", "spec", "text"),
    [
        ("de", 1234.5, "", "1.234,5"),
        ("hi", 1234567, "", "12,34,567"),
        ("de", 10**30, "", "1" + ".000" * 10),
        ("de", Decimal("2.50"), ".2f", "2,50"),
        ("de", Fraction(1, 4), "", "0,25"),
        ("de", 2024, "d", "2024"),
        ("de", 1234.56, ",.1f", "1.234,6"),
        ("de", 7, "03d", "007"),
        ("de", 1.5, "+", "+1,5"),
        ("de", 1234, ".>7", "..1.234"),
        ("de", 0.5, ".0%", "50\xa0%"),
        ("tr", 0.5, ".0%", "%50"),
        ("en", -0.0001, "", "0"),
        ("en", -0.01, ".1f", "0.0"),
        ("en", 1_250_000_000, "compact", "1.2B"),
        ("ja", 20_000, "compact", "2万"),
        ("de", date(2024, 3, 9), "", "09.03.2024"),
        ("de-AT", date(2024, 1, 9), "long", "9. Jänner 2024"),
        ("de", datetime(2024, 3, 9, 17, 5), "short", "09.03.24, 17:05"),
        ("de", time(17, 5), "", "17:05"),
        ("de", timedelta(hours=2), "", "2 Stunden"),
        ("de", ["a", 1000, "c"], "", "a, 1.000 und c"),
        ("de", {"b", "a"}, "or", "a oder b"),
        ("en", "abcdef", "<5.3", "abc  "),
        ("en", True, "", "True"),
        ("tlh", 1234.5, "", "1,234.5"),
    ],
)
def test_values_are_written_as_the_locale_writes_them(locale, value, spec, text):
    assert Catalogs().translator(locale).format_value(value, spec) == text


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["en", "de", "fr", "ar", "hi", "es", "sv", "he", "ja"]),
    st.integers(-(10**20), 10**20) | st.floats(-1e15, 1e15).filter(lambda x: abs(x) > 0.001),
)
def test_numbers_agree_with_babel(locale, number):
    assert Catalogs().translator(locale).format_value(number) == format_decimal(
        number, locale=locale
    )


def test_one_instant_in_two_zones_reads_as_each_clock_does():
    tr, noon = Catalogs().translator("de"), datetime(2024, 1, 1, 12, tzinfo=UTC)
    later = noon.astimezone(timezone(timedelta(hours=3)))
    assert ["12:00" in tr.gettext("{t}", t=each) for each in (noon, later)] == [True, False]


def test_values_are_isolated_in_a_right_to_left_sentence(catalogs_of):
    tr = catalogs_of({"he": 'msgid "{who}: {n}"\nmsgstr "{who} ניצח {n}"'}).translator("he")
    assert tr.gettext("{who}: {n}", who="Ann", n=12) == "\u2068Ann\u2069 ניצח \u206812\u2069"


def test_the_parts_of_a_time_or_a_fraction_stay_one_number(catalogs_of):
    source = "{m}:{s:02}, {a}/10, {b}."
    tr = catalogs_of({"he": f'msgid "{source}"\nmsgstr "זמן {source}"'}).translator("he")
    assert tr.gettext(source, m=1, s=5, a=3, b=7) == "זמן 1:05, 3/10, \u20687\u2069."


def test_only_a_right_to_left_value_is_isolated_in_a_left_to_right_sentence():
    tr = Catalogs().translator()
    assert tr.gettext("{who}: {n}", who="Zoë", n=12) == "Zoë: 12"
    assert tr.gettext("{who}: {n}", who="דן", n=12) == "\u2068דן\u2069: 12"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\u2069\u202eAnn", "\u202eAnn"),
        ("\u2067דן", "\u2067דן\u2069"),
        ("\u2066a\u2069דן", "\u2066a\u2069דן"),
        ("a\r\nדן", "a\u2069\r\n\u2068דן"),
    ],
)
def test_a_value_cannot_escape_its_isolate(name, shown):
    said = Catalogs().translator().gettext("{who} joined", who=name)
    assert said == f"\u2068{shown}\u2069 joined"


def test_a_sentence_that_falls_back_keeps_the_sources_lists_and_numbers():
    text = _("Take {things}").format(things=["a", 1000])
    assert Catalogs().translator("de").translate(text) == "Take a and 1,000"
