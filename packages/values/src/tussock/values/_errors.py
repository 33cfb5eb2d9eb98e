"""The errors that every layer shares."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 24


class TussockError(Exception):
    """A fault in a game's input or surroundings, whose message says what to do about it."""


class BackendUnavailableError(TussockError):
    """A platform, renderer or speaker cannot run on this machine."""


class UnknownNameError(TussockError, LookupError):
    """A name that is not among the known ones. The message offers the nearest."""

    def __init__(self, kind: str, name: object, known: Iterable[str]) -> None:
        super().__init__(kind, name, tuple(known))

    def __str__(self) -> str:
        kind, name, known = self.args
        message = f"Unknown {kind} {name!r}."
        if nearest := nearest_name(str(name), known):
            message += f" Did you mean {nearest!r}?"
        listed = ", ".join(known[:_MOST_LISTED]) or "none"
        more = f" and {len(known) - _MOST_LISTED} more" if len(known) > _MOST_LISTED else ""
        return f"{message} Known: {listed}{more}."


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for, if any is close."""
    spellings = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name.casefold(), spellings, n=1)
    return spellings[matches[0]] if matches else None
