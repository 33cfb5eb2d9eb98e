"""Settles conflicts between a player's stored bindings and a game's newer defaults."""

from __future__ import annotations

from collections.abc import Container, Mapping

from tussock.values import Control, is_stick

from ._binding import Binding, on_pad

Bindings = Mapping[str, Binding]


def shared_actions(chosen: Bindings, whole: Bindings) -> list[str]:
    """Returns the unchanged actions that already share a control with one that the player chose."""
    return [
        name
        for name, binding in whole.items()
        if name not in chosen
        and any(
            _can_conflict(name, other) and set(binding.controls) & set(chosen[other].controls)
            for other in chosen
        )
    ]


def overlay(defaults: Bindings, chosen: Bindings, shared: Container[str]) -> dict[str, Binding]:
    """Lays the chosen bindings over the defaults. A default gives up a control that was chosen."""
    whole = {**defaults, **chosen}
    for name in (each for each in defaults if each not in chosen and each not in shared):
        for other in (each for each in chosen if _can_conflict(name, each)):
            for control in chosen[other].controls:
                if control in whole[name].controls and control not in defaults[other].controls:
                    used = {
                        c for n, b in whole.items() if _can_conflict(name, n) for c in b.controls
                    }
                    freed = [each for each in defaults[other].controls if each not in used]
                    whole[name] = _give_up(whole[name], control, freed)
    return whole


def _can_conflict(one: str, other: str) -> bool:
    """A menu takes its controls from the game, so `ui_*` actions clash only with one another."""
    return one.startswith("ui_") == other.startswith("ui_")


def _give_up(binding: Binding, control: Control, freed: list[Control]) -> Binding:
    """Removes a control. The last of its kind is swapped for a freed one, or else stays."""
    kind = on_pad(control), is_stick(control)
    sign = next((way for way in (0, -1, 1) if control in binding._side(way)), 0)
    others = (each for each in binding._side(sign) if each and each is not control)
    if any((on_pad(each), False) == kind for each in others):
        return binding._replaced(sign, control, None)
    new = next((each for each in freed if (on_pad(each), is_stick(each)) == kind), None)
    return binding if new is None else binding._replaced(sign, control, new)
