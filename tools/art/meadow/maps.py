"""The top-down maps: the game's two, the examples' one and a new project's."""

from collections.abc import Sequence

import numpy as np

from .land import Land
from .tiled import Tileset

_FLOWERS = ("daisies", "daisies", "poppies", "bluebells", "pinks")
_WOOD = ("oak", "pine", "oak", "pine", "oak", "maple")
_SIGNS = (
    (21, 17, "Lambs lost in the storm! Please bring them back here.", "A sign by the pen's gate."),
    (40, 18, "North-east: Glimmer Cave. South-east: the standing stones.", "A signpost at a fork."),
)


def meadow(tilesets: Sequence[Tileset]) -> str:
    land = Land(60, 40, "grass", tilesets)
    river = land.trail(((35, -1), (35, 6), (32, 12), (32, 23), (29, 28), (31, 34), (31, 41)), 1.2)
    land.paint("water", river | land.oval(24, 27, 6.2, 3.6))
    land.paint("hill", land.oval(52, 0, 13, 8.4) | land.oval(2, 39, 9, 7.5))
    lane = land.trail(((14.5, 15), (14.5, 19.5), (44, 19.5), (50.5, 15), (50.5, 10)), 0.9)
    lane |= land.trail(((24, 20), (41, 20)), 1)
    spur = land.trail(((41.5, 20), (43, 26), (47, 29)), 0.8) | land.oval(48.5, 30, 2.6, 2.1)
    land.paint("path", lane | spur | land.oval(14.5, 18, 2.7, 2) | land.oval(23.5, 17, 1, 2.6))
    land.bridge(19)
    land.paint("clover", land.blotches(3, 0.27))

    land.shape("Pen", (20, 10), (8, 5))
    land.shape("Door", (49.75, 10), (1.5, 0.25), to="cave")
    land.shape("Duck", (20.5, 27), (0, 0), (3, -1.5), (7, -0.5), (6, 2), (2, 2))
    land.shape("Duck", (32, 15), (0, 0), (0.4, -3), (2.4, -7))
    land.thing("Spot", 14, 17, name="start")
    land.thing("Spot", 50, 11, name="door")
    land.thing("Spot", 20, 12, name="farm")
    for x, y in ((8, 25), (27, 6), (40, 14), (53, 33)):
        land.thing("Lamb", x, y, tile="lamb")
    for x, y in ((18, 22), (6, 7), (24, 34), (38, 23), (48, 29), (55, 17)):
        land.thing("Star", x, y, tile="star")
    for x, y in ((12, 28), (44, 15), (38, 31), (19, 6), (52, 23)):
        land.thing("Rabbit", x, y)
    for x, y in ((11, 21), (26, 21), (37, 17), (46, 24), (15, 31), (23, 7), (52, 14)):
        land.thing("Butterfly", x, y)
    for x, y, text, note in _SIGNS:
        land.thing("Sign", x, y, tile="sign", text=f"_({text})", note=f"Translators: {note}")

    land.prop("cottage", 14, 14, wide=5, deep=3)
    land.prop("cave", 50, 9, wide=3, deep=2)
    ring = {(x, y) for x in range(19, 29) for y in range(9, 16) if x in (19, 28) or y in (9, 15)}
    land.fence(ring - {(22, 15), (23, 15), (24, 15)})
    land.keep_clear(19, 9, 10, 10)
    land.prop("hay", 27, 10)
    land.decor[15:18, 6:10] = "crop"
    land.fence({(5, y) for y in range(14, 19)} | {(x, 14) for x in range(5, 10)})
    land.keep_clear(5, 14, 6, 6)
    for x, y in ((11, 16), (18, 17), (28, 17), (36, 17), (48, 11)):
        land.prop("lantern", x, y)
    for x, y in ((45, 31), (46, 33), (50, 33), (52, 30), (51, 27), (48, 26)):
        land.prop("menhir", x, y)
    for x, y in ((9, 11), (15, 25), (37, 13), (17, 8), (36, 27)):
        land.prop("cherry", x, y)
    for x, y in ((5, 23), (9, 22), (12, 25), (5, 28), (12, 7)):
        land.prop("apple", x, y)
    land.hedge_in(_WOOD)
    land.scatter(("pine",), np.char.startswith(land.ground.astype(str), "hill 15"), 0.3, 5)
    _grow(land)
    land.thing("Granny", 12, 15, tile="granny")
    land.walls[15, 12] = True
    for x, y in ((10, 20), (13, 22), (27, 20), (44, 19), (43, 26)):
        land.thing("Pickup", x, y, tile="item_apple")
    for x, y in ((23, 18), (50, 13), (47, 31)):
        land.thing("Pickup", x, y, tile="item_feather")
    return land.text()


def cave(tilesets: Sequence[Tileset]) -> str:
    land = Land(42, 28, "floor", tilesets)
    rooms = land.oval(21, 8, 6.5, 4.6) | land.oval(8, 14, 5.8, 5.2) | land.oval(23, 19, 10, 6.4)
    tunnels = land.trail(((8, 14), (12, 8), (21, 8), (33, 7), (35, 12), (30, 18)), 2.2)
    rooms |= land.oval(35, 9, 4.8, 4.6) | land.trail(((8, 16), (15, 20)), 2.1)
    land.paint("rock", ~(rooms | tunnels))
    land.paint("pool", land.oval(23, 19, 3.3, 1.5) | land.oval(24.5, 20, 1.6, 1.2))
    land.paint("moss", land.blotches(8, 0.3))

    land.shape("Door", (19.75, 5), (1.5, 0.25), to="meadow")
    land.thing("Spot", 20, 6, name="door")
    land.thing("Lamb", 23, 23, tile="lamb")
    for x, y in ((6, 14), (36, 8), (29, 20), (16, 19)):
        land.thing("Star", x, y, tile="star")
    for x, y in ((9, 16), (24, 9), (28, 17)):
        land.thing("Snail", x, y)
    land.prop("stairs", 20, 4, wide=3, deep=2)
    for x, y in (
        (16, 7),
        (24, 6),
        (5, 11),
        (10, 13),
        (37, 6),
        (33, 10),
        (19, 16),
        (26, 15),
        (19, 22),
        (28, 22),
    ):
        land.prop("crystal", x, y)
    floor = land.cells("floor", "moss")
    land.sprinkle(("glowcap", "pebbles", "glowcap", "toadstool"), floor, 0.13, 4)
    for x, y in ((20, 10), (7, 16), (35, 10)):
        land.thing("Pickup", x, y, tile="item_glowcap")
    return land.text()


def level(tilesets: Sequence[Tileset]) -> str:
    land = Land(40, 30, "grass", tilesets)
    land.paint("water", land.trail(((27, -1), (27, 18), (24, 23)), 1.2) | land.oval(23, 23, 5, 2.6))
    land.paint("hill", land.oval(8, 23, 3.4, 2.4))
    land.paint("path", land.trail(((5, 9), (9, 13), (33, 13), (34, 19)), 1))
    land.bridge(12)
    land.paint("clover", land.blotches(5, 0.25))
    land.thing("Spot", 10, 12, name="start")
    for x, y in ((14, 12), (16, 6), (33, 7), (34, 20), (14, 20)):
        land.thing("Star", x, y, tile="star")
    land.fence({(x, 9) for x in range(11, 20)} | {(19, y) for y in range(5, 10)})
    land.keep_clear(4, 10, 22, 7)
    land.prop("cherry", 7, 7)
    land.hedge_in(_WOOD)
    _grow(land)
    return land.text()


def glade(tilesets: Sequence[Tileset]) -> str:
    land = Land(34, 24, "grass", tilesets)
    land.paint("water", land.trail(((22, -1), (22, 13), (19, 18)), 1.2) | land.oval(17, 18, 4.4, 2))
    land.paint("path", land.trail(((9.5, 10), (9.5, 12), (27, 12), (28, 17)), 1))
    land.bridge(11)
    land.paint("clover", land.blotches(5, 0.25))
    land.thing("Hero", 13, 11, name="start")
    for x, y in ((17, 11), (17, 6), (28, 6), (28, 18), (6, 16)):
        land.thing("Star", x, y, tile="star")
    land.prop("cottage", 9, 9, wide=5, deep=3)
    land.fence({(x, 9) for x in range(12, 17)})
    land.keep_clear(6, 10, 22, 5)
    land.prop("cherry", 5, 12)
    land.hedge_in(_WOOD)
    _grow(land)
    return land.text()


def _grow(land: Land) -> None:
    green = land.cells("grass", "clover")
    # A crown covers the two cells above its trunk, which should not be a path.
    open_ = green & np.roll(green, 1, 0) & np.roll(green, 2, 0)
    open_ &= np.roll(green, 1, 1) & np.roll(green, -1, 1) & np.roll(green, -1, 0)
    land.scatter(("oak", "oak", "pine", "maple", "oak"), open_, 0.05, 2)
    land.scatter(("bush", "berries", "boulder", "bush"), open_, 0.05, 3)
    beds = land.blotches(11, 0.3)[:-1, :-1]
    land.sprinkle(_FLOWERS, green & beds, 0.42, 4)
    land.sprinkle(
        ("tuft", "tuft", "daisies", "tuft", "toadstool", "tuft", "pebbles"), green, 0.07, 6
    )
    deep = np.char.startswith(land.ground.astype(str), "water 15")
    land.sprinkle(("lily", "pad"), deep, 0.16, 7)
    land.sprinkle(
        ("reeds",), np.isin(land.ground, ("water 7", "water 11", "water 13", "water 14")), 0.45, 8
    )
