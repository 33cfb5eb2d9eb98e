"""What drawing needs to know of translation, so that neither package imports the other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias

Direction: TypeAlias = Literal["ltr", "rtl"]


class Translatable(ABC):
    """Text that has no language until it is drawn. `tussock.i18n` makes these."""

    __slots__ = ()

    @abstractmethod
    def in_language(self, language: "Language | None") -> str:
        """What it says in that language, or with None, in the one that it was written in."""

    def parts(self, language: "Language | None") -> Sequence[tuple[str, bool]]:
        """`in_language` in pieces: True with the message's own wording, False with a value.

        Markup is read only in the wording.
        """
        return [(self.in_language(language), False)]


class Language(Protocol):
    """The language that something is being drawn in. A `tussock.i18n.Translator` is one."""

    @property
    def locale(self) -> str:
        """A BCP 47 tag, such as `pt-BR`."""

    @property
    def direction(self) -> Direction: ...


AnyText: TypeAlias = str | Translatable
