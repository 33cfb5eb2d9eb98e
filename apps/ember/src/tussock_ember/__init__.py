"""Ember: an action platformer for one or two players."""

from .app import create
from .autopilot import autoplay

__all__ = ["autoplay", "create"]
