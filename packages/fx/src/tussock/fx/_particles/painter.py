"""Draws an emitter's particles. Small emitters that look alike are worked out together."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, cast

import numpy as np

from tussock.draw import Canvas, Particles, Quads
from tussock.scenegraph import Component, ComponentSystem, Swarm, View, Viewports, drawn_transform
from tussock.values import Transform

from .look import Look
from .motion import rewound
from .settings import Settings

MAX_SMALL_COUNT = 200
"""More particles than this are quicker as a draw call of their own than among the other quads."""
ROWS, TINTS = "particle_rows", "particle_tints"
"""The names of an emitter's columns."""

_UPRIGHT = 1.0, 0.0, 0.0, 1.0


class Painters(ComponentSystem["Painter"]):
    """Knows the painters of a tree, paused or not, and numbers them for their emitters' seeds."""

    def __init__(self) -> None:
        super().__init__()
        self.painters: dict[Painter, None] = {}
        self.serial = 0
        self._frame = -1

    def on_component_added(self, component: Painter) -> None:
        if component.in_tree and component.system is None:
            self.serial += 1
            self.painters[component] = None
            component.system, component.serial = self, self.serial

    def on_component_removed(self, component: Painter) -> None:
        if component.system is self:
            component.was_paused = True

    def prepare(self, frame: int, interpolation: float) -> None:
        """Gives each small emitter its quads, once in a frame."""
        if frame == self._frame:
            return
        self._frame = frame
        groups: dict[Hashable, list[Painter]] = {}
        for each in self.painters:
            swarm = each.node_ref()
            if 0 < swarm.count <= MAX_SMALL_COUNT and swarm.visible:
                settings = each.settings
                key = each.look.key, each.is_tinted, each.dt, settings.gravity, settings.drag
                groups.setdefault(key, []).append(each)
        for group in groups.values():
            quads, start = particles_of(group, interpolation).to_quads(), 0
            for each in group:
                stop = start + each.node_ref().count
                each.drawn = frame, Quads(quads.array[start:stop], quads.textures)
                start = stop


class Painter(Component):
    """The component that draws an emitter. Nothing that it works out feeds the simulation."""

    system_class = Painters

    def __init__(self) -> None:
        self.settings = Settings({})
        self.system: Painters | None = None
        self.serial = 0
        self.was_paused = False
        """Whether its node has missed ticks, in which it may have been moved."""
        self.dt = 0.0
        """How far the particles moved in the tick that is being interpolated, in seconds."""
        self.is_tinted = self.turns = False
        """Whether any particle has had a colour of its own, or an angle."""
        self.drawn: tuple[int, Quads | Particles] | None = None
        self._to_world: tuple[int, Transform | None] = -1, None
        """A frame, and the transform that undoes its node's in every view of it."""
        self._look: Look | None = None
        self._viewports: Viewports | None = None

    @property
    def look(self) -> Look:
        self._look = self._look or Look(self.settings, self.node.load_asset)
        return self._look

    def restyle(self) -> None:
        """Forgets the look. In a tree it loads the new one, so that an error comes at once."""
        self._look = Look(self.settings, self.node.load_asset) if self.in_tree else None

    def on_attach(self) -> None:
        self._viewports = self.node.find_system(Viewports)

    def on_detach(self) -> None:
        if self.system:
            del self.system.painters[self]
        self.system = self._viewports = self.drawn = None
        self._to_world = -1, None

    def on_store_previous(self) -> None:
        self.dt = 0.0

    def on_draw(self, canvas: Canvas, view: View) -> None:
        swarm = self.node_ref()
        if not swarm.count:
            self.drawn = None
            return
        frame = self._viewports.frame_count if self._viewports else -1
        if self.system and swarm.count <= MAX_SMALL_COUNT:
            self.system.prepare(frame, view.interpolation)
        # Every view of a frame gets the same batch, so that it is uploaded once.
        if frame < 0 or not self.drawn or self.drawn[0] != frame:
            self.drawn = frame, particles_of([self], view.interpolation)
        batch = self.drawn[1]
        draw: Callable[..., None] = canvas.quads if isinstance(batch, Quads) else canvas.batch
        if self.settings.local:
            draw(batch)
            return
        if frame < 0 or self._to_world[0] != frame:
            placed = drawn_transform(swarm, view.interpolation)
            self._to_world = frame, placed.inverse() if placed.determinant else None
        if (to_world := self._to_world[1]) is None:
            return
        if canvas.is_pixelated:
            # In pixel art, a followed hero's trail belongs on the world's grid and not on his.
            with canvas.transformed(to_world), canvas.aligned():
                draw(batch)
        elif to_world[2:] == _UPRIGHT:
            draw(batch, to_world.x, to_world.y)
        else:
            with canvas.transformed(to_world):
                draw(batch)


def particles_of(painters: list[Painter], interpolation: float = 1.0) -> Particles:
    """Returns the particles of emitters that look and move alike, part way through a tick."""
    first, swarms = painters[0], [cast(Swarm, each.node_ref()) for each in painters]

    def column(name: str) -> Any:
        parts = [Swarm.__getitem__(each, name) for each in swarms]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    positions, rows, settings = column("positions"), column(ROWS), first.settings
    tints, turns = column(TINTS) if first.is_tinted else None, any(each.turns for each in painters)
    with np.errstate(all="ignore"):
        # A NumPy float would widen the positions, which are read as 32 bits.
        if lag := float((1 - interpolation) * first.dt):
            positions = rewound(positions, rows, lag, complex(*settings.gravity), settings.drag)
        return first.look.particles(positions, rows, tints, turns, lag)
