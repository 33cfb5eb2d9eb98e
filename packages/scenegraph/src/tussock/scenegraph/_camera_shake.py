"""Shake, the fading offset of a camera that shakes."""

import math
from typing import NamedTuple

from tussock.values import Vec2


class Shake(NamedTuple):
    """A shake of up to `strength` world units, which has `left` of its `seconds` to run."""

    strength: float
    seconds: float
    left: float

    @property
    def size(self) -> float:
        return self.strength * self.left / self.seconds

    @property
    def offset(self) -> Vec2:
        # Two unrelated waves look random, yet are the same on every run.
        size, time = self.size, self.seconds - self.left
        return Vec2(math.sin(time * 97 + 1) * size, math.sin(time * 71 + 4) * size)

    def after(self, dt: float) -> "Shake | None":
        """Returns it `dt` seconds later, or None if it is then over."""
        return self._replace(left=self.left - dt) if self.left > dt else None
