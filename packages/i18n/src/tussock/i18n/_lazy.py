"""Lazy text: declared once with no language, and translated each time that it is drawn."""

from __future__ import annotations

from functools import cache
from typing import NoReturn, final

from tussock.values import Language, Translatable

from ._catalogs import Catalogs
from ._formats import Parts, freeze
from ._placeholders import COUNT
from ._store import LibraryId
from ._table import MessageId
from ._translator import Translator

_ALREADY_FROZEN = frozenset((int, float, str))


@final
class LazyText(Translatable):
    """An immutable message with its values, which is translated each time that it is drawn.

    `_`, `ngettext`, `pgettext` and `npgettext` make it.
    """

    __slots__ = ("_id", "_key", "_library", "_values")

    def __init__(
        self, message: MessageId, values: dict[str, object], library: LibraryId | None = None
    ) -> None:
        self._id, self._values, self._library = message, values, library
        # A plain tuple, which a dict hashes and compares without calling back into Python.
        self._key = (message, library, *values.items())

    @property
    def context(self) -> str | None:
        """The context that tells the message apart from others with the same words, or None."""
        return self._id[0]

    @property
    def message(self) -> str:
        """The untranslated message, which for a plural is its singular."""
        return self._id[1]

    @property
    def plural(self) -> str | None:
        """The untranslated plural, or None."""
        return self._id[2]

    def format(self, /, **values: object) -> LazyText:
        """Returns a copy with these values, as they are now, for its placeholders.

        A plural's count is `n`.
        """
        for name, value in values.items():
            if type(value) not in _ALREADY_FROZEN:
                values[name] = freeze(value)
        return LazyText(self._id, self._values | values if self._values else values, self._library)

    def in_language(self, language: Language | None) -> str:
        """Returns the text in a translator's locale, or untranslated for None."""
        if not isinstance(language, Translator):
            language = _untranslated()
        text = language._texts.get(self._key)
        if text is None:
            return language._translate_lazy(self._key, self._id, self._values, self._library)
        return text

    def parts(self, language: Language | None) -> Parts:
        """Returns the translation in pieces, each marked True for wording or False for a value."""
        translator = language if isinstance(language, Translator) else _untranslated()
        self.in_language(translator)
        return translator._parts[self._key]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LazyText):
            return NotImplemented
        return (self._id, self._values, self._library) == (other._id, other._values, other._library)

    def __hash__(self) -> int:
        values = self._values
        return hash(self._key if len(values) < 2 else (self._id, frozenset(values.items())))

    def __repr__(self) -> str:
        context, _, plural = self._id
        function = f"{'n' * (plural is not None)}{'p' * (context is not None)}gettext"
        texts = ", ".join(repr(text) for text in self._id if text is not None)
        values = ", ".join(f"{name}={value!r}" for name, value in self._values.items())
        call = f"{'_' if function == 'gettext' else function}({texts})"
        return f"{call}.format({values})" if values else call

    def _raise_no_language(self, *other: object) -> NoReturn:
        raise TypeError(
            f"{self!r} has no language yet, so it cannot be made part of a str. Draw it as it is, "
            'make it a value, as in _("Take {item}").format(item=text), '
            "or ask translator.translate(text)."
        )

    __str__ = __format__ = __add__ = __radd__ = __mod__ = _raise_no_language


def _(message: str, /) -> LazyText:
    """Declares a message, to be translated when it is drawn."""
    return declare(None, message, None, None)


def pgettext(context: str, message: str, /) -> LazyText:
    """Declares a message with a context, which tells apart two that are spelt alike."""
    return declare(context, message, None, None)


def ngettext(singular: str, plural: str, n: float | None = None, /) -> LazyText:
    """Declares a message whose form depends on a count, given here or by `.format(n=...)`."""
    return declare(None, singular, plural, n)


def npgettext(context: str, singular: str, plural: str, n: float | None = None, /) -> LazyText:
    """Declares a plural that needs a context to tell it from another with the same words."""
    return declare(context, singular, plural, n)


def declare(
    context: str | None,
    message: str,
    plural: str | None,
    n: float | None,
    library: LibraryId | None = None,
) -> LazyText:
    """Returns lazy text for a message, after checking the types of its parts."""
    if not (
        isinstance(message, str)
        and (context is None or isinstance(context, str))
        and (plural is None or isinstance(plural, str))
    ):
        given = ", ".join(repr(each) for each in (context, message, plural) if each is not None)
        raise TypeError(f"A message, its plural and its context are each a str, not: {given}.")
    return LazyText((context, message, plural), {} if n is None else {COUNT: freeze(n)}, library)


@cache
def _untranslated() -> Translator:
    """Returns a translator with no catalogs.

    It is shared, but nothing can reach it to switch it.
    """
    return Catalogs().translator()
