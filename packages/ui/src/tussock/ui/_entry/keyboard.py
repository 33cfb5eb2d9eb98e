"""OnScreenKeyboard: typing with a pad, or with the mouse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Unpack
from unicodedata import category, normalize

from tussock.draw import Canvas
from tussock.scenegraph import Offer, Repeat
from tussock.values import AnyText, Key, KeyPressed, PadButton, Signal, TextEntered

from .. import _strings
from .._core.layout import Size
from .._core.menu import Menu
from .._core.options import MenuOptions
from .._core.widget import Widget
from .._layout.lines import Column, Panel, Row
from .._widgets.button import Button
from .editor import DEFAULT_LENGTH, LineEditor
from .field import Field
from .key_handler import has_keyboard_alone
from .layouts import KEYBOARD_LAYOUTS, KeyboardLayout, KeyPage, layout_for

MAX_PANEL_SIZE = 520, 300
_SHORTCUTS: dict[str, tuple[PadButton, AnyText]] = {
    "backspace": (PadButton.X, "X"),
    "space": (PadButton.Y, "Y"),
    "left": (PadButton.LEFT_SHOULDER, "LB"),
    "right": (PadButton.RIGHT_SHOULDER, "RB"),
    "layout": (PadButton.BACK, _strings.CONTROLS["Pad.Back"]),
    "done": (PadButton.START, _strings.CONTROLS["Pad.Start"]),
}
_TRIGGERS = {"shift": ("ui_page_up", "LT"), "page": ("ui_page_down", "RT")}
_HINTS = {name: hint for name, (_, hint) in (_SHORTCUTS | _TRIGGERS).items()} | {"cancel": "B"}
_REPEATING = ("backspace", "left", "right")
_LONE_MARKS = {"\u3099": "゛", "\u309a": "゜"}


class _Key(Button):
    """One key, which types `types`, or else runs the command that its name gives."""

    default_role = "key"
    activate_on = "press"

    def __init__(self, text: AnyText, name: str = "", grow: float = 1, types: str = "") -> None:
        super().__init__(text, name=name, grow=grow)
        self.types = types
        self.hint = _HINTS.get(name, "")
        if name:
            self.role = "key_command"

    def on_activate(self) -> None:
        if isinstance(keyboard := self.ui, OnScreenKeyboard):
            keyboard._keyboard_press(self)

    def on_paint_over(self, canvas: Canvas) -> None:
        if self.hint and not self.context.cells:
            style = self.context.theme["key_hint"]
            if 3 + self.lay_text(self.hint, style=style).width > self.rect.width:
                return  # A long translation is left out of a narrow key.
            color = style.look(self.state).color or self.color
            font = style.font or self.context.font
            canvas.text(self.hint, 3, 2, size=style.text_size, color=color, font=font)


class OnScreenKeyboard(Menu):
    """A menu of keys for typing with a pad or the mouse, which a TextEntry opens by itself.

    It takes a TextEntry's rules, and edits a text of its own. Done submits that and closes it, and
    cancel only closes it. `callback` is connected to `submitted`.
    """

    default_role = "keyboard"
    measure_uses_room = False, False

    def __init__(
        self,
        value: str = "",
        callback: Callable[[str], object] | None = None,
        *,
        placeholder: AnyText = "",
        max_length: int = DEFAULT_LENGTH,
        rewrite: Callable[[str], str] | None = None,
        validator: Callable[[str], object] | None = None,
        layouts: Sequence[KeyboardLayout] = KEYBOARD_LAYOUTS,
        **options: Unpack[MenuOptions],
    ) -> None:
        if not layouts:
            raise ValueError("An on-screen keyboard needs at least one KeyboardLayout.")
        self.submitted: Signal[str] = Signal()
        """Emits the text when the player presses Done."""
        if callback is not None:
            self.submitted.connect(callback)
        editor = LineEditor(value, max_length=max_length, rewrite=rewrite)
        field = self._keyboard_field = Field(editor, placeholder, validator)
        field.active = True
        self._keyboard_layouts, self._keyboard_layout = tuple(layouts), -1
        self._keyboard_page = self._keyboard_shift = 0
        """Shift is off, on for one key, or locked."""
        self._keyboard_repeats = {name: Repeat() for name in _REPEATING}
        self._keyboard_rows = Column(role="key_group", direction="ltr", grow=4, even=True)
        tools = [_Key("⇧", "shift"), _Key("", "page"), _Key("", "layout"), _Key("␣", "space", 4)]
        tools += [_Key("◂", "left"), _Key("▸", "right"), _Key("⌫", "backspace")]
        ends = [_Key(_strings.CANCEL, "cancel"), _Key(_strings.DONE, "done")]
        self._keyboard_keys = {key.name: key for key in tools + ends}
        self._keyboard_keys["layout"].visible = len(layouts) > 1
        panel = Panel(
            field,
            self._keyboard_rows,
            Row(*tools, role="key_group", direction="ltr", align="fill", even=True, grow=1),
            Row(*ends, role="key_group", align="fill", even=True, grow=1),
            role="keyboard_panel",
            anchor="fill",
            max_width=MAX_PANEL_SIZE[0],
            max_height=MAX_PANEL_SIZE[1],
        )
        options.setdefault("closable", True)
        super().__init__(panel, **options)

    @property
    def value(self) -> str:
        """The text that has been typed so far."""
        return self._keyboard_field.editor.text

    def on_grab(self, offer: Offer) -> bool:
        keys, actions = self._keyboard_keys, offer.actions
        if offer.player is self.player:
            self._keyboard_field.blink(offer.dt)
        if has_keyboard_alone(self._keyboard_field, offer.player) and self._keyboard_type(offer):
            return True
        for name, (button, _) in _SHORTCUTS.items():
            pressed, down = offer.pressed(button), offer.down(button)
            if name in _REPEATING and offer.player is self.player:
                held = self.focus is keys[name] and actions.down("ui_confirm")
                confirmed = held and actions.pressed("ui_confirm")
                repeat = self._keyboard_repeats[name]
                pressed = repeat.fires(pressed or confirmed, down or held, offer.dt)
                pressed &= not confirmed
            if pressed:
                keys[name].activate(flash=True)
        for name, (action, _) in _TRIGGERS.items():
            if actions.pressed(action):
                keys[name].activate(flash=True)
        return not self.is_open

    def _keyboard_type(self, offer: Offer) -> bool:
        """Types from a real keyboard, and moves the focus to Done so that Enter submits."""
        editor, typed = self._keyboard_field.editor, False
        for event in offer.events:
            match event:
                case TextEntered(text):
                    editor.insert(text, typed=True)
                case KeyPressed(Key.BACKSPACE):
                    editor.erase(-1)
                case _:
                    continue
            typed = True
        if typed:
            self._keyboard_field.refresh()
            self._keyboard_keys["done"].grab_focus()
        return typed

    def on_add(self) -> None:
        if self._keyboard_layout < 0:
            self.relayout()

    def on_measure(self, width: float, height: float) -> Size:
        # The first layout depends on the language at the time that the keyboard is first shown.
        if self._keyboard_layout < 0 and self.in_tree:
            self._keyboard_layout = layout_for(self._keyboard_layouts, self.context.locale)
            self._keyboard_show()
            rows = self._keyboard_rows.widgets
            middle = rows[len(rows) // 2].widgets
            middle[(len(middle) - 1) // 2].grab_focus()
        return super().on_measure(width, height)

    def _keyboard_press(self, key: _Key) -> None:
        field, shown = self._keyboard_field, self._keyboard_showing()
        match key.name:
            case "shift":
                self._keyboard_shift = (self._keyboard_shift + 1) % 3
            case "page":
                self._keyboard_page = (self._keyboard_page + 1) % len(self._keyboard_pages(0))
            case "layout":
                self._keyboard_layout = (self._keyboard_layout + 1) % len(self._keyboard_layouts)
                self._keyboard_page = self._keyboard_shift = 0
            case "left" | "right":
                field.step(1 if key.name == "right" else -1)
            case "backspace":
                field.editor.erase(-1)
            case "cancel":
                self.send_cancel()
            case "done":
                if field.valid:
                    self.close()
                    self.submitted.emit(self.value)
            case _:
                _type(field.editor, key.types or " ")
                self._keyboard_shift = 2 if self._keyboard_shift == 2 else 0
        field.refresh(refused=key.name == "done")
        if shown != self._keyboard_showing():
            self._keyboard_show()

    def _keyboard_showing(self) -> tuple[int, int, int]:
        return self._keyboard_layout, self._keyboard_page, self._keyboard_shift

    def _keyboard_pages(self, ahead: int) -> tuple[KeyPage, ...]:
        layouts = self._keyboard_layouts
        return layouts[(self._keyboard_layout + ahead) % len(layouts)].pages

    def _keyboard_show(self) -> None:
        """Shows the current page. Keys are relabelled, not replaced, so the focus stays put."""
        pages, keys, shift = self._keyboard_pages(0), self._keyboard_keys, self._keyboard_shift
        keys["shift"].text = "⇧⬆⇪"[shift]
        keys["page"].text = pages[(self._keyboard_page + 1) % len(pages)].label
        keys["page"].visible = len(pages) > 1
        keys["layout"].text = self._keyboard_pages(1)[0].label
        wanted = pages[self._keyboard_page].keys(bool(shift))
        rows = _resize(self._keyboard_rows, len(wanted), _new_row)
        for row, texts in zip(rows, wanted, strict=True):
            for key, text in zip(_resize(row, len(texts), lambda: _Key("")), texts, strict=True):
                assert isinstance(key, _Key)
                mark = category(text[0]).startswith("M")
                key.types, key.text = text, _LONE_MARKS.get(text, "ـ" * mark + text)


def _new_row() -> Row:
    return Row(role="key_group", align="fill", even=True, grow=1)


def _resize(parent: Widget, count: int, make: Callable[[], Widget]) -> list[Widget]:
    for spare in parent.widgets[count:]:
        parent.remove_node(spare)
    for _ in range(count - len(parent.widgets)):
        parent.add_node(make())
    return parent.widgets


def _type(editor: LineEditor, text: str) -> None:
    """Types a key's text. A mark that composes with the letter before it, as in が, is joined."""
    start, caret = editor.beside(-1), editor.caret
    letter = editor.text[start:caret]
    if letter and len(joined := normalize("NFC", letter + text)) == 1:
        editor.select(start, caret)
        editor.insert(joined)
        editor.move_to(editor.caret)
    else:
        editor.insert(text, typed=True)
