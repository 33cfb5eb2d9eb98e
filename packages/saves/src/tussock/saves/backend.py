"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._disk import backup_path, lock_path
from ._envelope import is_save
from ._journal import EarlyReads, Use, content_of, listening, take_early_reads
from ._sandbox import PresetSandbox, real_run
from ._settings_file import SettingsFile, same, storable
from ._snapshot import SavesSnapshot
from ._storage import WINDOWS_DEVICE

__all__ = [
    "WINDOWS_DEVICE",
    "EarlyReads",
    "PresetSandbox",
    "SavesSnapshot",
    "SettingsFile",
    "Use",
    "backup_path",
    "content_of",
    "is_save",
    "listening",
    "lock_path",
    "real_run",
    "same",
    "storable",
    "take_early_reads",
]
