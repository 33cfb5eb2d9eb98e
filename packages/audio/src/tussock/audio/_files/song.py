"""A long sound, decoded as it plays."""

import os
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tussock.audio._files.decoder import Decoder


@dataclass(frozen=True, slots=True)
class Song:
    """A file to stream. It holds nothing open: each voice that plays it reads it for itself."""

    path: Path
    rate: int
    length: int
    """In frames."""

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Checks that a file is whole. Raises `SoundError`, or `OSError` if it cannot be opened."""
        with closing(Decoder(Path(path))) as decoder:
            return cls(decoder.path.absolute(), decoder.rate, decoder.length)

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def duration(self) -> float:
        """In seconds."""
        return self.length / self.rate
