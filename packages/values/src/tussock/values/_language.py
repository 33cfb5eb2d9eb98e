"""What drawing needs to know of translation, so that neither package imports the other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias

Direction: TypeAlias = Literal["ltr", "rtl"]
"""The direction of a text: left to right, or right to left."""


class Translatable(ABC):
    """The base of text that is translated when it is drawn. `tussock.i18n` makes these."""

    __slots__ = ()

    @abstractmethod
    def in_language(self, language: "Language | None") -> str:
        """Returns the text in a language, or with None, in the one that it was written in."""

    def parts(self, language: "Language | None") -> Sequence[tuple[str, bool]]:
        """Returns `in_language` in pieces, each with True for wording or False for a value.

        Markup is read only in the wording.
        """
        return [(self.in_language(language), False)]


class Language(Protocol):
    """The protocol of the language that text is drawn in. A `tussock.i18n.Translator` is one."""

    @property
    def locale(self) -> str:
        """The language's BCP 47 tag, such as `pt-BR`."""

    @property
    def direction(self) -> Direction:
        """The direction in which the language is written."""


AnyText: TypeAlias = str | Translatable
"""A string, or text that is translated when it is drawn."""
