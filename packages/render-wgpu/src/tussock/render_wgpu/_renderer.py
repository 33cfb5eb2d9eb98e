"""The renderer that the engine sees."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import wgpu
from numpy.typing import NDArray

from tussock.draw import Frame, RenderStats
from tussock.values import BackendUnavailableError, Diagnosis, Platform, Presentation

from ._device import describe, driver_advice, find_adapter, open_device, unavailable
from ._gpu import Gpu
from ._window import Window


class WgpuRenderer:
    """Draws frames with Vulkan, Metal, Direct3D 12 or, offscreen, OpenGL.

    It draws to the platform's window if that has a surface, and otherwise offscreen. Close it
    before its platform. Each renderer has a device of its own, so any number may be open.
    """

    presentation: ClassVar[Presentation] = Presentation.SURFACE

    def __init__(self, platform: Platform | None = None) -> None:
        """Raises BackendUnavailableError if there is no adapter, or none that can present."""
        surface = None if platform is None else platform.surface()
        window = None if surface is None else Window(surface)
        device = open_device(find_adapter()) if window is None else window.device
        self._description = describe(device.adapter)
        self._emulated = device.adapter.info["adapter_type"] == "CPU"
        self._stats = RenderStats()
        try:
            self._gpu: Gpu | None = Gpu(device, window)
        except BaseException as error:
            if window is not None:
                window.close()
            device.destroy()
            if isinstance(error, wgpu.GPUError):
                raise unavailable(f"{self._description} lacks features for drawing.") from error
            raise

    @staticmethod
    def diagnose() -> Iterator[Diagnosis]:
        """Starts offscreen, for `tussock doctor`."""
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
        """The device in words, for people."""
        return self._description

    @property
    def stats(self) -> RenderStats:
        return self._stats

    def render(self, frame: Frame) -> None:
        """Draws a frame. Passes into render targets run even if the screen cannot be drawn.

        It returns before the device has finished, but sleeps if that is three uploads behind.
        """
        self._stats = self._open_gpu().render(frame)

    def present(self) -> None:
        """Shows the frame last rendered. Offscreen it does nothing."""
        if (window := self._open_gpu().window) is not None:
            window.present()

    def read_pixels(self) -> NDArray[np.uint8]:
        """The frame last rendered, as RGBA with straight alpha, indexed [y, x]."""
        return self._open_gpu().read_pixels()

    def close(self) -> None:
        """Frees everything. Twice is harmless."""
        gpu, self._gpu, self._stats = self._gpu, None, RenderStats()
        if gpu is not None:
            gpu.close()

    def _open_gpu(self) -> Gpu:
        if self._gpu is None:
            raise RuntimeError("This renderer is closed. Make a new one.")
        return self._gpu
