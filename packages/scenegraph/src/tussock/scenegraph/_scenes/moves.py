"""Moves: the ways from one scene to the next, as values that a graph holds or a Screen returns."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from .._tree.node import Node2D


@dataclass(frozen=True)
class Move:
    """The base of every move. `fade` is the seconds to go to black and back, around the switch."""

    fade: float = field(default=0.0, kw_only=True)

    def __post_init__(self) -> None:
        if not 0 <= self.fade < math.inf:
            raise ValueError(f"fade is a number of seconds, not {self.fade}.")


@dataclass(frozen=True)
class Arrival(Move):
    """A move to a scene, or to the scene of that name. Its `on_enter` gets `value`."""

    scene: Node2D | str
    value: Any = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.scene, Node2D | str):
            raise TypeError(f"A scene is an instance of Node2D or its name, not {self.scene!r}.")


@dataclass(frozen=True)
class Replace(Arrival):
    """Leaves the top scene for this one."""


@dataclass(frozen=True)
class Reset(Arrival):
    """Leaves every scene for this one: from a pause menu back to the title, say."""


@dataclass(frozen=True)
class Push(Arrival):
    """Covers the top scene, which is drawn under an `overlay` and not under any other scene.

    None takes the scene's own `overlay` attribute. A node that has none is an overlay.
    """

    _: KW_ONLY
    overlay: bool | None = None


@dataclass(frozen=True)
class Pop(Move):
    """Leaves the top scene. The `on_resume` of the one below gets `value`."""

    value: Any = None


@dataclass(frozen=True)
class Quit(Move):
    """Closes the game."""


@dataclass(frozen=True)
class Edge:
    """The top scene's edge of this name. A `value` stands in for that of the edge's move."""

    name: str
    value: Any = None


@dataclass(frozen=True)
class Fresh:
    """A named scene that is built anew on each entry, from the move's value if it has one."""

    build: Callable[..., Node2D]


Source: TypeAlias = Node2D | Callable[[], Node2D] | Fresh
"""A named scene: the instance, or what builds it on first use, or a Fresh."""

Way: TypeAlias = Move | Edge | str
"""A move, or an edge, or an edge's name."""
