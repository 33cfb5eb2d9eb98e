"""What a command has to tell about a place in a file."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Finding:
    path: Path
    line: int | None
    kind: str
    """One word, such as `missing` or `fuzzy`."""
    detail: str
    """It quotes the files' text, so it is not safe to send to a terminal as it is."""
    fails: bool = True
    """False for what may well be meant, and so must not fail a build."""


def quoted(text: str) -> str:
    """Enough of a message to know it by."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
