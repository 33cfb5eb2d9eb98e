"""The 16-pixel tiles. A terrain has one for each set of a cell's corners that it covers: 1 is the
top left, 2 the top right, 4 the bottom left and 8 the bottom right.
"""

import numpy as np
import PIL.Image

from . import paint
from .paint import CAVE, CRYSTAL, EARTH, GRASS, LEAF, STONE, WATER, Field, Picture, Ramp, fill
from .tiled import Files, Tile, Tileset

VARIANTS = 6
_FRAMES = 4
_POOL = ("#1c2c5c", "#24498a", "#2f6aa8", "#55c5e0", "#a2f0f0")
_CLOVER = (LEAF[1], GRASS[0], "#66ae52", GRASS[2], GRASS[3])
_FLOOR = (CAVE[1], CAVE[2], CAVE[3], CAVE[4], STONE[2])
_MOSS = (CAVE[1], "#3d5f78", "#48748a", "#5a98a0", CRYSTAL[2])

_BLOOM = ".x. xyx .x. .G."
_DECOR = {
    "tuft": "..l..l. l.g.lg. g.Glg.l .gGgG.g .GGGGG.",
    "pebbles": ".nn..... nwnn.... dnnd.nn. .dd..dd.",
    "toadstool": ".rrr.... rwrrr... RRRwR.r. ..w..rwr .GeG..e.",
    "lily": "...PwP... .lPwywPl. lllPPPlgl gllllg... .gggggg..",
    "pad": ".llll. llllgg gllg.. .gggg.",
    "reeds": ".h....... .h...h... .h...h..l .g.l.h.l. lg.g.g.g. .gg.lg.g. .Gg.Gggg. bGGbGGGbb",
    "glowcap": ".bbb.... bwbbb... bbbwb.b. ..n..bwb ..n...n.",
}
_BLOOMS = {"daisies": paint.CREAM, "poppies": "#ec5a52", "bluebells": "#8f9cf5", "pinks": "#ffb3cf"}


def tileset() -> Tileset:
    tiles = {f"grass {n}": Tile([_turf(GRASS, n)]) for n in range(VARIANTS)}
    tiles |= {f"floor {n}": Tile([_gravel(_FLOOR, n)]) for n in range(VARIANTS)}
    shapes = [(str(corners), corners, 0) for corners in range(1, 16)]
    for suffix, corners, seed in shapes + [(f"15 {n}", 15, n) for n in range(VARIANTS)]:
        grass, floor = _turf(GRASS, 0), _gravel(_FLOOR, 0)
        water = [_water(grass, corners, seed, n, WATER, EARTH) for n in range(_FRAMES)]
        pool = [_water(floor, corners, seed, n, _POOL, CAVE[1:]) for n in range(_FRAMES)]
        hill = _cliff(grass, corners, _turf(GRASS, seed), EARTH, (LEAF[1], GRASS[4]))
        rock = _cliff(floor, corners, paint.blank(16, 16, CAVE[0])[0], STONE, (CAVE[4], CAVE[1]))
        tiles |= {
            f"path {suffix}": Tile([_path(corners, seed)], "Path"),
            f"clover {suffix}": Tile([_patch(grass, corners, _turf(_CLOVER, seed + 2))]),
            f"moss {suffix}": Tile([_patch(floor, corners, _turf(_MOSS, seed + 1))]),
            f"water {suffix}": Tile(water, "Water", solid=True),
            f"pool {suffix}": Tile(pool, "Water", solid=True),
            f"hill {suffix}": Tile([hill], "Cliff", solid=True),
            f"rock {suffix}": Tile([rock], "Cliff", solid=True),
        }
    tiles |= {key: Tile([paint.placed(paint.drawing(t), 16, 16, 4)]) for key, t in _DECOR.items()}
    for n, (key, color) in enumerate(_BLOOMS.items()):
        tiles[key] = Tile([_flowers(color, n, sway) for sway in (0, 1)], milliseconds=600 + 70 * n)
    tiles |= {f"bridge {n}": Tile([part], "Bridge") for n, part in enumerate(_bridge())}
    tiles["crop"] = Tile([_crop()])
    tiles["block"] = Tile([paint.blank(16, 16, "#ff3d7f80")[0]], "Block", solid=True)
    return Tileset("terrain", tiles)


def files(tiles: Tileset) -> Files:
    brushes = {"path": EARTH[3], "clover": GRASS[1], "water": WATER[1], "hill": EARTH[1]}
    return tiles.files(brushes | {"moss": _MOSS[2], "pool": _POOL[2], "rock": CAVE[0]})


def _depth(corners: int, reach: float, down: float = 0) -> Field:
    """How far inside the terrain each pixel is, or the point `down` from it. Tiles that share
    two corners agree along the edge between them.
    """
    x, y = paint.grid(16, 16)
    wobble = 0.55 * np.sin((x + 1.3) * np.pi / 8) + 0.55 * np.sin((y + down + 4.1) * np.pi / 8)
    u, v = x / 16, np.clip(y + down, 0, 16) / 16
    gaps = {1: (u, v), 2: (1 - u, v), 4: (u, 1 - v), 8: (1 - u, 1 - v)}
    if corners == 15:
        return np.full_like(x, 16)
    if (missing := 15 - corners) in gaps:
        return np.asarray(16 * np.hypot(*gaps[missing]) - (16 - reach) + wobble)
    edges = {3: v, 12: 1 - v, 5: u, 10: 1 - u}
    spots = [np.hypot(*gap) for bit, gap in gaps.items() if corners & bit]
    distance = edges[corners] if corners in edges else np.minimum.reduce(spots)
    return np.asarray(reach - 16 * distance + wobble)


def _spots(seed: int, count: int) -> list[tuple[int, int]]:
    n = np.arange(count, dtype=float)
    xs, ys = (2 + 11 * paint.noise(n, n + axis, seed) for axis in (0, 40))
    return [(int(x), int(y) + 1) for x, y in zip(xs, ys, strict=True)]


def _turf(ramp: Ramp, seed: int) -> Picture:
    picture, pen = paint.blank(16, 16, ramp[2])
    for n, (x, y) in enumerate(_spots(seed, seed % 4 + (seed > 0))):
        blades = (
            (x - 1, y - 1, x, y, x + 2, y, x + 2, y - 1) if n % 2 else (x, y, x, y - 1, x + 2, y)
        )
        pen.point(blades, ramp[1 if n % 2 else 3])
    return picture


def _gravel(ramp: Ramp, seed: int) -> Picture:
    picture, pen = paint.blank(16, 16, ramp[2])
    for n, (x, y) in enumerate(_spots(seed + 20, seed % 3 + 1)):
        pen.line((x, y, x + n, y), ramp[3])
        if n:
            pen.line((x, y + 1, x + n, y + 1), ramp[1])
    return picture


def _patch(base: Picture, corners: int, top: Picture) -> Picture:
    ragged = _depth(corners, 8) + 4 * paint.noise(*paint.grid(16, 16), 3) - 2
    return PIL.Image.composite(top, base, PIL.Image.fromarray(ragged > 0))


def _path(corners: int, seed: int) -> Picture:
    x, y = paint.grid(16, 16)
    ragged = 1.8 * paint.noise(x / 2, y / 2, 5) - 0.9
    depth, above = (_depth(corners, 8, down) + ragged for down in (0, -1.5))
    picture = _turf(GRASS, 0)
    fill(picture, depth > -1.2, GRASS[1])
    sand = _gravel(("", "#c9a066", EARTH[3], EARTH[4]), seed + corners)
    picture.paste(sand, mask=PIL.Image.fromarray(depth > 0))
    fill(picture, (depth > 0) & ((depth < 0.9) | (above < 0.5)), "#c9a066")
    return picture


def _water(base: Picture, corners: int, seed: int, frame: int, ramp: Ramp, bank: Ramp) -> Picture:
    depth = _depth(corners, 13.5)
    surface = np.minimum(depth - 1, _depth(corners, 13.5, -4))
    picture = base.copy()
    fill(picture, depth > -1, "#14303c38")
    fill(picture, depth > 0, bank[1])
    fill(picture, (depth > 0) & (_depth(corners, 13.5, -2) > 0), bank[0])
    lap = (0.0, 0.6, 1.2, 0.6)[frame]
    for start, color in (
        (0, ramp[4]),
        (0.7 + lap / 2, ramp[3]),
        (2 + lap, ramp[2]),
        (6.5, ramp[1]),
    ):
        fill(picture, surface > start, color)
    ripples, pen = paint.blank(16, 16)
    for n, (x, y) in enumerate(_spots(seed + corners, 1 + seed % 2)):
        age = (frame + seed + 2 * n) % _FRAMES
        pen.line((x - age % 3, y, x + (1, 2, 3, 0)[age], y), ramp[3 if age == 2 else 2])
    picture.paste(
        ripples, mask=PIL.Image.fromarray((np.asarray(ripples)[..., 3] > 0) & (surface > 6))
    )
    return picture


def _cliff(base: Picture, corners: int, top: Picture, face: Ramp, rim: tuple[str, str]) -> Picture:
    x, y = paint.grid(16, 16)
    depth = _depth(corners, 14)
    summit = np.minimum(depth - 1, _depth(corners, 14, 11))
    picture = base.copy()
    fill(picture, depth > -1.6, paint.SHADOW)
    row = y + 2 * np.floor(x / 4 % 2)
    stones = (
        1.5 + 1.3 * paint.noise(x / 4, row / 4 % 4, 9) - 0.9 * (row % 4 > 3) - 0.4 * (x % 4 < 1)
    )
    paint.shade(picture, depth > 0, np.where(_depth(corners, 14, 1.5) > 0.6, stones, 0), face)
    fill(picture, (summit > -0.6) & (depth > 0), rim[0])
    fill(picture, summit > 0.8, rim[1])
    picture.paste(top, mask=PIL.Image.fromarray(summit > 2))
    return picture


def _flowers(color: str, seed: int, sway: int) -> Picture:
    picture, pen = paint.blank(16, 16)
    for n, (x, y) in enumerate(((1 + seed, 1), (10, 3 + seed), (5 - seed, 9))):
        pen.point((x + 1, y + 3, x + 1, y + 4, x + 2, y + 4), LEAF[2])
        picture.alpha_composite(paint.drawing(_BLOOM, {"x": color}), (x + (n + sway) % 2, y))
    return picture


def _bridge() -> list[Picture]:
    """The far rail, the deck and the near rail, which repeat from bank to bank."""
    picture, pen = paint.blank(16, 48)
    pen.rectangle((0, 40, 15, 45), paint.SHADOW)
    for n, color in enumerate((EARTH[2], "#c4935a", EARTH[2], "#bb8a55")):
        pen.rectangle((4 * n, 13, 4 * n + 3, 39), color)
        pen.line((4 * n + 3, 13, 4 * n + 3, 39), EARTH[1])
    for top in (7, 35):
        pen.rectangle((0, top, 15, top + 3), EARTH[0])
        pen.rectangle((0, top + 1, 15, top + 2), EARTH[2])
        pen.line((0, top + 1, 15, top + 1), EARTH[3])
        pen.rectangle((6, top - 2, 10, top + 8), EARTH[2], EARTH[0])
        pen.line((7, top - 1, 9, top - 1), EARTH[4])
    return [picture.crop((0, top, 16, top + 16)) for top in (0, 16, 32)]


def _crop() -> Picture:
    picture, pen = paint.blank(16, 16)
    pen.rectangle((0, 5, 15, 14), EARTH[1])
    pen.line((0, 14, 15, 14), EARTH[0])
    pen.line((0, 5, 15, 5), EARTH[2])
    for x in (1, 9):
        picture.alpha_composite(paint.drawing("l..l.. gl.g.l .glglg ..ggG. .oYYo. .hooh."), (x, 5))
    return picture
