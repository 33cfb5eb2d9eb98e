"""An input map as plain data, for a settings file."""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import Any

from tussock.values import TussockError, UnknownNameError, control_name

from .binding import Binding, End

_VERSION = 1
# Far more than any pad or keyboard needs, and few enough to read in every tick.
_MOST_CONTROLS = 256


class BindingsError(TussockError, ValueError):
    """Stored bindings that cannot be used. The message names the place."""


def write(
    bindings: Mapping[str, Binding], dead_zone: float | None, shared: list[str]
) -> dict[str, Any]:
    actions = {name: _write_binding(binding) for name, binding in bindings.items()}
    zone = {} if dead_zone is None else {"dead_zone": dead_zone}
    return {
        "version": _VERSION,
        **zone,
        "actions": actions,
        **({"shared": shared} if shared else {}),
    }


def read(data: object, known: Container[str]) -> tuple[dict[str, Binding], float | None, list[str]]:
    """The bindings of the known actions, the dead zone if there is one, and `shared`."""
    if not isinstance(data, Mapping) or type(data.get("version")) is not int:
        raise BindingsError("Stored bindings are a table with a version, as to_data makes.")
    if data["version"] != _VERSION:
        raise BindingsError(
            f"The stored bindings have version {data['version']}, "
            f"and this game reads version {_VERSION}."
        )
    _check_fields("Stored bindings", data, ("version", "dead_zone", "actions", "shared"))
    actions, zone = data.get("actions"), data.get("dead_zone")
    if not isinstance(actions, Mapping):
        raise BindingsError("Stored bindings: 'actions' must be a table of bindings by name.")
    if zone is not None and (type(zone) not in (int, float) or not 0 <= zone < 1):
        raise BindingsError("Stored bindings: 'dead_zone' must be a number from 0 up to 1.")
    shared = data.get("shared", [])
    if not isinstance(shared, list) or not all(isinstance(name, str) for name in shared):
        raise BindingsError("Stored bindings: 'shared' must be a list of actions' names.")
    bindings = {name: _read_binding(name, actions[name]) for name in actions if name in known}
    return bindings, zone, shared


def _write_binding(binding: Binding) -> dict[str, Any]:
    fields = {
        "buttons": [_name(each) for each in binding.buttons],
        "pairs": [[_name(low), _name(high)] for low, high in binding.pairs],
        "stick": _name(binding.stick),
    }
    return {field: value for field, value in fields.items() if value}


def _name(control: End) -> str | None:
    return None if control is None else control_name(control)


def _read_binding(action: str, data: object) -> Binding:
    where = f"The stored binding of {action!r}"
    if not isinstance(data, Mapping):
        raise BindingsError(f"{where} must be a table of buttons, pairs and a stick.")
    _check_fields(where, data, ("buttons", "pairs", "stick"))
    buttons, pairs = data.get("buttons", []), data.get("pairs", [])
    for field, value in (("buttons", buttons), ("pairs", pairs)):
        if not isinstance(value, list | tuple) or len(value) > _MOST_CONTROLS:
            raise BindingsError(f"{where}: {field!r} must be a list of at most {_MOST_CONTROLS}.")
    try:
        return Binding(*buttons, pairs=pairs, stick=data.get("stick"))
    except (ValueError, UnknownNameError) as error:
        raise BindingsError(f"{where}: {error}") from None


def _check_fields(where: str, data: Mapping[Any, Any], fields: tuple[str, ...]) -> None:
    for field in data:
        if field not in fields:
            raise BindingsError(f"{where}: {UnknownNameError('field', field, fields)}")
