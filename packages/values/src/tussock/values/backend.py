"""What other packages and backends need from this one. These names are not promised to games."""

from ._errors import install_advice
from ._hooks import check_hooks, overrides
from ._motion.ease import array_curve
from ._motion.tween import time_into_play
from ._platform import NativeSurface
from ._sound.voice import SpatialMix
from ._system_locales import system_locales
from ._vec2 import cos_sin, new_tuple

__all__ = [
    "NativeSurface",
    "SpatialMix",
    "array_curve",
    "check_hooks",
    "cos_sin",
    "install_advice",
    "new_tuple",
    "overrides",
    "system_locales",
    "time_into_play",
]
