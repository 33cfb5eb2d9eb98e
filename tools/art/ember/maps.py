"""Turns the plans into Tiled maps, and a world that places them."""

import json
import re
from collections.abc import Callable, Iterator

from ..meadow.tiled import Files, Map, Tile, Tileset, Value
from . import props, sky
from .paint import chance
from .plans import ROOMS, Plan
from .terrain import CELL, SURFACES, Terrain

Layer = list[list[str]]

_CLASSES = {
    "@": "Start",
    "K": "Keeper",
    "F": "Checkpoint",
    "b": "Beetle",
    "v": "Bat",
    "M": "Moth",
    "x": "Crate",
    "*": "Spark",
    "t": "Torch",
    "c": "Crystal",
    "A": "Beacon",
    "G": "Gate",
    "s": "Sign",
}
_CENTRED = "bvM*xt"
_SCENERY = {"T": "oak", "Y": "maple", "h": "cottage", "f": "fence", "w": "window"}
_CELLS = {
    (plan.x + x, plan.y + y): letter
    for plan in ROOMS.values()
    for y, row in enumerate(plan.rows)
    for x, letter in enumerate(row)
}


def _layers(plan: Plan, terrain: Terrain) -> dict[str, Layer]:
    rows = plan.rows

    def at(x: int, y: int) -> str:
        """Returns a cell of the room or a neighbour. Past the world's edge, the room goes on."""
        nearest = rows[min(max(y, 0), len(rows) - 1)][min(max(x, 0), len(rows[0]) - 1)]
        return _CELLS.get((plan.x + x, plan.y + y), nearest)

    def wall(x: int, y: int) -> str:
        material = "brick" if plan.material == "brick" else "rock"
        indoors = plan.indoors is not None and x >= plan.indoors and (y > 3 or not plan.indoors)
        return f"{material} wall {x % 2 + y % 2 * 2}" if indoors and at(x, y) != "#" else ""

    def ground(x: int, y: int) -> str:
        if at(x, y) in SURFACES:
            around = "".join(at(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
            return terrain.ground(around, plan.material, plan.x + x, plan.y + y)
        return at(x, y) if at(x, y) in "=H^" else ""

    def growth(x: int, y: int) -> str:
        if at(x, y) in (*SURFACES, *"^H~") or plan.material == "brick":
            return ""
        luck, outdoors = int(chance(plan.x + x, y) * 100), plan.material == "earth"
        if at(x, y + 1) == "#" and (outdoors or luck < 35):
            return f"{'grass' if outdoors else 'mushroom'} {luck % 6}"
        if at(x, y - 1) == "#" and luck < 75:
            return f"{'vine' if outdoors else 'drip'} {luck % 6}"
        return ""

    def fill(tile: Callable[[int, int], str]) -> Layer:
        return [[tile(x, y) for x in range(len(rows[0]))] for y in range(len(rows))]

    return {"wall": fill(wall), "ground": fill(ground), "growth": fill(growth)}


def _runs(plan: Plan, pattern: str) -> Iterator[tuple[int, int, int, str]]:
    """Yields the left, top and width in pixels of each match in the plan, with its text."""
    for y, row in enumerate(plan.rows):
        for run in re.finditer(pattern, row):
            yield run.start() * CELL, y * CELL, len(run[0]) * CELL, run[0]


def _room(plan: Plan, layers: dict[str, Layer], tilesets: list[Tileset]) -> str:
    properties: dict[str, Value] = {
        "ambient": plan.ambient,
        "music": plan.music,
        "indoors": plan.indoors == 0,
    }
    room = Map(len(plan.rows[0]), len(plan.rows), tilesets, properties=properties)
    room.tile_layer("wall", layers["wall"])
    scenery = room.layer("objectgroup", "scenery")
    room.tile_layer("ground", layers["ground"])
    things = room.layer("objectgroup", "things")
    room.layer("objectgroup", "actors")
    room.tile_layer("growth", layers["growth"])
    signs = iter(plan.signs)
    for x, y, _, letter in sorted(_runs(plan, r"\S")):
        if letter in _SCENERY:
            room.add(scenery, x + CELL / 2, y + CELL, tile=_SCENERY[letter])
        elif letter in _CLASSES:
            foot = y + (CELL / 2 if letter in _CENTRED else CELL)
            name = next(signs) if letter == "s" else _CLASSES[letter].lower() * letter.isupper()
            name = "start" if letter == "@" else name
            room.add(things, x + CELL / 2, foot, class_name=_CLASSES[letter], name=name)
    for x, y, width, _ in _runs(plan, r"\^+"):
        room.add(things, x + 2, y + 9, class_name="Thorns", size=(width - 4, 7))
    for x, y, width, _ in _runs(plan, "~+"):
        room.add(things, x, y, class_name="Bridge", line=[(0, 0), (width, 0)])
        for end in (x - 2, x + width + 2):
            room.add(scenery, end, y, tile="post")
    for (x, y, *_), (to_x, to_y, *_) in zip(_runs(plan, "L"), _runs(plan, "l"), strict=True):
        room.add(things, x + CELL / 2, y, class_name="Lift", line=[(0, 0), (to_x - x, to_y - y)])
    return room.text()


def _sky() -> Files:
    backdrop, files = Map(20, 12, []), Files()
    for name, (picture, along_x, along_y, top) in sky.layers().items():
        path = f"sky/{name}.png"
        files[path] = picture
        # The view of the village has its centre 118 pixels down, and is 180 high.
        place = {"offsetx": -170, "offsety": round(top - 90 + 118 * along_y)}
        motion = {"parallaxx": along_x, "parallaxy": along_y, "repeatx": int(along_x > 0)}
        backdrop.image_layer(name, path, picture, **place, **motion, visible=int(name != "dawn"))
    return {**files, "sky.tmx": backdrop.text()}


def files() -> Files:
    terrain = Terrain()
    layers = {name: _layers(plan, terrain) for name, plan in ROOMS.items()}
    scenery = {
        "oak": props.tree(1, props.SUMMER),
        "maple": props.tree(2, props.AUTUMN),
        "cottage": props.cottage(),
        "fence": props.fence(),
        "post": props.post(),
        "window": props.window(),
    }
    tilesets = [
        Tileset("terrain", terrain.tiles),
        Tileset("scenery", {key: Tile([each]) for key, each in scenery.items()}, collection=True),
    ]
    places = [
        {
            "fileName": f"{name}.tmx",
            "x": plan.x * CELL,
            "y": plan.y * CELL,
            "width": len(plan.rows[0]) * CELL,
            "height": len(plan.rows) * CELL,
        }
        for name, plan in ROOMS.items()
    ]
    world = {"maps": places, "onlyShowAdjacentMaps": False, "type": "world"}
    return {
        **{f"tiles/{path}": file for each in tilesets for path, file in each.files().items()},
        **{f"{name}.tmx": _room(plan, layers[name], tilesets) for name, plan in ROOMS.items()},
        **_sky(),
        "ember.world": json.dumps(world, indent=4) + "\n",
    }
