"""Finds a GPU, or says why there is none."""

import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import wgpu

from tussock.values import BackendUnavailableError

from ._binding import load_binding


def driver_advice() -> str:
    if sys.platform == "linux":
        return "Install a Vulkan driver (on Debian and Ubuntu, the package mesa-vulkan-drivers)"
    return "Update the graphics driver"


def unavailable(problem: str) -> BackendUnavailableError:
    return BackendUnavailableError(f"{problem} {driver_advice()}, or choose the renderer 'soft'.")


def find_adapter(context: wgpu.GPUCanvasContext | None = None) -> wgpu.GPUAdapter:
    """Returns the fastest adapter, of those that can present to `context` if there is one."""
    logger = logging.getLogger("wgpu")
    if logger.level == logging.WARNING:
        # At its default level wgpu lists optional features that drivers lack.
        logger.setLevel(logging.ERROR)
    try:
        load_binding()
        with _runtime_folder():
            return wgpu.gpu.request_adapter_sync(
                power_preference="high-performance", canvas=context
            )
    except (RuntimeError, ValueError, OSError) as error:
        wanted = "was found" if context is None else "can draw to this window"
        raise unavailable(f"No graphics adapter {wanted}.") from error


def open_device(adapter: wgpu.GPUAdapter) -> wgpu.GPUDevice:
    try:
        return adapter.request_device_sync()
    except (RuntimeError, wgpu.GPUError) as error:
        raise unavailable(f"{describe(adapter)} would not start.") from error


def describe(adapter: wgpu.GPUAdapter) -> str:
    return f"{adapter.info['device']} via {adapter.info['backend_type']}"


@contextmanager
def _runtime_folder() -> Iterator[None]:
    """Sets XDG_RUNTIME_DIR for a while if it is unset, as drivers print errors without it."""
    if sys.platform != "linux" or "XDG_RUNTIME_DIR" in os.environ:
        yield
        return
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_RUNTIME_DIR"] = folder
        try:
            yield
        finally:
            os.environ.pop("XDG_RUNTIME_DIR", None)
