import math
import sys
import threading

import numpy as np
import pytest

from tussock.draw import Canvas, RenderStats, RenderTarget
from tussock.render_wgpu import WgpuRenderer
from tussock.values import Color, Transform, TussockError

GREEN = Color.parse("#7ad07a")
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="chooses among Linux's drivers")
DRAW = """
from tussock.draw import Canvas, Image
from tussock.render_wgpu import WgpuRenderer
from tussock.values import BackendUnavailableError, Color
try:
    renderer = WgpuRenderer()
except BackendUnavailableError as error:
    raise SystemExit(print(error))
canvas = Canvas(4, 4)
canvas.image(Image.solid(4, 4, Color.parse("#7ad07a")), 2, 2)
frame = canvas.finish()
renderer.render(frame)
print(renderer.description, renderer.read_pixels()[1, 1].tolist())
for _ in range(9):
    renderer.render(frame)
"""


@LINUX
def test_with_no_adapter_the_error_names_the_way_out(run_python, tmp_path):
    none = str(tmp_path / "none.json")
    hidden = ("VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES")
    said = run_python("-c", DRAW, **dict.fromkeys(hidden, none)).stdout
    assert "mesa-vulkan-drivers" in said
    assert "'soft'" in said


@LINUX
def test_opengl_draws_offscreen(run_python):
    said = run_python("-c", DRAW, WGPU_BACKEND_TYPE="OpenGL").stdout
    if "No graphics adapter" in said:
        pytest.skip("needs system package: libegl1")
    assert "OpenGL [122, 208, 122, 255]" in said


def test_a_program_that_never_closes_its_renderer_ends_quietly(adapter, run_python):
    done = run_python("-c", DRAW, XDG_RUNTIME_DIR=None)
    assert "[122, 208, 122, 255]" in done.stdout
    assert done.stderr == ""


def test_an_oversized_frame_is_refused_and_the_next_is_drawn(renderer, picture):
    with pytest.raises(TussockError, match=r"1000000x4, but this GPU draws at most \d+"):
        renderer.render(Canvas(1_000_000, 4).finish())
    assert (picture(Canvas(2, 2), GREEN) == GREEN).all()


def test_a_frame_with_no_size_still_fills_its_targets(picture):
    target, canvas = RenderTarget(2, 2), Canvas(0, 5)
    with canvas.target(target):
        canvas.rect(0, 0, 2, 2, color=GREEN)
    assert picture(canvas).shape == (5, 0, 4)
    canvas = Canvas(2, 2)
    canvas.image(target, 1, 1)
    assert (picture(canvas) == GREEN).all()


def test_a_huge_rectangle_covers_exactly_its_part_of_the_picture(picture):
    canvas = Canvas(4, 1)
    canvas.rect(2, -1e30, 1e30, 2e30, color=GREEN)
    assert picture(canvas)[0, :, 1].tolist() == [0, 0, 208, 208]


@pytest.mark.parametrize("bad", [math.nan, math.inf, 1e300, 0])
def test_a_transform_that_is_flat_or_not_finite_draws_nothing(picture, noise, bad):
    canvas = Canvas(8, 8)
    with canvas.record() as recording:
        canvas.rect(0, 0, 8, 8)
        canvas.circle(0, 4, 4)
        canvas.image(noise(8, 8), 0, 4, angle=30)
    with canvas.transformed(Transform(ux=bad)):
        canvas.recording(recording)
    assert (picture(canvas, GREEN) == GREEN).all()


def test_pixels_are_read_with_straight_alpha(picture):
    pixel = picture(Canvas(1, 1), Color(200, 100, 0, 128))[0, 0]
    assert np.abs(pixel - np.array([200, 100, 0, 128])).max() <= 1


def test_closing_one_renderer_leaves_another_drawing(renderer, noise):
    threads = threading.active_count()
    image, canvas, other = noise(4, 4), Canvas(4, 4), WgpuRenderer()
    canvas.image(image, 2, 2)
    frame = canvas.finish()
    other.render(frame)
    renderer.render(frame)
    other.close()
    other.close()
    assert (renderer.read_pixels() == image.pixels).all()
    assert other.stats == RenderStats()
    assert threading.active_count() <= threads
    with pytest.raises(RuntimeError, match="closed"):
        other.render(frame)


@pytest.fixture
def square():
    canvas = Canvas(8, 8)
    with canvas.record() as recording:
        canvas.rect(0, 0, 4, 4, color=GREEN)
    return recording


def test_a_repeated_frame_is_drawn_each_time_but_sent_once(renderer, writes, square):
    canvas = Canvas(8, 8)
    canvas.recording(square)
    frame = canvas.finish()
    for _ in range(20):
        renderer.render(frame)
    assert len(writes) == 2  # The recording, and the frame's data.
    assert renderer.stats.draw_calls == 1
    assert renderer.read_pixels()[1, 1].tolist() == list(GREEN)


def test_a_loop_that_never_reads_back_waits_for_the_device(renderer, writes, square, monkeypatch):
    from wgpu.backends.wgpu_native import GPUQueue

    waits, ask = [], GPUQueue.on_submitted_work_done_async
    monkeypatch.setattr(
        GPUQueue, "on_submitted_work_done_async", lambda queue: waits.append(x) or ask(queue)
    )
    for x in range(40):
        canvas = Canvas(64, 64)
        with canvas.translated(x, 0):
            canvas.recording(square)
        renderer.render(canvas.finish())
    assert (waits, len(writes)) == ([16, 32], 41)
