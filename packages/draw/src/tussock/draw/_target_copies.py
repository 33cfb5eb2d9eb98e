"""Keeps what a render target held for the calls that showed it, when it is cleared mid-frame."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from tussock.values import Color, Transform

from ._console.cells import Cells
from ._frame import Draw, Pass
from ._image import Image
from ._quads import QUAD, Particles, QuadKind, Quads
from ._recorder import Recorder
from ._shaders.shader import Shading
from ._texture import Texture


def copy_pass(source: Texture, copy: Texture) -> Pass:
    """Returns a pass that copies one render target's texture to another of its size."""
    whole = 0, 0, source.width, source.height
    quad = 0, source.width, source.height * 1j, whole, Color.WHITE, 0, QuadKind.NEAREST, 0
    draw = Draw(Quads(np.array([quad], QUAD), (source,)), 0, 1, Transform(), whole)
    return Pass(copy, Color.TRANSPARENT, (draw,))


def replace_texture(recorders: Iterable[Recorder], old: Texture, new: Texture) -> bool:
    """Makes the calls so far show `new` in place of `old`. Returns whether any showed `old`."""
    found, swaps = False, {old: new, old.silhouette(): new.silhouette()}

    def swapped(textures: tuple[Texture, ...]) -> tuple[Texture, ...]:
        nonlocal found
        found = True
        return tuple([swaps.get(each, each) for each in textures])

    def swapped_value(value: object) -> object:
        if not (isinstance(value, Image) and value.texture is old):
            return value
        rect = value.x, value.y, value.width, value.height
        return Image(swapped((old,))[0], rect, filter=value.filter)

    def swapped_shader(shader: Shading) -> Shading:
        return replace(shader, values=tuple(map(swapped_value, shader.values)))

    def swapped_batch(batch: Quads | Particles) -> Quads | Particles:
        if isinstance(batch, Quads):
            return replace(batch, textures=swapped(batch.textures))
        return replace(batch, shapes=replace(batch.shapes, textures=swapped(batch.textures)))

    for recorder in recorders:
        if recorder.baking:
            continue  # A recording shows a target as it is wherever the recording is drawn.
        if old in recorder.textures:
            recorder.textures = {t: n for n, t in enumerate(swapped(tuple(recorder.textures)))}
        for at, block in enumerate(recorder.blocks):
            if old in block.textures:
                recorder.blocks[at] = replace(block, textures=swapped(block.textures))
        for at, placed in enumerate(recorder.placed):
            if old in placed.textures:
                recorder.placed[at] = placed._replace(textures=swapped(placed.textures))
        for at, draw in enumerate(recorder.batches):
            if old in draw.batch.textures and not isinstance(draw.batch, Cells):
                draw = draw._replace(batch=swapped_batch(draw.batch))
            if draw.shader or draw.effects:
                effects = tuple([tuple(map(swapped_shader, each)) for each in draw.effects])
                draw = draw.shaded(draw.shader and swapped_shader(draw.shader), effects)
            recorder.batches[at] = draw
        recorder.swap_shaders(swapped_shader)
    return found
