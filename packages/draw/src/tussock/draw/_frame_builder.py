"""FrameBuilder, which turns a canvas's recorded calls into the passes of a Frame."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from tussock.values import Color

from ._compose import compose
from ._console.cells import Cells
from ._console.drawing import drawn_consoles
from ._frame import Draw, DrawnText, Frame, Pass
from ._image import RenderTarget
from ._labels import drawn_texts
from ._light_maps import spare_unlit
from ._memo import FrameMemo
from ._pixel_art.spaces import on_target
from ._quads import QuadKind, Quads
from ._recorder import Recorder
from ._target_copies import copy_pass, replace_texture
from ._texture import Texture


class FrameBuilder:
    """Collects a pass for each render target that is drawn into, and then the screen's."""

    __slots__ = ("_copies", "_finished", "_passes", "has_grids")

    def __init__(self) -> None:
        self.has_grids = False
        """Whether any call may be on a pixel grid."""
        self._passes: list[Pass] = []
        self._finished: list[Recorder] = []
        self._copies: dict[Texture, int] = {}
        """The targets that this frame has drawn into, and how many copies each has needed."""

    def add_target(
        self,
        target: RenderTarget,
        clear: Color | None,
        recorder: Recorder,
        unfinished: Iterable[Recorder],
    ) -> None:
        """Adds a target's pass. Calls in `unfinished` still show what a `clear` takes from it."""
        draws = compose(recorder)
        if recorder.light_maps:
            draws = spare_unlit(draws, recorder.light_maps, target.size, self._passes)
        if any(_samples(draw, target.texture) for draw in draws):
            raise ValueError("A render target cannot be drawn into itself. Use a second one.")
        if target.texture not in self._copies:
            self._copies[target.texture] = 0
        elif clear is not None:
            self._copy_before_clearing(target, unfinished)
        self._passes.append(Pass(target.texture, clear, draws))
        self._finished.append(recorder)

    def finish(
        self,
        size: tuple[int, int],
        clear: Color,
        recorder: Recorder,
        memo: FrameMemo | None,
        time: float,
    ) -> Frame:
        """Returns the Frame whose screen shows the recorder's calls."""
        draws = compose(recorder) if memo is None else memo.draws(recorder)
        if recorder.light_maps:
            draws = spare_unlit(draws, recorder.light_maps, size, self._passes)
        passes = (*self._passes, Pass(None, clear, draws))
        texts = partial(_texts_of, (*self._finished, recorder))
        consoles = tuple(drawn_consoles(passes))
        if self.has_grids:
            from ._pixel_art.passes import GridTargets  # Most games never need it.

            consoles = tuple([replace(on_target(each), draw_index=None) for each in consoles])
            passes = GridTargets(memo._grid_textures if memo else []).passes_of(passes)
        return Frame(*size, passes, texts, consoles, time)

    def _copy_before_clearing(self, target: RenderTarget, unfinished: Iterable[Recorder]) -> None:
        """Gives earlier calls a copy of the target, since targets are drawn before the screen."""
        texture, spares = target.texture, target._copies
        if (number := self._copies[texture]) == len(spares):
            spares.append(Texture(texture.width, texture.height, None))
        if replace_texture(unfinished, texture, spares[number]):
            self._passes.append(copy_pass(texture, spares[number]))
            self._copies[texture] += 1


def _texts_of(recorders: tuple[Recorder, ...]) -> tuple[DrawnText, ...]:
    return tuple([on_target(text) for recorder in recorders for text in drawn_texts(recorder)])


def _samples(draw: Draw, texture: Texture) -> bool:
    batch = draw.batch
    if any(image.texture is texture for each in draw.shadings for image in each.images):
        return True
    if texture not in batch.textures or isinstance(batch, Cells):
        return False
    quads = batch.array[draw.start : draw.stop] if isinstance(batch, Quads) else batch.shapes.array
    images = quads["texture"][quads["kind"] >= QuadKind.NEAREST]
    return batch.textures.index(texture) in images
