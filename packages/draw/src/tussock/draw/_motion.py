"""Wave and shake, as offsets that depend only on the time and on a character's index."""

import math
import re
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._spans import Ranges, indices

WAVES_A_SECOND = 1.25
WAVE_LENGTH = 10
"""In characters."""
SHAKES_A_SECOND = 20
_PRIME = 65521
_JOINED_WORD = re.compile("[\u0600-\u0aff\u1800-\u18af\ufb50-\ufdff\ufe70-\ufefc\u200d]+")
"""A word in a script whose letters touch, such as Arabic or Devanagari."""


@lru_cache(maxsize=256)
def motion_table(text: str, motions: Ranges[tuple[float, float]]) -> NDArray[np.float64]:
    """Returns a row for each character: the index that it moves with, its wave and its shake.

    A word whose letters are joined moves whole, so that it is not torn apart.
    """
    table = np.zeros((len(text), 3))
    table[:, 0] = np.arange(len(text))
    for span, sizes in motions:
        rows = list(indices(span, len(text)))
        for column, size in enumerate(sizes, 1):
            if size:
                table[rows, column] = size
    for word in _JOINED_WORD.finditer(text):
        same = table[word.start() : word.end()]
        same[:] = word.start(), *same[:, 1:].max(axis=0)
    table.flags.writeable = False
    return table


def motion_offsets(table: NDArray[np.float64], time: float) -> NDArray[Any]:
    """Returns the offset of each row of a motion table at a time, as x + yj in whole pixels."""
    index, wave, shake = table.T
    offsets = np.zeros((len(table), 2))
    if np.count_nonzero(shake):
        step = math.floor(time * SHAKES_A_SECOND + 1e-6) % _PRIME
        seeds = (index.astype(np.int64) * 7919 + (step * 104729 + 12345)) % _PRIME
        offsets[:, 0], offsets[:, 1] = np.divmod(seeds**3 % _PRIME, 256)
        offsets = (offsets / 127.5 - 1) * shake[:, None]
    offsets[:, 1] += wave * np.sin((index / WAVE_LENGTH - time * WAVES_A_SECOND % 1) * math.tau)
    return np.rint(offsets).view(complex)[:, 0]
