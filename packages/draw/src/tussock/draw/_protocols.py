"""The protocol that a renderer implements."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from tussock.values import Platform, Presentation

from ._frame import Frame


@dataclass(frozen=True, slots=True)
class RenderStats:
    """Counters for a renderer's last frame, and for the resources that it holds."""

    draw_calls: int = 0
    """The number of draw calls in the last frame."""
    quads: int = 0
    """The number of quads in the last frame."""
    uploaded_bytes: int = 0
    """The bytes of textures and retained batches that were sent for the last frame."""
    resources: int = 0
    """The number of uploads and device objects that are alive."""


class Renderer(Protocol):
    """The protocol of a backend that turns frames into pixels, for a window or offscreen.

    Its methods raise BackendLostError once its device is gone. One whose library aborts the process
    instead may also have `before_abort(callback)`, and call that with the error first.

    One that runs shaders also has `compile_shader(shader)`, which raises ShaderError for a Shading
    that it cannot run. Any other draws a frame without its shaders and effects.
    """

    presentation: ClassVar[Presentation]
    """The way in which this renderer's window must be opened."""

    def __init__(self, platform: Platform | None = None) -> None:
        """Makes a renderer, offscreen with no platform. Raises BackendUnavailableError."""

    @property
    def description(self) -> str:
        """A description of the device, for people to read."""

    @property
    def stats(self) -> RenderStats:
        """The counters for the last frame."""

    def render(self, frame: Frame) -> None:
        """Draws a frame. Passes into render targets run even if the screen has no size."""

    def present(self) -> bool | None:
        """Shows the frame last rendered. Offscreen it does nothing.

        It returns False if the window cannot take the frame yet. Another call then tries again.
        """

    def read_pixels(self) -> NDArray[np.uint8]:
        """Returns the frame last rendered, as RGBA with straight alpha, indexed [y, x]."""

    def close(self) -> None:
        """Frees the renderer's resources. Calling it twice is harmless."""
