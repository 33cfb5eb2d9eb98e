"""The game's colours, images and maps."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tussock.draw import Animation, Image, SpriteSheet
from tussock.tiles import TiledMap, load_map
from tussock.ui import Look, Shape, Theme, load_theme
from tussock.values import Color

from .items import GIFTS

NIGHT = Color.parse("#171528")
INK = Color.parse("#553738")
CREAM = Color.parse("#fff6dd")
GOLD = Color.parse("#fde385")
HEROES = tuple(map(Color.parse, ("#d8403f", "#3578cc", "#8a58d0", "#d9820f")))

SCREEN = (640, 480)
VIEW = (480, 360)
"""The sizes that the whole screen's menus and one player's are designed for, and scaled from."""
LEAST_SCALE = 0.8
"""Below this the smallest text is hard to read. A quarter of 640x480 would go lower."""

_LYING_ABOUT = ("apple", "feather", "glowcap")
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
    items: dict[str, Image]
    granny: Image
    theme: Theme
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
            items={name: _image(f"tiles/props/item_{name}") for name in _LYING_ABOUT}
            | {name: _image(f"item_{name}") for name in GIFTS},
            granny=_image("tiles/props/granny"),
            theme=_theme(),
            arrow=_image("arrow"),
            glow=_image("glow"),
            heart=_image("heart"),
            logo=_image("logo"),
            shadow=_image("shadow"),
            sign=_image("tiles/props/sign"),
            spark=_image("spark"),
            star=_image("tiles/props/star"),
        )

    def face(self, seat: int) -> Image:
        return self.heroes[seat].frames[0].subimage(0, 0, 16, 17)


def _theme() -> Theme:
    """The wooden theme, and the lighter roles that lie over the world."""
    wood = load_theme(_MEDIA / "ui" / "wood.toml")
    slate = Look(Shape(Color.parse("#452e2ae6"), Color.parse("#b3814f"), 2, 6), CREAM)
    return wood.merge(
        {
            "note": wood["panel"].but(idle=slate, padding=(10, 5), gap=5),
            "name": wood["label"].but(idle=Look(color=GOLD), text_size=16),
            "key_hint": wood["key_hint"].but(text_size=14),
            "about": wood["label"].but(text_size=16),
            "small": wood["label"].but(text_size=14),
        }
    )


def _image(name: str) -> Image:
    return Image.load(_MEDIA / f"{name}.png")


def _hero(seat: int) -> SpriteSheet:
    walks = ("walk_down", "walk_left", "walk_right", "walk_up")
    return SpriteSheet.from_rows(_image(f"hero_{seat + 1}"), 16, 24, walks, fps=9)


def _animal(name: str, fps: float) -> SpriteSheet:
    animations = {"walk": Animation(range(4), fps=fps), "stand": Animation([0])}
    return SpriteSheet(_image(name), 16, 16, animations)
