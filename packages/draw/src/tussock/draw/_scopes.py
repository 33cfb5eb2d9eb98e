"""The canvas's state: transforms, clips, opacity, blending, bands, targets and recordings."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NoReturn

from tussock.values import AnyColor, Color, Rect, Transform
from tussock.values.backend import cos_sin, new_tuple

from ._clips import clamp, pixels_in
from ._compose import compose
from ._frame import Band, Frame
from ._frame_builder import FrameBuilder
from ._image import RenderTarget
from ._labels import drawn_texts
from ._memo import FrameMemo
from ._pixel_art.grid import GridClip
from ._pixel_art.spaces import off_grid, on_grid
from ._quads import Blend, Clip
from ._recorder import (
    BAND,
    BLEND,
    FAR,
    OPACITY,
    SPACE,
    STATE_BYTES,
    TRANSFORM_BYTES,
    Recorder,
    pack_state,
    pack_transform,
    unpack_state,
    unpack_transform,
)
from ._recording import Recording
from ._shaders.shader import Shader

_IDENTITY = Transform()
_FIRST_STATE = pack_state(*_IDENTITY, 1, 0, Blend.ALPHA, Band.WORLD, 0)
_UNBOUNDED: Clip = (-FAR, -FAR, 2 * FAR, 2 * FAR)
_multiply: Callable[[Any, Any], Transform] = Transform.__matmul__
"""Multiplies transforms that are plain tuples, which are quicker to make."""


class _Scope:
    """Switches the canvas to a state for the length of a `with` block."""

    # It has no `__init__`, which would take a fifth of the time of a block.
    __slots__ = ("canvas", "outer", "state")
    canvas: ScopedCanvas
    state: int

    def __enter__(self) -> None:
        canvas = self.canvas
        self.outer, canvas._state = canvas._state, self.state

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.canvas._state = self.outer


class ScopedCanvas:
    """The base of Canvas that holds its state, which `with` blocks change and restore."""

    __slots__ = ("_builder", "_outer", "_recorder", "_state", "_write", "height", "time", "width")

    def __init__(self, width: int, height: int) -> None:
        self.time = 0.0
        """The game's time in seconds, which shaders read."""
        self.width = width
        """The frame's width in pixels."""
        self.height = height
        """The frame's height in pixels."""
        self._builder = FrameBuilder()
        self._outer: list[Recorder] = []
        """The recorders that an open target or recording block has suspended."""
        self._write: Callable[[bytes], None]
        self._begin(Recorder(), (0, 0, width, height))

    def finish(self, clear: AnyColor = Color.BLACK, *, memo: FrameMemo | None = None) -> Frame:
        """Returns the Frame of all that was drawn, over `clear`. Later draw calls raise."""
        self._write = _raise_finished
        size = self.width, self.height
        return self._builder.finish(size, Color.of(clear), self._recorder, memo, self.time)

    @property
    def transform(self) -> Transform:
        """The transform from the current coordinates to the target's pixels."""
        return self._placement()[0]

    @property
    def visible_rect(self) -> Rect:
        """The rectangle, in the current coordinates, outside which nothing can show."""
        transform, clip, values = self._placement()
        if not transform.determinant:
            return Rect(0, 0, 0, 0)
        area = transform.inverse().bounds(Rect(*clip))
        shader = self._recorder.spaces[int(values[SPACE])].shader
        return area.grown(shader.margin) if shader and shader.margin > 0 else area

    @property
    def is_pixelated(self) -> bool:
        """Whether calls are being drawn on the grid of a `pixelated` block."""
        return self._builder.has_grids and type(self._placement()[1]) is GridClip

    def transformed(self, transform: Transform) -> AbstractContextManager[None]:
        """Applies a transform to the calls in a `with` block."""
        return self._transformed(transform)

    def translated(self, x: float, y: float) -> AbstractContextManager[None]:
        """Moves the calls in a `with` block by (x, y)."""
        return self._transformed((x, y, 1.0, 0.0, 0.0, 1.0))

    def rotated(self, angle: float, x: float = 0, y: float = 0) -> AbstractContextManager[None]:
        """Turns the calls in a `with` block by `angle` degrees clockwise about (x, y)."""
        cos, sin = cos_sin(angle)
        if x or y:
            x, y = x - cos * x + sin * y, y - sin * x - cos * y
        return self._transformed((x, y, cos, sin, -sin, cos))

    def scaled(self, x: float, y: float | None = None) -> AbstractContextManager[None]:
        """Scales the calls in a `with` block about the origin. One factor scales both axes."""
        return self._transformed((0.0, 0.0, x, 0.0, 0.0, x if y is None else y))

    def clipped(
        self, x: float, y: float, width: float, height: float
    ) -> AbstractContextManager[None]:
        """Clips the calls in a `with` block to a rectangle, or its bounds if it is rotated."""
        recorder = self._recorder
        if recorder.baking:
            raise RuntimeError("A recording cannot hold a clip. Clip where it is drawn instead.")
        transform, clip, values = self._placement()
        rect = new_tuple(Rect, (x, y, clamp(width, 0, FAR), clamp(height, 0, FAR)))
        inner = pixels_in(transform.bounds(rect), clip)
        if type(clip) is GridClip:
            inner = GridClip(inner, clip.grid)
        outer, _, shader = recorder.spaces[int(values[SPACE])]
        values[SPACE] = recorder.space_id(outer, inner, shader)
        return self._scope(pack_state(*values))

    def pixelated(self, up_to: Band = Band.WORLD) -> AbstractContextManager[None]:
        """Draws the calls in a `with` block with one large pixel for each of the current units.

        Calls in bands after `up_to`, and after the current one, keep the target's resolution.
        Inside, `transform` leads to the large pixels.
        """
        if self._recorder.baking:
            raise RuntimeError("A recording cannot be pixelated. Do that where it is drawn.")
        transform, _, values = self._placement()
        top_band, self._builder.has_grids = max(Band(up_to), values[BAND]), True
        values[SPACE] = on_grid(self._recorder, int(values[SPACE]), transform, top_band)
        return self._scope(pack_state(*values))

    def aligned(self) -> AbstractContextManager[None]:
        """Shifts the pixel grid, if there is one, so that the current origin is on a corner.

        What the `with` block draws then moves with that origin by less than a whole large pixel,
        as a parallax layer must.
        """
        transform, clip, values = self._placement()
        if type(clip) is GridClip and not clip.grid.is_aligned_with(transform.x, transform.y):
            origin = Transform(transform.x, transform.y)
            values[SPACE] = on_grid(self._recorder, int(values[SPACE]), origin, 0)
        return self._scope(pack_state(*values))

    def shaded(self, shader: Shader | None) -> AbstractContextManager[None]:
        """Colours each call in a `with` block with a shader, as its uniforms are now.

        It replaces the shader in force, and None draws with none.
        """
        if not (shader is None or isinstance(shader, Shader)):
            raise TypeError(f"shaded takes a Shader or None, not {shader!r}.")
        recorder = self._recorder
        transform, clip, values = self._placement()
        outer = recorder.spaces[int(values[SPACE])].transform
        values[SPACE] = recorder.space_id(outer, clip, recorder.shading(shader, transform))
        return self._scope(pack_state(*values))

    def faded(self, opacity: float) -> AbstractContextManager[None]:
        """Multiplies the alpha of each call in a `with` block by `opacity`, from 0 to 1."""
        values = self._recorder.state(self._state)
        values[OPACITY] *= clamp(opacity, 0.0, 1.0) if opacity > 0 else 0.0
        return self._scope(pack_state(*values))

    def blended(self, blend: Blend) -> AbstractContextManager[None]:
        """Draws the calls in a `with` block with a blend mode."""
        values = self._recorder.state(self._state)
        values[BLEND] = blend if type(blend) is Blend else Blend(blend)
        return self._scope(pack_state(*values))

    def in_band(self, band: Band) -> AbstractContextManager[None]:
        """Puts the calls in a `with` block in a band, such as `Band.HUD`."""
        values = self._recorder.state(self._state)
        values[BAND] = band if type(band) is Band else Band(band)
        if self._builder.has_grids:
            clip = self._recorder.spaces[space := int(values[SPACE])].clip
            if type(clip) is GridClip and band > clip.grid.top_band:
                values[SPACE] = off_grid(self._recorder, space)
        return self._scope(pack_state(*values))

    @contextmanager
    def flattened(self) -> Iterator[None]:
        """Sorts the calls in a `with` block by band, and draws them all in the current band.

        Later calls in that band go over them. What is in the DEBUG band stays there.
        """
        recorder = self._recorder
        values = recorder.state(self._state)
        recorder.lift()
        since = len(recorder.states), len(recorder.placed), recorder.layer_count - 1
        with self.in_band(Band.WORLD):
            yield
        recorder.flatten(int(values[BAND]), *since)

    @contextmanager
    def target(
        self, target: RenderTarget, clear: AnyColor | None = Color.TRANSPARENT
    ) -> Iterator[None]:
        """Draws the calls in a `with` block into a render target, in that target's pixels.

        The block starts with no transform, clip or opacity. With `clear=None` the target keeps its
        contents.

        A call that shows the target shows all that is drawn into it until it is next cleared.
        """
        if not isinstance(target, RenderTarget):
            raise TypeError(f"Only a RenderTarget can be drawn into, not {target!r}.")
        clear = None if clear is None else Color.of(clear)
        recorder = Recorder()
        with self._redirected(recorder, (0, 0, target.width, target.height)):
            yield
        self._builder.add_target(target, clear, recorder, (*self._outer, self._recorder))

    @contextmanager
    def record(self) -> Iterator[Recording]:
        """Stores the calls in a `with` block in a Recording, for `recording` to draw later.

        Text is baked to be sharp at the scale in force now.
        """
        recording = Recording()
        scale = self._pixel_scale(self.transform) or 1.0
        recorder = Recorder(baking=True, pixel_scale=scale)
        with self._redirected(recorder, _UNBOUNDED):
            yield recording
        recording.draws, recording.texts = compose(recorder), tuple(drawn_texts(recorder))

    def _transformed(self, inner: tuple[float, ...]) -> _Scope:
        states, at = self._recorder.states, self._state * STATE_BYTES
        x, y, ux, uy, vx, vy = _multiply(unpack_transform(states, at), inner)
        rest = states[at + TRANSFORM_BYTES : at + STATE_BYTES]
        return self._scope(pack_transform(x, y, ux, uy, vx, vy) + rest)

    def _scope(self, state: bytes) -> _Scope:
        scope, states = _Scope(), self._recorder.states
        scope.canvas, scope.state = self, len(states) // STATE_BYTES
        states += state
        return scope

    def _begin(self, recorder: Recorder, clip: Clip) -> None:
        self._recorder = recorder
        self._write = recorder.calls.extend
        recorder.space_id(_IDENTITY, clip, None)
        recorder.states += _FIRST_STATE
        self._state = 0

    @contextmanager
    def _redirected(self, recorder: Recorder, clip: Clip) -> Iterator[None]:
        outer = self._recorder, self._write, self._state
        self._write(b"")
        self._outer.append(self._recorder)
        self._begin(recorder, clip)
        try:
            yield
        finally:
            self._recorder, self._write, self._state = outer
            self._outer.pop()

    def _placement(self) -> tuple[Transform, Clip, list[Any]]:
        """Returns the whole transform, the clip and the current state's values."""
        values = list(unpack_state(self._recorder.states, self._state * STATE_BYTES))
        outer, clip, _ = self._recorder.spaces[int(values[SPACE])]
        return _multiply(outer, values[:6]), clip, values

    def _pixel_scale(self, transform: Transform) -> float:
        """Returns the pixels in a unit along the more stretched axis, or 0 if not finite."""
        _, _, ux, uy, vx, vy = transform
        if not math.isfinite(ux + uy + vx + vy):
            return 0.0
        return max(math.hypot(ux, uy), math.hypot(vx, vy)) * self._recorder.pixel_scale


def _raise_finished(call: object, /) -> NoReturn:
    raise RuntimeError(
        "This canvas's frame is finished. Draw only with the canvas a hook is given."
    )
