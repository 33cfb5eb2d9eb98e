"""The component that holds a node's scripts."""

from __future__ import annotations

from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from .._scripts.script import Script, adopt, check_coroutine
from .._scripts.system import ScriptSystem
from .component import Component
from .failures import Failures

if TYPE_CHECKING:
    from .node import Node2D
    from .tree import Tree

T = TypeVar("T")


class ScriptRunner(Component):
    """The scripts of one node, which it cancels when the node leaves."""

    system_class = ScriptSystem

    def __init__(self) -> None:
        self.reserve_attributes()
        self.scripts: dict[Script[Any], None] = {}
        self.system: ScriptSystem | None = None
        """The system that wakes them, or None while the node gets no updates."""
        self._tree: Tree | None = None
        """The tree that counts them, until the end of `on_detach`."""

    def start(self, script: Script[Any], runs: bool = True) -> None:
        self.scripts[script] = None
        if self._tree:
            self._tree.script_count += 1
        if not runs:
            script.cancel()
        elif self.system:
            self.system.start(script)

    def forget(self, script: Script[Any]) -> None:
        del self.scripts[script]
        if self._tree:
            self._tree.script_count -= 1
        if self.system:
            self.system.held.pop(script, None)
            self.system.skips.pop(script, None)

    def note_skip(self, script: Script[Any]) -> None:
        if self.system:
            self.system.skips[script] = None
            self.stay_awake()

    def on_attach(self) -> None:
        assert self._component_tree is not None
        self._tree = self._component_tree
        self._tree.script_count += len(self.scripts)

    def on_detach(self) -> None:
        failures = Failures()
        while scripts := [each for each in self.scripts if not each.cancelled]:
            for script in scripts:
                failures.call(script.cancel)
        if self._tree:
            self._tree.script_count -= len(self.scripts)
        self._tree = None
        failures.raise_first()


def run_script(node: Node2D, coroutine: Coroutine[Any, Any, T]) -> Script[T]:
    check_coroutine(coroutine)
    runner = node.find_component(ScriptRunner) or node.add_component(ScriptRunner())
    script = Script(coroutine, runner)
    adopt(script)
    # A node that is leaving or was freed gets no more updates, so nothing else would end it.
    runner.start(script, not (node._node_leaving or (node.signals_muted and node._node_queued)))
    return script
