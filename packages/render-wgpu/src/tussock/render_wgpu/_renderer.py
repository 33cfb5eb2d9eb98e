"""The GPU renderer."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Frame, RenderStats, Shading
from tussock.values import (
    BackendLostError,
    BackendUnavailableError,
    Diagnosis,
    Platform,
    Presentation,
)

from ._device import describe, driver_advice, find_adapter, open_device, unavailable
from ._gpu import Gpu
from ._pipelines import DRIVER_ERRORS
from ._window import Window

T = TypeVar("T")


class WgpuRenderer:
    """Draws frames with Vulkan, Metal, Direct3D 12 or, offscreen, OpenGL.

    It draws to the platform's window if that has a surface, and otherwise offscreen. Close it
    before its platform. Each renderer has a device of its own, so any number may be open.
    """

    presentation: ClassVar[Presentation] = Presentation.SURFACE
    """The kind of window that this renderer draws in."""

    def __init__(self, platform: Platform | None = None) -> None:
        """Opens a GPU. Raises BackendUnavailableError if there is none that can present."""
        surface = None if platform is None else platform.surface()
        window = None if surface is None else Window(surface)
        device = open_device(find_adapter()) if window is None else window.device
        self._description = describe(device.adapter)
        self._emulated = device.adapter.info["adapter_type"] == "CPU"
        self._stats = RenderStats()
        self._abort_handler = ExitStack()
        try:
            self._gpu: Gpu | None = Gpu(device, window)
        except BaseException as error:
            if window is not None:
                window.close()
            device.destroy()
            if isinstance(error, DRIVER_ERRORS):
                reason = str(error).strip().rpartition("\n")[2].strip()
                problem = f"{self._description} cannot run the renderer's shaders ({reason})."
                raise unavailable(problem) from error
            raise

    @staticmethod
    def diagnose() -> Iterator[Diagnosis]:
        """Tries to start offscreen, and yields the result for `tussock doctor`."""
        try:
            renderer = WgpuRenderer()
        except BackendUnavailableError as error:
            problem, advice, rest = str(error).partition(driver_advice())
            yield Diagnosis("GPU", False, problem.strip(), advice + rest)
            return
        slow = "It is emulated on the CPU. If this machine has a GPU, install its maker's driver."
        yield Diagnosis("GPU", True, renderer.description, slow if renderer._emulated else "")
        renderer.close()

    @property
    def description(self) -> str:
        """The GPU's name and its graphics API."""
        return self._description

    @property
    def stats(self) -> RenderStats:
        """The last frame's cost, and the device objects that are alive."""
        return self._stats

    def render(self, frame: Frame) -> None:
        """Draws a frame. Passes into render targets run even if the screen cannot be drawn.

        It returns before the device has finished, but sleeps if that may be far behind.
        """
        self._stats = self._use(Gpu.render, frame)

    def compile_shader(self, shader: Shading) -> None:
        """Compiles a shader ahead of its first use. Raises ShaderError if it has a fault."""
        self._use(Gpu.compile_shader, shader)

    def present(self) -> bool:
        """Shows the frame last rendered, or returns False if the window cannot take it yet.

        Metal refuses frames until AppKit has shown the window, and while it is covered.
        """
        return self._use(Gpu.present)

    def before_abort(self, callback: Callable[[BackendLostError], None]) -> None:
        """Registers a callback to run if wgpu is about to abort the process, until `close`."""
        self._abort_handler.enter_context(self._open_gpu().catching_aborts(callback))

    def read_pixels(self) -> NDArray[np.uint8]:
        """Returns the last frame as RGBA with straight alpha, indexed [y, x]."""
        return self._use(Gpu.read_pixels)

    def close(self) -> None:
        """Frees the device and all that is on it. Calling it again does nothing."""
        gpu, self._gpu, self._stats = self._gpu, None, RenderStats()
        with self._abort_handler:
            if gpu is not None:
                gpu.close()

    def _use(self, method: Callable[..., T], *arguments: object) -> T:
        """Calls a method of the Gpu, and reports any error on a lost device as that loss."""
        gpu = self._open_gpu()
        try:
            return method(gpu, *arguments)
        except Exception:
            if gpu.loss.is_lost():
                gpu.loss.check()
            raise

    def _open_gpu(self) -> Gpu:
        if self._gpu is None:
            raise RuntimeError("This renderer is closed. Make a new one.")
        return self._gpu
