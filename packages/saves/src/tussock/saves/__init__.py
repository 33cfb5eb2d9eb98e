"""Save files that survive crashes and updates, save slots, and the player's folders."""

from ._errors import SaveDamagedError, SaveError, SaveTooNewError
from ._file import Recovery, SaveFile
from ._sandbox import SaveSandbox
from ._slots import Saves, Slot
from ._storage import Storage

__all__ = [
    "Recovery",
    "SaveDamagedError",
    "SaveError",
    "SaveFile",
    "SaveSandbox",
    "SaveTooNewError",
    "Saves",
    "Slot",
    "Storage",
]
