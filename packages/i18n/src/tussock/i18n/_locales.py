"""Locale names: their spelling, matching and direction. Babel is imported on first use."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tussock.values import Direction

from ._errors import LocaleError

if TYPE_CHECKING:
    from babel import Locale

PSEUDO = "pseudo"
"""The name of the pseudo-locale, which accents and lengthens text and needs no catalog."""

_NAME = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-(?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(?P<variants>(?:-[a-z0-9]{4,8})*)(?:\.[a-z0-9-]+)?(?:@(?P<modifier>[a-z0-9]+))?"
)
_SCRIPT_MODIFIERS = {"latin": "latn", "cyrillic": "cyrl", "devanagari": "deva", "arabic": "arab"}
_SAME_LANGUAGE = {"no": "nb", "iw": "he", "in": "id", "ji": "yi", "tl": "fil", "mo": "ro"}
_RIGHT_TO_LEFT = ("Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa")


class _Parts(NamedTuple):
    language: str
    script: str
    region: str
    variants: str


def normalize_locale(name: str) -> str:
    """Returns a locale's BCP 47 tag: `pt-BR` for `pt_br.UTF-8`, and `sr-Latn` for `sr@latin`."""
    if isinstance(name, str) and name.lower() == PSEUDO:
        return PSEUDO
    return "-".join(filter(None, _split(name)))


def locale_or_none(name: str | None) -> str | None:
    """Returns a locale's BCP 47 tag, or None if the name is not a locale's."""
    try:
        return normalize_locale(name or "")
    except LocaleError:
        return None


def locale_direction(locale: str) -> Direction:
    """Returns the direction of a locale's script: "ltr" or "rtl"."""
    locale = normalize_locale(locale)
    # English and the pseudo-locale are answered without importing Babel.
    if locale in ("en", PSEUDO) or _likely(locale).script not in _RIGHT_TO_LEFT:
        return "ltr"
    return "rtl"


def locale_name(locale: str) -> str:
    """Returns a locale's name in its own language, such as `Deutsch` or `Português (Brasil)`.

    A locale that Babel does not know gives its tag.
    """
    from babel import Locale

    locale = normalize_locale(locale)
    if locale == PSEUDO:
        return "Pseudo"
    if (known := cldr_locale(locale)) is None:
        return locale
    parts = _split(locale)
    details = (
        known.scripts.get(parts.script, parts.script),
        known.territories.get(parts.region, parts.region),
        known.variants.get(parts.variants.upper(), parts.variants),
    )
    name = known.languages.get(known.language) or Locale("en").languages.get(known.language, locale)
    # Georgian has capitals in Unicode but not in names, which `title` knows and `upper` does not.
    name = name[:1].title() + name[1:]
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name


def related_locales(locale: str, available: Iterable[str]) -> list[str]:
    """Returns those of `available` that a reader of `locale` can read, best first.

    All the tags must be normalized.
    """
    wanted, parents = _likely(locale), _parents(locale)

    def distance(tag: str) -> tuple[object, ...]:
        given, likely = _split(tag), _likely(tag)
        if given.region == wanted.region:
            region = 0
        elif given.region and given.region in parents:
            region = 1 + parents.index(given.region)
        elif given.region and set(parents) & set(_parents(tag)):
            region = 10
        elif not given.region:
            region = 11
        else:
            region = 12 if given.region == _likely(f"{likely[0]}-{likely[1]}".strip("-"))[2] else 13
        other_variant = given.variants not in ("", wanted.variants)
        return (
            tag != locale,
            likely.language != wanted.language,
            other_variant,
            given.variants != wanted.variants,
            region,
            tag,
        )

    # Every reader of Nynorsk reads Bokmål.
    languages = ("nn", "nb") if wanted.language == "nn" else (wanted.language,)
    readable = (
        tag
        for tag in available
        if _likely(tag).language in languages and _likely(tag).script == wanted.script
    )
    return sorted(readable, key=distance)


def same_language(one: str, other: str) -> bool:
    """Returns whether two normalized locales have the same language and script."""
    return one == other or _likely(one)[:2] == _likely(other)[:2]


@lru_cache(maxsize=256)
def cldr_locale(locale: str) -> Locale | None:
    """Returns the nearest locale of the same language that Babel has data for, or None."""
    from babel import Locale, UnknownLocaleError

    language, script, likely_region, _ = _likely(locale)
    region = _split(locale).region and likely_region
    usual = script == _likely(language).script
    for each_script, each_region in (
        (script, region),
        ("" if usual else script, region),
        (script, ""),
        ("", ""),
    ):
        with suppress(UnknownLocaleError):
            return Locale(language, each_region or None, each_script or None)
    return None


def _split(name: str) -> _Parts:
    match = _NAME.fullmatch(name.lower().replace("_", "-")) if isinstance(name, str) else None
    if match is None:
        raise LocaleError(f"{name!r} is not a locale. Write one as de, pt-BR, zh-Hant or {PSEUDO}.")
    language, script, region, variants, modifier = match.groups("")
    if modifier in _SCRIPT_MODIFIERS:
        script = script or _SCRIPT_MODIFIERS[modifier]
    elif modifier != "euro" and 4 <= len(modifier) <= 8:
        variants += f"-{modifier}"
    return _Parts(language, script.title(), region.upper(), variants[1:])


@lru_cache(maxsize=1024)
def _likely(locale: str) -> _Parts:
    """Returns the parts with the likely script and region filled in: `zh-TW` is `zh-Hant-TW`."""
    from babel.core import get_global

    language, script, region, variants = _split(locale)
    language = _SAME_LANGUAGE.get(language, language)
    table = get_global("likely_subtags")
    keys = (f"{language}_{script or region}", language)
    full = next((_split(table[key]) for key in keys if key in table), _Parts("", "", "", ""))
    return _Parts(language, script or full.script, region or full.region, variants)


def _parents(locale: str) -> list[str]:
    """The regions that CLDR puts above this one, nearest first: 419 for `es-MX`."""
    from babel.core import get_global

    table = get_global("parent_exceptions")
    language, script, region, _ = _likely(locale)
    key = table.get(f"{language}_{region}") or table.get(f"{language}_{script}_{region}")
    regions = []
    while key and key != "root":
        regions.append(_split(key).region)
        key = table.get(key)
    return [each for each in regions if each]
