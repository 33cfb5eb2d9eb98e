"""Pictures to present, and waiting for the screen to show them."""

import numpy as np

from .processes import wait_until


def noise(width, height, seed=0):
    """RGBA in which every pixel, and its alpha, differs from its neighbours."""
    return np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)


def present(platform, picture):
    platform.poll()
    platform.present_pixels(memoryview(picture), picture.shape[1], picture.shape[0])


def expect_on_screen(desktop, window, platform, picture, expected=None):
    """Presents the picture until the X window shows exactly `expected`, by default itself."""
    expected = (picture if expected is None else expected)[..., :3]

    def is_shown():
        present(platform, picture)
        return np.array_equal(desktop.grab(window), expected)

    def difference():
        shown = desktop.grab(window)
        if shown.shape != expected.shape:
            return f"a picture of shape {expected.shape}, not {shown.shape}"
        wrong = np.argwhere((shown != expected).any(axis=2))
        return f"the picture. {len(wrong)} pixels differ, from [y, x] {wrong[:1]} to {wrong[-1:]}"

    wait_until(is_shown, difference)
