"""Vignette, which darkens a picture toward its corners."""

from tussock.draw import Shader
from tussock.values import AnyColor, Color

_WGSL = """
fn shade(pixel: Pixel) -> vec4f {
    let out = length(pixel.uv - 0.5) * sqrt(2.0);
    let edge = smoothstep(0.0, 1.0, (out - u.start) / max(1.0 - u.start, 1e-4));
    // Less than half a level of noise hides the rings that 256 levels would show.
    let grain = fract(dot(pixel.position, vec2f(0.7548777, 0.5698403))) - 0.5;
    let color = mix(pixel.color.rgb, u.color.rgb, edge * saturate(u.strength) * u.color.a);
    return vec4f(color + grain * 0.9 / 255.0, pixel.color.a);
}
"""


class Vignette(Shader):
    """A shader that fades the corners toward `color` by `strength`, from 0 to 1.

    The fade begins at `start`, which is 0 at the centre and 1 at the corners.
    """

    def __init__(
        self, strength: float = 0.5, *, start: float = 0.35, color: AnyColor = Color.BLACK
    ) -> None:
        super().__init__(_WGSL, strength=float(strength), start=float(start), color=Color.of(color))
