"""An input map as plain data, for a settings file."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, TypeAlias

from tussock.values import TussockError, UnknownNameError, control_name

from ._binding import Binding, End

_VERSION = 1
# Far more than any pad or keyboard needs, and few enough to read in every tick.
_MAX_CONTROLS = 256


class BindingsError(TussockError, ValueError):
    """Stored bindings that cannot be used. The message names the place."""


OnError: TypeAlias = Callable[[BindingsError], object]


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


def read(
    data: object, known: Container[str], on_error: OnError | None = None
) -> tuple[dict[str, Binding], float | None, list[str]]:
    """The bindings of the known actions, the dead zone if there is one, and `shared`.

    With `on_error`, a bad value is given to that and left out, and only a bad whole raises.
    """
    report = on_error or _raise
    if not isinstance(data, Mapping) or type(data.get("version")) not in (int, float):
        raise BindingsError("Stored bindings are a table with a version, as to_data makes.")
    if data["version"] != _VERSION:
        raise BindingsError(
            f"The stored bindings have version {data['version']}, "
            f"and this game reads version {_VERSION}."
        )
    _check_fields("Stored bindings", data, ("version", "dead_zone", "actions", "shared"), report)
    actions, zone, shared = data.get("actions"), data.get("dead_zone"), data.get("shared", [])
    if not isinstance(actions, Mapping):
        report(BindingsError("Stored bindings: 'actions' must be a table of bindings by name."))
        actions = {}
    if zone is not None and (type(zone) not in (int, float) or not 0 <= zone < 1):
        report(BindingsError("Stored bindings: 'dead_zone' must be a number from 0 up to 1."))
        zone = None
    if not isinstance(shared, list) or not all(isinstance(name, str) for name in shared):
        report(BindingsError("Stored bindings: 'shared' must be a list of actions' names."))
        shared = shared if isinstance(shared, list) else []
    found = {name: _read_binding(name, actions[name], report) for name in actions if name in known}
    return {name: binding for name, binding in found.items() if binding}, zone, shared


def _write_binding(binding: Binding) -> dict[str, Any]:
    fields = {
        "buttons": [_name(each) for each in binding.buttons],
        "pairs": [[_name(low), _name(high)] for low, high in binding.pairs],
        "stick": _name(binding.stick),
    }
    return {field: value for field, value in fields.items() if value}


def _name(control: End) -> str | None:
    return None if control is None else control_name(control)


def _read_binding(action: str, data: object, report: OnError) -> Binding | None:
    """The binding of the controls that can be read, or None if there are none."""
    where = f"The stored binding of {action!r}"
    if not isinstance(data, Mapping):
        report(BindingsError(f"{where} must be a table of buttons, pairs and a stick."))
        return None
    _check_fields(where, data, ("buttons", "pairs", "stick"), report)

    def listed(field: str) -> Sequence[Any]:
        value = data.get(field, [])
        if isinstance(value, list | tuple) and len(value) <= _MAX_CONTROLS:
            return value
        report(BindingsError(f"{where}: {field!r} must be a list of at most {_MAX_CONTROLS}."))
        return []

    def bound(*buttons: Any, **others: Any) -> Binding | None:
        try:
            return Binding(*buttons, **others)
        except (ValueError, UnknownNameError) as error:
            fault = BindingsError(f"{where}: {error}")
        report(fault)
        return None

    buttons = [each for each in listed("buttons") if bound(each)]
    pairs = [each for each in listed("pairs") if each == [None, None] or bound(pairs=[each])]
    stick = data.get("stick")
    return bound(
        *buttons, pairs=pairs, stick=stick if stick is None or bound(stick=stick) else None
    )


def _check_fields(
    where: str, data: Mapping[Any, Any], fields: tuple[str, ...], report: OnError
) -> None:
    for field in data:
        if field not in fields:
            report(BindingsError(f"{where}: {UnknownNameError('field', field, fields)}"))


def _raise(error: BindingsError) -> None:
    raise error
