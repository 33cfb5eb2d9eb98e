"""The art of the particles example: a camp at night, a puff of smoke and a streak."""

import json
import math

import numpy as np
import PIL.Image
import PIL.ImageDraw

WIDTH, HEIGHT = 320, 240
FIRE = 160, 204
_PUFF, _PUFF_FRAMES = 32, 6


def files() -> dict[str, PIL.Image.Image | str]:
    sheet = {"version": 1, "image": "smoke.png", "frame_width": _PUFF, "frame_height": _PUFF}
    return {
        "particles/camp.png": camp(),
        "particles/smoke.png": smoke(),
        "particles/smoke.json": json.dumps(sheet, indent=2) + "\n",
        "particles/streak.png": streak(),
    }


def _white(alpha: np.ndarray) -> PIL.Image.Image:
    pixels = np.full((*alpha.shape, 4), 255, np.uint8)
    pixels[..., 3] = (alpha.clip(0, 1) * 255).round()
    return PIL.Image.fromarray(pixels)


def streak() -> PIL.Image.Image:
    """A spark that is brightest at its right end."""
    y, x = np.mgrid[-1:1:7j, 0:1:28j]
    return _white(x**1.5 * ((1 - x) * 8).clip(0, 1) * (1 - abs(y)) ** 1.5 * 1.6)


def smoke() -> PIL.Image.Image:
    """Frames of a puff whose lobes drift apart."""
    y, x = np.mgrid[-1 : 1 : _PUFF * 1j, -1 : 1 : _PUFF * 1j]
    frames = []
    for frame in range(_PUFF_FRAMES):
        out, density = 0.25 + 0.04 * frame, np.zeros_like(x)
        for lobe in range(5):
            angle, radius = lobe * 1.3 + 0.1 * frame, 0.5 - 0.04 * (lobe % 3) - 0.015 * frame
            away = np.hypot(x - out * math.cos(angle), y - out * math.sin(angle)) / radius
            density += (1 - away**2).clip(0) ** 2
        frames.append(1 - np.exp(-1.3 * density))
    return _white(np.hstack(frames))


def camp() -> PIL.Image.Image:
    """A 640x480 screen at a scale of 2, with the light of a fire at FIRE."""
    shares = np.linspace(0, 1, HEIGHT)[:, None, None] ** 2
    sky = np.array([7, 9, 28]) + shares * np.array([66, 52, 92])
    picture = PIL.Image.fromarray(np.broadcast_to(sky, (HEIGHT, WIDTH, 3)).astype(np.uint8))
    pen = PIL.ImageDraw.Draw(picture)
    for n in range(90):
        star = (n * n * 37 + n * 101) % WIDTH, (n * n * 53 + n * 71) % 149
        pen.point(star, "#aab4e0" if n % 5 == 0 else "#474f80")
    for base, height, phase, color in ((158, 16, 0.5, "#181a3a"), (176, 8, 2.6, "#111430")):
        ridge = [
            (x, base - height * math.sin(x / 47 + phase) - 4 * math.sin(x / 13 + phase))
            for x in range(WIDTH + 1)
        ]
        pen.polygon([*ridge, (WIDTH, HEIGHT), (0, HEIGHT)], color)
    for n in range(34):
        x, tall = n * 10 + n * n * 7 % 9 - 6, 14 + n * n * 5 % 11 + abs(n - 16) ** 2 // 7
        for tier in range(4):
            top, half = 192 - tall + tier * tall // 5, 2 + (tier + 1) * tall // 17
            bottom = top + tall * 2 // 5
            pen.polygon([(x, top), (x + half, bottom), (x - half, bottom)], "#090d1e")
    pen.rectangle((0, 191, WIDTH, HEIGHT), "#0f1a22")
    for n in range(150):
        x, y = (n * n * 29 + n * 83) % WIDTH, 195 + (n * n * 17 + n * 31) % 43
        pen.line((x - 1, y - 2, x, y, x + 1, y - 2), "#16262b")
    pen.polygon([(78, 174), (46, 178), (28, 204), (60, 207)], "#2a2233")
    pen.polygon([(78, 174), (59, 207), (101, 205)], "#4a3239")
    pen.polygon([(78, 183), (72, 206), (88, 206)], "#120e1a")
    x, y = FIRE
    pen.line((x - 12, y + 4, x + 9, y - 3), "#3a241e", 4)
    pen.line((x + 12, y + 4, x - 9, y - 3), "#492c20", 4)
    for left in range(x - 20, x + 15, 7):
        top = y + 6 - abs(left + 3 - x) ** 2 // 70
        pen.ellipse((left, top, left + 6, top + 4), "#222c44", "#10141f")

    pixels = np.asarray(picture).astype(np.float64)
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    light = (1 - np.hypot((columns - x) / 125, (rows - y) / 44)).clip(0) ** 2
    pixels += (pixels + 14) * light[..., None] * (3.2, 1.1, 0.1)
    return PIL.Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).convert("RGBA")
