"""The sheet files of the examples' characters."""

import json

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


def _sheet(image: str, animations: dict[str, dict[str, int]]) -> str:
    rows = ",\n".join(f'    "{name}": {json.dumps(each)}' for name, each in animations.items())
    head = f'"version": 1,\n  "image": "{image}",\n  "frame_width": 16,\n  "frame_height": 24'
    return f'{{\n  {head},\n  "animations": {{\n{rows}\n  }}\n}}\n'
