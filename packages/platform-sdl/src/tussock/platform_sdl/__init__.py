"""A window, keyboard, mouse, input methods and gamepads with rumble, through SDL 2."""

from ._platform import SdlPlatform

__all__ = ["SdlPlatform"]
