"""Conversations, as plain data."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from tussock.values import AnyText, Translatable

from .._widgets.picture import Source
from .._widgets.text import check_text


@dataclass(frozen=True, slots=True)
class DialogueLine:
    """One line of a conversation, of any length, with any answers to choose from."""

    text: AnyText
    """What is said."""
    _: KW_ONLY
    speaker: AnyText = ""
    """The name that is shown above the text, or an empty string."""
    portrait: Source = None
    """The Image or asset path that is shown beside the text, or None."""
    choices: Sequence[DialogueChoice] = ()
    """The answers, which appear once all of the text has been shown."""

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
    """An answer that a player can choose after a DialogueLine."""

    text: AnyText
    """The answer's caption."""
    callback: Callable[[], object] | None = None
    """A function to call when it is chosen, or None."""
    _: KW_ONLY
    then: DialogueLine | AnyText | Sequence[DialogueLine | AnyText] = ()
    """The lines that are said next, before the rest of the conversation."""
    enabled: bool | Callable[[], bool] = True
    """Whether it can be chosen, or a function that is asked when the line is reached."""

    def __post_init__(self) -> None:
        check_text(self.text)
        if not (self.callback is None or callable(self.callback)):
            raise TypeError(
                f"A choice's callback is a function, not {self.callback!r}. Write then=..."
            )
        object.__setattr__(self, "then", lines_of(self.then))


def lines_of(
    lines: DialogueLine | AnyText | Iterable[DialogueLine | AnyText],
) -> tuple[DialogueLine, ...]:
    """Returns one or many lines as a tuple. Bare text becomes a line with no speaker."""
    parts = [lines] if isinstance(lines, DialogueLine | str | Translatable) else lines
    return tuple(each if isinstance(each, DialogueLine) else DialogueLine(each) for each in parts)
