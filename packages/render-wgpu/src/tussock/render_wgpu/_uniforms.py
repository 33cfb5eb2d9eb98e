"""Lays out a custom shader's uniforms, both as WGSL declarations and as bytes."""

import re
import struct
from collections.abc import Iterable
from typing import Any

from tussock.draw import Shading
from tussock.draw.backend import Uniform

CONTEXT = struct.Struct("<9f12x")
"""The shader's Context: a transform's axes and offset, an effect's size, and the time."""
IMAGE = struct.Struct("<4f2i8x")
"""The shader's Image: a rectangle, an atlas layer, and whether it is unsmoothed."""

_FORMS = {
    # The WGSL type, its alignment and its bytes.
    "bool": ("i32", 4, "i"),
    "i32": ("i32", 4, "i"),
    "f32": ("f32", 4, "f"),
    "vec2f": ("vec2f", 8, "2f"),
    "vec3f": ("vec3f", 16, "3f4x"),
    "vec4f": ("vec4f", 16, "4f"),
    "color": ("vec4f", 16, "4f"),
    "image": ("vec2f", 8, "2f"),
}


def with_bools(text: str, uniforms: Iterable[Uniform]) -> str:
    """Makes WGSL read its bool uniforms from integers, as a buffer cannot hold a bool."""
    for each in uniforms:
        if each.kind == "bool":
            text = re.sub(rf"(?<![\w.])u\.{each.name}\b", rf"bool(u.{each.name})", text)
    return text


def declarations(uniforms: tuple[Uniform, ...]) -> str:
    """Returns the WGSL of `u`, and of the function that reads each image."""
    images = [each.name for each in uniforms if each.kind == "image"]
    slots = ["original", *[f"image_{name}" for name in images]]
    fields = [f"tussock_{slot}: tussock_Image" for slot in slots]
    for name, kind, length in uniforms:
        form = _FORMS[kind][0]
        padded = "@size(16) " if kind == "vec3f" and not length else ""
        fields.append(f"{name}: array<{form}, {length}>" if length else f"{padded}{name}: {form}")
    lines = [
        f"struct tussock_Uniforms {{ tussock_context: tussock_Context, {', '.join(fields)} }}",
        "@group(2) @binding(0) var<storage, read> u: tussock_Uniforms;",
    ]
    for binding, slot in enumerate(slots, 1):
        lines.append(f"@group(2) @binding({binding}) var tussock_{slot}: texture_2d<f32>;")
    for name, slot in zip(images, slots[1:], strict=True):
        read = f"tussock_read(u.tussock_{slot}, tussock_{slot}, uv)"
        lines.append(f"fn {name}(uv: vec2f) -> vec4f {{ return {read}; }}")
    return "\n".join(lines)


def layout_of(uniforms: tuple[Uniform, ...]) -> struct.Struct:
    """Returns the layout of the values, which follow the context and the images."""
    format = "<"
    for _, kind, length in uniforms:
        _, alignment, form = _FORMS[kind]
        format += f"{-struct.calcsize(format) % alignment}x{form * (length or 1)}"
    return struct.Struct(f"{format}{-struct.calcsize(format) % 16}x")


def numbers_of(shading: Shading) -> list[Any]:
    """Returns a shader's values as the flat numbers that `layout_of` packs."""
    numbers: list[Any] = []
    for (_, kind, length), value in zip(shading.uniforms, shading.values, strict=True):
        for each in value if length else (value,):
            if kind == "color":
                numbers += [channel / 255 for channel in each]
            elif kind == "image":
                numbers += each.width, each.height
            elif isinstance(each, tuple):
                numbers += each
            else:
                numbers.append(each)
    return numbers
