"""The committed images and maps are what tools/art makes."""

import importlib
from pathlib import Path

import numpy as np
import PIL.Image

from tussock.draw import load_sheet

ROOT = Path(__file__).parents[2]
WRITTEN = {
    Path("apps/examples/media/wind.wgsl"),
    Path("apps/garden/src/tussock_garden/media/palette.toml"),
    Path("packages/cli/src/tussock/cli/_templates/grid/src/my_game/media/palette.toml"),
    *(Path(f"apps/examples/media/particles/{name}.toml") for name in ("embers", "fire", "smoke")),
}
"""Sources in their own right, which no script makes."""


def test_every_committed_image_and_map_is_what_the_scripts_make(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT)
    drawn = importlib.import_module("tools.art").files()
    found = [*ROOT.glob("apps/**/media/**/*"), *ROOT.glob("packages/cli/src/**/media/**/*")]
    found = [path for path in found if path.is_file() and path.parent.name != "fonts"]
    found = [path for path in found if path.suffix not in (".ogg", ".wav")]
    assert {path.relative_to(ROOT) for path in found} - WRITTEN == set(drawn)
    for path, image in drawn.items():
        stale = f"{path} is stale. Run: python -m tools.art"
        if isinstance(image, str):
            assert (ROOT / path).read_text(encoding="utf-8") == image, stale
            continue
        if isinstance(image, bytes):
            # Builds of zlib compress differently, so the files are compared as they load.
            (tmp_path / path.name).write_bytes(image)
            old, new = load_sheet(ROOT / path), load_sheet(tmp_path / path.name)
            assert (old.animations, old.frame_info) == (new.animations, new.frame_info), stale
            assert np.array_equal(old.image.pixels, new.image.pixels), stale
            continue
        with PIL.Image.open(ROOT / path) as committed:
            assert committed.size == image.size, path
            difference = abs(np.asarray(committed, int) - np.asarray(image, int))
        assert difference.max() <= 2, stale
