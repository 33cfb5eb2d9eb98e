"""ColorGrade, which adjusts a picture's colours, by numbers or by a look-up table."""

from typing import Any, Literal, TypeAlias

from tussock.draw import Image, Shader
from tussock.values import AnyColor, Color, UnknownNameError

Layout: TypeAlias = Literal["tiles", "tiles_green_up", "hald"]

_TILE = "vec2i(cell.b % (width / side), cell.b / (width / side)) * side"
_PLACES = {
    "tiles": f"{_TILE} + cell.rg",
    "tiles_green_up": f"{_TILE} + vec2i(cell.r, side - 1 - cell.g)",
    "hald": "vec2i(index % width, index / width)",
}
"""The WGSL for the pixel of a table that holds a colour, in each layout."""

_WGSL = """
fn entry(cell: vec3i, side: i32) -> vec3f {
    let width = i32(u.lut.x);
    let index = cell.r + side * (cell.g + side * cell.b);
    return lut((vec2f(PLACE) + 0.5) / u.lut).rgb;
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
    if u.lut.x > 1.0 {
        color = mix(color, looked_up(color), u.lut_strength);
    }
    return vec4f(color, pixel.color.a);
}
"""


class ColorGrade(Shader):
    """A shader that adjusts colours. `brightness`, `contrast` and `saturation` are factors.

    `lut` is an image of a colour look-up table, which is applied last, by `lut_strength`. A square
    one needs a `lut_layout`, and for any other that is "tiles" by default.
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
        lut_layout: Layout | None = None,
    ) -> None:
        if lut_layout is not None and lut_layout not in _PLACES:
            raise UnknownNameError("LUT layout", lut_layout, _PLACES)
        self._layout, self._no_lut = lut_layout, Image.solid(1, 1)
        super().__init__(
            _WGSL.replace("PLACE", _PLACES[lut_layout or "tiles"]),
            brightness=float(brightness),
            contrast=float(contrast),
            saturation=float(saturation),
            tint=Color.of(tint),
            lut=self._no_lut,
            lut_strength=float(lut_strength),
        )
        self["lut"] = lut

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        return None if value is self._no_lut else value

    def __setitem__(self, name: str, value: Any) -> None:
        if name == "lut":
            value = self._no_lut if value is None else _checked_lut(value, self._layout)
        super().__setitem__(name, value)


def _checked_lut(lut: Image, layout: Layout | None) -> Image:
    if not isinstance(lut, Image):
        raise TypeError(f"A LUT is an Image, such as assets.image('dusk.png'), not {lut!r}.")
    width, height = lut.size
    side = round((width * height) ** (1 / 3))
    if side < 2 or side**3 != width * height or width % side or height % side:
        raise ValueError(
            f"An image of {width}x{height} is not a LUT. A LUT has N tiles of NxN pixels, "
            "as 256x16, 1024x32 and 512x512 do."
        )
    if width == height and layout is None:
        raise ValueError(
            'A square LUT may be a grid of tiles or a Hald image. Pass lut_layout="tiles" or '
            'lut_layout="hald" to ColorGrade.'
        )
    return lut
