"""Text shaping, and the font that ships with the engine."""

from ._typeface import FontError, Typeface

__all__ = ["FontError", "Typeface"]
