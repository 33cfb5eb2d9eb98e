"""The scenes of a stack by name, the edges between them, and the check of those edges."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

from tussock.values import TussockError, UnknownNameError

from .._tree.node import Node2D
from .._tree.ways import Edge, Move
from .moves import Arrival, Fresh, Pop, Replace, Source

Edges: TypeAlias = Mapping[str, Move | str]
"""Moves by the edge's name. A scene's name is short for a Replace with that scene."""


@dataclass(frozen=True)
class SceneFault:
    """An unknown or unreachable scene in a SceneStack's edges."""

    kind: Literal["unknown", "unreachable"]
    """Which of the two faults it is."""
    scene: str
    """The scene's name."""
    problem: str
    """A sentence that says what is wrong."""
    fix: str
    """A sentence that says what to do."""
    path: Path
    """The file in which the SceneStack was made."""
    line: int
    """The line on which the SceneStack was made."""

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.problem} {self.fix}"


class SceneGraphError(TussockError):
    """Raised when a SceneStack with an unknown or unreachable scene starts."""

    def __init__(self, faults: list[SceneFault]) -> None:
        super().__init__(faults)
        self.faults = faults
        """Everything that is wrong."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class Graph:
    """The named scenes of a SceneStack, and the edges that lead from each."""

    def __init__(self) -> None:
        self.sources: dict[str, Source] = {}
        self._edges: dict[str | type, dict[str, Move]] = {}

    def add(self, name: str, source: Source) -> None:
        if name in self.sources:
            raise ValueError(f"There is a scene named {name!r} already. Remove it first.")
        if not (isinstance(source, Node2D | Fresh) or callable(source)):
            raise TypeError(
                f"The scene {name!r} is a node, or a class or function that makes one, "
                f"not {source!r}."
            )
        self.sources[name] = source

    def remove(self, name: str) -> None:
        _mute_if_out(self.source(name), True)
        del self.sources[name]
        self._edges.pop(name, None)

    def mute_kept(self, muted: bool) -> None:
        """Stops signals from reaching the scenes that are kept off the stack, or lets them."""
        for source in self.sources.values():
            _mute_if_out(source, muted)

    def connect(self, start: str | type, edges: Edges) -> None:
        moves = self._edges.setdefault(start, {})
        for name, way in edges.items():
            if not isinstance(way, Move | str):
                raise TypeError(
                    f"The edge {name!r} leads to a scene's name or to a move, such as "
                    f"Push('menu'), Pop() or Quit(), not {way!r}."
                )
            moves[name] = Replace(way) if isinstance(way, str) else way

    def source(self, name: str) -> Source:
        if name not in self.sources:
            raise UnknownNameError("scene", name, self.sources)
        return self.sources[name]

    def scene(self, name: str, value: object = None) -> Node2D:
        """Returns the scene of this name, which is built if need be."""
        source = self.source(name)
        if isinstance(source, Node2D):
            return source
        if isinstance(source, Fresh):
            scene = source.build() if value is None else source.build(value)
        else:
            scene = source()
        if not isinstance(scene, Node2D):
            raise TypeError(f"What builds the scene {name!r} gave {scene!r}, which is no Node2D.")
        if not isinstance(source, Fresh):
            self.sources[name] = scene
        return scene

    def name_of(self, scene: Node2D) -> str | None:
        return next((name for name, each in self.sources.items() if each is scene), None)

    def follow(self, scene: Node2D, name: str | None, edge: Edge) -> Move:
        """Returns an edge's move. The edges of a scene's name come before those of its class."""
        edges: dict[str, Move] = {}
        for start in (*reversed(type(scene).__mro__), name):
            edges |= self._edges.get(start, {}) if start else {}
        if edge.name not in edges:
            raise UnknownNameError(f"edge of {name or scene!r}:", edge.name, edges)
        move = edges[edge.name]
        if edge.value is not None and isinstance(move, Arrival | Pop):
            return replace(move, value=edge.value)
        return move

    def entrances(self) -> dict[str, Move]:
        found: dict[str, Move] = {}
        for move in (move for moves in self._edges.values() for move in moves.values()):
            if isinstance(move, Arrival) and isinstance(move.scene, str):
                found.setdefault(move.scene, replace(move, fade=0))
        return {name: found.get(name) or Replace(name) for name in self.sources}

    def faults(
        self, first: str | None, declared: list[str], path: Path, line: int
    ) -> list[SceneFault]:
        """Returns the unknown and unreachable scenes. With no edges, none is unreachable."""
        faults = []
        for name, where in self._mentions(first):
            if name not in self.sources:
                fix = UnknownNameError("scene", name, self.sources).fix
                problem = f"{where} the unknown scene {name!r}."
                faults.append(SceneFault("unknown", name, problem, fix, path, line))
        if not self._edges or (first is not None and first not in self.sources):
            return faults
        reached = self._reached(first, declared)
        for name in declared:
            if name in self.sources and name not in reached:
                problem = f"No edge leads to the scene {name!r} from the first one."
                fix = "Add one, or give the scene to `add` if only code goes there."
                faults.append(SceneFault("unreachable", name, problem, fix, path, line))
        return faults

    def _mentions(self, first: str | None) -> Iterator[tuple[str, str]]:
        if first is not None:
            yield first, "The game starts in"
        for start in self._edges:
            if isinstance(start, str):
                yield start, "Edges lead from"
            label = repr(start) if isinstance(start, str) else start.__name__
            for edge, name in self._targets(start):
                yield name, f"The edge {edge!r} of {label} leads to"

    def _targets(self, start: str | type) -> Iterator[tuple[str, str]]:
        for edge, move in self._edges.get(start, {}).items():
            if isinstance(move, Arrival) and isinstance(move.scene, str):
                yield edge, move.scene

    def _reached(self, first: str | None, declared: list[str]) -> set[str | type]:
        # Code can go to a scene of any class, and to one that it added.
        waiting = [start for start in self._edges if start == first or start not in declared]
        reached = {*waiting, *([] if first is None else [first])}
        while waiting:
            for _, name in self._targets(waiting.pop()):
                if name not in reached:
                    reached.add(name)
                    waiting.append(name)
        return reached


def _mute_if_out(source: Source, muted: bool) -> None:
    if isinstance(source, Node2D) and source.parent is None:
        source.mute_signals(muted)
