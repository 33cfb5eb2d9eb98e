"""Input maps: which keys, buttons and sticks stand behind each named action."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tussock.values import (
    Button,
    Control,
    Device,
    PadAxis,
    PadButton,
    UnknownNameError,
    control_name,
    parse_button,
    parse_control,
)

from .reading import Reading

# How far a stick or trigger must go for its action to count as down.
_ANALOG_DOWN = 0.5


@dataclass(frozen=True, slots=True, init=False)
class Binding:
    """The sources of one action, by id or by name. Of several, the strongest counts.

    Any of `buttons` gives 1. Each of `pairs` is (negative, positive). `stick` is an analog axis,
    which may be a trigger.
    """

    buttons: tuple[Button, ...]
    pairs: tuple[tuple[Button, Button], ...]
    stick: PadAxis | None

    def __init__(
        self,
        *buttons: Button | str,
        pairs: Sequence[tuple[Button | str, Button | str]] = (),
        stick: PadAxis | str | None = None,
    ) -> None:
        if not (buttons or pairs or stick):
            raise ValueError("A binding needs at least one button, pair or stick.")
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise ValueError(f"pairs is a list such as [('Left', 'Right')], not {pairs!r}.")
        axis = None if stick is None else parse_control(stick)
        if axis is not None and not isinstance(axis, PadAxis):
            raise ValueError(f"stick takes an axis such as Pad.LeftX, not {control_name(axis)}.")
        parsed = tuple((parse_button(low), parse_button(high)) for low, high in pairs)
        object.__setattr__(self, "buttons", tuple(map(parse_button, buttons)))
        object.__setattr__(self, "pairs", parsed)
        object.__setattr__(self, "stick", axis)

    @property
    def controls(self) -> tuple[Control, ...]:
        """Every button, end of a pair and stick."""
        ends = (end for pair in self.pairs for end in pair)
        return (*self.buttons, *ends, *(() if self.stick is None else (self.stick,)))

    def _read(self, now: Reading, dead_zone: float) -> tuple[float, bool]:
        """The action's value from -1 to 1, and whether it is down."""
        if held := now.held:
            for low, high in self.pairs:
                if value := (high in held) - (low in held):
                    return float(value), True
            if not held.isdisjoint(self.buttons):
                return 1.0, True
        raw = 0.0 if self.stick is None else now.axes.get(self.stick, 0.0)
        if abs(raw) <= dead_zone:
            return 0.0, False
        size = (abs(raw) - dead_zone) / (1 - dead_zone)
        return math.copysign(size, raw), size >= _ANALOG_DOWN


Sources: TypeAlias = Binding | Button | str | Sequence[Button | str]


class InputMap(Mapping[str, Binding]):
    """Bindings by action name. A button, or a list of them, is short for a Binding of those.

    Every map has the `ui_*` actions unless it redeclares them. A stick's first `dead_zone` of
    travel reads as 0, and the rest is stretched to reach 1.
    """

    def __init__(
        self, actions: Mapping[str, Sources] | None = None, *, dead_zone: float = 0.15
    ) -> None:
        if not 0 <= dead_zone < 1:
            raise ValueError(f"A dead zone is from 0 up to 1, not {dead_zone}.")
        self.dead_zone = dead_zone
        self._bindings = _ui_bindings()
        for name, sources in (actions or {}).items():
            if isinstance(sources, Binding):
                self._bindings[name] = sources
            elif isinstance(sources, str | int):
                self._bindings[name] = Binding(sources)
            else:
                self._bindings[name] = Binding(*sources)

    @staticmethod
    def default() -> InputMap:
        """Adds `move_x` and `move_y` (arrows, WASD, d-pad, left stick) and `fire` (Space, A)."""
        across = [("Left", "Right"), ("A", "D"), ("Pad.Left", "Pad.Right")]
        down = [("Up", "Down"), ("W", "S"), ("Pad.Up", "Pad.Down")]
        return InputMap(
            {
                "move_x": Binding(pairs=across, stick="Pad.LeftX"),
                "move_y": Binding(pairs=down, stick="Pad.LeftY"),
                "fire": ["Space", "Pad.A"],
            }
        )

    def merge(self, actions: Mapping[str, Sources]) -> InputMap:
        """A copy with these actions added. One that exists already is replaced whole."""
        return InputMap({**self._bindings, **actions}, dead_zone=self.dead_zone)

    def button_for(self, action: str, device: Device, direction: int = 0) -> Button | None:
        """The first button of that device's kind, for a prompt. -1 or 1 asks for a pair's end."""
        binding = self._binding(action)
        buttons = [pair[direction > 0] for pair in binding.pairs] if direction else binding.buttons
        wants_pad = device is not Device.KEYBOARD
        return next((each for each in buttons if isinstance(each, PadButton) == wants_pad), None)

    @property
    def _analog_down(self) -> float:
        """The raw value from which a stick or trigger counts as down."""
        return self.dead_zone + _ANALOG_DOWN * (1 - self.dead_zone)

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


def _ui_bindings() -> dict[str, Binding]:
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
        "ui_page_up": Binding("PageUp", stick="Pad.LeftTrigger"),
        "ui_page_down": Binding("PageDown", stick="Pad.RightTrigger"),
        "ui_tab_previous": Binding("Q", "Pad.LeftShoulder"),
        "ui_tab_next": Binding("E", "Pad.RightShoulder"),
        "ui_focus_next": Binding("Tab"),
        "ui_radial_x": Binding(pairs=across, stick="Pad.LeftX"),
        "ui_radial_y": Binding(pairs=down, stick="Pad.LeftY"),
    }
