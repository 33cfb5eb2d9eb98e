"""Translation for games: gettext catalogs, locale matching, plurals and local formats."""

from ._catalogs import Catalogs
from ._chain import MissingPolicy
from ._errors import CatalogError, LocaleError, MissingMessageError, PlaceholderError
from ._isolates import without_isolates
from ._lazy import LazyText, _, ngettext, npgettext, pgettext
from ._library import Library
from ._locales import PSEUDO, locale_direction, locale_name, normalize_locale
from ._placeholders import placeholder_problem, placeholders
from ._po.babel_catalog import read_catalog
from ._translator import Translator

__all__ = [
    "PSEUDO",
    "CatalogError",
    "Catalogs",
    "LazyText",
    "Library",
    "LocaleError",
    "MissingMessageError",
    "MissingPolicy",
    "PlaceholderError",
    "Translator",
    "_",
    "locale_direction",
    "locale_name",
    "ngettext",
    "normalize_locale",
    "npgettext",
    "pgettext",
    "placeholder_problem",
    "placeholders",
    "read_catalog",
    "without_isolates",
]
