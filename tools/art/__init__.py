"""Draws every image that the apps use. `python -m tools.art` writes them."""

from pathlib import Path

import PIL.Image

from . import meadow, neon


def images() -> dict[Path, PIL.Image.Image]:
    """By path from the repository's root."""
    folders = {"apps/arena/src/tussock_arena/media": neon, "apps/examples/media": meadow}
    return {
        Path(folder, name): image
        for folder, artist in folders.items()
        for name, image in artist.images().items()
    }
