"""Parses JSON into the elements that the same file would have in TMX, without interpreting them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tussock.data.backend import explain_json

from . import limits
from .element import TOO_DEEP, TOO_MANY, Element, Source, short_repr

_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]')


def parse_json(text: str, source: Source, expected: str) -> Element:
    """Parses a file. `expected` is the root's tag if the file is too old to state its type."""
    if text.count("{") + text.count("[") > limits.MAX_ELEMENTS:
        raise source.error("", TOO_MANY)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        problem, fix, line = explain_json(error)
        raise source.error(line, problem, fix) from None
    except RecursionError:
        raise source.error(_first_deep_line(text), TOO_DEEP) from None
    except ValueError:
        raise source.error("", "A number has thousands of digits.") from None
    if not isinstance(value, dict):
        raise source.error(1, f"This is not a Tiled {expected}: it is not a JSON object.")
    root = Element(expected, value, source, "")
    root.tag = root.string("type", expected)
    if root.tag == "map":
        _properties(root, 1)
        for tileset in _listed(root, "tilesets", "tileset"):
            _tileset(tileset)
        _layers(root, 1)
    elif root.tag == "tileset":
        _tileset(root)
    elif root.tag == "template":
        for tileset in _single(root, "tileset"):
            _tileset(tileset)
        for item in _single(root, "object"):
            _object(item, 2)
    elif root.tag == "world":
        _properties(root, 1)
        _listed(root, "maps", "map")
        _listed(root, "patterns", "pattern")
    elif root.tag == "project":
        for custom in _listed(root, "propertyTypes", "propertytype"):
            for member in _listed(custom, "members", "property"):
                member.attributes.setdefault("propertytype", member.attributes.get("propertyType"))
                _value(member, 3)
    return root


def _first_deep_line(text: str) -> int:
    depth = 0
    for token in _BRACKETS.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth > 2 * limits.MAX_NESTING:
            return text.count("\n", 0, token.start()) + 1
    return 1


def _add(parent: Element, tag: str, value: Any, step: str = "") -> Element:
    place = f"{parent.place}.{step}".strip(".")
    if not isinstance(value, dict):
        raise parent.source.error(place, f"Expected a JSON object, not {short_repr(value)}.")
    parent.children.append(Element(tag, value, parent.source, place))
    return parent.children[-1]


def _array(parent: Element, key: str) -> list[Any]:
    values = parent.attributes.get(key)
    if values is not None and not isinstance(values, list):
        raise parent.error(f"{key!r} must be a JSON array, not {short_repr(values)}.")
    return values or []


def _table(parent: Element, key: str) -> dict[str, Any]:
    values = parent.attributes.get(key) or {}
    if not isinstance(values, dict):
        raise parent.error(f"{key!r} must be a JSON object, not {short_repr(values)}.")
    return values


def _listed(parent: Element, key: str, tag: str) -> list[Element]:
    values = _array(parent, key)
    return [_add(parent, tag, value, f"{key}[{index}]") for index, value in enumerate(values)]


def _single(parent: Element, key: str) -> list[Element]:
    return [_add(parent, key, parent.attributes[key], key)] if parent.has(key) else []


def _properties(owner: Element, depth: int) -> None:
    stated = owner.attributes.get("properties")
    if not stated:
        return
    holder = _add(owner, "properties", {"properties": stated})
    if isinstance(stated, dict):  # Before Tiled 1.2.
        types = _table(owner, "propertytypes")
        for name, value in stated.items():
            fields = {"name": name, "type": types.get(name), "value": value}
            _add(holder, "property", fields, f"properties.{name[:40]}")
    else:
        _listed(holder, "properties", "property")
    for each in holder.children:
        _value(each, depth + 2)


def _value(element: Element, depth: int) -> None:
    """Gives a class its members and a list its items. Members come with no types."""
    if depth > limits.MAX_NESTING:
        raise element.error(TOO_DEEP)
    value = element.attributes.get("value")
    if isinstance(value, dict):
        holder = _add(element, "properties", {})
        for name, member in value.items():
            fields = {"name": name, "value": member}
            _value(_add(holder, "property", fields, f"value.{name[:40]}"), depth + 2)
    elif isinstance(value, list):
        if len(value) > limits.MAX_LIST_ITEMS:
            raise element.error(f"The list is longer than the limit of {limits.MAX_LIST_ITEMS:,}.")
        for index, item in enumerate(value):
            fields = item if isinstance(item, dict) and "value" in item else {"value": item}
            _value(_add(element, "item", fields, f"value[{index}]"), depth + 1)


def _image(owner: Element) -> None:
    if owner.string("image"):
        names = {
            "source": "image",
            "width": "imagewidth",
            "height": "imageheight",
            "trans": "transparentcolor",
        }
        _add(
            owner, "image", {new: owner.attributes.get(old) for new, old in names.items()}, "image"
        )


def _tileset(tileset: Element) -> None:
    _properties(tileset, 2)
    _image(tileset)
    _single(tileset, "tileoffset")
    for tile in _tiles(tileset):
        _properties(tile, 3)
        _image(tile)
        for shapes in _single(tile, "objectgroup"):
            for shape in _listed(shapes, "objects", "object"):
                _object(shape, 5)
        if tile.has("animation"):
            frames = {"animation": tile.attributes["animation"]}
            _listed(_add(tile, "animation", frames), "animation", "frame")


def _tiles(tileset: Element) -> Iterator[Element]:
    if isinstance(tileset.attributes.get("tiles"), list):
        yield from _listed(tileset, "tiles", "tile")
        return
    # Before Tiled 1.2, three tables were keyed by id.
    tiles, values = _table(tileset, "tiles"), _table(tileset, "tileproperties")
    types = _table(tileset, "tilepropertytypes")
    for key in tiles | values:
        tile = _add(tileset, "tile", tiles.get(key, {}), f"tiles.{key[:40]}")
        tile.attributes["id"] = key
        if key in values:
            tile.attributes |= {"properties": values[key], "propertytypes": types.get(key)}
        yield tile


def _layers(parent: Element, depth: int) -> None:
    for layer in _listed(parent, "layers", "layer"):
        if depth >= limits.MAX_NESTING:
            raise layer.error(TOO_DEEP)
        kind = layer.string("type")
        if not kind:
            raise layer.error("The layer has no 'type'.")
        layer.tag = "layer" if kind == "tilelayer" else kind
        _properties(layer, depth + 1)
        if kind == "tilelayer":
            data = _add(layer, "data", layer.attributes)
            for holder in (data, *_listed(data, "chunks", "chunk")):
                cells = holder.attributes.get("data")
                holder.content = cells if isinstance(cells, str) else _array(holder, "data")
        elif kind == "objectgroup":
            for item in _listed(layer, "objects", "object"):
                _object(item, depth + 2)
        elif kind == "imagelayer":
            _image(layer)
        elif kind == "group":
            _layers(layer, depth + 1)


def _object(item: Element, depth: int) -> None:
    _properties(item, depth)
    for shape in ("ellipse", "capsule", "point"):
        if item.flag(shape):
            _add(item, shape, {})
    for shape in ("polygon", "polyline"):
        if item.has(shape):
            _add(item, shape, {"points": _array(item, shape)}, shape)
    for text in _single(item, "text"):
        text.content = text.string("text")
