"""An input map as plain data, for a settings file."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from typing import Annotated, Any, NamedTuple, TypeAlias, TypedDict

from tussock.data import DataError, Length, Range, StoredAs, TussockError, check_version, from_data
from tussock.values import Control, control_name

from ._binding import Binding, End

_VERSION = 1
# Far more than any pad or keyboard needs, and few enough to read in every tick.
MAX_CONTROLS = 256


class BindingsError(TussockError, ValueError):
    """An error for stored bindings that cannot be used. Its message names the place."""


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
    """Returns the bindings of the known actions, the dead zone if there is one, and `shared`.

    With `on_error`, each bad value is passed to it and left out. Only data that is not bindings of
    this version then raises.
    """

    def report(fault: DataError) -> None:
        error = BindingsError(f"Stored bindings: {fault}")
        if on_error is None:
            raise error from None
        on_error(error)

    if not isinstance(data, Mapping) or type(data.get("version")) not in (int, float):
        raise BindingsError("Stored bindings are a table with a version, as to_data makes.")
    if isinstance(actions := data.get("actions"), Mapping):
        # The other actions may be those of another release or a mod, so they are not checked.
        actions = {name: each for name, each in actions.items() if name in known}
    try:
        check_version(data, _VERSION)
        table = from_data({**data, "actions": actions}, _MapTable, on_error=report)
    except DataError as fault:
        raise BindingsError(f"Stored bindings: {fault}") from None
    return table.get("actions", {}), table.get("dead_zone"), table.get("shared", [])


def _write_binding(binding: Binding) -> dict[str, Any]:
    fields = {
        "buttons": [_name(each) for each in binding.buttons],
        "pairs": [[_name(low), _name(high)] for low, high in binding.pairs],
        "stick": _name(binding.stick),
    }
    return {field: value for field, value in fields.items() if value}


def _name(control: End) -> str | None:
    return None if control is None else control_name(control)


def _read_axis(name: Any) -> Control:
    """Returns a stick's axis or a trigger, which are what a Binding takes as its `stick`."""
    return Binding(stick=name).controls[0]


def _read_button(name: Any) -> Control:
    return Binding(name).buttons[0]


_Button = Annotated[Control, StoredAs(object, _read_button)]


class _Pair(NamedTuple):
    negative: _Button | None
    positive: _Button | None


class _BindingTable(TypedDict, total=False):
    buttons: Annotated[list[_Button], Length(0, MAX_CONTROLS)]
    pairs: Annotated[list[_Pair], Length(0, MAX_CONTROLS)]
    stick: Annotated[Control, StoredAs(object, _read_axis)] | None


def _build_binding(table: Any) -> Binding:
    return Binding(*table.pop("buttons", ()), **table)


class _MapTable(TypedDict, total=False):
    version: int
    dead_zone: Annotated[float, Range(0, below=1)] | None
    actions: dict[str, Annotated[Binding, StoredAs(_BindingTable, _build_binding)]]
    shared: list[str]
