"""The errors that catalogs, messages and locale names raise."""

from tussock.data import FileError, TussockError


class CatalogError(FileError):
    """Raised for a catalog that cannot be read. `line` is None where there is none, as in `.mo`."""


class MissingMessageError(TussockError, LookupError):
    """Raised for a message that has no translation, when `on_missing` is "raise"."""


class PlaceholderError(TussockError, ValueError):
    """Raised for a placeholder that is malformed, has no value, or differs in a translation."""


class LocaleError(TussockError, ValueError):
    """Raised for a name that is not a valid locale."""
