"""Progress: all that the players have done, as plain data."""

from dataclasses import dataclass, field


@dataclass
class Progress:
    """Things go by their map and their id in Tiled, as in `cave#12`, which editing never moves."""

    stars: list[str] = field(default_factory=list)
    """Those that have been gathered."""
    lambs: list[str] = field(default_factory=list)
    """Those that are in the pen."""
    seconds: float = 0.0
