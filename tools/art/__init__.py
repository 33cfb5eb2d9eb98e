"""Makes every image and map that the apps use. `python -m tools.art` writes them."""

from collections.abc import Mapping
from pathlib import Path

import PIL.Image

from . import (
    camp,
    crypt,
    delve,
    ember,
    examples,
    gorge,
    meadow,
    neon,
    sheets,
    templates,
    windmill,
    wood,
)

_TEMPLATE = "packages/cli/src/tussock/cli/_templates/{}/src/my_game/media"


def files() -> dict[Path, PIL.Image.Image | str | bytes]:
    """Returns every file's contents, by its path from the repository's root."""
    for_meadow, for_examples = meadow.files()
    folders: dict[str, Mapping[str, PIL.Image.Image | str | bytes]] = {
        "apps/arena/src/tussock_arena/media": neon.images(),
        "apps/delve/src/tussock_delve/media": delve.files(),
        "apps/ember/src/tussock_ember/media": ember.files(),
        "apps/meadow/src/tussock_meadow/media": {**for_meadow, **wood.files()},
        _TEMPLATE.format("minimal"): templates.minimal(),
        _TEMPLATE.format("platformer"): templates.platformer(),
        _TEMPLATE.format("topdown"): templates.topdown(),
        "apps/examples/media": {
            **examples.images(),
            **camp.files(),
            **crypt.files(),
            **gorge.files(),
            **for_examples,
            **wood.files(),
            **sheets.files(),
            "walker.aseprite": sheets.walker(),
            **windmill.images(),
        },
    }
    return {
        Path(folder, name): file for folder, made in folders.items() for name, file in made.items()
    }
