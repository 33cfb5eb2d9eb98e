"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._disk import backup_path, lock_path
from ._envelope import is_save
from ._journal import EarlyReads, SaveUse, listening_to_saves, read_limited, take_early_reads
from ._sandbox import PresetSandbox, without_harness_sandboxes
from ._settings_file import SettingsFile, is_same_data, storable_copy
from ._snapshot import SavesSnapshot
from ._storage import WINDOWS_DEVICE

__all__ = [
    "WINDOWS_DEVICE",
    "EarlyReads",
    "PresetSandbox",
    "SaveUse",
    "SavesSnapshot",
    "SettingsFile",
    "backup_path",
    "is_same_data",
    "is_save",
    "listening_to_saves",
    "lock_path",
    "read_limited",
    "storable_copy",
    "take_early_reads",
    "without_harness_sandboxes",
]
