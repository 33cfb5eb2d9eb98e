"""Synthesises all the apps' music and effects. `python -m tools.sound` writes them."""

from pathlib import Path

import numpy as np
import soundfile

from . import effects, ember, songs
from .synth import RATE, Wave

_TOLERANCE = 0.25
"""The allowed error, as a share of the wave's level. Vorbis is within it; a wrong note is not."""


def files() -> dict[Path, Wave]:
    """Returns each sound's frames at `RATE`, by its path from the repository's root."""
    folders = {
        "apps/arena/src/tussock_arena/media/music": {
            "battle.ogg": songs.battle(),
            "hangar.ogg": songs.hangar(),
        },
        "apps/arena/src/tussock_arena/media/sounds": effects.arena(),
        "apps/delve/src/tussock_delve/media/sounds": effects.delve(),
        "apps/ember/src/tussock_ember/media/music": ember.songs(),
        "apps/ember/src/tussock_ember/media/sounds": effects.ember(),
        "apps/meadow/src/tussock_meadow/media/music": {
            "meadow.ogg": songs.meadow(),
            "cave.ogg": songs.cave(),
        },
        "apps/meadow/src/tussock_meadow/media/sounds": effects.meadow(),
        "packages/cli/src/tussock/cli/_templates/topdown/src/my_game/media": {
            "star.ogg": effects.meadow()["star.ogg"]
        },
        "packages/cli/src/tussock/cli/_templates/platformer/src/my_game/media": {
            "coin.ogg": effects.meadow()["star.ogg"]
        },
        "apps/examples/media": {
            "day.ogg": songs.day(),
            "night.ogg": songs.night(),
            **effects.examples(),
        },
    }
    return {
        Path(folder, name): wave for folder, made in folders.items() for name, wave in made.items()
    }


def write(path: Path, wave: Wave) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    is_song = wave.ndim == 2
    squeeze = {"compression_level": 0.98 if is_song else 0.35} if path.suffix == ".ogg" else {}
    with soundfile.SoundFile(path, "w", RATE, wave.ndim, **squeeze) as file:
        # libsndfile's Vorbis encoder crashes on a long write.
        for start in range(0, len(wave), 8192):
            file.write(wave[start : start + 8192])


def matches(path: Path, wave: Wave) -> bool:
    """Returns whether a file has this wave in every quarter second, within codec error."""
    stored, rate = soundfile.read(path)
    if (rate, stored.shape) != (RATE, wave.shape):
        return False
    errors = np.array_split(stored - wave, -(-4 * len(wave) // RATE))
    return bool(max(error.std() for error in errors) < _TOLERANCE * wave.std())
