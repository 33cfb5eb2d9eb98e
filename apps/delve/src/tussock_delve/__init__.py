"""Delve: a roguelike of five floors. Take the Ember from the dragon, and climb out again."""

from .app import create
from .autopilot import autoplay

__all__ = ["autoplay", "create"]
