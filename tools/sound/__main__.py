"""Writes the apps' music and effects into the repository."""

from pathlib import Path

from . import files, matches, write

if __name__ == "__main__":
    for path, wave in files().items():
        target = Path(__file__).parents[2] / path
        # An Ogg file has a random serial number, so writing it again would always change it.
        if not (target.exists() and matches(target, wave)):
            write(target, wave)
            print(path)
