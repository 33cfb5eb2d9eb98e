"""The Canvas, which records draw calls into a Frame."""

from __future__ import annotations

import math
from collections.abc import Iterable
from os import PathLike

import numpy as np

from tussock.values import AnyColor, Color, Language, Transform
from tussock.values.backend import cos_sin

from ._console.console import Console, PictureLayer
from ._console.drawing import ConsoleTexts, cells_of, crop
from ._console.drawn import DrawnConsole
from ._font import Font
from ._frame import Draw
from ._image import Filter, Image, ImageSource, RenderTarget, kind_of
from ._layers import Context, NodeLayers
from ._light_maps import light_map_draw
from ._nine_slice import NineSlice
from ._overlay import overlay_colors, with_overlays
from ._pixel_art.grid import GridClip
from ._pixel_art.spaces import by_band
from ._quads import QUAD, Blend, Particles, QuadKind, Quads
from ._recorder import (
    BAND,
    BATCH,
    BLEND,
    LAYER,
    OPACITY,
    SPACE,
    STATE_WIDTH,
    Placed,
    pack_call,
    rgba_of,
)
from ._recording import Recording
from ._shaders.shader import Effect, Shader, Unlit, passes_of
from ._shapes import PACK_ERRORS, WHITE
from ._text import TextCanvas

_IN_PLACE = Transform()
_UNSEEN = Quads(np.zeros(1, QUAD))


class Canvas(TextCanvas):
    """A drawing surface of `width` by `height` pixels, which records one Frame for a renderer.

    The origin is top-left and y points down. Calls are drawn by band, then layer (one for each
    node), then z, then in the order made. A `color` multiplies an image.
    """

    __slots__ = ("__weakref__",)

    def __init__(
        self,
        width: int,
        height: int,
        *,
        font: Font | None = None,
        images: ImageSource | None = None,
        language: Language | None = None,
    ) -> None:
        super().__init__(width, height)
        self.font = font
        """The font for text calls that name none."""
        self.images = images
        """What loads an image that is given as an asset path."""
        self.language = language

    def image(
        self,
        image: Image | str | PathLike[str],
        x: float,
        y: float,
        *,
        angle: float = 0,
        scale: float | tuple[float, float] = 1,
        anchor: tuple[float, float] = (0.5, 0.5),
        flip_x: bool = False,
        flip_y: bool = False,
        color: AnyColor = WHITE,
        overlay_color: AnyColor | None = None,
        filter: Filter | None = None,
        z: float = 0.0,
    ) -> None:
        """Draws an image with its `anchor`, by default its centre, at (x, y).

        `angle` turns it about the anchor, in degrees clockwise. `anchor` is a fraction of its size.

        A flip or a negative scale mirrors the picture within the same rectangle. `overlay_color` is
        mixed over the image by its own alpha.
        """
        if not isinstance(image, Image):
            image = self._load(image)
        ux = w = image.width + 0.0
        vy = h = image.height + 0.0
        uy = vx = 0.0
        across, down = anchor[0], anchor[1]
        if scale != 1:
            sx, sy = scale if isinstance(scale, tuple) else (scale, scale)
            ux, vy = ux * abs(sx), vy * abs(sy)
            flip_x, flip_y = flip_x != (sx < 0), flip_y != (sy < 0)
        if flip_x:
            ux, across = -ux, 1.0 - across
        if flip_y:
            vy, down = -vy, 1.0 - down
        if angle:
            cos, sin = cos_sin(angle)
            ux, uy, vx, vy = cos * ux, sin * ux, -sin * vy, cos * vy
            x, y = x - vx * down, y - uy * across
        kind = image.kind if filter is None else kind_of(filter)
        if (texture := self._recorder.textures.get(image.texture)) is None:
            texture = self._recorder.texture_id(image.texture)
        x, y = x - ux * across, y - vy * down
        rgba, state = color.rgba if type(color) is Color else rgba_of(color), self._state
        a, b = image.x, image.y
        if overlay_color is not None and (overlay := Color.of(overlay_color)).a:
            recorder = self._recorder
            own_state, multiplies = recorder.overlay_state(state)
            under, rgba = overlay_colors(rgba, overlay.rgba, multiplies)
            shape = recorder.texture_id(image.texture.silhouette())
            call = x, y, ux, uy, vx, vy, a, b, w, h, under, shape, kind, state, z
            try:
                self._write(pack_call(*call))
            except PACK_ERRORS:
                self._write_saturated(pack_call, *call)
            state = own_state
        try:
            self._write(pack_call(x, y, ux, uy, vx, vy, a, b, w, h, rgba, texture, kind, state, z))
        except PACK_ERRORS:
            call = x, y, ux, uy, vx, vy, a, b, w, h, rgba, texture, kind, state, z
            self._write_saturated(pack_call, *call)

    def nine_slice(
        self,
        nine_slice: NineSlice,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        color: AnyColor = WHITE,
        z: float = 0,
    ) -> None:
        """Draws a nine-slice to fill a rectangle whose top-left is (x, y)."""
        self._block(nine_slice.quads(width, height), x, y, color, z)

    def recording(
        self,
        recording: Recording,
        x: float = 0,
        y: float = 0,
        *,
        color: AnyColor = WHITE,
        z: float = 0,
    ) -> None:
        """Draws a recording, moved by (x, y), under the transform, clip and opacity in force."""
        transform, clip, values = self._placement()
        transform @= Transform(x, y)
        color = Color.of(color)
        if not (values[OPACITY] and color.a):
            return
        for draw in recording.draws:
            tint = draw.tint if color == WHITE else draw.tint.tinted(color)
            moved = Draw(*draw[:3], transform @ draw.transform, clip, tint, draw.blend)
            if shader := draw.shader:
                is_none = shader.shader is Shader.NONE and not self._recorder.baking
                moved = moved.shaded(None if is_none else shader.moved(transform))
            elif draw.unlit:
                moved = moved.shaded(Unlit().shading(transform))
            self._draw(moved, values, z)
        if recording.texts:
            recorder = self._recorder
            replayed = recorder.replayed.setdefault(len(recorder.labels), [])
            replayed.append((recording.texts, transform, clip))

    def console(
        self, console: Console, x: float = 0, y: float = 0, *, color: AnyColor = WHITE, z: float = 0
    ) -> None:
        """Draws a console as it is now, with its top-left at (x, y)."""
        transform, clip, values = self._placement()
        if x or y:
            transform @= Transform(x, y)
        color = Color.of(color)
        if not (values[OPACITY] and color.a and math.isfinite(sum(transform))):
            return
        console.follow(self.font, self.language)
        planes = console.glyphs.copy(), console.fg.copy(), console.bg.copy()
        recorder = self._recorder
        drawn = DrawnConsole(
            *planes, console.cell, transform, clip, color, console.printed, None, console.clusters
        )
        cells = cells_of(console, drawn, self.font, recorder.pixel_scale)
        self._pictures(console, "under", x, y, color, z)
        self._draw(Draw(cells, 0, 1, transform, clip, color), values, z)
        self._pictures(console, "over", x, y, color, z)
        if drawn.printed:
            texts = recorder.replayed.setdefault(len(recorder.labels), [])
            texts.append((ConsoleTexts(drawn), transform, clip))

    def batch(
        self,
        batch: Quads | Particles,
        x: float = 0,
        y: float = 0,
        *,
        color: AnyColor = WHITE,
        blend: Blend = Blend.ALPHA,
        z: float = 0,
    ) -> None:
        """Draws a batch of quads or particles. One that a frame repeats is uploaded once."""
        if count := len(batch):
            transform, clip, values = self._placement()
            if x or y:
                transform @= Transform(x, y)
            self._draw(Draw(batch, 0, count, transform, clip, Color.of(color), blend), values, z)

    def quads(
        self, quads: Quads, x: float = 0, y: float = 0, *, color: AnyColor = WHITE, z: float = 0
    ) -> None:
        """Draws a few ready-made quads among the other calls, without starting a new batch."""
        if len(quads.array):
            self._block(quads, x, y, color, z)

    def apply_effects(self, effects: Iterable[Shader | Effect]) -> None:
        """Runs effects in turn over all that is under this call, within the clip in force.

        That is the earlier bands, and all so far in this one. Later calls are not affected.
        """
        if self._recorder.baking:
            raise RuntimeError("A recording cannot hold effects. Apply them where it is drawn.")
        if isinstance(effects, Shader | Effect):
            raise TypeError(f"Effects come in a list, such as [{effects!r}].")
        transform, clip, values = self._placement()
        if type(clip) is GridClip:
            transform, clip = clip.grid.placed @ transform, clip.on_target
        if passes := tuple([passes_of(each, transform) for each in effects]):
            self.lift()
            self._draw(Draw(_UNSEEN, 0, 1, transform, clip).shaded(None, passes), values, 0)
            self.lift()

    def apply_light_map(self, light_map: RenderTarget) -> None:
        """Multiplies all that is under this call by a render target, stretched over the clip.

        What was drawn with an `unlit` shader keeps its colour, wherever nothing covers it.
        """
        if self._recorder.baking:
            raise RuntimeError("A recording cannot hold lighting. Apply it where it is drawn.")
        if not isinstance(light_map, RenderTarget):
            raise TypeError(f"A light map is a RenderTarget, not {light_map!r}.")
        _, clip, values = self._placement()
        draw = light_map_draw(light_map, clip)
        self._recorder.light_maps[draw.batch] = light_map
        self.lift()
        self._draw(draw, values, 0)
        self.lift()

    def layers(self, layers: NodeLayers[Context], context: Context) -> None:
        """Draws a scene graph's layers over all so far in their bands, and under later calls.

        Only the last painter may call this in turn, as what it draws goes over all these layers.
        """
        recorder, outer_state = self._recorder, self._state
        transform, clip, values = self._placement()
        values[:6] = _IN_PLACE
        shader = recorder.spaces[int(values[SPACE])].shader
        values[SPACE] = space = recorder.space_id(transform, clip, shader)
        spaces = None
        if layers.shading is not None:
            spaces = np.full(len(layers.shading.shaders), space)
            for number, own in layers.shading.in_use():
                spaces[number] = recorder.space_id(
                    transform, clip, recorder.shading(own, transform)
                )
        bottom = recorder.layer_count
        recorder.layer_count += layers.count
        if layers.painters:
            states = np.empty((len(layers.painters), STATE_WIDTH))
            states[...] = values
            states[:, :6] = layers.transforms.view(layers.transforms.real.dtype)
            states[:, OPACITY] *= layers.opacities
            states[:, BAND] = layers.painter_bands
            states[:, LAYER] = layers.painter_layers + bottom
            if spaces is not None and layers.shading:
                states[:, SPACE] = spaces.take(layers.shading.of_painters)
            if type(clip) is GridClip:
                states[:, SPACE] = by_band(recorder, states[:, SPACE], layers.painter_bands, clip)
            first = len(recorder.states) // states.strides[0]
            recorder.states += states.data
            try:
                for self._state, painter in enumerate(layers.painters, first):
                    painter(self, context)
            finally:
                self._state = outer_state
        # Last, so that a sprite shows what the painters have drawn into its render target.
        if len(layers.sprites):
            sprites = layers.sprites
            if values[OPACITY] != 1 or values[BLEND]:
                sprites = Quads(array := sprites.array.copy(), sprites.textures)
                array["color"][:, 3] = array["color"][:, 3] * values[OPACITY] + 0.5
                array["blend"][array["blend"] == Blend.ALPHA] = values[BLEND]
            of_sprites = np.array([space]).repeat(len(sprites))
            if spaces is not None and layers.shading:
                of_sprites = spaces.take(layers.shading.of_sprites)
            if type(clip) is GridClip:
                of_sprites = by_band(recorder, of_sprites, layers.sprite_bands, clip)
            columns = [of_sprites, layers.sprite_bands, layers.sprite_layers + bottom]
            if layers.overlays is not None:
                sprites, counts = with_overlays(sprites, layers.overlays)
                columns = [each.repeat(counts) for each in columns]
            recorder.placed.append(Placed(sprites.array, sprites.textures, *columns))
        recorder.lift()

    def lift(self) -> None:
        """Starts a new layer, so later calls cover earlier ones in their band, whatever their z."""
        self._recorder.lift()

    def _pictures(
        self, console: Console, layer: PictureLayer, x: float, y: float, color: Color, z: float
    ) -> None:
        for each in console.pictures:
            if each.layer != layer:
                continue
            image = each.image if isinstance(each.image, Image) else self._load(each.image)
            if cropped := crop(each, image, console.size):
                (left, top, width, height), source = cropped
                axes = x + left, y + top, width, 0, 0, height
                texture = self._recorder.texture_id(image.texture)
                self._quad(*axes, *source, each.color.tinted(color), texture, QuadKind.NEAREST, z)

    def _draw(self, draw: Draw, values: list[float], z: float) -> None:
        batches = self._recorder.batches
        self._quad(*_IN_PLACE, len(batches), 0.0, 0.0, 0.0, draw.tint, 0, BATCH, z)
        self._recorder.batch_ranks.add((values[BAND], z))
        if values[OPACITY] != 1:
            draw = draw._replace(
                tint=draw.tint.with_alpha(int(draw.tint.a * values[OPACITY] + 0.5))
            )
        if values[BLEND] and not draw.blend:
            draw = draw._replace(blend=Blend(int(values[BLEND])))
        shader = self._recorder.spaces[int(values[SPACE])].shader
        batches.append(draw.shaded(shader) if shader and type(draw) is Draw else draw)

    def _load(self, path: str | PathLike[str]) -> Image:
        if not isinstance(path, str | PathLike):
            raise TypeError(f"image takes an Image or an asset path, not {path!r}.")
        if self.images is None:
            raise RuntimeError(f"This canvas has no assets to find {path!r} in. Pass an Image.")
        return self.images.image(path)
