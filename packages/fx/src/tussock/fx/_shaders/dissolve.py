"""Dissolve, which burns a picture away in patches."""

from tussock.draw import Shader
from tussock.values import AnyColor, Color

_WGSL = """
fn random(cell: vec2f) -> f32 {
    let whole = bitcast<vec2u>(vec2i(cell));
    var bits = whole.x * 0x9e3779b1u + whole.y * 0x85ebca6bu + 0x27d4eb2fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}

fn noise(point: vec2f) -> f32 {
    let cell = floor(point);
    let part = smoothstep(vec2f(0.0), vec2f(1.0), point - cell);
    let top = mix(random(cell), random(cell + vec2f(1.0, 0.0)), part.x);
    let bottom = mix(random(cell + vec2f(0.0, 1.0)), random(cell + 1.0), part.x);
    return mix(top, bottom, part.y);
}

fn shade(pixel: Pixel) -> vec4f {
    let point = (floor(pixel.uv * pixel.size) + 0.5) / max(u.size, 0.01);
    // Noise bunches about a half. This spreads it, so that the picture goes at an even pace.
    let level = smoothstep(0.08, 0.92, noise(point) * 0.75 + noise(point * 2.3 + 17.0) * 0.25);
    let burn = u.amount * (1.0 + u.edge);
    if u.amount >= 1.0 || level < burn - u.edge {
        // Only an effect's picture goes on beyond its edges. If it is opaque, it stays so.
        return vec4f(0.0, 0.0, 0.0, untinted(vec2f(-8.0)).a);
    }
    let glow = select(0.0, u.color.a, level < burn);
    return vec4f(mix(pixel.color.rgb, u.color.rgb, glow), pixel.color.a);
}
"""


class Dissolve(Shader):
    """A shader that removes `amount` of a picture, from 0 to 1, in patches about `size` across.

    The share `edge` of the picture that is next to go takes `color`.
    """

    def __init__(
        self,
        amount: float = 0,
        *,
        size: float = 6,
        edge: float = 0.1,
        color: AnyColor = Color.ORANGE,
    ) -> None:
        super().__init__(
            _WGSL, amount=float(amount), size=float(size), edge=float(edge), color=Color.of(color)
        )
