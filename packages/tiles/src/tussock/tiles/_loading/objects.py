"""An object's own fields, laid over its template's."""

from typing import Any

from tussock.values import Color, Vec2

from .._data.objects import MapObject, ObjectText, Shape
from .._data.properties import Properties
from . import limits
from .element import Element, short_repr, to_float
from .files import Files

_SHAPES: tuple[Shape, ...] = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
_CHILDREN = ("properties", *_SHAPES)
_PLAIN = MapObject(0)


def read_object(
    element: Element, template: MapObject | None, properties: Properties, files: Files, id: int
) -> MapObject:
    """Reads all of an object but its tile. As in Tiled, an empty or 0 value overrides nothing."""
    base = template or _PLAIN
    shape, points, text = base.shape, base.points, base.text
    files.warn_of_unknown_children(element, _CHILDREN)
    for child in element.children:
        if child.tag in _SHAPES:
            shape = _SHAPES[_SHAPES.index(child.tag)]
            points = _points(child) if shape in ("polygon", "polyline") else ()
            text = _text(child) if shape == "text" else None
    return MapObject(
        id=id,
        shape=shape,
        name=element.string("name") or base.name,
        class_name=element.class_name() or base.class_name,
        x=element.number("x"),
        y=element.number("y"),
        width=element.number("width") or base.width,
        height=element.number("height") or base.height,
        rotation=element.number("rotation", base.rotation),
        opacity=element.opacity(base.opacity),
        visible=element.flag("visible", base.visible),
        points=points,
        text=text,
        properties=properties,
    )


def _points(element: Element) -> tuple[Vec2, ...]:
    stated = element.attributes.get("points")
    if isinstance(stated, list):
        return tuple([_point(element, each) for each in stated])
    pairs = element.string("points").split(maxsplit=limits.MAX_ELEMENTS)
    if len(pairs) > limits.MAX_ELEMENTS:
        raise element.error(f"The shape has more than the limit of {limits.MAX_ELEMENTS:,} points.")
    return tuple([_point(element, each) for each in pairs])


def _point(element: Element, stated: Any) -> Vec2:
    x = y = None
    if isinstance(stated, dict):
        x, y = to_float(stated.get("x")), to_float(stated.get("y"))
    elif isinstance(stated, str):
        first, _, second = stated.partition(",")
        x, y = to_float(first), to_float(second)
    if x is None or y is None or max(abs(x), abs(y)) > limits.MAX_COORDINATE:
        raise element.error(f"The {element.tag} has {short_repr(stated)} where a point should be.")
    return Vec2(x, y)


def _text(element: Element) -> ObjectText:
    return ObjectText(
        text=str(element.content),
        font_family=element.string("fontfamily", "sans-serif"),
        pixel_size=element.integer("pixelsize", 16, 1, limits.MAX_TILE_SIDE),
        wrap=element.flag("wrap"),
        color=element.color("color") or Color.BLACK,
        bold=element.flag("bold"),
        italic=element.flag("italic"),
        underline=element.flag("underline"),
        strikeout=element.flag("strikeout"),
        kerning=element.flag("kerning", True),
        halign=element.choice("halign", ("left", "center", "right", "justify")),
        valign=element.choice("valign", ("top", "center", "bottom")),
    )


def undrawn_styles(text: ObjectText) -> list[str]:
    """What Tiled shows of this text and the engine does not."""
    styles = [] if text.kerning else ["with kerning, though it is turned off"]
    if text.font_family.lower().replace(" ", "-") != "sans-serif":
        styles.append(f"in the game's font, not in {short_repr(text.font_family)}")
    return styles
