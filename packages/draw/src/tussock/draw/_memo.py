"""A cache that saves composing a frame which has not changed."""

from ._compose import compose
from ._expand import ExpansionCache
from ._frame import Draw
from ._quads import Quads
from ._recorder import Recorder
from ._texture import Texture

_REPEATS_TO_RETAIN = 8
"""After this many repeats, a renderer is told to keep the quads. Fewer would not repay it."""


class FrameMemo:
    """A cache for `Canvas.finish`, with which text and polygons that repeat are worked out once."""

    def __init__(self) -> None:
        self._inputs: object = None
        self._draws: tuple[Draw, ...] = ()
        self._repeats = 0
        self._cache = ExpansionCache()
        self._grid_textures: list[Texture] = []

    def draws(self, recorder: Recorder) -> tuple[Draw, ...]:
        """Returns a canvas's draws, reusing the last frame's if its calls were the same."""
        if recorder.placed or recorder.batches or not recorder.labels:
            # Comparing sprites costs about what placing them does.
            self._inputs, self._draws = None, ()
            return compose(recorder, self._cache)
        inputs = (
            recorder.calls,
            recorder.states,
            recorder.spaces,
            recorder.lifts,
            recorder.labels,
            recorder.polygons,
            recorder.polylines,
            list(recorder.fonts),
            list(recorder.textures),
            [(block.array.tobytes(), block.textures) for block in recorder.blocks],
        )
        if inputs != self._inputs:
            self._draws, self._inputs, self._repeats = compose(recorder, self._cache), inputs, 0
            return self._draws
        self._repeats += 1
        batch = self._draws[0].batch if self._draws else None
        if self._repeats == _REPEATS_TO_RETAIN and isinstance(batch, Quads):
            kept = Quads(batch.array, batch.textures, retained=True)
            self._draws = tuple([draw._replace(batch=kept) for draw in self._draws])
        return self._draws
