"""The dialog that waits for a key, a button or a stick."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator

from tussock.scenegraph import Input, Offer, Player, Players
from tussock.values import (
    AnyText,
    Control,
    Device,
    Key,
    KeyPressed,
    MousePressed,
    PadAxis,
    PadButton,
    PadMoved,
    PadPressed,
    is_stick,
)

from .. import _strings as strings
from .._widgets.control_labels import control_label
from .._widgets.dialog import Dialog
from .._widgets.text import Label, Paragraph
from .conflicts import Slot

# An axis is chosen by going past the first and coming back within the second, so that it does not
# go on to steer the menu.
_PUSHED, _AT_REST = 0.6, 0.3


def usable_devices(player: Player, players: Players, state: Input) -> list[Device]:
    """The player's own device, and those that nobody holds."""
    others = {each.device for each in players if each.device is not player.device}
    return [each for each in (Device.KEYBOARD, *map(Device.pad, state.pads)) if each not in others]


class CaptureDialog(Dialog):
    """A dialog that answers with the next control that the player uses, or with None.

    Escape or the pad's Back cancels, unless it is one of `defaults_of_slot`, the slot's default
    controls.
    """

    def __init__(
        self,
        player: Player,
        slot: Slot,
        title: AnyText,
        defaults_of_slot: Collection[Control],
        seconds: float,
    ) -> None:
        self._player, self._slot, self._seconds = player, slot, seconds
        self._on_keys = slot.device is Device.KEYBOARD
        self._exits = {Key.ESCAPE, PadButton.BACK}.difference(defaults_of_slot)
        self._deflected: set[tuple[Device, PadAxis]] = set()
        self._pushed: tuple[Device, PadAxis] | None = None
        self._was_accepting_joins = False
        on_pad = strings.PRESS_OR_PUSH if slot.sign else strings.PRESS_BUTTON
        self._hint = Label(role="hint", text_align="center")
        ask = Paragraph(strings.PRESS_KEY if self._on_keys else on_pad, text_align="center")
        super().__init__(ask, self._hint, title=title)
        self._count_down()

    def on_add(self) -> None:
        super().on_add()
        players, state = self.system(Players), self.system(Input)
        # A free pad's A is the player's choice here, and no request for a seat.
        self._was_accepting_joins, players.accepting_joins = players.accepting_joins, False
        self._deflected = {
            (device, axis)
            for device in map(Device.pad, state.pads)
            for axis in PadAxis
            if abs(state.axis(axis, device)) > _AT_REST
        }

    def on_remove(self) -> None:
        if self._was_accepting_joins:
            self.system(Players).accepting_joins = True

    def on_intercept(self, offer: Offer) -> None:
        if not self.is_listening:
            return
        if offer.player is self._player:
            if self._on_keys and offer.player.device is Device.KEYBOARD:
                offer.take_keyboard()
            for control in self._chosen(offer):
                fits = isinstance(control, PadButton | PadAxis) != self._on_keys
                if control in self._exits or (not fits and self._means_cancel(control)):
                    self.close()
                elif fits:
                    self.answer(control)
        offer.take_all()

    def on_update(self, dt: float) -> None:
        self._seconds -= dt
        self.stay_awake()
        if self._seconds <= 0 or not self._player.active:
            self.answer(self._pushed[1] if self._pushed else None)
        else:
            self._count_down()

    def _means_cancel(self, control: Control) -> bool:
        """Whether this control, of the other kind of device, means cancel."""
        clicked = not isinstance(control, Key | PadButton | PadAxis)
        return clicked or control in self._player.input_map["ui_cancel"].controls

    def _chosen(self, offer: Offer) -> Iterator[Control]:
        state = self.system(Input)
        devices = usable_devices(self._player, self.system(Players), state)
        for event in state.events:
            match event:
                case KeyPressed(key, repeat=False) if Device.KEYBOARD in devices:
                    if offer.player.device is not Device.KEYBOARD or event in offer.events:
                        yield key
                case MousePressed(button) if offer.mouse is not None:
                    yield button
                case PadPressed(slot, pad_button) if Device.pad(slot) in devices:
                    yield pad_button
                case PadMoved(slot, axis, value) if Device.pad(slot) in devices:
                    if self._was_pushed_and_released((Device.pad(slot), axis), abs(value)):
                        yield axis

    def _was_pushed_and_released(self, source: tuple[Device, PadAxis], travel: float) -> bool:
        if travel < _AT_REST:
            self._deflected.discard(source)
            return source == self._pushed
        wanted = not self._on_keys and (self._slot.sign or not is_stick(source[1]))
        if wanted and travel > _PUSHED and source not in self._deflected:
            self._pushed = self._pushed or source
        return False

    def _count_down(self) -> None:
        player, seconds = self._player, math.ceil(self._seconds)
        exit_control = Key.ESCAPE if player.device is Device.KEYBOARD else PadButton.BACK
        if exit_control in self._exits:
            name = control_label(exit_control, player)
            self._hint.text = strings.CANCELS_OR_WAIT.format(control=name, seconds=seconds)
        else:
            self._hint.text = strings.WAIT_TO_CANCEL.format(seconds=seconds)
