"""A checksum of a game's state, which is the same in every process."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from hashlib import blake2b
from zlib import crc32

from tussock.scenegraph import Random, Screen, Stage, Swarm

from .._stage import EmptyStage
from .data import ChecksumVersion
from .digest import Digester

CHECKSUM_BYTES = 2
"""A tick that differs goes unnoticed once in 65,536 times, and an hour's sums take 432 kB."""

CHECKSUM_VERSION: ChecksumVersion = 2
"""The rules of a new recording's checksums. A replay is played by the rules that it was made by."""
SPRITES_PER_NODE = 50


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
        self._views = Digester()
        self.use_version(CHECKSUM_VERSION)
        self._plain: set[type] = set()
        """The classes of node met so far that have only a position and an angle to add."""

    def use_version(self, version: ChecksumVersion) -> None:
        self.version, self._state = version, Digester(opens_objects=version > 1)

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
                self._to_skip = self._ticks_to_skip(work, stage.clock.ticks)
                self._views.end_tick()
        for source in self.watched:
            total.update(b"%d " % self._state.digest(source()))
        self._state.end_tick()
        self.latest = total.digest() if random or self.watched else bytes(CHECKSUM_BYTES)
        return self.latest

    def _ticks_to_skip(self, nodes: int, ticks: int) -> int:
        """Returns how long a tree of this size is left out, to keep the average tick cheap."""
        if self.version == 1:
            return nodes // 200 if nodes > 1500 else 0
        # The gaps grow with the run, so that even a short one is checked near its end.
        return min(nodes // 32, ticks // 4) if nodes > 256 else 0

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
                    total.update(b"%d " % self._views.digest(node.view()))
                else:
                    plain.add(type(node))
        except Exception:
            # A view may be unfit to ask for when nothing would draw it. That is no crash.
            total.update(b"?")
        return work
