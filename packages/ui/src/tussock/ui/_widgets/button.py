"""Button: a widget that calls a function when it is activated."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, Unpack

from tussock.draw import Align, Canvas, Spans
from tussock.scenegraph import Edge, Move, SceneStack
from tussock.values import AnyText, Signal

from .._core.attributes import Content, Shown
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.spans import use_spans
from .._core.widget import Widget
from .text import check_text


class ButtonOptions(WidgetOptions, total=False):
    """The keywords of a Button, for typing a subclass that passes them on."""

    activate_on: Literal["release", "press"]
    text_align: Align
    spans: Spans | None


class Button(Widget):
    """A widget with a caption, which calls `callback` when a player activates it.

    In place of a function, a move such as `Quit()` or an `Edge("play")` is made on the nearest
    SceneStack. It activates when confirm or the mouse is released, unless the focus has moved
    meanwhile. Widgets added to a button are laid over its text. `spans` is the canvas's.
    """

    default_role = "button"
    focusable = True
    measure_uses_room = False, False
    _button_spans: Spans | None = None

    text = Content[AnyText](check_text)
    """The caption on the button."""
    text_align = Shown[Align]()
    """How the caption is aligned across the button."""

    def __init__(
        self,
        text: AnyText = "",
        callback: Callable[[], object] | Move | Edge | None = None,
        **options: Unpack[ButtonOptions],
    ) -> None:
        self.activated: Signal[()] = Signal()
        """Emits when confirm, a click or its hotkey activates the button."""
        if isinstance(callback, Move | Edge):
            self._button_move = callback
            self.activated.connect(self._button_go)
        elif callback is not None:
            self.activated.connect(callback)
        self.text, self.text_align = text, options.pop("text_align", "center")
        self.activate_on = options.pop("activate_on", self.activate_on)
        spans = self._button_spans = options.pop("spans", None)
        super().__init__(**options)  # type: ignore[misc]
        if spans:
            use_spans(self, spans)

    @property
    def caption(self) -> AnyText | None:
        return self.text or None

    def on_activate(self) -> None:
        self.activated.emit()

    def _button_go(self) -> None:
        self.system(SceneStack).go(self._button_move)

    def on_measure(self, width: float, height: float) -> Size:
        layout = self.lay_text(self.text, spans=self._button_spans)
        wide, high = super().on_measure(width, height)
        return max(layout.width, wide), max(layout.height, high)

    def on_paint(self, canvas: Canvas) -> None:
        if self.text:
            room = self.mirrored(self.inner)
            self.paint_text(canvas, self.text, room, self.text_align, spans=self._button_spans)
