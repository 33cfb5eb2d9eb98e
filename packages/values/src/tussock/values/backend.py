"""What other packages and backends need from this one. These names are not promised to games."""

from ._errors import install_advice
from ._hooks import check_hooks, overrides
from ._platform import NativeSurface
from ._sound.voice import SpatialMix
from ._system_locales import system_locales

__all__ = [
    "NativeSurface",
    "SpatialMix",
    "check_hooks",
    "install_advice",
    "overrides",
    "system_locales",
]
