"""Dialog: a menu that covers another until it is answered."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self, TypeVar, Unpack

from tussock.draw import Band
from tussock.scenegraph import Node2D, PlayerLayer, WorldView, ancestry
from tussock.values import AnyText, Signal

from .._core.menu import Menu
from .._core.options import MenuOptions
from .._core.widget import Widget
from .._layout.lines import Panel, Row
from .button import Button
from .choices import Choices, captioned
from .text import Label, Paragraph

T = TypeVar("T")


class Dialog(Menu):
    """A menu with a panel over a dimmed screen, which has its player's input until it closes.

    It is used once: closing frees it. The menu behind keeps its focus meanwhile.
    """

    default_role = "shaded"
    default_band = Band.OVERLAY
    covers_view = True
    _dialog_has_own_layer = False

    def __init__(
        self, *children: Node2D, title: AnyText | None = None, **options: Unpack[MenuOptions]
    ) -> None:
        self.answered: Signal[Any] = Signal()
        """Emits once, as the dialog closes, with what `answer` was given or else None."""
        self._dialog_title, self._dialog_done = title, False
        heading = [] if title is None else [Label(title, role="heading", text_align="center")]
        self.panel = Panel(*heading, *children, role="dialog")
        """The Panel that holds the title and the widgets."""
        options.setdefault("closable", True)
        super().__init__(self.panel, **options)

    @staticmethod
    def ask(
        over: Node2D,
        message: AnyText,
        buttons: Choices[T],
        callback: Callable[[T | None], object] | None = None,
        *,
        title: AnyText | None = None,
        default: T | None = None,
        **options: Unpack[MenuOptions],
    ) -> Dialog:
        """Opens a dialog with a message and a row of buttons.

        `callback` gets the value of the button pressed, or None on cancel.

        The focus starts on the button whose value is `default`, or else on the first.
        """
        answers = [_AnswerButton(caption, value) for value, caption in captioned(buttons)]
        row = Row(*answers, even=True, justify="center", visible=bool(answers))
        dialog = Dialog(Paragraph(message, text_align="center"), row, title=title, **options)
        if callback is not None:
            dialog.answered.connect(callback)
        dialog.open_over(over)
        for button in answers:
            if default is not None and button.value == default:
                button.grab_focus()
        return dialog

    @property
    def caption(self) -> AnyText | None:
        return self._dialog_title

    def open_over(self, node: Node2D) -> Self:
        """Opens the dialog over a widget's Menu or Hud, or in its place if that is closed.

        Any other node becomes its parent.
        """
        if self._dialog_done:
            raise RuntimeError(f"{self!r} has closed, and a dialog is used once. Make another.")
        self._dialog_find_parent(node).add_node(self)
        self.visible = True
        self.opened.emit()
        return self

    def answer(self, value: object) -> None:
        """Closes the dialog, and then emits `answered`. Dialogs open over it close first."""
        if self._dialog_done:
            return
        self._dialog_done = True
        for child in self.children:
            if isinstance(child, Dialog):
                child.close()
        super().close()
        (self.parent if self._dialog_has_own_layer and self.parent else self).queue_free()
        self.answered.emit(value)

    def close(self) -> None:
        """Closes and frees the dialog, with None as its answer."""
        self.answer(None)

    def _dialog_find_parent(self, node: Node2D) -> Node2D:
        ui = node.ui if isinstance(node, Widget) else None
        if ui is None or ui.parent is None:
            return ui or node
        layer = next((n for n in ancestry(ui) if isinstance(n, PlayerLayer | WorldView)), None)
        owner = ui.owner
        if isinstance(layer, WorldView) and layer.parent:
            # In the world it would move with the camera, and be in every player's view.
            outside, needs_layer = layer.parent, True
        elif ui.visible:
            return ui
        elif isinstance(ui, Dialog) and ui._dialog_has_own_layer and ui.parent.parent:
            outside, needs_layer = ui.parent.parent, True
        else:
            # A closed menu would hide it.
            outside, needs_layer = ui.parent, False
        self.theme, self.input_owner = self.theme or ui.theme, self.input_owner or owner
        if needs_layer and owner:
            self._dialog_has_own_layer = True
            return outside.add_node(PlayerLayer(owner))
        return outside if needs_layer else self._dialog_find_parent(outside)


class _AnswerButton(Button):
    def __init__(self, text: AnyText, value: object) -> None:
        super().__init__(text, min_width=88)
        self.value = value

    def on_activate(self) -> None:
        super().on_activate()
        if isinstance(dialog := self.ui, Dialog):
            dialog.answer(self.value)
