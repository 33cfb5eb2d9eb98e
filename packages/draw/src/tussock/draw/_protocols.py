"""What the engine asks of a renderer."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from tussock.values import Platform, Presentation

from ._frame import Frame


@dataclass(frozen=True, slots=True)
class RenderStats:
    """What the last frame cost, and what the renderer holds now."""

    draw_calls: int = 0
    quads: int = 0
    uploaded_bytes: int = 0
    """Texture pixels and retained batches that had to be sent for the last frame."""
    resources: int = 0
    """Uploads and device objects that are alive."""


class Renderer(Protocol):
    """Turns frames into pixels, for a window or offscreen.

    Its methods raise BackendLostError once its device is gone. One whose library aborts the
    process instead may also have `before_abort(callback)`, and call that with the error first.
    """

    presentation: ClassVar[Presentation]
    """What the window must be opened for."""

    def __init__(self, platform: Platform | None = None) -> None:
        """Draws offscreen with no platform. Raises BackendUnavailableError if it cannot run."""

    @property
    def description(self) -> str:
        """The device in words, for people."""

    @property
    def stats(self) -> RenderStats: ...

    def render(self, frame: Frame) -> None:
        """Draws a frame. Passes into render targets run even if the screen has no size."""

    def present(self) -> bool | None:
        """Shows the frame last rendered. Offscreen it does nothing.

        It returns False if the window cannot take the frame yet. Another call then tries again.
        """

    def read_pixels(self) -> NDArray[np.uint8]:
        """The frame last rendered, as RGBA with straight alpha, indexed [y, x]."""

    def close(self) -> None:
        """Frees everything. Twice is harmless."""
