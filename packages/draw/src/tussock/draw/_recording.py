"""Recordings: drawing that is baked once and replayed at almost no cost."""

from ._frame import Draw, DrawnText


class Recording:
    """Draw calls that `canvas.record()` stored, which `canvas.recording` draws cheaply.

    It keeps its images alive.
    """

    __slots__ = ("draws", "texts")

    def __init__(self) -> None:
        self.draws: tuple[Draw, ...] = ()
        """The stored draws, in order."""
        self.texts: tuple[DrawnText, ...] = ()
        """The texts among them, for tests."""

    @property
    def shaders_changed(self) -> bool:
        """Whether a shader that it was recorded with has other uniforms now."""
        return any(draw.shader and not draw.shader.is_current for draw in self.draws)
