"""Theme files."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

from tussock.data.backend import portable_path, whole_to_int
from tussock.draw import UIAtlas
from tussock.values import Color, TomlError, TomlFile, UnknownNameError

from .default import Scheme, default_theme
from .skin import atlas_theme, element, sized_for
from .style import Insets, Look, Shape, Sounds, State, Style, Theme

_VERSION = 1
MAX_LENGTH = 4096
MAX_TEXT_SIZE = 512
_STATES: tuple[State, ...] = ("idle", "focused", "pressed", "disabled")

_Readers = Mapping[str, Callable[[Any], Any]]
_Place = tuple[str, ...]


class ThemeError(TomlError):
    """A theme file cannot be read. The message names the file, the line and the key."""


def load_theme(
    path: str | PathLike[str], load_atlas: Callable[[Path], UIAtlas] = UIAtlas.load
) -> Theme:
    """Reads a TOML file of changes to the default theme."""
    file = TomlFile(path, ThemeError)
    with file.at("version"):
        version = whole_to_int(file.data.get("version"))
        if type(version) is not int or version != _VERSION:
            said = "" if version is None else f", not {version!r:.60}"
            raise ValueError(f"A theme file starts with `version = {_VERSION}`{said}.")
    tables = dict.fromkeys(("scheme", "roles", "sounds"), _table)
    readers: _Readers = {"version": int, "atlas": _asset_path, **tables}
    data = _read(file, (), file.data, readers)
    kinds = {f.name: _color for f in fields(Scheme) if isinstance(f.default, Color)}
    numbers = {"radius": _length, "text_size": _text_size}
    scheme = Scheme(**_read(file, ("scheme",), data.get("scheme", {}), {**kinds, **numbers}))
    atlas = None
    if "atlas" in data:
        with file.at("atlas"):
            atlas = load_atlas(file.path.parent / data["atlas"])
    theme = atlas_theme(atlas, scheme) if atlas else default_theme(scheme)
    styles = {role: theme[role] for role in theme.roles}
    for role, table in data.get("roles", {}).items():
        with file.at("roles", role):
            like = _string(_table(table).get("like", role))
            if like not in styles:
                how = "" if "like" in table else ' A new role needs a line such as like = "button".'
                raise ValueError(f"{UnknownNameError('theme role', like, styles)}{how}")
        styles[role] = _style(file, ("roles", role), table, styles[like], atlas)
    cues = {each.name: _asset_path for each in fields(Sounds)}
    return Theme(styles, Sounds(**_read(file, ("sounds",), data.get("sounds", {}), cues)))


def _style(
    file: TomlFile, place: _Place, table: dict[str, Any], style: Style, atlas: UIAtlas | None
) -> Style:
    readers: _Readers = {
        "like": _string,
        "padding": _padding,
        "text_size": _text_size,
        **dict.fromkeys(("gap", "min_width", "min_height"), _length),
        **dict.fromkeys(_STATES, _table),
    }
    values = _read(file, place, table, readers)
    values.pop("like", None)
    for state in _STATES:
        if (given := values.pop(state, None)) is not None:
            look = _look(file, (*place, state), given, style.look(state), atlas)
            style = style.but(**{state: look})
            if atlas and state == "idle" and "element" in given:
                style = sized_for(style, atlas, given["element"])
    return style.but(**values)


def _look(
    file: TomlFile, place: _Place, table: dict[str, Any], look: Look, atlas: UIAtlas | None
) -> Look:
    def back(name: object) -> object:
        if _string(name) == "none":
            return None
        if atlas is None:
            raise ValueError('An element needs an atlas. Name one at the top: atlas = "ui.json".')
        return element(atlas, _string(name))

    of_shape: _Readers = {
        **dict.fromkeys(("fill", "border", "shadow"), _color_or_none),
        **dict.fromkeys(("border_width", "radius"), _length),
    }
    of_look = {"element": back, "color": _color_or_none, "tint": _color, "scale": _length}
    values = _read(file, place, table, {**of_look, **of_shape})
    shape = {key: values.pop(key) for key in of_shape if key in values}
    if "element" in values:
        with file.at(*place):
            if shape:
                raise ValueError(f"Give an element or a shape's {min(shape)!r}, but not both.")
        values["back"] = values.pop("element")
    elif shape:
        values["back"] = replace(look.back if isinstance(look.back, Shape) else Shape(), **shape)
    return replace(look, **values)


def _read(
    file: TomlFile, place: _Place, table: dict[str, Any], readers: _Readers
) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        with file.at(*place, key):
            if key not in readers:
                raise UnknownNameError("key", key, readers)
            values[key] = readers[key](value)
    return values


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"This must be a table, not {value!r:.60}.")
    return value


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"This must be text in quotes, not {value!r:.60}.")
    return value


def _asset_path(value: object) -> str:
    return portable_path(_string(value))


def _color(value: object) -> Color:
    return Color.parse(_string(value))


def _color_or_none(value: object) -> Color | None:
    return None if value == "none" else _color(value)


def _length(value: Any, least: int = 0, most: int = MAX_LENGTH) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise ValueError(f"This must be a number from {least} to {most}, not {value!r:.60}.")
    return float(value)


def _text_size(value: object) -> float:
    return _length(value, 1, MAX_TEXT_SIZE)


def _padding(value: object) -> Insets:
    sides: Any = tuple(map(_length, value if isinstance(value, list) else [value]))
    return Insets.of(sides)
