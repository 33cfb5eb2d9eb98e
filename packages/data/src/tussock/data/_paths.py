"""Paths that mean the same on every system."""

import os
import re
import unicodedata
from functools import cached_property
from pathlib import Path


def portable_path(text: str) -> str:
    """Returns a path that a file states, with / between its folders. Raises ValueError."""
    if re.search(r"[\0-\x1f]", text):
        raise ValueError(
            f"{text!r:.200} holds a control character, because a backslash in quotes starts an "
            "escape. Write the path with / between its folders."
        )
    return text.replace("\\", "/")


def nfc(name: str) -> str:
    """Returns a name with its accents composed. macOS may store them as separate characters."""
    return unicodedata.normalize("NFC", name)


def folded(name: str) -> str:
    """Returns a key that is equal for the names that Windows or macOS take for one file."""
    return nfc(name.casefold())


class FolderListing:
    """The names that a folder had when it was listed. One that cannot be listed has none."""

    def __init__(self, folder: Path | str) -> None:
        try:
            self._listed = sorted(os.listdir(folder))  # noqa: PTH208  A Path for each is slow.
        except (OSError, ValueError):
            self._listed = []
        self.names = {nfc(name): name for name in self._listed}
        """Each name as it is on the disk, by its composed form."""

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        alike: dict[str, list[str]] = {}
        for name in self._listed:
            alike.setdefault(folded(name), []).append(name)
        return alike

    def ignoring_case(self, name: str) -> list[str]:
        """Returns the names on the disk that match `name` in any letter case, in sorted order."""
        return self._alike.get(folded(name), [])
