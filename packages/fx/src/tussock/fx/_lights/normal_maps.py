"""Normal maps: a shader that brightens or darkens each texel by the way that it faces.

The lights draw the direction that they come from into one more render target, so the shader's cost
does not depend on their number. The light map then multiplies the result, as it does all else.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from tussock.draw import Canvas, Image, Quads, RenderTarget, Shader, Shading
from tussock.values import Color, Transform

from .light_map import LightMap
from .lights import Lights
from .shapes import Shape, texel_centers

LIGHT_HEIGHT = 0.3
"""How far above the picture a light is, as a share of its radius."""
_SIZE = 128

_WGSL = """
fn shade(pixel: Pixel) -> vec4f {
    // A point is in the pixels that the light map was fitted to, wherever they are drawn.
    let at = (pixel.point - u.area.xy) / u.area.zw;
    let light = light_map(at).rgb;
    let level = max(light.r, max(light.g, light.b));
    let toward = directions(at);
    let texel = normals(pixel.texel / u.size);
    let share = saturate(1.0 - u.ambient / max(level, 1e-3)) * saturate(toward.a * 32.0) * texel.a;

    // Green is up, and the normal turns and flips with the picture.
    let stored = texel.xyz * 2.0 - 1.0;
    let tilt = normalize(pixel.axes[0]) * stored.x - normalize(pixel.axes[1]) * stored.y;
    let normal = normalize(vec3f(tilt * u.strength, max(stored.z, 0.05)));
    let ray = toward.xyz * 2.0 - 1.0;
    let gain = max(dot(normal, ray), 0.0) / max(ray.z, 0.05);
    return vec4f(pixel.color.rgb * mix(1.0, min(gain, 2.0), share), pixel.color.a);
}
"""


class LightDirections:
    """Where the light comes from in the view that is being drawn, for normal maps to read."""

    def __init__(self) -> None:
        points = texel_centers(_SIZE)
        rays = np.stack([-points.real, -points.imag, np.full(points.shape, LIGHT_HEIGHT)], axis=-1)
        rgba = Shape(2, 360, None, 0).at(points)
        rgba[..., :3] = rays / np.linalg.norm(rays, axis=-1, keepdims=True) / 2 + 0.5
        self._image = Image.from_array((rgba * 255 + 0.5).astype(np.uint8))
        blank = Image.solid(1, 1, Color.TRANSPARENT)
        self.uniforms: dict[str, object] = {
            "area": (0.0, 0.0, 1.0, 1.0),
            "ambient": 0.0,
            "light_map": blank,
            "directions": blank,
        }

    def draw(
        self, canvas: Canvas, light_map: LightMap, lit: RenderTarget, ambient: Color, lights: Lights
    ) -> None:
        with canvas.target(target := light_map.target("directions")):
            if lights.nodes:
                layers = lights.layers()
                quads = light_map.place(lights.frames.take(layers.lights, axis=0))
                # The directions are the screen's, so these quads are upright.
                center = quads["origin"] + (quads["u"] + quads["v"]) / 2
                side = np.maximum(abs(quads["u"]), abs(quads["v"]))
                quads["origin"], quads["u"], quads["v"] = (
                    center - side * (0.5 + 0.5j),
                    side,
                    side * 1j,
                )
                quads["source"], quads["color"] = (0, 0, _SIZE, _SIZE), 255
                quads["color"][:, 3] = layers.strengths * 128
                canvas.batch(Quads(quads, (self._image.texture,)))
        self.uniforms = {
            "area": tuple(map(float, light_map.clip)),
            "ambient": max(ambient[:3]) / 255,
            "light_map": lit,
            "directions": target,
        }


class NormalMap(Shader):
    """The shader that `Lighting.normal_map` returns."""

    def __init__(self, directions: LightDirections, normals: Image, strength: float) -> None:
        size = float(normals.width), float(normals.height)
        own = {"normals": normals, "strength": float(strength), "size": size}
        super().__init__(_WGSL, **own, **directions.uniforms)
        self._directions = directions

    def shading(self, transform: Transform, scale: float = 1.0) -> Shading:
        """Returns the shader with the lights of the view that is being drawn."""
        shading = super().shading(Transform(), scale)
        normals, strength = shading.values[:2]
        size = float(normals.width), float(normals.height)
        values = normals, strength, size, *self._directions.uniforms.values()
        return replace(shading, values=values)
