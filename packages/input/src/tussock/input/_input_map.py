"""InputMap, which binds named actions to keys, buttons and sticks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeAlias

from tussock.values import Control, Device, UnknownNameError, control_name, is_stick, parse_control

from . import _conflicts, _stored
from ._binding import ANALOG_DOWN, Binding, on_pad

# Each half's keys for up, left, down, right, confirm and cancel, and then for the rest of `ui_*`.
_HALVES = {
    "left": ("W A S D Space Escape", "R F Q E Tab"),
    "right": ("Up Left Down Right Enter Backslash", "PageUp PageDown Comma Period Slash"),
}

Sources: TypeAlias = Binding | Control | str | Sequence[Control | str]


class InputMap(Mapping[str, Binding]):
    """An unchanging mapping from action names to Bindings.

    A button, or a list of them, is short for a Binding of those. Every map has the `ui_*` actions
    unless it declares them again.
    """

    def __init__(
        self, actions: Mapping[str, Sources] | None = None, *, dead_zone: float = 0.15
    ) -> None:
        if not 0 <= dead_zone < 1:
            raise ValueError(f"A dead zone is from 0 up to 1, not {dead_zone}.")
        self.dead_zone = dead_zone
        """The share of a stick's travel that reads as 0. The rest is stretched to reach 1."""
        self._bindings = dict(_ui_bindings())
        for name, sources in (actions or {}).items():
            if isinstance(sources, Binding):
                self._bindings[name] = sources
            elif isinstance(sources, str | int):
                self._bindings[name] = Binding(sources)
            else:
                self._bindings[name] = Binding(*sources)

    @staticmethod
    def default() -> InputMap:
        """Returns a map with `move_x`, `move_y` (arrows, WASD, d-pad, left stick) and `fire`."""
        return InputMap(_default_bindings())

    def merge(self, actions: Mapping[str, Sources]) -> InputMap:
        """Returns a copy with these actions added. One that exists already is replaced whole."""
        return InputMap({**self._bindings, **actions}, dead_zone=self.dead_zone)

    def half(self, side: Literal["left", "right"]) -> InputMap:
        """Returns a copy for one of two players on a keyboard: around WASD, or around the arrows.

        It moves `ui_*`, and `move_x`, `move_y` and `fire` where the map has them, to keys that the
        other half does not use. Merge in the game's other actions. Pads are left alone.
        """
        if side not in _HALVES:
            raise UnknownNameError("half of the keyboard", side, _HALVES)
        main, rest = (keys.split() for keys in _HALVES[side])
        up, left, down, right, confirm, _ = main
        names = ("up", "left", "down", "right", "confirm", "cancel", "page_up", "page_down")
        names_and_keys = zip(
            (*names, "tab_previous", "tab_next", "focus_next"), main + rest, strict=True
        )
        keys = {f"ui_{name}": Binding(key) for name, key in names_and_keys}
        keys["fire"] = Binding(confirm)
        keys["move_x"] = keys["ui_radial_x"] = Binding(pairs=[(left, right)])
        keys["move_y"] = keys["ui_radial_y"] = Binding(pairs=[(up, down)])
        return self.merge(
            {
                name: Binding(
                    *keys[name].buttons,
                    *filter(on_pad, old.buttons),
                    pairs=[*keys[name].pairs, *(p for p in old.pairs if any(map(on_pad, p)))],
                    stick=old.stick,
                )
                for name, old in self.items()
                if name in keys
            }
        )

    def controls_for(self, action: str, device: Device, sign: int = 0) -> tuple[Control, ...]:
        """Returns an action's controls on that kind of device.

        A `sign` of -1 or 1 asks for one end of an axis. The stick comes last, and belongs to both
        ends.
        """
        binding = self._binding(action)
        controls = (*binding._side(sign), binding.stick if sign else None)
        wants_pad = device is not Device.KEYBOARD
        return tuple(each for each in controls if each and on_pad(each) == wants_pad)

    def button_for(self, action: str, device: Device, sign: int = 0) -> Control | None:
        """Returns the first key, button or trigger of `controls_for`, for a prompt."""
        controls = self.controls_for(action, device, sign)
        return next((each for each in controls if not is_stick(each)), None)

    def rebind(
        self,
        action: str,
        control: Control | str,
        sign: int = 0,
        *,
        replacing: Control | str | None = None,
    ) -> InputMap:
        """Returns a copy with `control` in place of `replacing`, or of the first on its device.

        A stick replaces the action's stick. No other action changes.
        """
        new = parse_control(control)
        if replacing is not None:
            old: Control | None = self._bound(action, replacing, sign)
            if is_stick(old) != is_stick(new):
                raise ValueError("A stick can only replace, or be replaced by, another stick.")
        else:
            old = self.button_for(action, _device_of(new), sign)
        return self.merge({action: self._binding(action)._replaced(sign, old, new)})

    def unbind(self, action: str, control: Control | str, sign: int = 0) -> InputMap:
        """Returns a copy in which the action lacks this control. Its last one cannot be removed."""
        old = self._bound(action, control, sign)
        return self.merge({action: self._binding(action)._replaced(sign, old, None)})

    def to_data(self, defaults: InputMap | None = None) -> dict[str, Any]:
        """Returns the map as plain data for JSON, or only what differs from `defaults`.

        A later version's new defaults then reach the actions that the player left alone.
        """
        if defaults is None:
            return _stored.write(self, self.dead_zone, [])
        changed = {name: each for name, each in self.items() if each != defaults.get(name)}
        same_zone = self.dead_zone == defaults.dead_zone
        shared = _conflicts.shared_actions(changed, self)
        return _stored.write(changed, None if same_zone else self.dead_zone, shared)

    def with_data(self, data: object, *, on_error: _stored.OnError | None = None) -> InputMap:
        """Returns a copy with what `to_data` stored laid over it, or raises BindingsError.

        Actions that the data lacks keep their bindings, and those that this map lacks are ignored.
        A default that has since moved onto a control of the player's choice gives it up. With
        `on_error`, each bad value is given to that and left out, and the rest are used.
        """
        bindings, dead_zone, shared = _stored.read(data, self, on_error)
        dead_zone = self.dead_zone if dead_zone is None else dead_zone
        return InputMap(_conflicts.overlay(self, bindings, shared), dead_zone=dead_zone)

    def _bound(self, action: str, name: Control | str, sign: int) -> Control:
        control = parse_control(name)
        if control not in self.controls_for(action, _device_of(control), sign):
            end = f" with sign {sign}" if sign else ""
            raise ValueError(f"{control_name(control)} is not bound to {action!r}{end}.")
        return control

    @property
    def _analog_down(self) -> float:
        """The raw value from which a stick or trigger counts as down."""
        return self.dead_zone + ANALOG_DOWN * (1 - self.dead_zone)

    def _binding(self, action: str) -> Binding:
        if action not in self._bindings:
            raise UnknownNameError("action", action, self._bindings)
        return self._bindings[action]

    def __getitem__(self, action: str) -> Binding:
        return self._bindings[action]

    def __iter__(self) -> Iterator[str]:
        return iter(self._bindings)

    def __len__(self) -> int:
        return len(self._bindings)


def _device_of(control: Control) -> Device:
    return Device.PAD_0 if on_pad(control) else Device.KEYBOARD


@cache
def _default_bindings() -> Mapping[str, Binding]:
    across = [("Left", "Right"), ("A", "D"), ("Pad.Left", "Pad.Right")]
    down = [("Up", "Down"), ("W", "S"), ("Pad.Up", "Pad.Down")]
    return {
        "move_x": Binding(pairs=across, stick="Pad.LeftX"),
        "move_y": Binding(pairs=down, stick="Pad.LeftY"),
        "fire": Binding("Space", "Pad.A"),
    }


@cache
def _ui_bindings() -> Mapping[str, Binding]:
    across, down = (
        [("Left", "Right"), ("Pad.Left", "Pad.Right")],
        [("Up", "Down"), ("Pad.Up", "Pad.Down")],
    )
    return {
        "ui_up": Binding("Up", "Pad.Up"),
        "ui_down": Binding("Down", "Pad.Down"),
        "ui_left": Binding("Left", "Pad.Left"),
        "ui_right": Binding("Right", "Pad.Right"),
        "ui_confirm": Binding("Enter", "Space", "NumpadEnter", "Pad.A"),
        "ui_cancel": Binding("Escape", "Pad.B"),
        "ui_page_up": Binding("PageUp", "Pad.LeftTrigger"),
        "ui_page_down": Binding("PageDown", "Pad.RightTrigger"),
        "ui_tab_previous": Binding("Q", "Pad.LeftShoulder"),
        "ui_tab_next": Binding("E", "Pad.RightShoulder"),
        "ui_focus_next": Binding("Tab"),
        "ui_radial_x": Binding(pairs=across, stick="Pad.LeftX"),
        "ui_radial_y": Binding(pairs=down, stick="Pad.LeftY"),
    }
