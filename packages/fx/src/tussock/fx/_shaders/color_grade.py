"""ColorGrade, which adjusts a picture's colours, by numbers or by a look-up table."""

from typing import Any

import numpy as np

from tussock.draw import Image, Shader
from tussock.values import AnyColor, Color

_TILES, _FLIPPED_TILES, _HALD = 1, 2, 3
"""The layouts of a table. With 0 there is no table."""

_WGSL = """
fn entry(cell: vec3i, side: i32) -> vec3f {
    let width = i32(u.lut.x);
    let green = select(cell.g, side - 1 - cell.g, u.lut_layout == 2);
    var at = vec2i(cell.b % (width / side), cell.b / (width / side)) * side + vec2i(cell.r, green);
    if u.lut_layout == 3 {
        let index = cell.r + side * (cell.g + side * cell.b);
        at = vec2i(index % width, index / width);
    }
    return lut((vec2f(at) + 0.5) / u.lut).rgb;
}

fn looked_up(color: vec3f) -> vec3f {
    let side = i32(round(pow(u.lut.x * u.lut.y, 1.0 / 3.0)));
    let point = color * f32(side - 1);
    let low = min(vec3i(point), vec3i(side - 2));
    var sum = vec3f(0.0);
    for (var corner = 0; corner < 8; corner++) {
        let cell = low + vec3i(corner & 1, (corner >> 1u) & 1, corner >> 2u);
        let share = 1.0 - abs(point - vec3f(cell));
        sum += entry(cell, side) * share.r * share.g * share.b;
    }
    return sum;
}

fn shade(pixel: Pixel) -> vec4f {
    var color = (pixel.color.rgb * u.brightness - 0.5) * u.contrast + 0.5;
    color = mix(vec3f(dot(color, vec3f(0.299, 0.587, 0.114))), color, u.saturation);
    color = saturate(color * mix(vec3f(1.0), u.tint.rgb, u.tint.a));
    if u.lut_layout != 0 {
        color = mix(color, looked_up(color), u.lut_strength);
    }
    return vec4f(color, pixel.color.a);
}
"""


class ColorGrade(Shader):
    """A shader that adjusts colours. `brightness`, `contrast` and `saturation` are factors.

    `lut` is an image of a colour look-up table, which is applied last, by `lut_strength`.
    """

    def __init__(
        self,
        *,
        brightness: float = 1,
        contrast: float = 1,
        saturation: float = 1,
        tint: AnyColor = Color.WHITE,
        lut: Image | None = None,
        lut_strength: float = 1,
    ) -> None:
        super().__init__(
            _WGSL,
            brightness=float(brightness),
            contrast=float(contrast),
            saturation=float(saturation),
            tint=Color.of(tint),
            lut=Image.solid(1, 1),
            lut_strength=float(lut_strength),
            lut_layout=0,
        )
        self["lut"] = lut

    def __getitem__(self, name: str) -> Any:
        return None if name == "lut" and not self["lut_layout"] else super().__getitem__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        if name == "lut":
            super().__setitem__("lut_layout", 0 if value is None else _layout_of(value))
        if name != "lut" or value is not None:
            super().__setitem__(name, value)


def _layout_of(lut: Image) -> int:
    """Returns a table's layout, which its size alone does not settle."""
    if not isinstance(lut, Image):
        raise TypeError(f"A LUT is an Image, such as assets.image('dusk.png'), not {lut!r}.")
    width, height = lut.size
    side = round((width * height) ** (1 / 3))
    if side < 2 or side**3 != width * height or width % side or height % side:
        raise ValueError(
            f"An image of {width}x{height} is not a LUT. A LUT has N tiles of NxN pixels, "
            "as 256x16, 1024x32 and 512x512 do."
        )
    # Each cube is indexed [blue, green, red], and thinned out so that a large one is quick.
    pixels, thinned = lut.pixels[..., :3], (slice(None, None, max(side // 16, 1)),) * 3
    tiles = pixels.reshape(height // side, side, width // side, side, 3).swapaxes(1, 2)
    tiled, hald = (
        each.reshape(side, side, side, 3)[thinned].astype(int) for each in (tiles, pixels)
    )
    if width == height and _roughness(hald) < _roughness(tiled):
        return _HALD
    blue, green, red = (int(np.diff(tiled, axis=axis).sum()) for axis in range(3))
    return _FLIPPED_TILES if green * (red + blue) < 0 else _TILES


def _roughness(cube: np.ndarray) -> int:
    return sum(int(abs(np.diff(cube, axis=axis)).sum()) for axis in range(3))
