"""What each screen shows: plain data, with no glyph, colour or position."""

from dataclasses import dataclass
from enum import Enum


class Plot(Enum):
    SOIL = "soil"
    SPROUT = "sprout"


@dataclass(frozen=True)
class TitleView:
    name: str
    story: str
    prompt: str
    help: str


@dataclass(frozen=True)
class GardenView:
    plots: tuple[Plot, ...]
    """The plots, from left to right."""
    planted: tuple[int, ...]
    """The time at which each plot was last planted, in milliseconds."""
    at: int
    crow: int | None
    seeds: str
    news: str
    help: str
