"""Font files of every kind, which are read when they are first needed."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from tussock.draw import Image

from ._face import Face, FontError, check_header

_HEADER_BYTES = 4096
_BMFONT = re.compile(
    rb"BMF|(?:\xef\xbb\xbf)?\s*+(?:info\s++\w+=|(?:<[?!][^<]*+)*+<font>\s*+<info\s)"
)


class FontFile:
    """An outline font, a BMFont or a grid font's TOML file. `load_image` reads their images."""

    def __init__(
        self,
        path: Path,
        index: int = 0,
        pixels_per_em: int = 0,
        load_image: Callable[[Path], Image] = Image.load,
    ) -> None:
        self.path, self._options, self._load_image = path, (index, pixels_per_em), load_image

    @property
    def is_bitmap(self) -> bool:
        """Whether it is a BMFont, which exporters also name .txt and .xml, or a grid font."""
        if self.path.suffix.lower() in (".fnt", ".toml"):
            return True
        return bool(_BMFONT.match(self.read(_HEADER_BYTES)))

    def check(self) -> FontFile:
        """Raises now, and not in the middle of a game, if the file is missing or is no font."""
        if self.is_bitmap:
            _ = self.face
        else:
            check_header(self.read(_HEADER_BYTES), self.path.stat().st_size, self.path)
        return self

    @cached_property
    def face(self) -> Face:
        if not self.is_bitmap:
            return Face(self.read(), self.path, *self._options)
        from ._bitmap import bmfont, grid, records

        if self.path.suffix.lower() == ".toml":
            return grid.grid_file_face(self.path, self._load_image)
        data = self.read(records.MAX_FILE_BYTES + 1)
        return bmfont.bmfont_face(data, self.path, self._load_image)

    def read(self, size: int = -1) -> bytes:
        """Returns the file's bytes, or its first `size`. Raises FontError."""
        try:
            with self.path.open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise FontError(self.path, f"The font cannot be read: {error.strerror}.") from error
