"""The usable translations of one catalog, as a running game keeps them."""

from pathlib import Path
from typing import NamedTuple, TypeAlias

MessageId: TypeAlias = tuple[str | None, str, str | None]
"""The context, the message and its plural."""


class Translation(NamedTuple):
    """One message's translation, without the comments of its entry."""

    forms: tuple[str, ...]
    plural: str | None
    """The plural of the message, if it has one."""
    line: int | None


class Table:
    """The translations that `msgfmt` would compile from a file, and its plural rule."""

    def __init__(self, path: Path, locale: str) -> None:
        from ._po.file import PoFile  # A game with no catalogs never loads the parser.

        file = PoFile.read(path)
        self.path, self.locale = path, locale
        self.translations = {
            key: Translation(tuple(entry.forms), entry.plural, entry.line)
            for key, entry in file.messages().items()
            if entry.is_usable
        }
        self._rule = file.plural_forms(locale).compile()

    def form(self, translation: Translation, count: int | None) -> str:
        """Returns the form for a count, or "" if the entry has none for it."""
        if translation.plural is None:
            return translation.forms[0] if count is None else ""
        try:
            index = self._rule(1 if count is None else count)
        except ZeroDivisionError:
            return ""
        return translation.forms[index] if 0 <= index < len(translation.forms) else ""
