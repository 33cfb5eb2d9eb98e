"""What other packages and backends need from this one. These names are not promised to games."""

from ._desktop.connection import Connection, connection_to
from ._desktop.event_loop import BLOCKED_SECONDS, EventLoop
from ._desktop.keycaps import keycap
from ._desktop.limits import c_text, caption_text, check_picture, check_size, check_x11_clipboard
from ._desktop.pads import PadState
from ._desktop.platform import DesktopPlatform
from ._errors import install_advice
from ._hooks import check_hooks, overrides
from ._motion.ease import array_curve
from ._motion.tween import time_into_play
from ._platform import NativeSurface
from ._sound.voice import SpatialMix
from ._system_locales import system_locales
from ._vec2 import cos_sin, new_tuple

__all__ = [
    "BLOCKED_SECONDS",
    "Connection",
    "DesktopPlatform",
    "EventLoop",
    "NativeSurface",
    "PadState",
    "SpatialMix",
    "array_curve",
    "c_text",
    "caption_text",
    "check_hooks",
    "check_picture",
    "check_size",
    "check_x11_clipboard",
    "connection_to",
    "cos_sin",
    "install_advice",
    "keycap",
    "new_tuple",
    "overrides",
    "system_locales",
    "time_into_play",
]
