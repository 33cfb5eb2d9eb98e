"""Garden: fill six plots from nine seeds, while a crow looks on."""

from .app import autoplay, create

__all__ = ["autoplay", "create"]
