"""Things that stand up, and that a hero can walk behind. Each stands on its bottom centre."""

from collections.abc import Sequence

import numpy as np

from . import paint
from .paint import AMBER, CREAM, EARTH, LEAF, ROOF, STONE, Picture, Ramp, grounded, outlined

_CROWN = ((23, 12, 10), (13, 18, 9), (33, 18, 9), (9, 28, 7), (37, 28, 7), (23, 22, 11))
_SKIRT = ((16, 32, 8), (30, 32, 8))


def pictures() -> dict[str, Picture]:
    return {
        "oak": _tree(LEAF),
        "apple": _tree(LEAF, fruit="#ec5a52"),
        "cherry": _tree(paint.BLOSSOM),
        "maple": _tree(AMBER),
        "pine": _pine(),
        "bush": _bush(""),
        "berries": _bush("#ffb3cf"),
        "boulder": grounded(_stones(20, 18, ((9, 9, 7), (14, 12, 4)), STONE), 20, 7),
        "menhir": grounded(_stones(18, 32, ((9, 8, 5), (9, 14, 6), (9, 23, 7)), STONE), 18, 7),
        "crystal": _crystal(),
        "fence_across": _fence(across=True, down=False),
        "fence_down": _fence(across=False, down=True),
        "fence_corner": _fence(across=True, down=True),
        "fence_post": _fence(across=False, down=False),
        "hay": _hay(),
        "lantern": _lantern(),
        "cottage": _cottage(),
        "cave": _cave_mouth(),
        "stairs": _stairs(),
    }


def _clumps(picture: Picture, balls: Sequence[tuple[int, int, int]], ramp: Ramp) -> None:
    """Balls of leaves, lit from the top left."""
    x, y = paint.grid(*picture.size)
    leaves = paint.noise((x + np.floor(y / 2)) / 3, y / 2, 1) - 0.5
    for cx, cy, radius in balls:
        inside = np.hypot(x - cx, y - cy) < radius + 1.6 * leaves
        glow = np.hypot(x - cx + 0.3 * radius, y - cy + 0.5 * radius) / radius
        light = 5.0 - 2.0 * glow - 1.7 * y / picture.height + 1.1 * leaves
        paint.shade(picture, inside, np.maximum(light, 1), ramp)


def _tree(ramp: Ramp, fruit: str = "") -> Picture:
    trunk, pen = paint.blank(46, 56)
    pen.polygon((20, 34, 26, 34, 26, 47, 29, 51, 24, 50, 23, 52, 21, 50, 17, 51, 20, 47), EARTH[1])
    pen.line((21, 44, 21, 49), EARTH[2])
    pen.line((25, 40, 25, 49), EARTH[0])
    pen.rectangle((20, 34, 26, 42), EARTH[0])
    crown, pen = paint.blank(46, 56)
    _clumps(crown, (*_SKIRT, *_CROWN), ramp)
    for x, y in ((12, 20), (28, 12), (33, 27), (19, 30), (22, 19)) if fruit else ():
        pen.rectangle((x, y, x + 2, y + 2), fruit)
        pen.point((x, y), CREAM)
    picture = grounded(outlined(trunk, EARTH[0]), 36, 12)
    picture.alpha_composite(outlined(crown, ramp[0]))
    return picture


def _pine() -> Picture:
    picture, pen = paint.blank(34, 54)
    pen.rectangle((15, 40, 18, 49), EARTH[1])
    x, y = paint.grid(34, 54)
    for top, bottom, half in ((22, 44, 15.5), (13, 33, 12.5), (6, 23, 9.5), (1, 13, 6)):
        hem = bottom - abs(x - 17) ** 2 / 55 - 1.6 * (x % 4 < 2)
        along = (y - top) / (bottom - top)
        inside = (abs(x - 17) < half * along * 1.15 + 0.6) & (abs(x - 17) < half) & (y < hem)
        light = 1.2 + 1.9 * along - 1.2 * (x - 17) / half + 0.8 * paint.noise(x, y / 3, 2)
        paint.shade(picture, inside & (y > top), np.clip(light - (y > hem - 1), 1, 4), paint.NEEDLE)
    return grounded(outlined(picture, paint.NEEDLE[0]), 28, 10)


def _bush(berry: str) -> Picture:
    picture, pen = paint.blank(22, 20)
    _clumps(picture, ((6, 12, 4), (16, 12, 4), (11, 13, 4), (11, 9, 6)), LEAF)
    for x, y in ((6, 11), (10, 6), (14, 10), (10, 13)) if berry else ():
        pen.rectangle((x, y, x + 1, y + 1), berry)
    return grounded(outlined(picture, LEAF[0]), 22, 7)


def _stones(width: int, height: int, balls: Sequence[tuple[int, int, int]], ramp: Ramp) -> Picture:
    picture, _ = paint.blank(width, height)
    x, y = paint.grid(width, height)
    for cx, cy, radius in balls:
        stone, _ = paint.blank(width, height)
        inside = abs(x - cx) ** 2.6 + abs(y - cy) ** 2.6 < radius**2.6
        light = 2.6 - (0.7 * (x - cx) + 1.2 * (y - cy)) / radius + 0.5 * paint.noise(x / 3, y / 2)
        paint.shade(stone, inside & (y < height - 2), np.maximum(light, 1), ramp)
        picture.alpha_composite(outlined(stone, ramp[0]))
    return picture


def _crystal() -> Picture:
    ramp = paint.CRYSTAL
    picture, pen = paint.blank(22, 28)
    for x, lean, top, half in ((11, 0, 2, 3), (7, -3, 12, 2), (15, 3, 10, 2)):
        tip = x + lean
        left, right = (tip - half, top + 4, x - half, 24), (x + half, 24, tip + half, top + 4)
        pen.polygon((tip, top, *left, *right), ramp[1])
        pen.polygon((tip, top, *left, x, 24), ramp[2])
        pen.line((tip, top, x, 22), ramp[3])
        pen.point((tip, top + 1, tip - 1, top + 3), ramp[4])
    return grounded(outlined(picture, ramp[0]), 20, 7)


def _fence(*, across: bool, down: bool) -> Picture:
    """A post, with rails to the post on its right and to the one above it."""
    picture, pen = paint.blank(32 if across else 8, 30 if down else 18)
    x, y = picture.width // 2, picture.height - 3
    pen.ellipse((x - 4, y - 1, x + 3, y + 2), paint.SHADOW)
    if across:
        pen.rectangle((x + 4, y, x + 12, y + 1), paint.SHADOW)
        for top in (y - 10, y - 5):
            pen.rectangle((x, top, x + 13, top + 2), EARTH[2])
            pen.line((x, top, x + 13, top), EARTH[4])
            pen.line((x, top + 2, x + 13, top + 2), EARTH[0])
    if down:
        pen.rectangle((x - 2, y - 24, x + 1, y - 8), EARTH[3], EARTH[1])
    pen.rounded_rectangle((x - 3, y - 13, x + 2, y), 1, EARTH[2], EARTH[0])
    pen.rectangle((x - 2, y - 12, x + 1, y - 11), EARTH[4])
    return picture


def _hay() -> Picture:
    picture, _ = paint.blank(24, 22)
    x, y = paint.grid(24, 22)
    stack = (np.hypot((x - 12) / 10, (y - 15) / 13.5) < 1) & (y < 19.6 - abs(x - 12) / 5)
    paint.shade(picture, stack, 4.4 - x / 18 - y / 10 + paint.noise(x, y / 3, 4), AMBER)
    return grounded(outlined(picture, AMBER[0]), 24, 7)


def _lantern() -> Picture:
    head = "...kk... ..kddk.. .kddddk. kkkkkkkk .kywYYk. .kyyYYk. .kYYYok. ..kkkk.. "
    return grounded(paint.placed(paint.drawing(head + "..kthk.. " * 13), 10, 24, 2), 10, 4)


def sign() -> Picture:
    board = (
        ".hhhhhhhhhhhhhh. hTTTTTTTTTTTTTTh hTThhhThhThhhTTh hTTTTTTTTTTTTTTh "
        "hTThhThhhhThTTTh hTTTTTTTTTTTTTTh htttttttttttttth .hhhhhhhhhhhhhh. "
    )
    picture = paint.placed(paint.drawing(board + "......hthh...... " * 6), 16, 18, 2)
    return grounded(picture, 10, 4)


def _arch(pen: paint.Pen, box: tuple[int, int, int, int], color: str) -> None:
    left, top, right, bottom = box
    pen.ellipse((left, top, right, top + right - left), color)
    pen.rectangle((left, top + (right - left) // 2, right, bottom), color)


def _cottage() -> Picture:
    picture, pen = paint.blank(92, 84)
    x, y = paint.grid(92, 84)
    pen.rectangle((7, 44, 84, 79), "#f3e2bd")
    pen.rectangle((7, 44, 84, 52), "#cdb198")
    base = (x > 7) & (x < 85) & (y > 74) & (y < 80)
    paint.shade(picture, base, 2 + 1.6 * paint.noise((x + y // 3 * 2) / 5, y / 3), STONE)
    for left in (7, 33, 56, 82):
        pen.rectangle((left, 46, left + 2, 73), EARTH[1])
    for left in (14, 63):
        pen.rectangle((left, 54, left + 14, 66), AMBER[4], EARTH[0])
        pen.rectangle((left + 1, 61, left + 13, 65), AMBER[3])
        pen.line((left + 7, 54, left + 7, 66), EARTH[1])
        pen.line((left, 60, left + 14, 60), EARTH[1])
        pen.rectangle((left - 1, 67, left + 15, 70), EARTH[2], EARTH[0])
        picture.alpha_composite(
            paint.drawing(".r..P...r..w..P.. rgrPgPgrgrwgwPgPg GgGgGgGgGgGgGgGgG"), (left - 1, 65)
        )
    _arch(pen, (38, 55, 53, 79), EARTH[0])
    _arch(pen, (39, 56, 52, 78), "#3f8f9b")
    for left in (42, 46, 50):
        pen.line((left, 58, left, 78), "#2f6c80")
    pen.rectangle((50, 68, 51, 69), AMBER[4])
    roof = (y > 10) & (y < 49) & (abs(x - 46) < 35 + (y - 10) / 4)
    row = np.floor((y - 13) / 6)
    across, down = (x + 4 * row) % 8, (y - 13) % 6
    light = 2.25 + 1.0 * paint.noise((x + 4 * row) / 8, row, 7) + 0.5 * (down < 2) - y / 160
    paint.shade(picture, roof, np.where(down + abs(across - 4) ** 2 / 6 > 5.4, 1, light), ROOF)
    pen.rectangle((11, 10, 80, 12), ROOF[3])
    pen.line((11, 10, 80, 10), ROOF[4])
    pen.line((2, 48, 89, 48), ROOF[0])
    pen.rectangle((64, 4, 73, 20), STONE[2], STONE[0])
    pen.rectangle((63, 2, 74, 6), STONE[3], STONE[0])
    pen.point((66, 10, 67, 10, 70, 13, 71, 13, 67, 16, 68, 16), STONE[1])
    pen.ellipse((39, 24, 52, 37), EARTH[3], EARTH[0])
    pen.ellipse((42, 27, 49, 34), AMBER[4], EARTH[1])
    result, pen = paint.blank(92, 84)
    pen.rounded_rectangle((3, 70, 90, 83), 4, paint.SHADOW)
    result.alpha_composite(outlined(picture))
    return result


def _cave_mouth() -> Picture:
    back = ((32, 13, 11), (18, 19, 10), (46, 19, 10), (32, 22, 9), (9, 32, 8), (55, 32, 8))
    picture = _stones(64, 48, (*back, (18, 30, 7), (46, 30, 7), (17, 40, 7), (47, 40, 7)), STONE)
    hole, pen = paint.blank(64, 48)
    _arch(pen, (23, 22, 40, 45), paint.CAVE[0])
    pen.rectangle((24, 41, 39, 43), paint.CAVE[1])
    pen.rectangle((23, 44, 40, 46), paint.CAVE[2])
    picture.alpha_composite(hole)
    ivy, _ = paint.blank(64, 48)
    _clumps(ivy, ((23, 8, 5), (15, 13, 4), (52, 22, 4), (6, 41, 4)), LEAF)
    picture.alpha_composite(outlined(ivy, LEAF[0]))
    return picture


def _stairs() -> Picture:
    picture = _stones(
        48,
        44,
        ((24, 10, 9), (11, 16, 8), (37, 16, 8), (9, 27, 6), (39, 27, 6), (9, 37, 6), (39, 37, 6)),
        STONE,
    )
    steps, pen = paint.blank(48, 44)
    _arch(pen, (15, 12, 32, 42), CREAM)
    for n, color in enumerate((AMBER[4], EARTH[3], STONE[3], STONE[2])):
        pen.rectangle((15, 27 + 4 * n, 32, 30 + 4 * n), color)
        pen.line((15, 30 + 4 * n, 32, 30 + 4 * n), (EARTH[3], EARTH[2], STONE[2], STONE[1])[n])
    picture.alpha_composite(steps)
    return picture
