"""The layers of the sky. Each repeats from side to side."""

from collections.abc import Sequence

import numpy as np

from .paint import DUSK, Array, Picture, blank, chance, dither, indexed, put

WIDTH = 480
DAWN = ("#3a5ba0", "#4f7cba", "#78a0cc", "#aab4cc", "#d8b4b0", "#dfb890", "#e0d098")


def _ridge(seed: int, waves: Sequence[tuple[int, float]], sharp: bool = False) -> Array:
    turn = np.arange(WIDTH) / WIDTH
    total = np.zeros(WIDTH)
    for count, height in waves:
        phase = turn * count + chance(seed, count)
        total += height * (abs(phase % 1 * 4 - 2) - 1 if sharp else np.sin(phase * 2 * np.pi))
    return total


def sky(ramp: Sequence[str], night: bool) -> Picture:
    y, x = np.indices((200, 340))
    cx, cy = (112, 50) if night else (282, 104)
    far = np.hypot(x - cx, y - cy)
    halo = np.maximum(0, 1 - far / 60) ** 2 * 2.2
    picture, pen = blank(340, 200)
    put(picture, indexed(dither(0.4 + (y / 150) ** 1.5 * 6.2 + halo, 0.45), ramp), 0, 0)
    if not night:
        put(picture, indexed(far < 16, ("#ffd98a", "#fff2c8"), far < 18), 0, 0)
        return picture
    for n in range(90):
        sx, sy = int(340 * chance(n, 1)), int(105 * chance(n, 2) ** 1.4)
        if n % 15 == 0:
            pen.point([(sx - 1, sy), (sx + 1, sy), (sx, sy - 1), (sx, sy + 1)], ramp[3])
        pen.point((sx, sy), "#dcc8dc" if n % 3 == 0 else ramp[4])
    seas = sum(
        np.hypot(x - cx - u, y - cy - v) < r for u, v, r in ((-4, -4, 4), (5, 3, 3), (-2, 7, 2))
    )
    shade = np.asarray(seas) + (np.hypot(x - cx - 4, y - cy + 2) > 14)
    put(picture, indexed(shade, ("#eadcc8", "#cdb4b4", "#b096a8"), far < 14), 0, 0)
    return picture


def clouds() -> Picture:
    y, x = np.indices((70, WIDTH))
    mask = np.zeros(y.shape, bool)
    for n in range(7):
        cx, base = n * 69 + 30 * chance(n, 3), 14 + int(52 * chance(n, 4))
        for puff in range(6):
            dx = (x - cx - 11 * puff + WIDTH / 2) % WIDTH - WIDTH / 2
            tall = 2 + 7 * chance(n, puff) * np.sin((puff + 0.5) * np.pi / 6)
            mask |= (np.hypot(dx / 15, (y - base) / tall) < 1) & (y <= base + puff % 2)
    return indexed(~np.roll(mask, -2, 0), ("#9c558066", "#dc967a88"), mask)


def mountains() -> Picture:
    y, x = np.indices((200, WIDTH))
    top = 44 + _ridge(3, ((3, 15), (5, 13), (13, 4), (37, 1.4)), sharp=True)
    broad = 44 + _ridge(3, ((3, 15), (5, 13)), sharp=True)
    slant = (x + ((y - top) * 0.45 + 2 * np.sin(y / 2.5)).astype(int)) % WIDTH
    lit = (np.gradient(broad)[slant] > 0) & (dither((y - top) / 34) < 1)
    mist = dither((y - 52) / 22, 0.8) >= 1
    return indexed(np.where(mist, 2, lit), ("#5c3b6e", "#8a4f7e", "#74477a"), y >= top)


def forest(seed: int, tall: int, colors: Sequence[str]) -> Picture:
    """Returns hills with pines of about this height, which fade into mist below."""
    y, x = np.indices((220, WIDTH))
    ground = tall + 22 + _ridge(seed, ((2, 9), (5, 4)))
    mask = y >= ground
    for n in range(1500 // tall):
        cx = int(WIDTH * chance(seed, n))
        height = tall * (0.5 + 0.7 * chance(n, seed, 1))
        down = y - ground[cx] + height
        dx = abs((x - cx + WIDTH // 2) % WIDTH - WIDTH // 2)
        mask |= (down > 0) & (down < height + 6) & (dx <= down * 0.19 + down % (tall / 6) * 0.45)
    return indexed(dither((y - tall - 22) / 24, 0.7), colors, mask)


def layers() -> dict[str, tuple[Picture, float, float, int]]:
    """Returns each layer, with its parallax along x and y and its top in a view of the village."""
    return {
        "night": (sky(DUSK, night=True), 0, 0, -10),
        "dawn": (sky(DAWN, night=False), 0, 0, -10),
        "clouds": (clouds(), 0.04, 0.02, 18),
        "mountains": (mountains(), 0.1, 0.05, 52),
        "hills": (forest(1, 16, ("#533668", "#5c3b6e", "#6a4275")), 0.25, 0.1, 82),
        "pines": (forest(2, 40, ("#33244e", "#3b2956", "#46305f")), 0.5, 0.2, 76),
    }
