"""Draws a Frame on the GPU, for a window or offscreen."""

from ._renderer import WgpuRenderer

__all__ = ["WgpuRenderer"]
