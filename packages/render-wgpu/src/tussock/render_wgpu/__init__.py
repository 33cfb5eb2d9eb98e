"""Draws a Frame on the GPU, for a window or offscreen."""

from ._logger import keeping_wgpu_logger

with keeping_wgpu_logger():
    from ._renderer import WgpuRenderer

__all__ = ["WgpuRenderer"]
