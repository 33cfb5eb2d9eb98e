"""Writes the apps' images into the repository."""

from pathlib import Path

from . import images

if __name__ == "__main__":
    for path, image in images().items():
        image.save(Path(__file__).parents[2] / path, optimize=True)
        print(path)
