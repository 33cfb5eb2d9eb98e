"""The surface of a window. Most mistakes with one abort the process, so all its use is here."""

from contextlib import suppress
from itertools import product

import wgpu

from tussock.values.backend import NativeSurface

from ._device import describe, find_adapter, open_device, unavailable

# Never the sRGB formats that drivers prefer: they would brighten every colour.
_FORMATS = ("bgra8unorm", "rgba8unorm")
_ALPHA_MODES = ("opaque", "inherit", "premultiplied")


class Window:
    """A surface, and a device that can present to it. Close it before the window is destroyed."""

    def __init__(self, surface: NativeSurface) -> None:
        # Making a surface aborts if no driver can, so look for a driver first.
        _check_can_present(find_adapter(), surface)
        self._context = wgpu.gpu.get_canvas_context(
            {
                "platform": surface.system,
                "window": surface.window,
                "display": surface.display,
                "vsync": surface.vsync,
            }
        )
        self._size = (0, 0)
        try:
            adapter = find_adapter(self._context)
            _check_can_present(adapter, surface)
            self.device = open_device(adapter)
            self.format, self._alpha_mode = self._negotiate()
        except BaseException:
            self._release()
            raise

    def acquire(self, width: int, height: int) -> wgpu.GPUTextureView | None:
        """Returns the texture to draw next, or None while the window cannot be shown."""
        if (width, height) != self._size:
            # Configuring also discards a picture of the old size that was never presented.
            self._context.set_physical_size(width, height)
            self._configure(self.format, self._alpha_mode)
            self._size = width, height
        try:
            return self._context.get_current_texture().create_view()
        except wgpu.DrawCancelled:
            return None

    def present(self) -> None:
        self._context.present()

    def close(self) -> None:
        if self._size != (0, 0):
            self._context.unconfigure()
        self._release()

    def abandon(self) -> None:
        """Leaks the surface of a lost device, as wgpu aborts on freeing its picture."""
        if texture := self._context._texture:
            texture._internal = None
        self._context._surface_id = None

    def _negotiate(self) -> tuple[str, str]:
        """Finds a format and an alpha mode. At size 0, configuring only checks its arguments."""
        for choice in product(_FORMATS, _ALPHA_MODES):
            with suppress(ValueError, RuntimeError):
                self._configure(*choice)
                return choice
        self.device.destroy()
        raise unavailable(f"{describe(self.device.adapter)} cannot draw to this window.")

    def _configure(self, format: str, alpha_mode: str) -> None:
        self._context.configure(device=self.device, format=format, alpha_mode=alpha_mode)

    def _release(self) -> None:
        # On Wayland a surface that outlives its window crashes. wgpu's only public way to free
        # one is to drop the last reference, and a traceback may hold another.
        self._context._release()


def _check_can_present(adapter: wgpu.GPUAdapter, surface: NativeSurface) -> None:
    if adapter.info["backend_type"].startswith("OpenGL") and surface.system in ("x11", "wayland"):
        raise unavailable(f"{describe(adapter)} works only offscreen.")
