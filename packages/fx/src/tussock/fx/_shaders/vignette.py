"""Vignette, which darkens a picture toward its corners."""

from tussock.draw import Shader

_WGSL = """
fn shade(pixel: Pixel) -> vec4f {
    let edge = smoothstep(0.25, 0.75, distance(pixel.uv, vec2f(0.5)));
    return vec4f(pixel.color.rgb * (1.0 - edge * u.strength), pixel.color.a);
}
"""


class Vignette(Shader):
    """An effect that darkens the corners by `strength`, from 0 to 1."""

    def __init__(self, strength: float = 0.5) -> None:
        super().__init__(_WGSL, strength=float(strength))
