"""Theme files: TOML that lists changes to the default theme."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypedDict, get_args

from tussock.data import (
    DataError,
    Range,
    StoredAs,
    TomlError,
    TomlFile,
    UnknownNameError,
    check_version,
)
from tussock.data.backend import portable_path
from tussock.draw import Font, UIAtlas
from tussock.text import Typeface
from tussock.values import Color

from .atlas import atlas_theme, element, sized_for
from .default import Scheme, default_theme, in_font
from .style import Insets, Look, Shape, Sounds, State, Style, Theme

_VERSION = 1
MAX_LENGTH = 4096
MAX_TEXT_SIZE = 512


class ThemeError(TomlError):
    """The error for a theme file that cannot be read, which names the file, line and key."""


def _color_or_none(text: str) -> Color | None:
    return None if text == "none" else Color.parse(text)


_Length = Annotated[float, Range(0, MAX_LENGTH)]
_TextSize = Annotated[float, Range(1, MAX_TEXT_SIZE)]
_AssetPath = Annotated[str, StoredAs(str, portable_path)]
_OptionalColor = Annotated[
    Color | None, StoredAs(str, _color_or_none, expected='a colour such as "#7ad07a", or "none"')
]


class _LookTable(TypedDict, total=False):
    element: str
    color: _OptionalColor
    tint: Color
    scale: _Length
    fill: _OptionalColor
    border: _OptionalColor
    shadow: _OptionalColor
    border_width: _Length
    pixelated: bool
    radius: _Length


class _RoleTable(TypedDict, total=False):
    like: str
    padding: Annotated[Insets, StoredAs(_Length | tuple[_Length, ...], Insets.of)]
    text_size: _TextSize
    font: _AssetPath
    gap: _Length
    min_width: _Length
    min_height: _Length
    pixelated: bool
    idle: _LookTable
    focused: _LookTable
    pressed: _LookTable
    disabled: _LookTable


class _SchemeTable(TypedDict, total=False):
    text: Color
    panel: Color
    control: Color
    accent: Color
    danger: Color
    meter: Color
    radius: _Length
    text_size: _TextSize
    pixel: bool
    font: _AssetPath


class _SoundsTable(TypedDict, total=False):
    move: _AssetPath
    activate: _AssetPath
    cancel: _AssetPath
    adjust: _AssetPath


class _ThemeTable(TypedDict, total=False):
    version: int
    atlas: _AssetPath
    scheme: _SchemeTable
    roles: dict[str, _RoleTable]
    sounds: _SoundsTable


def load_theme(
    path: str | PathLike[str],
    load_atlas: Callable[[Path], UIAtlas] = UIAtlas.load,
    load_font: Callable[[Path], Font] = Typeface.load,
) -> Theme:
    """Reads a theme from a TOML file of changes to the default theme. Raises ThemeError."""
    file = TomlFile(path, ThemeError)
    with file.at():
        check_version(file.data, _VERSION)
    if "version" not in file.data:
        raise file.error(("version",), f"A theme file starts with `version = {_VERSION}`.")
    table = file.read(_ThemeTable)
    load_font = cache(load_font)

    def with_font(given: Mapping[str, Any], *key: str) -> dict[str, Any]:
        """Returns a table with its font, if it names one, loaded."""
        if "font" not in given:
            return {**given}
        with file.at(*key, "font"):
            return {**given, "font": load_font(file.path.parent / given["font"])}

    scheme = Scheme(**with_font(table.get("scheme", {}), "scheme"))
    with file.at("atlas"):
        atlas = load_atlas(file.path.parent / table["atlas"]) if "atlas" in table else None
    theme = atlas_theme(atlas, scheme) if atlas else default_theme(scheme)
    styles = {role: theme[role] for role in theme.roles}
    for role, changes in table.get("roles", {}).items():
        if (like := changes.get("like", role)) not in styles:
            how = "" if "like" in changes else ' A new role needs a line such as like = "button".'
            problem = f"{UnknownNameError('theme role', like, styles)}{how}"
            raise file.error(
                ("roles", role, "like") if "like" in changes else ("roles", role), problem
            )
        styles[role] = _change_style(
            styles[like], with_font(changes, "roles", role), atlas, file, role
        )
    return Theme(styles, Sounds(**table.get("sounds", {})))


def _change_style(
    style: Style, changes: dict[str, Any], atlas: UIAtlas | None, file: TomlFile, role: str
) -> Style:
    changes.pop("like", None)
    style = in_font(style, changes.pop("font", None))
    for state in get_args(State):
        if (given := changes.pop(state, None)) is not None:
            with file.at("roles", role, state):
                style = style.but(**{state: _change_look(style.look(state), {**given}, atlas)})
            if atlas and state == "idle" and "element" in given:
                style = sized_for(style, atlas, given["element"])
    return style.but(**changes)


def _change_look(look: Look, changes: dict[str, Any], atlas: UIAtlas | None) -> Look:
    shape = {each.name: changes.pop(each.name) for each in fields(Shape) if each.name in changes}
    if "element" in changes:
        if shape:
            raise ValueError(f"Give an element or a shape's {min(shape)!r}, but not both.")
        changes["back"] = _find_element(changes.pop("element"), atlas)
    elif shape:
        changes["back"] = replace(look.back if isinstance(look.back, Shape) else Shape(), **shape)
    return replace(look, **changes)


def _find_element(name: str, atlas: UIAtlas | None) -> object:
    if name == "none":
        return None
    if atlas is None:
        fix = 'Name one at the top: atlas = "ui.json".'
        raise DataError("An element needs an atlas.", fix, ("element",))
    try:
        return element(atlas, name)
    except UnknownNameError as error:
        raise DataError(*ThemeError.explain(error), ("element",)) from error
