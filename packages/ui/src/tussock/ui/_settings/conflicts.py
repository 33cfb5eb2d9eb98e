"""What binding a control would do to the other actions of an input map."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tussock.scenegraph import InputMap
from tussock.values import Control, Device, is_stick

_MENU_ACTIONS = ("ui_up", "ui_down", "ui_left", "ui_right", "ui_confirm", "ui_cancel")


class Slot(NamedTuple):
    """An action, or one end of an axis, on one kind of device."""

    action: str
    sign: int
    device: Device

    def controls(self, bindings: InputMap) -> tuple[Control, ...]:
        return bindings.controls_for(self.action, self.device, self.sign)


class Resolutions(NamedTuple):
    """The slots that have a control now, and the map after a swap or a replacement, if allowed."""

    holders: list[Slot]
    swapped: InputMap | None
    replaced: InputMap | None


def resolutions(
    bindings: InputMap, defaults: InputMap, slots: Iterable[Slot], slot: Slot, control: Control
) -> Resolutions:
    """Returns the ways to bind a control to a slot, none of which leaves another slot empty.

    With no holders, `replaced` is the plain change.
    """
    listed = [each for each in slots if each.device is slot.device]
    holders = [
        each
        for each in _may_conflict_with(listed, slot)
        if control in each.controls(bindings)
        # What the game itself binds twice, it means to.
        and not (control in each.controls(defaults) and control in slot.controls(defaults))
        and not (is_stick(control) and each.action == slot.action)
    ]
    if control in slot.controls(bindings):
        holders = []
    if any(each not in listed for each in holders):
        return Resolutions(holders, None, None)
    alike = (each for each in slot.controls(bindings) if is_stick(each) == is_stick(control))
    old = next(alike, None)
    swapped = replaced = bindings.rebind(slot.action, control, slot.sign)
    spare = all(set(each.controls(bindings)) - {control} for each in holders)
    for holder in holders:
        action, sign, _ = holder
        if spare and control in holder.controls(replaced):
            replaced = replaced.unbind(action, control, sign)
        if old and control in holder.controls(swapped):
            if old in holder.controls(swapped):
                swapped = swapped.unbind(action, control, sign)
            else:
                swapped = swapped.rebind(action, old, sign, replacing=control)
    return Resolutions(holders, swapped if old else None, replaced if spare else None)


def _may_conflict_with(listed: list[Slot], slot: Slot) -> list[Slot]:
    """Returns the slots that cannot share a control. `ui_*` ones clash only with their own kind."""
    in_menus = slot.action.startswith("ui_")
    others = [each for each in listed if each.action.startswith("ui_") == in_menus]
    if in_menus:
        others += [Slot(action, 0, slot.device) for action in _MENU_ACTIONS]
    return [each for each in dict.fromkeys(others) if each != slot]
