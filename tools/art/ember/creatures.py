"""The keeper, the enemies and the boss."""

import math

import PIL.ImageOps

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
    Point,
    ball,
    blank,
    flame,
    grid,
    outlined,
    polar,
    put,
)


def keeper(step: int) -> Picture:
    """Returns the old owl who keeps the beacon, with her staff."""
    picture, pen = blank(32, 32)
    bob = step // 4 % 2
    pen.line([(6, 30), (6, 5), (4, 3), (2, 5)], WOOD[2])
    pen.rectangle((1, 7, 3, 10), FIRE[2 + step % 2])
    put(picture, ball(17, 20, LEAF[:3]), 9, 11)
    put(picture, ball(9, 13, (WOOD[3], *CREAM)), 11, 17)
    pen.point([(13, 22), (16, 22), (14, 25), (17, 25), (15, 28)], WOOD[2])
    pen.line([(11, 19), (6, 17)], LEAF[2], 3)
    for x, tip in ((10, 8), (21, 25)):
        pen.polygon([(x, 9 + bob), (tip, 3 + bob), (x + 3, 7 + bob)], WOOD[2])
    put(picture, ball(17, 13, WOOD[1:]), 8, 5 + bob)
    for x in (9, 16):
        pen.ellipse((x, 8 + bob, x + 6, 14 + bob), CREAM[1])
        pen.rectangle((x + 2, 10 + bob + 2 * (step == 6), x + 3, 12 + bob), INK)
        pen.line([(x + 1, 8 + bob), (x + 5, 8 + bob)], ROCK[5])
        pen.line([(x + 2, 30), (x + 5, 30)], WOOD[3])
    pen.polygon([(14, 13 + bob), (16, 13 + bob), (15, 15 + bob)], "#dc9a3a")
    return outlined(picture)


def beetle(step: int) -> Picture:
    picture, pen = blank(28, 18)
    bob = step % 2
    for leg in range(3):
        reach = round(2 * math.cos(math.pi * (step / 2 + leg)))
        pen.line([(7 + 5 * leg, 12), (7 + 5 * leg + reach, 16)], ROCK[4], 2)
    pen.line([(22, 9 + bob), (25, 7 + bob), (25, 3 + bob)], CREAM[1], 2)
    put(picture, ball(8, 7, ROCK[2:5]), 17, 7 + bob)
    shell = ball(18, 18, ("#58204a", "#8c2c52", "#c4475a", "#dc8078"), 0.4).crop((0, 0, 18, 11))
    put(picture, shell, 2, 2 + bob)
    pen.line([(2, 12 + bob), (19, 12 + bob)], DUSK[2])
    for x, y in ((6, 7), (11, 9), (10, 4), (15, 7)):
        pen.rectangle((x, y + bob, x + 1, y + 1 + bob), DUSK[1])
    pen.rectangle((21, 9 + bob, 22, 10 + bob), FIRE[3])
    return outlined(picture)


def _mirrored(half: Picture) -> Picture:
    whole = PIL.ImageOps.mirror(half)
    whole.alpha_composite(half)
    return whole


def bat(step: int) -> Picture:
    picture, pen = blank(28, 22)
    lift = (-50, -20, 20, 50, 20, -25)[step]
    wrist = polar((15, 10), lift - 15, 6)
    tips = [polar(wrist, lift + turn, length) for turn, length in ((15, 6), (50, 3), (85, 5))]
    pen.polygon([(15, 9), wrist, *tips, (15, 13)], DUSK[4])
    pen.line([(15, 9), wrist, tips[0]], DUSK[6])
    picture = _mirrored(picture)
    body = "a....a ab..ba abbbba bebbeb bbbbbb awbbwa .abba. .a..a."
    colors = {"a": ROCK[3], "b": ROCK[4], "e": FIRE[3], "w": CREAM[1]}
    put(picture, grid(body, colors), 11, 6 - lift // 40)
    return outlined(picture)


_FOREWING = ((0, 0), (8, -12), (22, -21), (37, -23), (40, -16), (36, -6), (29, 2), (14, 5))
_HINDWING = ((0, 2), (16, 3), (27, 8), (27, 16), (20, 20), (19, 29), (14, 21), (6, 15))


def moth(lift: float, spread: float, phase: float, eyes: str = ICE[2]) -> Picture:
    """Returns the boss, whose wings are turned by `lift` degrees and narrowed by `spread`."""
    picture, pen = blank(96, 80)
    cos, sin = math.cos(math.radians(lift)), math.sin(math.radians(lift))

    def place(x: float, y: float) -> Point:
        return round(50 + (x * cos - y * sin) * spread), round(38 + x * sin + y * cos)

    for wing, (cx, cy), spot in ((_HINDWING, (17, 11), 4), (_FOREWING, (25, -10), 6.5)):
        bands = ((1, CREAM[1]), (0.92, DUSK[4]), (0.8, DUSK[2]), (0.5, DUSK[3]), (0.3, ROCK[4]))
        pen.polygon([place(x * 1.04, y * 1.04 + 1) for x, y in wing], INK)
        for size, color in bands:
            pen.polygon([place(x * size, y * size) for x, y in wing], color)
        for x, y in wing[2:7]:
            pen.line([place(x * 0.3, y * 0.3), place(x * 0.97, y * 0.97)], DUSK[1])
        for size, color in ((1, DUSK[6]), (0.75, INK), (0.45, eyes)):
            ring = [(math.cos(n * math.pi / 6), math.sin(n * math.pi / 6)) for n in range(12)]
            pen.polygon([place(cx + u * spot * size, cy + v * spot * size) for u, v in ring], color)
    feeler = [(50, 25), (52, 19), (55, 15), (59, 12), (63, 12)]
    for x, y in feeler[1:]:
        pen.line([(x - 2, y - 2), (x + 1, y + 3)], CREAM[0])
    pen.line(feeler, CREAM[1])
    pen.line([(53, 42), (58, 47), (56, 53)], ROCK[4])
    picture = _mirrored(picture)
    put(picture, ball(14, 25, ROCK[1:5]), 41, 39)
    put(picture, flame(9, 15, phase), 34.5, 45)
    for x, y in ((38, 31), (49, 31), (40, 35), (47, 35), (43, 37)):
        put(picture, ball(9, 9, (ROCK[4], *CREAM)), x, y)
    face = """
        ...aaaaaa... .aabbbbbbaa. akkbbbbbbkka keekbbbbkeek keeekbbkeeek
        kewekbbkewek akeekbbkeeka .akkabbakka. ..aaakkaaa.. ....a..a....
    """
    colors = {"a": ROCK[4], "b": ROCK[5], "k": INK, "e": eyes, "w": ICE[3]}
    put(picture, grid(face, colors), 42, 24)
    return outlined(picture)


def moth_animations() -> dict[str, list[Picture]]:
    beat = ((-22, 0.8), (-8, 1), (12, 1), (30, 0.8), (16, 0.7), (-8, 0.65))
    return {
        "fly": [moth(*wings, n / 6) for n, wings in enumerate(beat)],
        "aim": [moth(-30 + 5 * n, 0.9, n / 2, FIRE[1 + n]) for n in range(2)],
        "dive": [moth(-38, 0.55, n / 2, FIRE[1]) for n in range(2)],
        "rest": [moth(32 + (0, 2, 4, 2)[n], 0.95, n / 4, ROCK[3]) for n in range(4)],
    }
