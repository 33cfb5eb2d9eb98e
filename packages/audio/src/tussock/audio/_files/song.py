"""A long sound, decoded as it plays."""

import os
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from tussock.audio._files.decoder import Decoder
from tussock.audio._files.edges import begins_abruptly, edge_frames
from tussock.audio._files.loop_points import read_loop_points


@dataclass(frozen=True, slots=True)
class Song:
    """A file to stream. It holds nothing open: each voice that plays it reads it for itself."""

    path: Path
    rate: int
    length: int
    """In frames."""
    loop_points: tuple[float, float] | None = None
    """The start and end, in seconds, of the loop that its file stores, if any."""
    _abrupt: bool = field(default=False, repr=False)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Checks that a file is whole. Raises `SoundError`, or `OSError` if it cannot be opened."""
        with closing(Decoder(Path(path))) as decoder:
            abrupt = begins_abruptly(decoder.read(edge_frames(decoder.rate)), decoder.rate)
            points = read_loop_points(decoder)
            return cls(decoder.path.absolute(), decoder.rate, decoder.length, points, abrupt)

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def duration(self) -> float:
        """In seconds."""
        return self.length / self.rate
