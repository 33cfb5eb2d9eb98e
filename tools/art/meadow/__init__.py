"""Meadow's pixel art and Tiled maps, and those that the examples share with it."""

from . import folk, island, items, maps, platforms, props, slopes, terrain
from .tiled import Files, Tile, Tileset

_ONLY_IN_THE_GAME = (
    "cottage",
    "cave",
    "stairs",
    "crystal",
    "menhir",
    "lantern",
    "apple",
    "lamb",
    "sign",
)
_GLOWS = {"lantern": "#38ffb040", "crystal": "#a03cb4ff"}
"""The colours of lights, with alpha first as Tiled writes it."""


def files() -> tuple[Files, Files]:
    """Returns Meadow's files, and then those of the examples."""
    sprites, ground = folk.pictures(), terrain.tileset()
    tiles = {name: Tile([picture]) for name, picture in props.pictures().items()}
    for name, glow in _GLOWS.items():
        tiles[name] = Tile(tiles[name].frames, "Light", properties={"glow": glow})
    tiles["star"] = Tile([sprites.pop("star")], "Star")
    tiles["lamb"] = Tile([sprites["lamb"].crop((0, 0, 16, 16))], "Lamb")
    tiles["sign"] = Tile([props.sign()], "Sign")
    icons = items.pictures()
    extras = {"granny": Tile([folk.granny()], "Granny")} | {
        f"item_{name}": Tile([icons.pop(name)], "Pickup", properties={"item": name})
        for name in items.PICKUPS
    }
    sprites |= {f"item_{name}": icon for name, icon in icons.items()}
    all_props = Tileset("props", tiles | extras, collection=True)
    few = {name: tile for name, tile in tiles.items() if name not in _ONLY_IN_THE_GAME}
    few_props = Tileset("props", few, collection=True)

    game = _in_folder("tiles", terrain.files(ground) | all_props.files())
    game |= {f"{name}.png": picture for name, picture in sprites.items()}
    game["meadow.tmx"] = maps.meadow([ground, all_props])
    game["cave.tmx"] = maps.cave([ground, all_props])

    examples = _in_folder("tiles", terrain.files(ground) | few_props.files())
    examples |= {"hero.png": sprites["hero_1"], "shadow.png": sprites["shadow"]}
    examples |= {"level.tmx": maps.level([ground, few_props])}
    examples |= slopes.files(few_props, platforms.far_hills())
    return game, examples | platforms.files(few_props) | island.files(few_props)


def _in_folder(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": file for path, file in files.items()}
