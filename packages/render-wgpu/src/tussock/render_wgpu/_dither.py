"""Dithers a render target to black and white on the GPU."""

import numpy as np
import wgpu

from tussock.draw.backend import Dither

from ._pipelines import read_wgsl
from ._textures import FORMAT


class Ditherer:
    """The dither pipeline. It is made at the start, so that a driver's refusal is seen then."""

    def __init__(self, device: wgpu.GPUDevice) -> None:
        self._device = device
        self._pipeline = self._make_pipeline()
        self._made_for: tuple[Dither, tuple[int, ...]] | None = None

    def encode(
        self, encoder: wgpu.GPUCommandEncoder, dither: Dither, texture: wgpu.GPUTexture
    ) -> None:
        """Dithers a texture in place, by way of a copy."""
        pipeline = self._pipeline
        if self._made_for != (dither, texture.size):
            self._bind(pipeline, dither, texture.size)
        encoder.copy_texture_to_texture({"texture": texture}, {"texture": self._copy}, texture.size)
        attachment = {"view": texture.create_view(), "load_op": "load", "store_op": "store"}
        commands = encoder.begin_render_pass(color_attachments=[attachment])
        commands.set_pipeline(pipeline)
        commands.set_bind_group(0, self._group)
        commands.draw(3)
        commands.end()

    def _bind(
        self, pipeline: wgpu.GPURenderPipeline, dither: Dither, size: tuple[int, ...]
    ) -> None:
        rows = [(bits, 0) for bits in dither.shades.tolist()]
        rows += [(bits, color) for color, bits in dither.patterns]
        tiles = self._device.create_buffer_with_data(data=np.array(rows, "<u8"), usage="STORAGE")
        self._copy = self._device.create_texture(
            size=size, format=FORMAT, usage="TEXTURE_BINDING|COPY_DST"
        )
        self._group = self._device.create_bind_group(
            layout=pipeline.get_bind_group_layout(0),
            entries=[
                {"binding": 0, "resource": self._copy.create_view()},
                {"binding": 1, "resource": {"buffer": tiles}},
            ],
        )
        self._made_for = dither, size

    def _make_pipeline(self) -> wgpu.GPURenderPipeline:
        shader = self._device.create_shader_module(code=read_wgsl("dither.wgsl"))
        return self._device.create_render_pipeline(
            layout="auto",
            vertex={"module": shader, "entry_point": "corner"},
            fragment={"module": shader, "entry_point": "shade", "targets": [{"format": FORMAT}]},
        )
