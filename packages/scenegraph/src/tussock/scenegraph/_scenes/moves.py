"""The moves from one scene to the next, as values that a graph holds or a hook returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from .._tree.node import Node2D
from .._tree.ways import Move


@dataclass(frozen=True)
class Arrival(Move):
    """The base of the moves that go to a scene."""

    scene: Node2D | str
    """The scene to go to, or its name."""
    value: Any = None
    """The value that the scene's `on_enter` gets."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.scene, Node2D | str):
            raise TypeError(f"A scene is an instance of Node2D or its name, not {self.scene!r}.")


@dataclass(frozen=True)
class Replace(Arrival):
    """A move that leaves the top scene for this one."""


@dataclass(frozen=True)
class Reset(Arrival):
    """A move that leaves every scene for this one, as from a pause menu back to the title."""


@dataclass(frozen=True)
class Push(Arrival):
    """A move that covers the top scene with this one."""

    _: KW_ONLY
    overlay: bool | None = None
    """Whether the covered scene is still drawn.

    None takes the new scene's own `overlay` attribute. A node that has none is an overlay.
    """


@dataclass(frozen=True)
class Pop(Move):
    """A move that leaves the top scene for the one below."""

    value: Any = None
    """The value that the `on_resume` of the scene below gets."""


@dataclass(frozen=True)
class Quit(Move):
    """A move that closes the game."""


@dataclass(frozen=True)
class Fresh:
    """A named scene that is built anew on each entry, from the move's value if it has one."""

    build: Callable[..., Node2D]
    """The class or function that makes the scene."""


Source: TypeAlias = Node2D | Callable[[], Node2D] | Fresh
"""A named scene: the instance, or what builds it on first use, or a Fresh."""
