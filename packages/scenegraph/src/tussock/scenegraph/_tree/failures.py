"""Failures, which lets a series of hooks finish when some of them raise."""

from collections.abc import Callable
from typing import TypeVarTuple

Arguments = TypeVarTuple("Arguments")

MAX_NOTES = 5


class Failures(list[BaseException]):
    """The exceptions that a series of calls has raised so far."""

    __slots__ = ()

    def call(self, function: Callable[[*Arguments], object], *arguments: *Arguments) -> bool:
        """Calls the function, and returns False after keeping whatever it raises."""
        try:
            function(*arguments)
        except BaseException as error:
            self.append(error)
            return False
        return True

    def raise_first(self) -> None:
        """Raises the first exception, if there is one, with a note of each of the next few."""
        if self:
            for later in self[1 : 1 + MAX_NOTES]:
                self[0].add_note(f"A later call raised {later!r}.")
            raise self[0]
