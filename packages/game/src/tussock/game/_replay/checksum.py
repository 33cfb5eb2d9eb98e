"""A checksum of a game's state, which is the same in every process."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from hashlib import blake2b
from types import NoneType, SimpleNamespace
from typing import Any
from zlib import crc32

import numpy as np

from tussock.scenegraph import Random, Screen, Stage, Swarm

from .._stage import EmptyStage

CHECKSUM_BYTES = 2
"""A tick that differs goes unnoticed once in 65,536 times, and an hour's sums take 432 kB."""

LARGE_TREE_NODES, NODES_PER_TICK = 1500, 200
"""A large tree is summed only so often that the average tick pays for this many nodes."""
SPRITES_PER_NODE = 50
_ATOMS = frozenset({NoneType, bool, int, float, complex, str, bytes, range, Fraction})


class Checksum:
    """Takes the checksum of the random numbers, the tree and what the game has asked to watch."""

    def __init__(self) -> None:
        self.random: Random | None = None
        self.random_is_used = False
        """Whether the game has asked for `random`. Until it does, no checksum of it can change."""
        self.watched: list[Callable[[], object]] = []
        self.latest = b""
        self.skipped_ticks = 0
        """How many ticks in a row, before the latest, left the tree out."""
        self._to_skip = self._skipped = 0
        self._known: dict[int, tuple[object, int]] = {}
        self._seen: dict[int, tuple[object, int]] = {}
        self._mutable_count = 0
        self._plain: set[type] = set()
        """The classes of node met so far that have only a position and an angle to add."""

    def take(self, stage: Stage | EmptyStage, thorough: bool) -> bytes:
        if self.latest and not (self.random_is_used or self.watched):
            return self.latest
        total = blake2b(digest_size=CHECKSUM_BYTES)
        if random := self.random:
            # The first word changes with each refill, and the last is the place in it.
            words = random.getstate()[1]
            total.update(b"%d %d %d " % (words[0], words[-1], stage.node_count))
            if "numpy" in vars(random):
                total.update(b"%d " % random.numpy.bit_generator.state["state"]["state"])
        if isinstance(stage, Stage):
            self.skipped_ticks = self._skipped
            if self._to_skip and not thorough:
                self._to_skip, self._skipped = self._to_skip - 1, self._skipped + 1
            else:
                work, self._skipped = self._add_tree(stage, total), 0
                self._to_skip = work // NODES_PER_TICK if work > LARGE_TREE_NODES else 0
        for source in self.watched:
            total.update(b"%d " % self._digest(source()))
        self._known, self._seen = self._seen, {}
        self.latest = total.digest() if random or self.watched else bytes(CHECKSUM_BYTES)
        return self.latest

    def _add_tree(self, stage: Stage, total: blake2b) -> int:
        """Adds the tree to the checksum, and returns the cost of that, counted in nodes."""
        nodes = stage.nodes
        work = len(nodes)
        try:
            # Single precision forgives the last digit, in which systems' sines differ.
            poses: list[float] = []
            for node in nodes:
                poses += node.x, node.y, node.angle
            total.update(b"%d " % crc32(array("f", poses)))
            plain = self._plain
            if plain.issuperset(map(type, nodes)):
                return work
            for node in [node for node in nodes if type(node) not in plain]:
                if isinstance(node, Swarm):
                    total.update(b"%d " % crc32(node.positions.tobytes()))
                    work += node.count // SPRITES_PER_NODE
                elif isinstance(node, Screen):
                    total.update(b"%d " % self._digest(node.view()))
                else:
                    plain.add(type(node))
        except Exception:
            # A view may be unfit to ask for when nothing would draw it. That is no crash.
            total.update(b"?")
        return work

    def _digest(self, value: Any) -> int:
        """Returns the digest of plain data. Any other object counts as its class's name.

        The order of a set is ignored. An immutable value is digested once, for as long as each tick
        meets it.
        """
        kind = type(value)
        if kind in _ATOMS:
            return _crc(repr(value))
        if known := self._seen.get(id(value)) or self._known.get(id(value)):
            self._seen[id(value)] = known
            return known[1]
        mutable_count = self._mutable_count
        digest = self._digest_container(value, kind)
        if mutable_count == self._mutable_count:
            self._seen[id(value)] = value, digest
        return digest

    def _digest_container(self, value: Any, kind: Any) -> int:
        if isinstance(value, Enum):
            return _crc(str(value.name))
        if isinstance(value, np.generic):
            return self._digest(value.item())
        if is_dataclass(value) and not isinstance(value, type):
            self._mutable_count += not kind.__dataclass_params__.frozen
            return self._in_order([getattr(value, each.name, None) for each in fields(value)])
        self._mutable_count += not isinstance(value, tuple | frozenset)
        if isinstance(value, tuple | list | bytearray):
            return self._in_order(value)
        if isinstance(value, np.ndarray):
            return self._digest(value.tolist()) if value.dtype.hasobject else crc32(value.tobytes())
        if isinstance(value, Set):
            return sum(_mixed(self._digest(each)) for each in value)
        if isinstance(value, Mapping | SimpleNamespace):
            pairs = value.items() if isinstance(value, Mapping) else vars(value).items()
            return sum(_mixed(self._in_order(pair)) for pair in pairs)
        return _crc(kind.__name__)

    def _in_order(self, parts: Any) -> int:
        if _ATOMS.issuperset(map(type, parts)):
            return _crc(repr(list(parts)))
        return _crc(repr(list(map(self._digest, parts))))


def _crc(text: str) -> int:
    return crc32(text.encode())


def _mixed(digest: int) -> int:
    """Scrambles a digest. A CRC is linear, so in a plain sum two changes would often cancel."""
    return pow(digest + 1, 5, 0xFFFFFFFB)
