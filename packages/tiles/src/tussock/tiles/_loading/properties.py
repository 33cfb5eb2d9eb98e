"""Custom properties, and the classes of a Tiled project, which hold the values that maps omit."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from tussock.data.backend import FolderListing

from .._data.properties import ObjectRef, Properties
from . import limits
from .element import Element, Source, short_repr, to_bool, to_color, to_float, to_integer
from .files import Files, parse, why_unreadable

_URL = re.compile(r"[a-z][a-z0-9+.-]+:", re.I)
_ZEROS: Mapping[str, object] = {"string": "", "int": 0, "float": 0.0, "bool": False}
_TYPES = (*_ZEROS, "color", "file", "object")


class PropertyReader:
    def __init__(self, files: Files, root: Element) -> None:
        self._files = files
        self._root = root
        self._none = Properties()
        self._defaults: dict[str, Properties] = {}
        self._expanding: list[str] = []
        self._copied = 0

    def stated(self, owner: Element) -> Properties:
        """Returns the properties that the element itself lists."""
        if owner.child("properties") is None:
            return self._none
        return Properties(self._members(owner, self._none, 0))

    def of(self, owner: Element, class_name: str) -> Properties:
        return self.inherit(owner, class_name, self.stated(owner))

    def inherit(self, owner: Element, class_name: str, *sets: Properties) -> Properties:
        """The members of a class, then each set in turn over them."""
        filled = [each for each in (self._class(class_name, owner, 0), *sets) if each]
        if len(filled) == 1 and not filled[0].class_name:
            return filled[0]
        return Properties(self._merge(owner, *filled)) if filled else self._none

    def _merge(self, owner: Element, *sets: Mapping[str, Any]) -> dict[str, Any]:
        self._copied += sum(map(len, sets))
        if self._copied > limits.MAX_INHERITED_PROPERTIES:
            raise owner.error(
                f"The map inherits more than the limit of {limits.MAX_INHERITED_PROPERTIES:,} "
                "properties from templates, tiles and classes."
            )
        merged: dict[str, Any] = {}
        for each in sets:
            merged.update(each.items())
        return merged

    def _members(self, owner: Element, defaults: Properties, depth: int) -> dict[str, Any]:
        declared = self._classes.get(defaults.class_name, {}) if defaults.class_name else {}
        values = {}
        for holder in owner.each("properties"):
            for element in holder.each("property"):
                name = element.string("name")
                values[name] = self._value(element, declared.get(name), defaults.get(name), depth)
        return values

    def _value(self, element: Element, declared: Element | None, default: Any, depth: int) -> Any:
        """Returns a property's value. `declared` is the project's member, for a type JSON omits."""
        if depth > limits.MAX_NESTING:
            raise element.error(
                f"Classes are nested deeper than the limit of {limits.MAX_NESTING}."
            )
        value = element.attributes.get("value")
        typed = element if element.has("type") or declared is None else declared
        kind = typed.string("type")
        if kind == "class" or (not kind and isinstance(value, dict)):
            class_name = typed.string("propertytype")
            if not isinstance(default, Properties) or default.class_name != class_name:
                default = self._class(class_name, element, depth + 1)
            members = self._members(element, default, depth + 1)
            return Properties(self._merge(element, default, members), class_name)
        if kind == "list" or (not kind and isinstance(value, list)):
            return tuple(
                [self._value(item, None, None, depth + 1) for item in element.each("item")]
            )
        if value is None:
            value = element.content  # Text of several lines is not written as an attribute.
        if kind in _TYPES:
            return self._scalar(element, kind, value)
        if kind:
            self._files.warn(
                element, f"The property type {short_repr(kind)} is unknown, so not parsed."
            )
        return self._scalar(element, "float", value) if isinstance(value, float) else value

    def _scalar(self, element: Element, kind: str, value: Any) -> Any:
        if value == "" or (kind == "object" and to_integer(value) == 0):
            return _ZEROS.get(kind)
        result: object = None
        match kind:
            case "string" if not isinstance(value, dict | list):
                result = str(value).lower() if isinstance(value, bool) else str(value)
            case "int":
                result = to_integer(value)
            case "float":
                result = to_float(value)
            case "bool":
                result = to_bool(value)
            case "color":
                result = to_color(value)
            case "file" if isinstance(value, str):
                result = value if _URL.match(value) else self._files.find(element, value)
            case "object" if number := to_integer(value):
                result = ObjectRef(number)
        if result is None:
            name = short_repr(element.string("name"))
            raise element.error(f"The property {name} is {short_repr(value)}, not a valid {kind}.")
        return result

    def _class(self, name: str, user: Element, depth: int) -> Properties:
        """A class's members at their defaults: none, if no project defines it."""
        if not name:
            return self._none
        if name not in self._defaults:
            if name in self._expanding:
                names = " -> ".join([*self._expanding, name])
                raise user.error(f"These classes hold one another in a cycle: {names}.")
            self._expanding.append(name)
            members = self._classes.get(name, {})
            values = {key: self._value(each, None, None, depth) for key, each in members.items()}
            self._defaults[name] = Properties(values, name)
            self._expanding.pop()
        return self._defaults[name]

    @cached_property
    def _classes(self) -> dict[str, dict[str, Element]]:
        """The members of each class in the nearest project. A map with no classes never looks."""
        path = self._project()
        if path is None:
            return {}
        project = parse(Source(path, self._root), "project")
        return {
            custom.string("name"): {member.string("name"): member for member in custom.children}
            for custom in project.children
            if custom.choice("type", ("enum", "class")) == "class"
        }

    def _project(self) -> Path | None:
        for folder in self._root.source.path.parents:
            names = [
                name
                for name in FolderListing(folder).names.values()
                if name.endswith(".tiled-project")
                and not name.startswith("._")  # What macOS leaves beside each file in a zip.
                and not why_unreadable(folder / name)
            ]
            if len(names) > 1:
                problem = f"{folder} has several projects. Classes are taken from {names[0]}."
                self._files.warn(self._root, problem)
            if names:
                return folder / names[0]
        return None
