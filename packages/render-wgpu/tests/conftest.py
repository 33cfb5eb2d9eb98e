import os
import subprocess
import sys

import numpy as np
import pytest

from tussock.draw import Image
from tussock.render_wgpu import WgpuRenderer
from tussock.values import BackendUnavailableError, Color


@pytest.fixture(scope="session")
def adapter():
    try:
        WgpuRenderer().close()
    except BackendUnavailableError:
        pytest.skip("needs system package: mesa-vulkan-drivers")


@pytest.fixture
def renderer(adapter):
    renderer = WgpuRenderer()
    yield renderer
    renderer.close()


@pytest.fixture
def picture(renderer):
    """Finishes a canvas, renders it and reads it back."""

    def picture(canvas, clear=Color.BLACK):
        renderer.render(canvas.finish(clear))
        return renderer.read_pixels()

    return picture


@pytest.fixture
def writes(renderer, monkeypatch):
    """The buffer and the byte count of every write to a buffer from now on."""
    from wgpu.backends.wgpu_native import GPUQueue

    writes, write = [], GPUQueue.write_buffer

    def watched(queue, buffer, offset, data):
        writes.append((buffer, memoryview(data).nbytes))
        write(queue, buffer, offset, data)

    monkeypatch.setattr(GPUQueue, "write_buffer", watched)
    return writes


@pytest.fixture
def noise():
    """Makes opaque images, each unlike the others."""
    random = np.random.default_rng(7)

    def noise(width, height, filter="nearest"):
        return Image.from_array(
            random.integers(0, 256, (height, width, 3), np.uint8), filter=filter
        )

    return noise


@pytest.fixture
def run_python():
    """Runs a script in a process of its own, since a fault in a driver aborts. None unsets."""

    def run_python(*arguments, **variables):
        env = {name: value for name, value in (os.environ | variables).items() if value is not None}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done

    return run_python
