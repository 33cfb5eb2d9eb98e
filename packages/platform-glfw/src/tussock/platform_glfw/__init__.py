"""A window, keyboard, mouse and gamepads through GLFW, which the first `open()` loads."""

from ._platform import GlfwPlatform

__all__ = ["GlfwPlatform"]
