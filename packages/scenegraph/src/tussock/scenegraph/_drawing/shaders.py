"""Shaders, which numbers the shaders that a table's nodes have."""

import numpy as np

from tussock.draw import Shader

from .rows import Column


class Shaders(dict[Shader | None, int]):
    """Numbers shaders as they are asked for, from 1. No shader is 0."""

    def __init__(self) -> None:
        self[None] = 0

    def __missing__(self, shader: Shader) -> int:
        number = self[shader] = len(self)
        return number

    def drop_unused(self, numbers: Column) -> None:
        """Forgets the shaders that none of these numbers is for, and renumbers those in place."""
        kept = np.bincount(numbers, minlength=len(self)) > 0
        kept[0] = True
        if not kept.all():
            numbers[:] = (kept.cumsum() - 1).take(numbers)
            shaders = [each for each, keep in zip(self, kept.tolist(), strict=True) if keep]
            self.clear()
            self.update(zip(shaders, range(len(shaders)), strict=True))
