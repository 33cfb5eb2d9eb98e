"""The shader, the layouts of its data, and the pipelines made from them."""

import struct
from importlib.resources import files
from typing import Any, Literal, TypeAlias, get_args

import wgpu

from tussock.draw import QUAD

DRIVER_ERRORS = wgpu.GPUError, wgpu.GPUPipelineError

WORD_BYTES, ROW_BYTES = 4, 16
"""The shader reads its tables in rows of four words."""
PLACE = struct.Struct("<2Ii2H")
"""A texture's x, y, atlas layer (-1 if it has its own binding), width and height."""
DRAW = struct.Struct("<8f4B11If12x")
"""The shader's Draw."""
DRAW_ALIGNMENT = 256
"""The strictest alignment that a device may ask of a uniform."""
GRID = struct.Struct("<8f")
"""A console's columns and rows, and the size of a cell, of a tile and of the tiles' texture."""

Instances: TypeAlias = Literal["quad", "particle", "cells"]
Style: TypeAlias = tuple[Instances, bool, bool, bool]
"""What a draw call needs of its pipeline: its instances, whether it multiplies, and whether its
texels may be in the atlas and in a texture of their own."""

_TEXTURE = {"texture": {"view_dimension": "2d"}, "visibility": "FRAGMENT"}
_QUAD_ATTRIBUTES = (
    ("origin", "float32x2"),
    ("u", "float32x4"),
    ("source", "float32x4"),
    ("color", "unorm8x4"),
    ("texture", "uint32"),
)


class Pipelines:
    """Makes the pipelines, and the bind groups that fit them all.

    Each shader is compiled at once in its general form, so that a driver which refuses it is found
    out while another renderer can still be chosen. The faster, narrower forms are made on demand.
    """

    def __init__(self, device: wgpu.GPUDevice, screen_format: str) -> None:
        self._device = device
        self._shader = device.create_shader_module(code=read_wgsl("quads.wgsl", "cells.wgsl"))
        self._sampler = device.create_sampler(min_filter="linear", mag_filter="linear")
        self._shared = self._group_layout(
            {"buffer": {"type": "uniform", "has_dynamic_offset": True}, "visibility": "VERTEX"},
            {"buffer": {"type": "read-only-storage"}, "visibility": "VERTEX|FRAGMENT"},
            {"texture": {"view_dimension": "2d-array"}, "visibility": "VERTEX|FRAGMENT"},
            {"sampler": {"type": "filtering"}, "visibility": "FRAGMENT"},
        )
        self._own = self._group_layout(_TEXTURE)
        self._custom: dict[int, wgpu.GPUBindGroupLayout] = {}
        self._made: dict[tuple[Style, str], wgpu.GPURenderPipeline] = {}
        for instances in get_args(Instances):
            self.get((instances, False, True, True), screen_format)

    def get(self, style: Style, format: str) -> wgpu.GPURenderPipeline:
        if (style, format) not in self._made:
            instances, _, atlas, own = style
            fragment = {
                "module": self._shader,
                "entry_point": "shade_cells" if instances == "cells" else "shade",
                "constants": {"ATLAS": atlas, "OWN": own},
            }
            try:
                pipeline = self.make(style, format, fragment)
            except DRIVER_ERRORS:
                if style == (general := (*style[:2], True, True)):
                    raise
                pipeline = self.get(general, format)
            self._made[style, format] = pipeline
        return self._made[style, format]

    def bind_shared(self, tables: wgpu.GPUBuffer, atlas: wgpu.GPUTextureView) -> wgpu.GPUBindGroup:
        draw = {"buffer": tables, "size": DRAW.size}
        return self._group(self._shared, draw, {"buffer": tables}, atlas, self._sampler)

    def bind_standalone(self, view: wgpu.GPUTextureView) -> wgpu.GPUBindGroup:
        return self._group(self._own, view)

    def bind_custom(
        self, tables: wgpu.GPUBuffer, size: int, views: tuple[wgpu.GPUTextureView, ...]
    ) -> wgpu.GPUBindGroup:
        """Binds a custom shader's uniforms, of `size` bytes, and its textures."""
        uniforms = {"buffer": tables, "size": size}
        return self._group(self._custom_layout(len(views)), uniforms, *views)

    def _custom_layout(self, slots: int) -> wgpu.GPUBindGroupLayout:
        if slots not in self._custom:
            buffer = {"type": "read-only-storage", "has_dynamic_offset": True}
            uniforms = {"buffer": buffer, "visibility": "FRAGMENT"}
            self._custom[slots] = self._group_layout(uniforms, *[_TEXTURE] * slots)
        return self._custom[slots]

    def _group_layout(self, *entries: dict[str, Any]) -> wgpu.GPUBindGroupLayout:
        return self._device.create_bind_group_layout(
            entries=[{"binding": i, **entry} for i, entry in enumerate(entries)]
        )

    def _group(self, layout: wgpu.GPUBindGroupLayout, *resources: object) -> wgpu.GPUBindGroup:
        entries = [{"binding": i, "resource": resource} for i, resource in enumerate(resources)]
        return self._device.create_bind_group(layout=layout, entries=entries)

    def make(
        self,
        style: Style,
        format: str,
        fragment: dict[str, Any],
        *,
        slots: int = 0,
        replaces: bool = False,
    ) -> wgpu.GPURenderPipeline:
        """Makes a pipeline with this fragment stage. A custom shader's has texture `slots`."""
        instances, multiply, _, _ = style
        groups = [self._shared, self._own, *([self._custom_layout(slots)] if slots else [])]
        if multiply:
            color, alpha = _sum("dst", "one-minus-src-alpha"), _sum("zero", "one")
        else:
            # The shader adds light by giving it an alpha of 0.
            color = alpha = _sum("one", "one-minus-src-alpha")
        blend = None if replaces else {"color": color, "alpha": alpha}
        return self._device.create_render_pipeline(
            layout=self._device.create_pipeline_layout(bind_group_layouts=groups),
            vertex={
                "module": self._shader,
                "entry_point": f"{instances}_corner",
                "buffers": _quad_buffers() if instances == "quad" else [],
            },
            primitive={"topology": "triangle-strip", "cull_mode": "none"},
            fragment={**fragment, "targets": [{"format": format, "blend": blend}]},
        )


def read_wgsl(*names: str) -> str:
    """Returns this package's shader files, joined."""
    return "".join([files(__package__).joinpath(name).read_text("utf-8") for name in names])


def _sum(source: str, destination: str) -> dict[str, str]:
    return {"operation": "add", "src_factor": source, "dst_factor": destination}


def _quad_buffers() -> list[dict[str, Any]]:
    assert QUAD.fields is not None
    attributes = [
        {"shader_location": i, "format": format, "offset": QUAD.fields[field][1]}
        for i, (field, format) in enumerate(_QUAD_ATTRIBUTES)
    ]
    return [{"array_stride": QUAD.itemsize, "step_mode": "instance", "attributes": attributes}]
