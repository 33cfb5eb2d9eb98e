"""The game's colours, images and maps."""

from dataclasses import dataclass
from typing import Self

from tussock.draw import Animation, Image, SpriteSheet
from tussock.game import Assets
from tussock.tiles import TiledMap
from tussock.ui import Look, Shape, Sounds, Theme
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
MIN_SCALE = 0.8
"""The menus' smallest scale, below which the smallest text is hard to read."""

_MENU_SOUNDS = Sounds(
    move="sounds/focus.ogg",
    activate="sounds/press.ogg",
    cancel="sounds/back.ogg",
    adjust="sounds/press.ogg",
)
_PICKUPS = ("apple", "feather", "glowcap")


@dataclass(frozen=True)
class Art:
    maps: dict[str, TiledMap]
    """The maps, by the name that a door's `to` property uses."""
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
    def load(cls, assets: Assets) -> Self:
        def image(name: str) -> Image:
            return assets.image(f"{name}.png")

        return cls(
            maps={name: assets.map(f"{name}.tmx") for name in ("meadow", "cave")},
            heroes=tuple(_hero(image(f"hero_{seat + 1}")) for seat in range(len(HEROES))),
            lamb=_animal(image("lamb"), fps=10),
            rabbit=_animal(image("rabbit"), fps=12),
            snail=_animal(image("snail"), fps=3),
            duck=_animal(image("duck"), fps=3),
            butterfly=SpriteSheet(image("butterfly"), 5, 3, {"fly": Animation([0, 1], fps=8)}),
            items={name: image(f"tiles/props/item_{name}") for name in _PICKUPS}
            | {name: image(f"item_{name}") for name in GIFTS},
            granny=image("tiles/props/granny"),
            theme=_theme(assets.theme("ui/wood.toml")),
            arrow=image("arrow"),
            glow=image("glow"),
            heart=image("heart"),
            logo=image("logo"),
            shadow=image("shadow"),
            sign=image("tiles/props/sign"),
            spark=image("spark"),
            star=image("tiles/props/star"),
        )

    def face(self, seat: int) -> Image:
        return self.heroes[seat].frames[0].subimage(0, 0, 16, 17)


def _theme(wood: Theme) -> Theme:
    """The wooden theme, and the lighter roles that lie over the world."""
    slate = Look(Shape(Color.parse("#452e2ae6"), Color.parse("#b3814f"), 2, 6), CREAM)
    return wood.with_sounds(_MENU_SOUNDS).merge(
        {
            "note": wood["panel"].but(idle=slate, padding=(10, 5), gap=5),
            "name": wood["label"].but(idle=Look(color=GOLD), text_size=16),
            "key_hint": wood["key_hint"].but(text_size=14),
            "slider_track": wood["slider_track"].but(min_width=90),
            "about": wood["label"].but(text_size=16),
            "small": wood["label"].but(text_size=14),
        }
    )


def _hero(image: Image) -> SpriteSheet:
    walks = ("walk_down", "walk_left", "walk_right", "walk_up")
    return SpriteSheet.from_rows(image, 16, 24, walks, fps=9)


def _animal(image: Image, fps: float) -> SpriteSheet:
    animations = {"walk": Animation(range(4), fps=fps), "stand": Animation([0])}
    return SpriteSheet(image, 16, 16, animations)
