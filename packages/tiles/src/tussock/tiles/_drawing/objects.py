"""The nodes that a map's objects become."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from string import digits
from typing import TypeAlias, cast

from tussock.draw import Image
from tussock.scenegraph import Component, Node2D, Sprite
from tussock.values import Rect, TussockError, Vec2, nearest_name

from .._data.gids import FLIP_X, FLIP_Y
from .._data.layer_style import LayerStyle
from .._data.objects import MapObject
from .._data.placement import size_of, tile_box
from .._data.tiled_map import TiledMap
from .graphics import TileGraphics
from .text import TextNode


@dataclass(frozen=True, kw_only=True)
class PlacedObject(MapObject):
    """The argument of a spawn factory: a map's object, with its place and picture."""

    _graphics: TileGraphics = field(repr=False, compare=False)
    _style: LayerStyle = field(repr=False, compare=False)
    _map_name: str = field(repr=False, compare=False)

    @property
    def level(self) -> TiledMap:
        """The map that the object is in."""
        return self._graphics.level

    @property
    def key(self) -> str:
        """A name for the object in a save: its map's or room's name and its id, as in `cave#12`."""
        return f"{self._map_name or self.level.path.stem}#{self.id}"

    @property
    def position(self) -> Vec2:
        """The object's position in map pixels."""
        return self.level.object_position(self)

    @property
    def bounds(self) -> Rect:
        """The upright rectangle around the object, in map pixels."""
        return self.level.object_bounds(self)

    @property
    def outline(self) -> tuple[Vec2, ...]:
        """A polyline's or polygon's points, or else points around the shape, in map pixels."""
        return self.level.object_outline(self)

    @property
    def image(self) -> Image | None:
        """A tile object's picture, unflipped, or None for any other object."""
        return self._graphics.image(self._graphics.frame(self.gid)[0]) if self.gid else None

    def sprite(self) -> Sprite:
        """Returns a new sprite that shows a tile object as Tiled does, once the map places it."""
        if not self.gid:
            raise TussockError(
                f"Object {self.id} of {self.level.path.name} is a {self.shape}, so it has no "
                "sprite. Place it with Tiled's Insert Tile tool, or build a node for it."
            )
        level, tile = self.level, self.level.tile(self.gid)
        box = tile_box(self, level.tileset(self.gid), size_of(tile), level.geometry)
        sprite = Sprite(
            self._graphics.object_image(
                self.gid, self._graphics.frame(self.gid)[0], self._style.tinted
            ),
            anchor=(-box.x / box.width, -box.y / box.height),
            width=box.width,
            height=box.height,
            flip_x=bool(self.gid & FLIP_X),
            flip_y=bool(self.gid & FLIP_Y),
            color=self._style.tint,
            blend=self._style.blend,
        )
        if tile.animation:
            sprite.add_component(_TileAnimation(self._graphics, self.gid, self._style.tinted))
        return sprite


Factory: TypeAlias = Callable[[PlacedObject], Node2D | None]
"""A function that makes the node for a map's object, or returns None to make none."""


class Spawned(Component):
    """The component that a map adds to each node from a factory, to say which object it is."""

    def __init__(self, obj: PlacedObject) -> None:
        self.object = obj
        """The object that the node was made for."""


class _TileAnimation(Component):
    """Keeps a sprite in step with the same tile in the map's layers."""

    def __init__(self, graphics: TileGraphics, gid: int, tinted: bool) -> None:
        self._graphics, self._gid, self._tinted, self._until = graphics, gid, tinted, 0.0

    def on_update(self, dt: float) -> None:
        self.stay_awake()
        if self._graphics.seconds >= self._until:
            shown, self._until = self._graphics.frame(self._gid)
            cast(Sprite, self.node).image = self._graphics.object_image(
                self._gid, shown, self._tinted
            )


def node_for(
    obj: MapObject,
    style: LayerStyle,
    graphics: TileGraphics,
    factory: Factory | None,
    map_name: str,
) -> Node2D | None:
    """Returns the node that a factory makes of an object, or else one that shows it."""
    if not (factory or obj.gid or obj.text):
        return None
    values = {each.name: getattr(obj, each.name) for each in fields(MapObject)}
    placed = PlacedObject(**values, _graphics=graphics, _style=style, _map_name=map_name)
    if not factory:
        node: Node2D | None = TextNode(obj, obj.text) if obj.text else placed.sprite()
    else:
        try:
            node = factory(placed)
            if not isinstance(node, Node2D | None):
                raise TypeError(f"A factory returns a node or None, not {node!r}.")
        except Exception as error:
            error.add_note(
                f"Spawning {obj.class_name} from object {obj.id} of {graphics.level.path}."
            )
            raise
    if node is not None:
        node.position, node.name = placed.position, node.name or obj.name
        node.angle += obj.rotation
        node.opacity *= obj.opacity
        node.visible = node.visible and obj.visible
        if factory:
            node.add_component(Spawned(placed))
    return node


def check_classes(spawn: Mapping[str, Factory | None], level: TiledMap) -> None:
    """Raises for a class in `spawn` that the map lacks, but only if it looks misspelt.

    One table may serve many maps.
    """
    present = {obj.class_name for obj in level.objects()}
    for name in spawn:
        if name not in present and (near := _intended_name(name, present - spawn.keys())):
            raise TussockError(
                f"No object of {level.path.name} has the class {name!r}. Did you mean {near!r}? "
                f"If they are different classes, add {near!r}: None to spawn."
            )


def _intended_name(name: str, others: Iterable[str]) -> str | None:
    """Returns the name that this is probably a misspelling of. Door1 is not one of Door2."""
    stem = name.rstrip(digits)
    unlike = (each for each in sorted(others) if each.rstrip(digits) != stem)
    return nearest_name(name, unlike, likeness=0.75)
