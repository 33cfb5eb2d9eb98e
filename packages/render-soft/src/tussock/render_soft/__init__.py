"""Draws a Frame on the CPU."""

from ._renderer import SoftRenderer

__all__ = ["SoftRenderer"]
