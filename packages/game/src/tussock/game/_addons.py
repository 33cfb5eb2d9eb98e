"""Finds what add-ons register with the game through entry points, so that it imports none."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from tussock.values import TussockError, UnknownNameError
from tussock.values.backend import install_advice

LOADERS = "tussock.loaders"
_EXTRA_FOR_KIND = {"emitter": "fx", "map": "tiles", "theme": "ui"}


class MissingAddOnError(TussockError):
    """The game uses something of an add-on that is not installed."""

    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(purpose, extra)

    def __str__(self) -> str:
        purpose, extra = self.args
        return f"{purpose} needs tussock-{extra}, which is not installed. {install_advice(extra)}"


@cache  # As an import is: a look-up reads every distribution's metadata.
def load_loader(kind: str) -> Any:
    """Returns the asset loader that an installed add-on registers under this name."""
    found = entry_points(group=LOADERS)
    if kind in found.names:
        return found[kind].load()
    if kind in _EXTRA_FOR_KIND:
        raise MissingAddOnError(f"Loading a {kind}", _EXTRA_FOR_KIND[kind])
    raise UnknownNameError("add-on loader", kind, sorted(found.names))


def load_debug_menu() -> Any:
    """Returns the class of the debug view's menu."""
    for point in entry_points(group="tussock.debug", name="menu"):
        return point.load()
    raise MissingAddOnError("The debug menu", "ui")
