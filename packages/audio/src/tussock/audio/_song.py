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
    """A long sound that is streamed from its file. Each voice that plays it opens the file anew."""

    path: Path
    """The absolute path of its file."""
    rate: int
    """Its sample rate, in frames per second."""
    length: int
    """Its length in frames."""
    loop_points: tuple[float, float] | None = None
    """The start and end, in seconds, of the loop that its file stores, if any."""
    _begins_abruptly: bool = field(default=False, repr=False)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Returns a song for a file, after checking that the file is whole.

        Raises `SoundError`, or `OSError` if it cannot be opened.
        """
        with closing(Decoder(Path(path))) as decoder:
            abrupt = begins_abruptly(decoder.read(edge_frames(decoder.rate)), decoder.rate)
            points = read_loop_points(decoder)
            return cls(decoder.path.absolute(), decoder.rate, decoder.length, points, abrupt)

    @property
    def name(self) -> str:
        """A name for messages, which is its file's path."""
        return str(self.path)

    @property
    def duration(self) -> float:
        """Its length in seconds."""
        return self.length / self.rate
