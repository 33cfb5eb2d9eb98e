"""Writes the README's picture: the frame that meadow's `autoplay` ends on."""

from pathlib import Path

from tussock.testing import Harness
from tussock_meadow import autoplay, create

PATH = Path(__file__).parents[1] / "docs" / "images" / "meadow.png"


def main() -> None:
    with Harness(create()) as harness:
        autoplay(harness)
        harness.screenshot().convert("RGB").save(PATH, optimize=True)
    print(f"Wrote {PATH} ({PATH.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()
