"""LightMap, which draws the lights of one view into a render target.

Each light is one quad. A shadowed one shows an image that is made for it on the CPU, as no blend
can cut a shadow out of a texture's alpha. All of them are one batch.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tussock.draw import (
    MAX_TEXTURE_SIZE,
    QUAD,
    Blend,
    Canvas,
    QuadKind,
    Quads,
    RenderTarget,
    Texture,
)
from tussock.values import Color, Rect, Transform

from .lights import Layers, Lights
from .shadows import FULL, Blockers, shadow_images
from .shapes import Array, Shape, ShapeImages

MAX_PIXELS = 640 * 360
"""About the most pixels in the light maps of a whole screen. A larger screen's are stretched."""
SHADOW_TEXELS = 128_000
"""About how many texels of shadow a whole screen's lights share, at a `quality` of 1."""
SHADOW_SIZES = 32, 40, 48, 64, 80, 96, 128, 160, 192, 256, 320, 384, 512
SIZE_RATIO = 2.5
"""Lights whose radii are within this factor of one another are shadowed together."""
SHAPE_SIZE, CONE_SIZE = 256, 128
_HALF = Color(255, 255, 255, 128)


class Shadows(NamedTuple):
    """What blocks some lights, and the Lighting's settings for that."""

    blockers: Blockers
    wall_depths: Array
    """For each light, in its unit space."""
    softness: float
    quality: float


class _Page:
    """A column of shadowed lights' images, and what it was last made from."""

    def __init__(self, size: int, count: int) -> None:
        height = size * min(1 << (count - 1).bit_length(), MAX_TEXTURE_SIZE // size)
        self.texture = Texture(size, height, np.zeros((height, size, 4), np.uint8))
        self.inputs: object = None


class LightMap:
    """The render targets and shadow images of one view, which are kept from frame to frame."""

    def __init__(self, images: ShapeImages) -> None:
        self._images = images
        self._targets: dict[str, RenderTarget] = {}
        self._pages: dict[int, _Page] = {}

    def begin(self, canvas: Canvas) -> None:
        """Fits the light map to the clip and transform in force."""
        transform = canvas.transform
        with canvas.transformed(transform.inverse()):
            self.clip = x, y, width, height = Rect(*map(round, canvas.visible_rect))
        # In pixel art, a light map that is coarser than the grid would shimmer as the camera moves.
        screen = max(0 if canvas.is_pixelated else canvas.width * canvas.height, width * height, 1)
        step = math.ceil(math.sqrt(screen / MAX_PIXELS) - 0.1) or 1
        self._size = max(math.ceil(width / step), 1), max(math.ceil(height / step), 1)
        across, down = self._size[0] / max(width, 1), self._size[1] / max(height, 1)
        self.transform = Transform(-x * across, -y * down, across, 0, 0, down) @ transform
        """The transform from the Lighting's coordinates to the light map's pixels."""
        self._share = max(width * height / screen, 0.5)

    def target(self, name: str) -> RenderTarget:
        """Returns a render target of the light map's size."""
        target = self._targets.get(name)
        if target is None or target.size != self._size:
            target = self._targets[name] = RenderTarget(*self._size, filter="linear")
        return target

    def draw(
        self, canvas: Canvas, ambient: Color, lights: Lights, shadows: Shadows | None
    ) -> RenderTarget:
        """Draws the light map, and returns it."""
        target = self.target("lights")
        layers = lights.layers() if lights.nodes else None
        if layers is None or not len(layers.lights):
            with canvas.target(target, ambient):
                return target
        quads, textures = self._quads(lights, layers, shadows)
        blended, added = quads[: layers.blended], quads[layers.blended :]
        has_images = any(each._light_image for each in lights.nodes)
        hues = blended["color"][:, :3]
        # The lights fill the range that the ambient light leaves.
        left = Color(255 - ambient.r, 255 - ambient.g, 255 - ambient.b)
        parts = [blended.tobytes(), added.tobytes()]
        parts += self._cover(left, Blend.MULTIPLY), self._cover(ambient, Blend.ADD)
        if len(blended) > 1 and (has_images or np.count_nonzero(hues != hues[0])):
            with canvas.target(reverse := self.target("reverse"), Color.BLACK):
                canvas.batch(Quads(blended[::-1].copy(), textures))
            parts.insert(1, self._cover(_HALF, Blend.ALPHA, QuadKind.NEAREST, len(textures)))
            textures = (*textures, reverse.texture)
        with canvas.target(target, Color.BLACK):
            canvas.batch(Quads(np.frombuffer(bytearray().join(parts), QUAD), textures))
        return target

    def keep_to(self, canvas: Canvas, area: Rect) -> None:
        """Whitens what is outside a turned area, of which a clip keeps the upright bounds."""
        if self.transform.uy or self.transform.vx:
            (x, y, width, height), seen = area, canvas.visible_rect.grown(1)
            with canvas.target(self.target("lights"), None), canvas.transformed(self.transform):
                canvas.rect(seen.x, seen.y, max(x - seen.x, 0), seen.height)
                canvas.rect(seen.x, seen.y, seen.width, max(y - seen.y, 0))
                canvas.rect(x + width, seen.y, max(seen.right - x - width, 0), seen.height)
                canvas.rect(seen.x, y + height, seen.width, max(seen.bottom - y - height, 0))

    def place(self, frames: Array) -> Array:
        """Returns white, smoothed quads that span lights, in the light map's pixels."""
        x, y, ux, uy, vx, vy = self.transform
        center, u, v = (complex(ux, uy) * frames.real + complex(vx, vy) * frames.imag).T
        quads = np.zeros(len(frames), QUAD)
        quads["origin"], quads["u"], quads["v"] = center + complex(x, y) - u - v, 2 * u, 2 * v
        quads["kind"] = QuadKind.LINEAR
        return quads

    def _cover(self, color: Color, blend: int, kind: int = QuadKind.SOLID, image: int = 0) -> bytes:
        """Returns a packed quad that covers the light map."""
        width, height = self._size
        axes, source = (0, 0, width, 0, 0, height), (0, 0, width, height)
        return struct.pack("10f4BHBB", *axes, *source, *color, image, kind, blend)

    def _quads(
        self, lights: Lights, layers: Layers, shadows: Shadows | None
    ) -> tuple[Array, tuple[Texture, ...]]:
        shapes, which = lights.shapes()
        sources = np.zeros((len(which), 4), np.float32)
        numbers, textures = np.full(len(which), -1), list[Texture]()
        for size, run in self._runs(lights, shadows) if shadows else ():
            assert shadows is not None
            numbers[run], sources[run, 2:] = len(textures), size
            sources[run, 1] = np.arange(len(run)) * size
            textures.append(self._page(len(textures), size, run, shapes, which[run], shadows))
        for number in set(which[numbers < 0].tolist()):
            shape, plain = shapes[number], (which == number) & (numbers < 0)
            size = CONE_SIZE if shape.cone < 360 and not shape.image else SHAPE_SIZE
            numbers[plain], sources[plain, 2:] = len(textures), size
            textures.append(self._images.get(shape, size).texture)
        quads = self.place(lights.frames.take(layers.lights, axis=0))
        quads["source"], quads["texture"] = sources[layers.lights], numbers[layers.lights]
        quads["color"][:, :3] = layers.hues * 255 + 0.5
        quads["color"][:, 3] = layers.strengths * 255 + 0.5
        quads["blend"][layers.blended :] = Blend.ADD
        return quads, tuple(textures)

    def _runs(self, lights: Lights, shadows: Shadows) -> Iterator[tuple[int, Array]]:
        """Yields runs of the lights that something blocks, each with the size of their images."""
        blocked = np.bincount(shadows.blockers.lights).nonzero()[0]
        groups, pixels = [], 2 * math.sqrt(abs(self.transform.determinant))
        while len(blocked):
            radii = lights.radii.take(blocked)
            count = np.count_nonzero(radii * SIZE_RATIO >= radii[0])
            groups.append((min(radii.item(0) * pixels, SHADOW_SIZES[-1]), blocked[:count]))
            blocked = blocked[count:]
        wanted = sum(size * size * len(group) for size, group in groups)
        shrink = min(shadows.quality * math.sqrt(SHADOW_TEXELS * self._share / (wanted + 1)), 1)
        for exact, group in groups:
            size = min(SHADOW_SIZES, key=lambda each: abs(each - exact * shrink))
            step = MAX_TEXTURE_SIZE // size
            for first in range(0, len(group), step):
                yield size, group[first : first + step]

    def _page(
        self, at: int, size: int, run: Array, shapes: list[Shape], which: Array, shadows: Shadows
    ) -> Texture:
        """Returns the texture that has the images of a run of lights, one below another."""
        page = self._pages.get(at)
        if page is None or page.texture.width != size or page.texture.height < size * len(run):
            page = self._pages[at] = _Page(size, len(run))
        blockers, depths = shadows.blockers.of(run), shadows.wall_depths.take(run)
        own = [shapes[each] for each in which.tolist()]
        inputs = [each.tobytes() for each in (*blockers, depths)], own, shadows.softness
        if inputs != page.inputs:
            has_corners = any(each.image for each in shapes)
            levels = shadow_images(blockers, depths, shadows.softness, size, has_corners)
            images = [self._images.get(each, size).pixels for each in dict.fromkeys(own)]
            words = np.array(images).view("<u4").reshape(len(images), -1)
            if len(images) > 1:
                numbers = {each: at for at, each in enumerate(dict.fromkeys(own))}
                words = words.take([numbers[each] for each in own], axis=0)
            alphas = levels * (words >> 24).astype(np.uint16)
            alphas //= FULL
            pixels = alphas.astype("<u4")
            pixels <<= 24
            pixels |= words & 0xFFFFFF
            page.texture.write(0, 0, pixels.view(np.uint8).reshape(-1, size, 4))
            page.inputs = inputs
        return page.texture
