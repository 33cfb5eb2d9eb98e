"""Blur and Bloom. Both shrink the picture until the radius is a few pixels, and blur that."""

import math

from tussock.draw import Effect, Shader, Shading
from tussock.values import Transform

from .margin import MarginShader

BLUR_REACH, BLOOM_REACH = 4, 7
"""The greatest radius in pixels of the shrunken picture."""

# Each of these calls a function that its user supplies, to convert or weigh the colours.
_SHRINK = """
fn shade(pixel: Pixel) -> vec4f {
    // The pixels of the large picture that this one covers.
    let span = abs(vec2f(dpdx(pixel.texel.x), dpdy(pixel.texel.y)));
    let to_uv = 1.0 / (span * vec2f(length(pixel.axes[0]), length(pixel.axes[1])));
    let low = pixel.texel - span * 0.5;
    let high = low + span;
    let stride = ceil(span / 48.0);
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var y = floor(low.y); y < high.y; y += stride.y) {
        for (var x = floor(low.x); x < high.x; x += stride.x) {
            let texel = vec2f(x, y);
            let covered = min(texel + stride, high) - max(texel, low);
            let color = sample(pixel.uv + (texel + 0.5 - pixel.texel) * to_uv);
            sum += taken(color) * covered.x * covered.y;
            total += covered.x * covered.y;
        }
    }
    return stored(sum / total);
}
"""

_SPREAD = """
// Weighs the texels around a pixel. They lie on a fixed grid, so that no copies of an edge show.
fn spread(pixel: Pixel, texels: vec2f) -> vec4f {
    let reach = max(u.radius * texels / pixel.size, vec2f(0.75));
    let stride = ceil(reach / 24.0);
    let centre = pixel.uv * texels;
    let first = (ceil((centre - reach - 0.5) / stride)) * stride + 0.5;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var y = first.y; y < centre.y + reach.y; y += stride.y) {
        for (var x = first.x; x < centre.x + reach.x; x += stride.x) {
            let offset = (vec2f(x, y) - centre) / reach;
            let share = weight(min(dot(offset, offset), 1.0));
            if share > 0.0 {
                sum += loaded(sample(vec2f(x, y) / texels)) * share;
                total += share;
            }
        }
    }
    return stored(sum / total);
}
"""

_SPREAD_SHRUNKEN = """
fn shade(pixel: Pixel) -> vec4f {
    return spread(pixel, vec2f(length(pixel.axes[0]), length(pixel.axes[1])));
}
"""

_ENLARGED = """
fn tap(x: f32, y: f32) -> vec4f { return premultiplied(sample(vec2f(x, y))); }

// A cubic B-spline through the small picture, from four smoothed samples. It is premultiplied.
fn enlarged(pixel: Pixel) -> vec4f {
    let texels = round(pixel.texel / pixel.uv);
    let t = fract(pixel.texel - 0.5);
    let s = 1.0 - t;
    let second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    let fourth = t * t * t / 6.0;
    let before = s * s * s / 6.0 + second;
    let low = pixel.uv + (second / before - 1.0 - t) / texels;
    let high = pixel.uv + (fourth / (1.0 - before) + 1.0 - t) / texels;
    let top = mix(tap(high.x, low.y), tap(low.x, low.y), before.x);
    let bottom = mix(tap(high.x, high.y), tap(low.x, high.y), before.x);
    return mix(bottom, top, before.y);
}
"""

_ALPHA = """
fn premultiplied(color: vec4f) -> vec4f { return vec4f(color.rgb * color.a, color.a); }
fn straight(color: vec4f) -> vec4f { return vec4f(color.rgb / max(color.a, 1e-6), color.a); }
"""

_BLUR = """
fn taken(color: vec4f) -> vec4f { return premultiplied(color); }
fn loaded(color: vec4f) -> vec4f { return premultiplied(color); }
fn stored(color: vec4f) -> vec4f { return straight(color); }
fn weight(squared: f32) -> f32 { return (1.0 - squared) * (1.0 - squared); }
"""

_BLUR_SPRITE = """
fn shade(pixel: Pixel) -> vec4f {
    let blurred = premultiplied(spread(pixel, pixel.size));
    return straight(mix(premultiplied(pixel.color), blurred, saturate(u.radius)));
}
"""

_BLUR_END = "fn shade(pixel: Pixel) -> vec4f { return straight(enlarged(pixel)); }"

# Light is averaged as its square and stored as its root, so a spark's faint halo survives 8 bits.
_BLOOM = """
fn loaded(color: vec4f) -> vec4f { return color * color; }
fn stored(light: vec4f) -> vec4f { return vec4f(sqrt(light.rgb), 1.0); }
fn weight(squared: f32) -> f32 { return pow(1.0 - squared, 3.0) / (1.0 + 10.0 * squared); }
"""

_BLOOM_START = """
fn taken(color: vec4f) -> vec4f {
    let light = color.rgb * color.a;
    let above = max(light.r, max(light.g, light.b)) - u.threshold;
    let glow = light * saturate(above / clamp(1.0 - u.threshold, 1e-4, 0.3));
    return vec4f(glow * glow, 1.0);
}
"""

_BLOOM_END = """
fn shade(pixel: Pixel) -> vec4f {
    // The glow levels off, and adds little to what is bright, so that daylight is not washed out.
    let light = enlarged(pixel).rgb;
    let glow = saturate(light / (1.0 + 1.5 * light) * u.strength);
    let under = premultiplied(original(pixel.uv));
    let added = vec4f(glow * (1.0 - under.rgb), max(glow.r, max(glow.g, glow.b)));
    return straight(under + added * (1.0 - under));
}
"""


class _Pass(Shader):
    """One pass, which messages name after its effect."""

    def __init__(self, effect: str, source: str, /, **uniforms: float) -> None:
        super().__init__(source, **uniforms)
        self._effect = effect

    @property
    def description(self) -> str:
        return self._effect


class Blur(MarginShader):
    """A shader that spreads each pixel as far as `radius`."""

    def __init__(self, radius: float = 4) -> None:
        common = _ALPHA + _BLUR
        super().__init__(common + _SPREAD + _BLUR_SPRITE, "radius", radius=float(radius))
        self._shrink = _Pass("Blur", common + _SHRINK)
        self._spread = _Pass("Blur", common + _SPREAD + _SPREAD_SHRUNKEN, radius=0.0)
        self._enlarge = _Pass("Blur", _ALPHA + _ENLARGED + _BLUR_END)

    def effect_passes(self, transform: Transform) -> tuple[Shading, ...]:
        radius = self["radius"]
        scale, spread = _scale_for(radius, transform, BLUR_REACH), self._spread.copy(radius=radius)
        if scale == 1:
            return (spread.shading(transform),)
        small = self._shrink.shading(transform, scale), spread.shading(transform, scale)
        return *small, self._enlarge.shading(transform)


class Bloom(Effect):
    """An effect that gives what is brighter than `threshold` a glow that reaches to `radius`.

    A pixel's brightness is its highest channel, from 0 to 1. `strength` multiplies the glow.
    """

    def __init__(self, *, threshold: float = 0.7, strength: float = 1, radius: float = 24) -> None:
        super().__init__(
            _Pass("Bloom", _BLOOM + _BLOOM_START + _SHRINK, threshold=float(threshold)),
            _Pass("Bloom", _BLOOM + _SPREAD + _SPREAD_SHRUNKEN, radius=float(radius)),
            _Pass("Bloom", _ALPHA + _ENLARGED + _BLOOM_END, strength=float(strength)),
        )

    def effect_passes(self, transform: Transform) -> tuple[Shading, ...]:
        (shrink, _), (spread, _), (add, _) = self.passes
        scale = min(_scale_for(spread["radius"], transform, BLOOM_REACH), 0.5)
        small = shrink.shading(transform, scale), spread.shading(transform, scale)
        return *small, add.shading(transform)


def _scale_for(radius: float, transform: Transform, reach: float) -> float:
    """Returns the greatest scale of 1/n at which a radius is within `reach` pixels."""
    _, _, ux, uy, vx, vy = transform
    pixels = radius * max(math.hypot(ux, uy), math.hypot(vx, vy))
    return 1 / math.ceil(pixels / reach) if reach < pixels < math.inf else 1.0
