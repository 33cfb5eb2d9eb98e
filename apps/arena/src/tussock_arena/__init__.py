"""Arena: one to four ships defend a core against waves of drones."""

from .app import create
from .autopilot import autoplay

__all__ = ["autoplay", "create"]
