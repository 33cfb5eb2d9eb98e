"""Writes the README's picture: the frame that arena's `autoplay` ends on."""

from pathlib import Path

import PIL.ImageOps

from tussock.testing import Harness
from tussock_arena import autoplay, create

PATH = Path(__file__).parents[1] / "docs" / "images" / "arena.png"


def main() -> None:
    with Harness(create(1120, 630)) as harness:
        autoplay(harness)
        picture = harness.screenshot().convert("RGB")
    # Dropping each channel's two lowest bits keeps the file small; a palette would band the sky.
    PIL.ImageOps.posterize(picture, 6).save(PATH, optimize=True)
    print(f"Wrote {PATH} ({PATH.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()
