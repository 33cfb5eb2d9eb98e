"""Rebinder: a ready-made screen on which a player changes their controls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Unpack

from tussock.scenegraph import Host, Input, InputMap, Player, Players
from tussock.values import AnyText, Control, Device, Signal, UnknownNameError, parse_control

from .. import _strings as strings
from .._core.options import WidgetOptions
from .._layout.lines import Column, Row
from .._scrolling.scroll import Scroll
from .._widgets.button import Button
from .._widgets.control_labels import control_label
from .._widgets.dialog import Dialog
from .._widgets.text import Label
from .binding_button import BUTTON_WIDTH, BindingButton
from .capture import CaptureDialog, usable_devices
from .conflicts import Slot, resolutions

_COLUMNS = {Device.KEYBOARD: strings.KEYBOARD, Device.PAD_0: strings.GAMEPAD}
MIN_TWO_COLUMN_WIDTH = 480
"""A narrower region shows only the column of the player's own device."""


class Rebinder(Column):
    """A ready-made screen on which a player changes the controls of the actions in `rows`.

    `rows` maps each action to its caption. An axis takes two: negative, then positive.

    It edits the `input_map` of its player. Reset goes back to `defaults`, or on half a keyboard, to
    that half. `reserved` controls are refused, and a wait for a key lasts `timeout` seconds.
    """

    def __init__(
        self,
        rows: Mapping[str, AnyText | tuple[AnyText, AnyText]],
        defaults: InputMap,
        *,
        reserved: Iterable[Control | str] = (),
        timeout: float = 5.0,
        **options: Unpack[WidgetOptions],
    ) -> None:
        if not timeout > 0:
            raise ValueError(f"A timeout is more than 0 seconds, not {timeout}.")
        self.changed: Signal[Player] = Signal()
        """Emits the player after their `input_map` was replaced."""
        self._defaults, self._timeout = defaults, timeout
        names = [reserved] if isinstance(reserved, str) else reserved
        self._reserved = frozenset(map(parse_control, names))
        self._shown: tuple[object, ...] = ()
        self._captions: dict[Slot, AnyText] = {}
        self._buttons: list[BindingButton] = []
        self._headings = {
            device: Label(text, role="hint", text_align="center", width=BUTTON_WIDTH)
            for device, text in _COLUMNS.items()
        }
        lines = Column(gap=4)
        for action, sign, caption in _lines(rows, defaults):
            buttons = [
                BindingButton(Slot(action, sign, device), self._capture) for device in _COLUMNS
            ]
            self._captions |= {button.slot: caption for button in buttons}
            self._buttons += buttons
            lines.add_node(Row(Label(caption, grow=1), *buttons))
        self._scroll = Scroll(lines, grow=1)
        self._header = Row(*self._headings.values(), justify="end")
        self._reset = Button(strings.RESET, self._ask_reset, anchor="center", padding=(14, 3))
        super().__init__(self._header, self._scroll, self._reset, **options)

    def on_add(self) -> None:
        super().on_add()
        self.call_deferred(self._refresh)

    def on_update(self, dt: float) -> None:
        self._refresh()

    def on_arrange(self) -> None:
        super().on_arrange()
        # The headings stand outside what scrolls, and must keep clear of its bar as the rows do.
        self._header.padding = (0, 0, max(self._scroll.width - self._scroll.inner.right, 0), 0)

    def _refresh(self) -> None:
        player, ui = self.player, self.ui
        if player is None or ui is None or not self.in_tree or not ui.visible:
            return
        if not ui.width:
            ui.lay_out()
        devices = usable_devices(player, self.system(Players), self.system(Input))
        scale = abs(ui.world_transform.determinant) ** 0.5
        narrow = ui.width * min(scale, 1) < MIN_TWO_COLUMN_WIDTH - 0.5
        own, kinds = _kind(player.device), set(map(_kind, devices))
        state = (player, player.input_map, own, kinds, narrow)
        if state == self._shown:
            return
        self._shown = state
        for device, heading in self._headings.items():
            heading.visible = device is own or not narrow
        self._header.visible = not narrow
        for button in self._buttons:
            device = button.slot.device
            button.visible, button.enabled = device is own or not narrow, device in kinds
            button.margin = (16 if device is Device.KEYBOARD and not narrow else 0, 0, 0, 0)
            button.show(player)

    def _defaults_of(self, player: Player) -> InputMap:
        return player.lent_map or self._defaults

    def _capture(self, slot: Slot) -> None:
        if player := self.player:
            defaults_of_slot = slot.controls(self._defaults_of(player))
            capture = CaptureDialog(
                player, slot, self._captions[slot], defaults_of_slot, self._timeout
            )
            capture.answered.connect(partial(self._bind, player, slot))
            capture.open_over(self)

    def _bind(self, player: Player, slot: Slot, control: Control | None) -> None:
        if control is None:
            return None
        name, defaults = control_label(control, player), self._defaults_of(player)
        if control not in (*slot.controls(defaults), *slot.controls(player.input_map)):
            if control in self._reserved:
                return self._refuse(strings.RESERVED.format(control=name))
            if self._is_used_by_other_player(player, control):
                return self._refuse(strings.OTHER_PLAYERS.format(control=name))
        holders, swapped, replaced = resolutions(
            player.input_map, defaults, self._captions, slot, control
        )
        if not holders:
            return self._apply(player, replaced)
        if any(each not in self._captions for each in holders):
            return self._refuse(strings.RESERVED.format(control=name))
        # A stick belongs to both ends of an axis, and one name is enough.
        actions = list({each.action: self._captions[each] for each in reversed(holders)}.values())
        if not (swapped or replaced):
            return self._refuse(strings.NEEDED.format(control=name, actions=actions))
        options = {"swap": swapped, "replace": replaced}
        captions = {"swap": strings.SWAP, "replace": strings.REPLACE}
        Dialog.ask(
            self,
            strings.IN_USE.format(control=name, actions=actions),
            {option: captions[option] for option in options if options[option]}
            | {"cancel": strings.CANCEL},
            lambda option: self._apply(player, options.get(option or "")),
            title=self._captions[slot],
        )
        return None

    def _is_used_by_other_player(self, player: Player, control: Control) -> bool:
        """Whether someone else on the same keyboard plays, or works menus, with this key."""
        sharing = self.system(Players).on_keyboard
        listed = {slot.action for slot in self._captions}
        return player in sharing and any(
            control in other.input_map.controls_for(action, Device.KEYBOARD, sign)
            for other in sharing
            if other is not player
            for action in other.input_map
            if action in listed or action.startswith("ui_")
            for sign in (-1, 0, 1)
        )

    def _refuse(self, why: AnyText) -> None:
        Dialog.ask(self, why, {True: strings.OK})

    def _ask_reset(self) -> None:
        if player := self.player:
            defaults = self._defaults_of(player)
            reset = player.input_map.merge({s.action: defaults[s.action] for s in self._captions})
            Dialog.ask(
                self,
                strings.RESET_QUESTION,
                {True: strings.RESET_ANSWER, False: strings.CANCEL},
                lambda yes: self._apply(player, reset if yes else None),
                default=False,
            )

    def _apply(self, player: Player, bindings: InputMap | None) -> None:
        if bindings is not None and bindings != player.input_map:
            player.input_map = bindings
            self.system(Host).remember_bindings(player)
            self._refresh()
            self.changed.emit(player)


def _kind(device: Device | None) -> Device:
    return Device.KEYBOARD if device in (None, Device.KEYBOARD) else Device.PAD_0


def _lines(
    rows: Mapping[str, AnyText | tuple[AnyText, AnyText]], defaults: InputMap
) -> Iterator[tuple[str, int, AnyText]]:
    for action, caption in rows.items():
        if action not in defaults:
            raise UnknownNameError("action", action, defaults)
        is_axis = bool(defaults[action].pairs or defaults[action].stick)
        if (len(caption) if isinstance(caption, tuple) else 0) != (2 if is_axis else 0):
            wanted = "an axis: give two captions" if is_axis else "a button: give one caption"
            raise ValueError(f"{action!r} is {wanted}, not {caption!r}.")
        if isinstance(caption, tuple):
            yield action, -1, caption[0]
            yield action, 1, caption[1]
        else:
            yield action, 0, caption
