"""Delve: a roguelike of five floors. Take the Ember from the dragon, and climb out again."""

from .app import create

__all__ = ["create"]
