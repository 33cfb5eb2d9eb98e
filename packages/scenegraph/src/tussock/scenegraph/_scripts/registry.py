"""A tree's account of its scripts, which notices when an awaited signal has left the game."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from typing import Any

from .waits import ScriptCancelled, SignalWait

MAX_SEARCH_DEPTH = 4


class ScriptRegistry:
    """The scripts of one tree, and the signals that they await."""

    def __init__(self) -> None:
        self.count = 0
        """The number of scripts that have not ended, paused ones included."""
        self.signal_waits: dict[int, dict[SignalWait, None]] = {}
        """The waits for each signal, by its id."""
        self._departed: list[Any] = []

    def note_leaving(self, node: Any) -> None:
        """Has the sweep look at a node's signals, if the node is not back by then."""
        if not self._departed:
            node.call_deferred(self._end_orphaned_waits)
        self._departed.append(node)

    def _end_orphaned_waits(self) -> None:
        """Ends the waits for each signal that only nodes that have left are known to hold."""
        departed, self._departed = self._departed, []
        held = _ids_held(_parts(node for node in departed if not node.in_tree))
        if held.isdisjoint(self.signal_waits):
            return
        waits = [wait for key, each in self.signal_waits.items() if key in held for wait in each]
        holders = _parts(waits[0].script._runner.node.root.walk())
        modules = {id(names): names for wait in waits for names in _globals_of(wait.script)}
        gone = set(map(id, departed))
        for names in modules.values():
            holders += [each for each in names.values() if id(each) not in gone]
        shared = _ids_held(holders) | set(map(id, holders))
        for wait in waits:
            if id(wait.signal) not in shared and wait.script._wait is wait:
                wait.script._wake(None, ScriptCancelled("The signal's node has left the game."))


def _parts(nodes: Iterable[Any]) -> list[Any]:
    return [part for node in nodes for part in (node, *node.components)]


def _globals_of(script: Any) -> list[dict[str, Any]]:
    """Returns the globals of a script's function, and of those that wait for it in a group."""
    frame = getattr(script._coroutine, "cr_frame", None)
    above = [getattr(join.script._coroutine, "cr_frame", None) for join in script._joins or ()]
    return [each.f_globals for each in (frame, *above) if each]


def _ids_held(holders: list[Any]) -> set[int]:
    """Returns the ids of these objects' attributes, and of what their dicts hold.

    Unlike `vars`, `get_referents` sees slots, and does not make an object's attributes slower.
    """
    found: set[int] = set()
    for _ in range(MAX_SEARCH_DEPTH):
        values = {id(each): each for each in gc.get_referents(*holders)}
        holders = [
            each
            for key, each in values.items()
            if key not in found and (type(each) is dict or type(each).__name__ == "FrameSignals")
        ]
        found.update(values)
    return found
