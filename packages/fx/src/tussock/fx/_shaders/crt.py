"""Crt, which makes a picture look as it would on a cathode-ray tube."""

from tussock.draw import Shader

_WGSL = """
const TURN = radians(360.0);

fn shade(pixel: Pixel) -> vec4f {
    let pixels = vec2f(length(pixel.axes[0]), length(pixel.axes[1]));
    let centred = pixel.uv * 2.0 - 1.0;
    // The middle of each side stays where it is, so no part of the picture is lost.
    let bent = centred * (1.0 + centred.yx * centred.yx * u.curvature * 0.1);
    let uv = bent * 0.5 + 0.5;
    let pitch = select(max(round(pixel.size.y / 180.0), 1.0), u.spacing, u.spacing > 0.0);
    let lines = pixel.size.y / pitch;
    let period = pixels.y / lines;

    let shift = vec2f(u.fringe * pitch * 0.5 * bent.x / pixel.size.x, 0.0);
    let own = sample(uv);
    let red = sample(uv + shift);
    let blue = sample(uv - shift);
    var color = vec3f(mix(own.r, red.r, red.a), own.g, mix(own.b, blue.b, blue.a));

    // Lines under three pixels apart stay straight, as curved ones would beat with the pixels.
    let row = select(pixel.uv.y - 0.5 / pixels.y, uv.y, period > 2.9) * lines;
    let gap = 0.5 + 0.5 * cos(TURN * fract(row));
    // A brighter beam is wider.
    let beam = 1.0 - 0.4 * max(color.r, max(color.g, color.b));
    let depth = u.scanlines * beam * smoothstep(1.4, 2.0, period);
    color *= (1.0 - depth * gap) / (1.0 - depth * 0.35);

    // Each stripe of phosphor is a whole number of pixels wide.
    let stripe = max(round(period / 3.0), 1.0);
    let phosphor = floor(pixel.position.x / stripe) - vec3f(0.0, 1.0, 2.0);
    color *= 1.0 + u.mask * 0.5 * cos(TURN * fract(phosphor / 3.0));

    color *= 1.0 - u.vignette * smoothstep(0.3, 2.0, dot(centred, centred));
    let inside = saturate((1.0 - abs(bent)) * pixels * 0.5 + 0.51);
    return vec4f(color * inside.x * inside.y, own.a);
}
"""


class Crt(Shader):
    """A shader that imitates a tube television. Each of its parts goes from 0, for none, to 1.

    `spacing` is the distance between scanlines. With 0, it is the whole number of units that
    comes nearest to giving 180 lines.
    """

    def __init__(
        self,
        *,
        curvature: float = 0.35,
        scanlines: float = 0.5,
        mask: float = 0.2,
        fringe: float = 0.4,
        vignette: float = 0.35,
        spacing: float = 0,
    ) -> None:
        super().__init__(
            _WGSL,
            curvature=float(curvature),
            scanlines=float(scanlines),
            mask=float(mask),
            fringe=float(fringe),
            vignette=float(vignette),
            spacing=float(spacing),
        )

    def source_uv(self, u: float, v: float) -> tuple[float, float]:
        x, y, bend = 2 * u - 1, 2 * v - 1, self["curvature"] * 0.05
        return u + x * y * y * bend, v + y * x * x * bend
