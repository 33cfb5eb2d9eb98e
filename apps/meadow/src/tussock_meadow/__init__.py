"""Meadow: one to four friends bring home the lambs and the stars that a storm scattered."""

from .app import create
from .autopilot import autoplay

__all__ = ["autoplay", "create"]
