"""One catalog's usable translations."""

from pathlib import Path
from typing import NamedTuple, TypeAlias

from ._files.plurals import plural_rule
from ._files.reader import read_catalog

MessageId: TypeAlias = tuple[str | None, str, str | None]
"""The context, the message and its plural."""


class Translation(NamedTuple):
    forms: tuple[str, ...]
    plural: str | None
    """The plural of the message, if it has one."""
    line: int | None


class Table:
    """Holds what `msgfmt` would compile: no entry that is fuzzy, or whose first form is empty."""

    def __init__(self, path: Path, locale: str) -> None:
        catalog = read_catalog(path, locale)
        self.path, self.locale = path, locale
        self._rule = plural_rule(catalog.plural_expr)
        self.translations: dict[tuple[str | None, str], Translation] = {}
        for message in catalog:
            text, plural = (message.id, None) if isinstance(message.id, str) else message.id
            forms = (message.string,) if isinstance(message.string, str) else message.string
            if text and forms and forms[0] and not message.fuzzy:
                translation = Translation(tuple(forms), plural, message.lineno)
                self.translations[message.context, text] = translation

    def form(self, translation: Translation, count: int | None) -> str:
        """Empty where the entry has none for this count."""
        if translation.plural is None:
            return translation.forms[0] if count is None else ""
        try:
            index = self._rule(1 if count is None else count)
        except ZeroDivisionError:
            return ""
        return translation.forms[index] if 0 <= index < len(translation.forms) else ""
