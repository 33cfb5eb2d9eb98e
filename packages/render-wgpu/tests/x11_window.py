"""Draws in a bare Xlib window. test_window.py runs each of these functions in its own process."""

import ctypes
import os
import sys

import PIL.ImageGrab
import pytest
import wgpu

from tussock.draw import Canvas, Image, RenderTarget
from tussock.render_wgpu import WgpuRenderer
from tussock.values import BackendUnavailableError, Color, TussockError
from tussock.values.backend import NativeSurface

GREEN = Color.parse("#7ad07a")


class Window:
    def __init__(self, x=0):
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XInitThreads()
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.display = self.xlib.XOpenDisplay(None)
        self.id = self.call(
            "XCreateSimpleWindow", self.call("XDefaultRootWindow"), x, 0, 40, 30, 0, 0, 0
        )
        self.call("XMapWindow", self.id)

    def call(self, name, *arguments):
        display = ctypes.c_void_p(self.display)
        result = getattr(self.xlib, name)(display, *map(ctypes.c_ulong, arguments))
        self.xlib.XSync(display, 0)
        return result

    def surface(self):
        return NativeSurface("x11", self.id, self.display)


def scene(width, height, color=GREEN):
    """Red, but for the bottom-right 4x4 pixels."""
    canvas = Canvas(width, height)
    canvas.image(Image.solid(4, 4, color), width, height, anchor=(1, 1))
    return canvas.finish(Color.RED)


def shown(renderer, frame, x, y):
    for _ in range(4):
        renderer.render(frame)
        renderer.present()
    assert tuple(renderer.read_pixels()[0, 0]) == Color.RED
    return (*PIL.ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).getpixel((x, y)), 255)


def shows_exact_colours_through_resizes():
    window = Window()
    renderer = WgpuRenderer(window)
    assert shown(renderer, scene(40, 30), 39, 29) == GREEN
    assert tuple(renderer.read_pixels()[29, 39]) == GREEN
    renderer.render(scene(40, 30))
    window.call("XResizeWindow", window.id, 91, 57)
    assert shown(renderer, scene(91, 57), 90, 56) == GREEN
    for stale in ((0, 0), (20, 20), (300, 200), (0, 9)):
        renderer.render(scene(*stale))
        renderer.present()
    with pytest.raises(TussockError):
        renderer.render(scene(100_000, 57))
    renderer.present()
    assert shown(renderer, scene(91, 57, Color.BLUE), 90, 56) == Color.BLUE
    renderer.render(scene(91, 57))
    renderer.close()
    window.call("XDestroyWindow", window.id)


def outlives_another_window():
    first, second = Window(), Window(50)
    early, late = WgpuRenderer(first), WgpuRenderer(second)
    early.close()
    first.call("XDestroyWindow", first.id)
    assert shown(late, scene(40, 30), 89, 29) == GREEN
    late.close()


def keeps_a_frame_that_a_hidden_window_refused():
    def cancel(context):
        raise wgpu.DrawCancelled("Occluded")

    renderer, target, canvas = WgpuRenderer(Window()), RenderTarget(4, 4), Canvas(40, 30)
    with canvas.target(target):
        canvas.rect(0, 0, 4, 4, color=GREEN)
    canvas.image(target, 2, 2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wgpu.GPUCanvasContext, "get_current_texture", cancel)
        renderer.render(canvas.finish())
        assert (renderer.present(), renderer.present()) == (False, False)
    assert tuple(renderer.read_pixels()[0, 0]) == GREEN
    assert renderer.present() is True
    while PIL.ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).getpixel((0, 0)) != GREEN[:3]:
        pass
    assert shown(renderer, scene(40, 30), 39, 29) == GREEN
    renderer.close()


def is_refused():
    with pytest.raises(BackendUnavailableError, match="mesa-vulkan-drivers"):
        WgpuRenderer(Window())


if __name__ == "__main__":
    globals()[sys.argv[1]]()
