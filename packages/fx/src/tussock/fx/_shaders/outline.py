"""Outline, which draws a line around what is opaque."""

from numbers import Real
from typing import Any

from tussock.values import AnyColor, Color

from .margin import MarginShader

MAX_WIDTH = 32

_WGSL = """
fn shade(pixel: Pixel) -> vec4f {
    let own = pixel.color;
    let reach = i32(ceil(u.width));
    let stride = u.width / f32(max(reach, 1)) / pixel.size;
    var near = own.a;
    for (var y = -reach; y <= reach && near < 1.0; y++) {
        // The quarter rounds off the single texel that a disc has at each of its four ends.
        let across = i32(sqrt(pow(f32(reach) + 0.25, 2.0) - f32(y * y)));
        for (var x = -across; x <= across; x++) {
            near = max(near, untinted(pixel.uv + vec2f(f32(x), f32(y)) * stride).a);
        }
    }
    let line = (near - own.a) * u.color.a;
    let alpha = own.a + line;
    return vec4f((own.rgb * own.a + u.color.rgb * line) / max(alpha, 1e-6), alpha);
}
"""


class Outline(MarginShader):
    """A shader that draws a line of `width`, which is at most 32, around what is opaque."""

    def __init__(self, width: float = 1, color: AnyColor = Color.WHITE) -> None:
        super().__init__(_WGSL, "width", width=float(width), color=Color.of(color))

    def __setitem__(self, name: str, value: Any) -> None:
        if name == "width" and isinstance(value, Real) and float(value) > MAX_WIDTH:
            raise ValueError(f"An outline's width is at most {MAX_WIDTH}, not {value}.")
        super().__setitem__(name, value)
