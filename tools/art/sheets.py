"""The sheet files of the examples' characters."""

import json

import numpy as np

from . import aseprite, examples

_WAYS = ("down", "left", "right", "up")


def files() -> dict[str, str]:
    walks = {f"walk_{way}": {"row": row, "frames": 4, "fps": 8} for row, way in enumerate(_WAYS)}
    stands = {f"stand_{way}": {"row": row} for row, way in enumerate(_WAYS)}
    sideways = {name: walks[name] | {"fps": 10} for name in ("walk_left", "walk_right")}
    return {
        "hero.json": _sheet("hero.png", walks),
        "runner.json": _sheet("hero.png", sideways),
        "walker.json": _sheet("walker.png", walks | stands),
    }


def walker() -> bytes:
    """Returns the walker with a tag for each way, a slice for its feet, and its steps marked."""
    pixels = np.asarray(examples.walker())
    pictures = [cell for row in np.split(pixels, 4) for cell in np.split(row, 4, axis=1)]
    frames = [
        [aseprite.cel(0, each), *[aseprite.user_data("step")] * (number % 2)]
        for number, each in enumerate(pictures)
    ]
    walks = [(f"walk_{way}", 4 * row, 4 * row + 3) for row, way in enumerate(_WAYS)]
    stands = [(f"stand_{way}", 4 * row, 4 * row) for row, way in enumerate(_WAYS)]
    feet = aseprite.slice_keys("feet", {0: (3, 18, 10, 6)}, pivot=(5, 6))
    frames[0][:0] = [aseprite.layer("body"), aseprite.tags(*walks, *stands), feet]
    return aseprite.document(16, 24, frames, milliseconds=125)


def _sheet(image: str, animations: dict[str, dict[str, int]]) -> str:
    rows = ",\n".join(f'    "{name}": {json.dumps(each)}' for name, each in animations.items())
    head = f'"version": 1,\n  "image": "{image}",\n  "frame_width": 16,\n  "frame_height": 24'
    return f'{{\n  {head},\n  "animations": {{\n{rows}\n  }}\n}}\n'
