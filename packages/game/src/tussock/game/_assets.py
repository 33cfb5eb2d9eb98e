"""Assets: a game's files, found from its media folder and loaded once."""

import os
from pathlib import Path

from tussock.draw import Image


class Assets:
    """The system that turns asset paths into images. Two spellings of a path give one object."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self._root = Path(root).absolute()
        self._images: dict[str | os.PathLike[str], Image] = {}

    @property
    def root(self) -> Path:
        return self._root

    def image(self, path: str | os.PathLike[str]) -> Image:
        if path not in self._images:
            whole = os.path.normpath(self._root / path)
            self._images[path] = self._images[whole] = self._images.get(whole) or Image.load(whole)
        return self._images[path]
