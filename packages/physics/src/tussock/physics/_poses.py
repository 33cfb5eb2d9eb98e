"""Poses, which finds the nodes that the game has moved, and moves those of the bodies."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk.batch import BodyFields, Buffer, get_space_bodies

from tussock.scenegraph import (
    BoxCollider,
    FeetCollider,
    Node2D,
    Sprite,
    ancestry,
    world_placements,
)
from tussock.values import Transform

from ._part import Part

States = NDArray[np.float64]
"""A row for each body: its radians, x, y, vx and vy."""

_FIELDS = BodyFields.BODY_ID | BodyFields.ANGLE | BodyFields.POSITION | BodyFields.VELOCITY
_IDENTITY = Transform()


class Poses:
    """Remembers the poses of some nodes, each of which has a say in a part's place or shape."""

    def __init__(self, entries: Iterable[tuple[Node2D, Part]]) -> None:
        siblings: dict[int, list[tuple[Node2D, Part]]] = {}
        for entry in entries:
            siblings.setdefault(id(entry[0].parent), []).append(entry)
        self.parts: list[Part] = []
        self._nodes: list[Node2D] = []
        self._families: list[slice] = []
        # A body may be below another, whose node must then be moved first.
        for family in sorted(siblings.values(), key=lambda each: len(list(ancestry(each[0][0])))):
            self._families.append(slice(len(self.parts), len(self.parts) + len(family)))
            self._nodes += [node for node, _ in family]
            self.parts += [part for _, part in family]
        self._poses = self._read_poses()
        self._scales = world_placements(self._nodes)[2:]
        self._outers = [self._nodes[each.start].parent_to_world for each in self._families]

    def changes(self) -> tuple[list[Part], list[Part], list[Part]]:
        """Returns the parts whose nodes have been moved, carried by an ancestor, and scaled."""
        moved, carried, scaled = list[Part](), list[Part](), list[Part]()
        if not (parts := self.parts):
            return moved, carried, scaled
        if (poses := self._read_poses()) != self._poses:
            rows = zip(parts, zip(*poses, strict=True), zip(*self._poses, strict=True), strict=True)
            moved, self._poses = [part for part, new, old in rows if new != old], poses
        if (scales := world_placements(self._nodes)[2:]).tobytes() != self._scales.tobytes():
            scaled = [parts[at] for at in (scales != self._scales).any(axis=0).nonzero()[0]]
            self._scales = scales
        for at, family in enumerate(self._families):
            if (new := self._nodes[family.start].parent_to_world) != self._outers[at]:
                self._outers[at] = new
                carried += parts[family]
        return moved, carried, scaled

    def write(self, states: States) -> None:
        """Moves the nodes to their bodies' places."""
        xs, ys = states[:, 1].tolist(), states[:, 2].tolist()
        angles = np.degrees(states[:, 0]).tolist()
        for family in self._families:
            nodes = self._nodes[family]
            if (outer := nodes[0].parent_to_world) != _IDENTITY:
                if not outer.determinant:
                    for at, node in enumerate(nodes, family.start):
                        xs[at], ys[at], angles[at] = node.x, node.y, node.angle
                    continue
                left, top, ux, uy, vx, vy = outer.inverse()
                turn = math.degrees(math.atan2(outer.uy, outer.ux))
                way = math.copysign(1, outer.determinant)
                for at in range(family.start, family.stop):
                    x, y = xs[at], ys[at]
                    xs[at], ys[at] = left + ux * x + vx * y, top + uy * x + vy * y
                    angles[at] = way * (angles[at] - turn)
            for node, x, y, angle in zip(nodes, xs[family], ys[family], angles[family]):  # noqa: B905
                node.x = x
                node.y = y
                node.angle = angle
        self._poses = xs, ys, angles

    def _read_poses(self) -> tuple[list[float], list[float], list[float]]:
        nodes = self._nodes
        return [n.x for n in nodes], [n.y for n in nodes], [n.angle for n in nodes]


class Sizes:
    """Remembers the sizes and anchors of the nodes whose colliders are placed by those."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._sized: list[tuple[Node2D, Part]] = []
        self._anchored: list[tuple[Sprite, Part]] = []
        for part in parts:
            for each in part.colliders:
                if (is_feet := isinstance(each, FeetCollider)) or isinstance(each, BoxCollider):
                    if is_feet or each.width is None:
                        self._sized.append((each.node, part))
                    if isinstance(node := each.node, Sprite):
                        self._anchored.append((node, part))
        self._values = self._read()

    def changes(self) -> list[Part]:
        """Returns the parts for which any has changed."""
        before, self._values = self._values, self._read()
        if before == self._values:
            return []
        rows = zip((*self._sized, *self._anchored), before, self._values, strict=True)
        return [part for (_, part), old, new in rows if old != new]

    def _read(self) -> list[tuple[float, float]]:
        sizes = [(node.width, node.height) for node, _ in self._sized]
        return sizes + [node.anchor for node, _ in self._anchored]


class StateReader:
    """Reads the states of some parts' bodies, all in one call."""

    def __init__(self, parts: list[Part]) -> None:
        self._ids = np.array([part.body.id for part in parts], np.uintp)
        self._buffer = Buffer()
        self._order = b""
        self._rows = np.zeros(0, np.intp)

    def read(self, space: pymunk.Space) -> States:
        self._buffer.clear()
        get_space_bodies(space, _FIELDS, self._buffer)
        # The space's own order changes as bodies sleep and wake.
        if (order := bytes(self._buffer.int_buf())) != self._order:
            ids = np.frombuffer(order, np.uintp)
            ranks = ids.argsort()
            self._order, self._rows = order, ranks[ids.searchsorted(self._ids, sorter=ranks)]
        return np.frombuffer(self._buffer.float_buf()).reshape(-1, 5).take(self._rows, axis=0)
