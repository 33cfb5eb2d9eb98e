"""DebugView: which debug channels are drawn, as a game or a test chooses them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tussock.scenegraph import Gizmos
from tussock.values import UnknownNameError


class DebugView:
    """An app's `debug`: the channels that are drawn over the game.

    No `on_debug_draw` hook is called while no channel is on and the menu is closed.
    """

    def __init__(self, call_hooks: Callable[[Gizmos], None]) -> None:
        self._call_hooks = call_hooks
        self._on: set[str] = set()
        self._menu_open = False

    @property
    def on(self) -> frozenset[str]:
        """The channels that are drawn."""
        return frozenset(self._on)

    @property
    def offered(self) -> tuple[str, ...]:
        """The channels that the running game offers now, sorted."""
        gizmos = Gizmos(self._on)
        self._call_hooks(gizmos)
        return tuple(sorted(gizmos.offered))

    @property
    def menu_open(self) -> bool:
        """Whether the menu of channels is open, and so takes the input."""
        return self._menu_open

    def show(self, *channels: str) -> None:
        """Turns channels on for this run, whether or not they are offered yet. "all" is all."""
        self._on.update(channels)

    def hide(self, *channels: str) -> None:
        """Turns channels off for this run. "all" is every channel."""
        if "all" in channels:
            self._on.clear()
        elif "all" in self._on:
            self._on.update(self.offered)
        self._on.difference_update({*channels, "all"} if channels else ())

    def collect(self, channels: Iterable[str]) -> Gizmos:
        """Returns the gizmos of these channels, gathered once in tree order, and draws nothing.

        Raises UnknownNameError for a channel that nothing offers.
        """
        names = [channels] if isinstance(channels, str) else list(channels)
        gizmos = Gizmos(names)
        self._call_hooks(gizmos)
        known = [*sorted(gizmos.offered), "all"]
        for name in names:
            if name not in known:
                raise UnknownNameError("debug channel", name, known)
        return gizmos
