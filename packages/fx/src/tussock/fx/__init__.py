"""Lights, particle emitters and stock shaders."""

from ._shaders.vignette import Vignette

__all__ = [
    "Vignette",
]
