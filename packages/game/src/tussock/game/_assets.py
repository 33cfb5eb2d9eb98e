"""Assets: a game's files, found from its media folder and loaded once."""

import inspect
import os
import sys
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

    def locate(self, path: str | os.PathLike[str]) -> Path:
        """The file that an asset path names, whether or not it exists."""
        return Path(os.path.normpath(self._root / path))

    def image(self, path: str | os.PathLike[str]) -> Image:
        if path not in self._images:
            whole = str(self.locate(path))
            self._images[path] = self._images[whole] = self._images.get(whole) or Image.load(whole)
        return self._images[path]


def home_folder(app_class: type) -> Path:
    """The folder of the game's own code, asked for while an app is being constructed.

    Neither the working directory nor the place of a test that makes a subclass matters.
    """
    frame, file = inspect.currentframe(), None
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    own = [cls for cls in app_class.__mro__[:-1] if not cls.__module__.startswith("tussock.")]
    # A subclass with no `__init__` has no frame on the stack.
    if own and not any("__init__" in vars(cls) for cls in own):
        file = getattr(sys.modules.get(own[0].__module__), "__file__", None)
    file = file or (frame and frame.f_globals.get("__file__"))
    return Path(file).absolute().parent if file else Path.cwd()
