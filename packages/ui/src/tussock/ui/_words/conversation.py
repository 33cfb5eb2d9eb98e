"""Conversations, as plain data."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from tussock.values import AnyText, Translatable

from .._widgets.picture import Source
from .._widgets.text import check_text


@dataclass(frozen=True, slots=True)
class DialogueLine:
    """One thing said, of any length. Its `choices` appear once all of it has been shown."""

    text: AnyText
    _: KW_ONLY
    speaker: AnyText = ""
    portrait: Source = None
    choices: Sequence[DialogueChoice] = ()

    def __post_init__(self) -> None:
        check_text(self.text)
        check_text(self.speaker)
        object.__setattr__(self, "choices", tuple(self.choices))
        for choice in self.choices:
            if not isinstance(choice, DialogueChoice):
                raise TypeError(
                    f"A line's choices are each a DialogueChoice(text, ...), not {choice!r}."
                )


@dataclass(frozen=True, slots=True)
class DialogueChoice:
    """An answer. It calls `callback`, and the lines of `then` come before the rest.

    `enabled` may be a function, which is asked when the line is reached.
    """

    text: AnyText
    callback: Callable[[], object] | None = None
    _: KW_ONLY
    then: DialogueLine | AnyText | Sequence[DialogueLine | AnyText] = ()
    enabled: bool | Callable[[], bool] = True

    def __post_init__(self) -> None:
        check_text(self.text)
        if not (self.callback is None or callable(self.callback)):
            raise TypeError(
                f"A choice's callback is a function, not {self.callback!r}. Write then=..."
            )
        object.__setattr__(self, "then", lines_of(self.then))


def lines_of(
    said: DialogueLine | AnyText | Iterable[DialogueLine | AnyText],
) -> tuple[DialogueLine, ...]:
    """Bare text is a line with no speaker."""
    parts = [said] if isinstance(said, DialogueLine | str | Translatable) else said
    return tuple(each if isinstance(each, DialogueLine) else DialogueLine(each) for each in parts)
