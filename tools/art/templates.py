"""The pictures and the map of the projects that `tussock new` writes."""

from . import examples, hillside, sheets, wood
from .meadow import folk, maps, props, terrain
from .meadow.tiled import Files, Tile, Tileset

_PROPS = ("oak", "pine", "maple", "cherry", "bush", "berries", "boulder", "cottage", "fence_")


def minimal() -> Files:
    return {"bee.png": examples.images()["bee.png"]}


def platformer() -> Files:
    return hillside.files()


def topdown() -> Files:
    sprites, ground = folk.pictures(), terrain.tileset()
    tiles = {
        name: Tile([picture])
        for name, picture in props.pictures().items()
        if name.startswith(_PROPS)
    }
    scenery = Tileset("props", tiles | {"star": Tile([sprites["star"]], "Star")}, collection=True)
    tilesets = terrain.files(ground) | scenery.files()
    return {
        **{f"tiles/{path}": file for path, file in tilesets.items()},
        **wood.files(),
        "level.tmx": maps.glade([ground, scenery]),
        "hero.json": sheets.files()["hero.json"],
        "hero.png": sprites["hero_1"],
        "shadow.png": sprites["shadow"],
    }
