"""Scenery, things to pick up, and the logo."""

import math
from collections.abc import Sequence

import numpy as np

from .paint import (
    CREAM,
    DUSK,
    FIRE,
    ICE,
    INK,
    LEAF,
    ROCK,
    WOOD,
    Picture,
    ball,
    blank,
    chance,
    dither,
    flame,
    grid,
    indexed,
    outlined,
    put,
)


def tree(seed: int, leaves: Sequence[str]) -> Picture:
    picture, pen = blank(80, 88)
    pen.polygon([(31, 87), (36, 80), (37, 62), (34, 40), (42, 40), (44, 78), (50, 87)], WOOD[0])
    pen.line([(46, 86), (42, 78), (41, 50)], WOOD[1], 2)
    pen.line([(38, 64), (27, 54), (22, 42)], WOOD[0], 3)
    pen.line([(41, 60), (54, 50), (58, 40)], WOOD[0], 3)
    y, x = np.indices((88, 80))
    light = np.full((88, 80), -1.0)
    clumps = ((40, 18, 16), (23, 28, 14), (57, 27, 14), (15, 42, 11), (65, 42, 11), (39, 36, 15))
    for n, (cx, cy, size) in enumerate(clumps):
        for leaf in range(46):
            turn, far = math.tau * chance(seed, n, leaf), size * chance(seed, leaf, n, 1) ** 0.5
            dx, dy = far * math.cos(turn), far * math.sin(turn) * 0.75
            spot = np.hypot(x - cx - dx, (y - cy - dy) * 1.4) < 3.7
            light[spot] = max(0, 1.9 + (0.6 * dx - 1.9 * dy) / size - cy / 60)
    put(picture, indexed(light, leaves, light >= 0), 0, 0)
    return picture


def cottage() -> Picture:
    picture, pen = blank(84, 72)
    pen.rectangle((58, 6, 66, 30), ROCK[3], ROCK[1])
    pen.rectangle((56, 4, 68, 7), ROCK[4], ROCK[1])
    pen.rectangle((10, 36, 73, 71), "#8a6c80")
    pen.rectangle((10, 36, 73, 44), DUSK[3])
    for x in (10, 34, 71):
        pen.rectangle((x, 36, x + 2, 71), WOOD[0])
    for n in range(8):
        pen.rectangle((9 + 8 * n, 66, 17 + 8 * n, 72), ROCK[3 + n % 2], ROCK[1])
    pen.rounded_rectangle((16, 47, 30, 78), 6, WOOD[1], WOOD[0])
    pen.line([(21, 49), (21, 71), (25, 71), (25, 49)], WOOD[0])
    pen.point((28, 61), FIRE[2])
    for x in (41, 57):
        pen.rectangle((x, 48, x + 10, 59), FIRE[2], WOOD[0])
        pen.rectangle((x + 1, 55, x + 9, 58), FIRE[1])
        pen.line(
            [(x + 5, 48), (x + 5, 53), (x, 53), (x + 10, 53), (x + 5, 53), (x + 5, 59)], WOOD[0]
        )
        pen.rectangle((x - 1, 60, x + 11, 61), WOOD[2])
    v, u = np.indices((28, 84))
    across = (u + v // 5 * 3) % 6
    shade = 1.2 + (v % 5 < 3) + (v % 5 == 0) * (u > 30) - (across == 0) - (v % 5 == 4)
    roof = indexed(shade, (DUSK[0], "#58204a", "#8c2c52", "#b8505e"), abs(u - 41.5) < 22 + v * 0.72)
    put(picture, outlined(roof), 0, 13)
    return picture


def fence() -> Picture:
    picture, pen = blank(32, 13)
    for y in (4, 8):
        pen.rectangle((0, y, 31, y + 1), WOOD[0])
    for x in (3, 14, 26):
        pen.rectangle((x, x % 3, x + 2, 12), WOOD[1])
        pen.line([(x + 2, x % 3), (x + 2, 6)], WOOD[2])
    return picture


def sign() -> Picture:
    picture, pen = blank(18, 18)
    pen.rectangle((8, 1, 9, 17), WOOD[1])
    pen.polygon([(1, 3), (13, 3), (16, 6), (13, 10), (1, 10)], WOOD[3])
    pen.line([(3, 5), (11, 5)], WOOD[1])
    pen.line([(3, 8), (8, 8)], WOOD[1])
    return outlined(picture)


def crystal() -> Picture:
    picture, pen = blank(24, 24)
    for foot, tip, top in ((7, 3, 11), (16, 20, 8), (11, 12, 1)):
        left, right = (tip - 3, top + 4), (tip + 3, top + 4)
        pen.polygon([(foot - 3, 24), left, (tip, top), right, (foot + 3, 24)], ICE[1], ICE[0])
        pen.polygon([(foot, 23), (tip, top + 1), (tip + 2, top + 4), (foot + 2, 23)], ICE[2])
        pen.line([(tip, top + 1), (tip, top + 5)], ICE[3])
    return picture


def window() -> Picture:
    picture, pen = blank(20, 36)
    pen.rounded_rectangle((0, 0, 19, 46), 9, ROCK[3])
    y, x = np.indices((31, 14))
    arch = np.hypot(x - 6.5, np.minimum(y - 7, 0)) < 7
    put(picture, indexed(dither(2 + y / 7), DUSK, arch & (x != 7) & (y != 15)), 3, 3)
    pen.rectangle((0, 34, 19, 35), ROCK[4])
    return picture


def _bowl(size: int, step: int | None) -> Picture:
    """Returns a fire bowl on a pillar, which is lit if it is given a step of its flame."""
    picture, pen = blank(24 * size, 36 * size)
    stand = """
        .dddddddddddddd. .abbbbbbccccccb. ..abbbbbbbcccb.. ...aabbbbbbba... ......abba......
        .....abbccb..... ......abcb...... ......abcb...... ......abcb...... .....abbccb.....
        ...aabbbbcccb... ...aabbbbbbbb...
    """
    colors = {"a": ROCK[2], "b": ROCK[3], "c": ROCK[4], "d": WOOD[3]}
    if size == 1:
        put(picture, grid(stand, colors), 4, 24)
    else:
        for half, top, bottom in ((9, 82, 99), (13, 96, 101), (19, 102, 107), (12, 82, 85)):
            pen.rectangle((36 - half, top, 35 + half, bottom), ROCK[3], ROCK[1])
            pen.rectangle((38, top + 1, 33 + half, bottom - 2), ROCK[4])
        put(picture, ball(48, 28, ROCK[2:], 0.5).crop((0, 14, 48, 28)), 12, 70)
        pen.rectangle((10, 68, 61, 71), WOOD[3], WOOD[1])
    picture = outlined(picture)
    if step is None:
        return picture
    lit, _ = blank(*picture.size)
    put(lit, flame(12 * size, 20 * size, step / 6), -6 * size, 6 * size)
    lit.alpha_composite(picture)
    return lit


def bowl(size: int) -> dict[str, list[Picture]]:
    return {"cold": [_bowl(size, None)], "lit": [_bowl(size, n) for n in range(6)]}


def torch(step: int) -> Picture:
    picture, pen = blank(18, 24)
    put(picture, flame(6, 12, step / 6), 0, 1)
    pen.rectangle((8, 13, 9, 22), WOOD[2])
    pen.rectangle((6, 12, 11, 14), ROCK[4], INK)
    return picture


def spark(step: int) -> Picture:
    picture, pen = blank(11, 13)
    half = (4, 3, 2, 1, 2, 3)[step]
    for inset, color in enumerate(FIRE[1:]):
        wide, tall = max(0, half - inset), 5 - 1.5 * inset
        pen.polygon([(5 - wide, 6), (5, 6 - tall), (5 + wide, 6), (5, 6 + tall)], color)
    return picture


def heart(ramp: Sequence[str]) -> Picture:
    rows = "......... ..bb.bb.. .bcbbbbb. .bbbbbba. ..bbbba.. ...bba... ....a.... ........."
    return outlined(grid(rows, dict(zip("abc", ramp, strict=True))))


def crate() -> Picture:
    picture, pen = blank(16, 16)
    pen.rectangle((0, 0, 15, 15), WOOD[2], INK)
    pen.rectangle((3, 3, 12, 12), WOOD[1], WOOD[0])
    pen.line([(3, 12), (12, 3)], WOOD[2], 3)
    pen.line([(1, 1), (14, 1), (14, 13)], WOOD[3])
    pen.point([(2, 2), (13, 2), (2, 13), (13, 13)], CREAM[1])
    return picture


def plank() -> Picture:
    """Returns a link of the bridge, in the middle of a picture that has its hand rope too."""
    picture, pen = blank(14, 29)
    pen.line([(0, 0), (13, 0)], CREAM[0])
    pen.line([(7, 1), (7, 12)], WOOD[2])
    rows = "rrrrrrrrrrrr kddddddddddk kcrccccccrck kbrbbbbbbrbk .kkkkkkkkkk."
    colors = {"k": INK, "b": WOOD[1], "c": WOOD[2], "d": WOOD[3], "r": CREAM[0]}
    put(picture, grid(rows, colors), 1, 12)
    return picture


def post() -> Picture:
    picture, pen = blank(6, 19)
    pen.rectangle((1, 1, 4, 18), WOOD[2])
    pen.line([(1, 1), (1, 18)], WOOD[1])
    pen.rectangle((1, 5, 4, 7), CREAM[0])
    return outlined(picture)


def lift() -> Picture:
    picture, pen = blank(48, 14)
    pen.polygon([(6, 6), (41, 6), (30, 12), (17, 12)], ROCK[2])
    pen.rectangle((1, 1, 46, 6), ROCK[4])
    pen.line([(1, 1), (46, 1)], ROCK[5])
    pen.line([(1, 6), (46, 6)], ROCK[3])
    for x in (6, 14, 31, 39):
        pen.line([(x, 4), (x + 2, 4)], ICE[2])
    pen.polygon([(20, 7), (23, 4), (24, 4), (27, 7), (24, 11), (23, 11)], ICE[3], ICE[1])
    return outlined(picture)


def gate() -> Picture:
    picture, pen = blank(16, 48)
    for x in (2, 7, 12):
        pen.polygon([(x, 0), (x + 1, 0), (x + 1, 44), (x, 46)], ROCK[4])
    for y in (6, 22, 38):
        pen.rectangle((1, y, 14, y + 1), ROCK[5])
    return outlined(picture)


def dust(step: int) -> Picture:
    picture, _ = blank(12, 12)
    size = 8 + 2 * (step % 2)
    put(picture, ball(size, size, (DUSK[4], ICE[2], ICE[3])), 6 - size / 2, 6 - size / 2)
    return outlined(picture, DUSK[2])


_LETTERS = {
    "E": "#######. .##...#. .##..... .##..#.. .#####.. .##..#.. .##..... .##...#. #######.",
    "M": """###.....###. .###...###.. .####.####.. .##.###.##.. .##..#..##.. .##.....##..
        .##.....##.. .##.....##.. ####...####.""",
    "B": """######... .##..##.. .##..##.. .##..##.. .#####... .##...##. .##...##. .##...##.
        #######..""",
    "R": """######... .##..##.. .##..##.. .##..##.. .#####... .##.##... .##..##.. .##..##..
        ####..###""",
}


def logo() -> Picture:
    word = np.hstack([[list(row) for row in _LETTERS[each].split()] for each in "EMBER"]) == "#"
    mask = np.pad(word.repeat(3, 0).repeat(3, 1), ((22, 4), (3, 3)))
    neighbours = sum(np.roll(mask, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    mask = np.asarray(neighbours) > 4
    heat = dither(0.5 + (np.indices(mask.shape)[0] - 22) / 8.5, 0.7)
    picture, _ = blank(mask.shape[1], len(mask))
    put(picture, flame(13, 23, 0.15, 3), 53, 1)
    put(picture, indexed(heat, ["#58204a"], mask), 0, 2)
    put(
        picture,
        outlined(indexed(np.where(np.roll(mask, 1, 0), heat, 2), FIRE, mask), WOOD[0]),
        0,
        0,
    )
    return outlined(picture)


AUTUMN = (DUSK[1], "#6e2a4c", "#a8404e", "#d8704e")
SUMMER = LEAF[:4]
