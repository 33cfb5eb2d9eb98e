"""Stages what a draw with a custom shader needs: its program, its uniforms and its images."""

from typing import NamedTuple

import wgpu

from tussock.draw import Clip, Draw, QuadKind, Shading, Texture

from ._effects import EffectDraw
from ._pipelines import DRAW_ALIGNMENT, PLACE, Pipelines
from ._programs import Program, Programs
from ._stream import FrameData
from ._textures import Standalone, Textures
from ._uniforms import CONTEXT, IMAGE, numbers_of

_NO_IMAGE = bytes(IMAGE.size)


class Custom(NamedTuple):
    """A draw call's custom shader."""

    program: Program
    offset: int
    """Where its uniforms are in the frame's data."""
    views: tuple[wgpu.GPUTextureView, ...]
    has_margin: bool
    replaces: bool


class CustomShaders:
    """A device's custom shaders. A bind group is dropped after a frame that did not use it."""

    def __init__(self, device: wgpu.GPUDevice, pipelines: Pipelines, textures: Textures) -> None:
        self.programs = Programs(device, pipelines)
        self._pipelines, self._textures = pipelines, textures
        self._time = 0.0
        self._groups: dict[object, wgpu.GPUBindGroup] = {}
        self._spare: dict[object, wgpu.GPUBindGroup] = {}

    def begin_frame(self, time: float) -> None:
        self._time = time
        self._spare, self._groups = self._groups, {}

    def stage(
        self, draw: Draw, shading: Shading, data: FrameData, target: Standalone | None
    ) -> Custom:
        """Appends a shader's uniforms to the frame's data."""
        program = self.programs.get(shading)
        x, y, ux, uy, vx, vy = shading.transform
        is_effect, size = False, (0.0, 0.0)
        slots = [(_NO_IMAGE, self._textures.blank.view)]
        if isinstance(draw, EffectDraw):
            is_effect, size = True, draw.size
            slots = [self._slot(*draw.original, False, target)]
        for image in shading.images:
            rect, nearest = (image.x, image.y, image.width, image.height), QuadKind.NEAREST
            slots.append(self._slot(image.texture, rect, image.kind == nearest, target))
        images, views = zip(*slots, strict=True)
        context = CONTEXT.pack(ux, uy, vx, vy, x, y, *size, self._time)
        values = program.values.pack(*numbers_of(shading))
        offset = data.add(b"".join([context, *images, values]), DRAW_ALIGNMENT)
        return Custom(program, offset, views, shading.margin > 0 and not is_effect, is_effect)

    def group(self, custom: Custom, buffer: wgpu.GPUBuffer) -> wgpu.GPUBindGroup:
        key = buffer, custom.program.size, custom.views
        group = self._groups.get(key) or self._spare.get(key) or self._pipelines.bind_custom(*key)
        self._groups[key] = group
        return group

    def _slot(
        self, texture: Texture, rect: Clip, nearest: bool, target: Standalone | None
    ) -> tuple[bytes, wgpu.GPUTextureView]:
        upload = self._textures.get(texture)
        (left, top, layer, _, _), (x, y, width, height) = PLACE.unpack(upload.place), rect
        own = upload.own if upload.own and upload.own is not target else self._textures.blank
        return IMAGE.pack(left + x, top + y, width, height, layer, nearest), own.view
