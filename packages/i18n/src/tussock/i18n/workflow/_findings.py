"""A problem that a command reports, with its place in a file."""

from dataclasses import dataclass
from pathlib import Path

from .._po.entry import Key


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem or a note about one place in a source file or a catalog."""

    path: Path
    line: int | None
    kind: str
    """One word, such as `missing` or `fuzzy`."""
    detail: str
    """A sentence. It quotes the files' text, so it is not safe to send to a terminal as it is."""
    fails: bool = True
    """False for a note: what may well be meant, and so must not fail a build."""
    library: str | None = None
    """The package whose message is not translated, if the message is not the game's own."""


def quoted(text: str) -> str:
    """Returns text in quotes, cut to a length that suits a finding."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def named(key: Key) -> str:
    """Returns a message in quotes, followed by its context if it has one."""
    context, text = key
    return quoted(text) if context is None else f"{quoted(text)} (in the context {quoted(context)})"
