"""The game's colours and images."""

from dataclasses import dataclass, fields
from typing import Self

from tussock.draw import Image
from tussock.game import Assets
from tussock.values import Color

NIGHT = Color.parse("#060716")
PANEL = Color.parse("#080a1ccc")
EDGE = Color.parse("#2c3a78")
INK = Color.parse("#eef3ff")
FAINT = Color.parse("#93a0d0")
CORE = Color.parse("#7fb8ff")
GEM = Color.parse("#4dffd2")
DANGER = Color.parse("#ff3d7f")
PILOTS = tuple(map(Color.parse, ("#38e1ff", "#ffc93c", "#6dff7a", "#c58bff")))

SCALE = 0.5
"""Images have two pixels to a unit of the world, so that they stay sharp in a large window."""


@dataclass(frozen=True)
class Art:
    """The game's images. Each field is the file of that name in `media`."""

    arrow: Image
    bolt: Image
    core: Image
    dot: Image
    gate: Image
    gem: Image
    glow: Image
    hulk: Image
    hunter: Image
    logo: Image
    mite: Image
    nebula: Image
    ring: Image
    shield: Image
    ships: Image
    spark: Image

    @classmethod
    def load(cls, assets: Assets) -> Self:
        return cls(*(assets.image(f"{field.name}.png", filter="linear") for field in fields(cls)))

    def ship(self, seat: int) -> Image:
        width = self.ships.width // len(PILOTS)
        return self.ships.subimage(seat * width, 0, width, self.ships.height)
