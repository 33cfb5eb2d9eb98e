"""Where a game's files go on the player's machine."""

from __future__ import annotations

import os
import re
from os import PathLike
from pathlib import Path

from tussock.data import TussockError

from ._sandbox import folder_to_use

WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\$|conout\$) *(\..*)?", re.I)

_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|^[ .]|[ .]$')
MAX_NAME_LENGTH = 60


class Storage:
    """A game's data and settings folders, which are made when something is first written.

    They are unknown until `open`, which `App.run` and the Harness call. So a game that is made for
    a test cannot reach the player's real files, even from its constructor.
    """

    def __init__(self, name: str | None) -> None:
        if name is not None and (
            not 0 < len(name) <= MAX_NAME_LENGTH
            or _NOT_IN_A_NAME.search(name)
            or WINDOWS_DEVICE.fullmatch(name)
        ):
            raise ValueError(
                f"The game's name {name!r} cannot name a folder on every system. Use 1 to "
                f'{MAX_NAME_LENGTH} characters, none of <>:"/\\|?*, no dot or space at either '
                "end, and no Windows device such as CON."
            )
        self._name = name
        self._home: Path | None = None
        self._is_open = False
        self._folders: dict[str, Path] = {}

    @property
    def name(self) -> str | None:
        """The game's name, which names the folders, or None if the game stores nothing."""
        return self._name

    @property
    def is_open(self) -> bool:
        """Whether `open` has been called."""
        return self._is_open

    @property
    def home(self) -> Path | None:
        """The folder that `open` put the game's folders under, or None for the system's own."""
        return self._home

    @property
    def folders(self) -> tuple[Path, ...]:
        """The `data` and `settings` folders, or none if the storage is unnamed or not open."""
        return tuple(self._folders.values())

    def open(self, home: str | PathLike[str] | None = None, *, one_folder: bool = False) -> None:
        """Chooses the folders: under `home`, else under TUSSOCK_HOME, else the system's own.

        With `one_folder`, `settings` is the same folder as `data`, as on macOS and Windows.
        """
        is_players = home is None
        home = os.environ.get("TUSSOCK_HOME") or None if home is None else home
        self._home = None if home is None else Path(home).expanduser().absolute()
        self._is_open = True
        if self._name is not None:
            folders = zip(("data", "settings"), self._real_folders(self._name), strict=True)
            self._folders = {kind: folder_to_use(at, empty=is_players) for kind, at in folders}
            if one_folder:
                self._folders["settings"] = self._folders["data"]

    @property
    def data(self) -> Path:
        """The folder for saves, and for whatever else the player makes."""
        return self._folder("data")

    @property
    def settings(self) -> Path:
        """The folder for the player's settings. On macOS and Windows it is the same as `data`."""
        return self._folder("settings")

    def _folder(self, kind: str) -> Path:
        if self._name is None:
            raise TussockError(
                'A game needs a name to keep files under. Pass name="My Game" to the App or Game.'
            )
        if not self._is_open:
            raise TussockError(
                "The game's folders are not known until it starts, as a test gives it other "
                "ones. Use its saves in on_start or on_add, or later. With no game, call open()."
            )
        return self._folders[kind]

    def _real_folders(self, name: str) -> tuple[Path, Path]:
        if self._home is not None:
            return self._home / name / "data", self._home / name / "settings"
        import platformdirs  # Only a game that keeps files pays for the import.

        folders = platformdirs.PlatformDirs(name, appauthor=False, roaming=True)
        return folders.user_data_path, folders.user_config_path
