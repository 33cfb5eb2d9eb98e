"""What an `on_control` hook may return in order to change scene."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, TypeAlias


@dataclass(frozen=True)
class Move:
    """The base of Push, Pop, Replace, Reset and Quit, which are the changes of scene."""

    fade: float = field(default=0.0, kw_only=True)
    """The seconds that it takes to fade to black and back, around the switch."""

    def __post_init__(self) -> None:
        if not 0 <= self.fade < math.inf:
            raise ValueError(f"fade is a number of seconds, not {self.fade}.")


@dataclass(frozen=True)
class Edge:
    """A request to take the top scene's edge of this name."""

    name: str
    """The edge's name."""
    value: Any = None
    """A value to use in place of the one that the edge's move has."""


Way: TypeAlias = Move | Edge | str
"""A way out of a scene: a move, an edge, or an edge's name."""


class SceneSwitcher:
    """The part of a SceneStack that the tree knows."""

    def go(self, way: Way) -> None:
        """Makes a move, or takes an edge."""
        raise NotImplementedError
