"""Wave and Shockwave, which move a picture's pixels."""

from .margin import MarginShader

_WAVE = """
fn shade(pixel: Pixel) -> vec4f {
    let along = vec2f(cos(radians(u.angle)), sin(radians(u.angle)));
    let waves = dot(pixel.uv * pixel.size, along) / max(abs(u.length), 0.01);
    let swing = sin(radians(360.0) * fract(waves - pixel.time * u.speed)) * u.amplitude;
    return sample(pixel.uv + vec2f(-along.y, along.x) * swing / pixel.size);
}
"""

_SHOCKWAVE = """
fn shade(pixel: Pixel) -> vec4f {
    let spoke = pixel.point - u.center;
    let away = length(spoke);
    let across = (away - u.progress * u.radius) / max(u.width * 0.5, 0.01);
    if u.progress <= 0.0 || u.progress >= 1.0 || abs(across) >= 1.0 || away == 0.0 {
        return pixel.color;
    }
    // A lens, which is level with the picture at both sides of the ring and peaks at 1.
    let lens = across * pow(1.0 - across * across, 2.0) * 3.49;
    let fade = smoothstep(0.0, 0.05, u.progress) * (1.0 - u.progress * u.progress);
    return sample(uv_of(pixel.point - spoke / away * lens * fade * u.strength));
}
"""


class Wave(MarginShader):
    """A shader that sways a picture by `amplitude`, in waves that are `length` apart.

    `speed` waves pass in each second of the game's time, toward `angle`: 0 is right and 90 down.
    """

    def __init__(
        self, amplitude: float = 2, *, length: float = 32, speed: float = 1, angle: float = 90
    ) -> None:
        super().__init__(
            _WAVE,
            "amplitude",
            amplitude=float(amplitude),
            length=float(length),
            speed=float(speed),
            angle=float(angle),
        )


class Shockwave(MarginShader):
    """A ring that bends the picture by up to `strength`, and is `width` across.

    As `progress` goes from 0 to 1, the ring spreads from `center` to `radius` and fades away.
    """

    def __init__(
        self,
        center: tuple[float, float] = (0, 0),
        progress: float = 0,
        *,
        radius: float = 160,
        width: float = 48,
        strength: float = 6,
    ) -> None:
        x, y = center
        super().__init__(
            _SHOCKWAVE,
            "strength",
            center=(x, y),
            progress=float(progress),
            radius=float(radius),
            width=float(width),
            strength=float(strength),
        )
