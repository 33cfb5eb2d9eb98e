"""One button of the rebinding screen, which names the controls in its slot."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from tussock.draw import Canvas
from tussock.scenegraph import Player
from tussock.values import AnyText, Device, Signal

from .. import _strings as strings
from .._core.layout import Size
from .._widgets.button import Button
from .._widgets.control_labels import control_label
from .conflicts import Slot

BUTTON_WIDTH = 164
_TEXT_SCALES = (1.0, 0.78)


class BindingButton(Button):
    """Shows the controls in one slot. It is named like `jump.keyboard` or `move_x+.pad`."""

    measure_uses_room = False, False

    def __init__(self, slot: Slot, choose: Callable[[Slot], object]) -> None:
        end = ("", "+", "-")[slot.sign]
        column = "keyboard" if slot.device is Device.KEYBOARD else "pad"
        super().__init__(name=f"{slot.action}{end}.{column}", width=BUTTON_WIDTH, padding=(4, 3))
        self.slot = slot
        self._chosen: Signal[Slot] = Signal()
        self._chosen.connect(choose)
        self._brief: AnyText = ""

    def show(self, player: Player) -> None:
        names = [control_label(each, player) for each in self.slot.controls(player.input_map)]
        self.text = self._brief = reduce(_either, names) if names else "—"
        if len(names) > 1:
            self._brief = strings.AND_MORE.format(control=names[0], count=len(names) - 1)

    def on_activate(self) -> None:
        super().on_activate()
        self._chosen.emit(self.slot)

    def on_measure(self, width: float, height: float) -> Size:
        return 0, self.lay_text("—").height

    def on_paint(self, canvas: Canvas) -> None:
        """Draws the controls' names: smaller if they are long, and then only the first."""
        room, size = self.inner, self.style.text_size
        scales = _TEXT_SCALES[:1] if self.style.pixelated else _TEXT_SCALES
        styles = [self.style.but(text_size=round(size * scale)) for scale in scales]
        options = [(text, style) for text in (self.text, self._brief) for style in styles]
        fits = (
            option
            for option in options
            if self.lay_text(option[0], style=option[1]).width <= room.width
        )
        text, style = next(fits, options[-1])
        self.paint_text(canvas, text, room, "center", style=style)


def _either(first: AnyText, second: AnyText) -> AnyText:
    return strings.EITHER.format(first=first, second=second)
