"""The game's colours, images and maps."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tussock.draw import Animation, Image, NineSlice, SpriteSheet
from tussock.tiles import TiledMap, load_map
from tussock.values import Color

NIGHT = Color.parse("#171528")
INK = Color.parse("#553738")
FAINT = Color.parse("#82543f")
CREAM = Color.parse("#fff6dd")
GOLD = Color.parse("#fde385")
HEROES = tuple(map(Color.parse, ("#d8403f", "#3578cc", "#8a58d0", "#d9820f")))

_MEDIA = Path(__file__).parent / "media"


@dataclass(frozen=True)
class Art:
    maps: dict[str, TiledMap]
    """By the name that a door's `to` property uses."""
    heroes: tuple[SpriteSheet, ...]
    lamb: SpriteSheet
    rabbit: SpriteSheet
    snail: SpriteSheet
    duck: SpriteSheet
    butterfly: SpriteSheet
    panel: NineSlice
    arrow: Image
    glow: Image
    heart: Image
    logo: Image
    shadow: Image
    sign: Image
    spark: Image
    star: Image

    @classmethod
    def load(cls) -> Self:
        return cls(
            maps={name: load_map(_MEDIA / f"{name}.tmx") for name in ("meadow", "cave")},
            heroes=tuple(_hero(seat) for seat in range(len(HEROES))),
            lamb=_animal("lamb", fps=10),
            rabbit=_animal("rabbit", fps=12),
            snail=_animal("snail", fps=3),
            duck=_animal("duck", fps=3),
            butterfly=SpriteSheet(_image("butterfly"), 5, 3, {"fly": Animation([0, 1], fps=8)}),
            panel=NineSlice(_image("panel"), border=4, stretch=True),
            arrow=_image("arrow"),
            glow=_image("glow"),
            heart=_image("heart"),
            logo=_image("logo"),
            shadow=_image("shadow"),
            sign=_image("tiles/props/sign"),
            spark=_image("spark"),
            star=_image("tiles/props/star"),
        )


def _image(name: str) -> Image:
    return Image.load(_MEDIA / f"{name}.png")


def _hero(seat: int) -> SpriteSheet:
    walks = ("walk_down", "walk_left", "walk_right", "walk_up")
    return SpriteSheet.from_rows(_image(f"hero_{seat + 1}"), 16, 24, walks, fps=9)


def _animal(name: str, fps: float) -> SpriteSheet:
    animations = {"walk": Animation(range(4), fps=fps), "stand": Animation([0])}
    return SpriteSheet(_image(name), 16, 16, animations)
