"""Chooses the part of Babel's 35 MB of locale data that a game can reach."""

from babel.core import get_global
from babel.localedata import locale_identifiers

from tussock.i18n import Catalogs, normalize_locale


def babel_locales(catalogs: Catalogs) -> tuple[str, ...]:
    """Returns each locale that the game can use, and their parents.

    A catalog for `de` brings in `de_CH`, whose numbers differ. English is the engine's fallback.
    """
    known, parents = set(locale_identifiers()), get_global("parent_exceptions")
    tags = {name: normalize_locale(name) for name in known}
    pending = ["en", *(name for name, tag in tags.items() if catalogs.choose([tag]) == tag)]
    chosen = {"root"}
    while pending:
        if (name := pending.pop()) in known and name not in chosen:
            chosen.add(name)
            pending += [parents.get(name, ""), name.rpartition("_")[0]]
    return tuple(sorted(chosen))
