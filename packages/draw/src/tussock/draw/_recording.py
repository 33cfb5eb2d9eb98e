"""Recordings: drawing that is baked once and replayed at almost no cost."""

from ._frame import Draw, DrawnText


class Recording:
    """What was drawn inside `canvas.record()`. It keeps its images alive."""

    __slots__ = ("draws", "texts")

    def __init__(self) -> None:
        self.draws: tuple[Draw, ...] = ()
        self.texts: tuple[DrawnText, ...] = ()
