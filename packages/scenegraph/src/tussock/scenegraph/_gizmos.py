"""Gizmos, which collects the shapes that `on_debug_draw` hands to the debug view."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias, get_args

from tussock.values import Rect, UnknownNameError

GizmoRole: TypeAlias = Literal["bounds", "solid", "trigger", "path", "bone", "note"]
"""What a debug shape stands for, which decides its colour."""
GizmoShape: TypeAlias = Literal["rect", "line", "cross", "circle", "label"]

_ROLES = get_args(GizmoRole)
_EVERYWHERE = Rect(-1e9, -1e9, 2e9, 2e9)


class Gizmo(NamedTuple):
    """One shape of the debug view, as data."""

    channel: str
    """The name of the channel that it belongs to."""
    role: GizmoRole
    """What it stands for."""
    shape: GizmoShape
    """The name of the Gizmos method that made it."""
    numbers: tuple[float, ...]
    """The numbers that were given to that method."""
    text: str = ""
    """The text of a label."""
    in_parent: bool = False
    """Whether it is in the parent's coordinates and not the node's."""


class Gizmos:
    """Collects the shapes of the channels that are `on`, and the names of all that are offered.

    A shape's role decides its colour. Pushing one offers its channel, as asking does.
    """

    def __init__(self, on: Iterable[str] = ()) -> None:
        self._on = frozenset([on] if isinstance(on, str) else on)
        self._offered: dict[str, None] = {}
        self._in_parent = False
        self.drawn: list[Gizmo] = []
        """The shapes so far, in the order added."""
        self.visible_rect = _EVERYWHERE
        """The area that shows, in the node's coordinates, so that a large map can skip the rest."""

    @property
    def offered(self) -> tuple[str, ...]:
        """The names of the channels that were offered, in the order first asked about."""
        return tuple(self._offered)

    def on(self, channel: str) -> bool:
        """Returns whether a channel is on. Asking offers it, even when it is off."""
        if channel not in self._offered:
            if channel == "all" or "," in channel or not channel or channel != channel.strip():
                raise ValueError(
                    f"{channel!r} cannot name a channel, as --debug could not ask for it. "
                    "Use a word other than 'all', with no comma."
                )
            self._offered[channel] = None
        return channel in self._on or "all" in self._on

    @contextmanager
    def in_parent(self) -> Iterator[None]:
        """Puts the shapes of a `with` block in the parent's coordinates."""
        outer, self._in_parent = self._in_parent, True
        try:
            yield
        finally:
            self._in_parent = outer

    def rect(
        self, channel: str, role: GizmoRole, x: float, y: float, width: float, height: float
    ) -> None:
        """Adds the outline of a rectangle."""
        self._push(channel, role, "rect", (x, y, width, height))

    def line(
        self, channel: str, role: GizmoRole, x1: float, y1: float, x2: float, y2: float
    ) -> None:
        """Adds a line between two points."""
        self._push(channel, role, "line", (x1, y1, x2, y2))

    def cross(self, channel: str, role: GizmoRole, x: float, y: float, size: float = 3) -> None:
        """Adds a cross that marks a point. Its arms are `size` long."""
        self._push(channel, role, "cross", (x, y, size))

    def circle(self, channel: str, role: GizmoRole, x: float, y: float, radius: float) -> None:
        """Adds the outline of a circle."""
        self._push(channel, role, "circle", (x, y, radius))

    def label(self, channel: str, role: GizmoRole, text: str, x: float, y: float) -> None:
        """Adds text from its top-left, upright and of one size however the node is placed."""
        self._push(channel, role, "label", (x, y), text)

    def _push(
        self,
        channel: str,
        role: GizmoRole,
        shape: GizmoShape,
        numbers: tuple[float, ...],
        text: str = "",
    ) -> None:
        if role not in _ROLES:
            raise UnknownNameError("gizmo role", role, _ROLES)
        if self.on(channel):
            self.drawn.append(Gizmo(channel, role, shape, numbers, text, self._in_parent))
