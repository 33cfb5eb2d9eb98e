"""What the players have done so far. It outlasts a fall, which builds the world again."""

from dataclasses import dataclass, field


@dataclass
class Progress:
    players: int = 1
    checkpoint: str = "village#start"
    """The key of the map object at which the heroes start."""
    sparks: set[str] = field(default_factory=set)
    """The keys of those that were collected."""
    scenes_seen: set[str] = field(default_factory=set)
    falls: int = 0
    seconds: float = 0
