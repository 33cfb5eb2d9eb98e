"""The committed images are what tools/art draws."""

import importlib
from pathlib import Path

import numpy as np
import PIL.Image

ROOT = Path(__file__).parents[2]


def test_every_committed_image_is_what_the_scripts_draw(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    drawn = importlib.import_module("tools.art").images()
    assert {path.relative_to(ROOT) for path in ROOT.glob("apps/**/media/*")} == set(drawn)
    for path, image in drawn.items():
        with PIL.Image.open(ROOT / path) as committed:
            assert committed.size == image.size, path
            difference = abs(np.asarray(committed, int) - np.asarray(image, int))
        assert difference.max() <= 2, f"{path} is stale. Run: python -m tools.art"


def test_the_readme_picture_is_small():
    assert (ROOT / "docs/images/arena.png").stat().st_size < 400_000
