"""TextEntry: a line that the player types in."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Unpack

from tussock.draw import Canvas
from tussock.scenegraph import Host, Offer, Player
from tussock.values import AnyText, Device, Key, KeyPressed, MousePressed, Rect, Signal, TextEdited

from .._core.layout import Size
from .._core.menu import Menu
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .._widgets.text import check_text
from .editor import DEFAULT_LENGTH, LineEditor
from .field import Field
from .key_handler import KeyHandler, has_keyboard_alone
from .keyboard import OnScreenKeyboard
from .layouts import KEYBOARD_LAYOUTS, KeyboardLayout

_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_PIXELS = 0.4, 4


class TextEntry(Widget):
    """A field in which a player types one line of text, with a keyboard or a pad.

    `callback` is connected to `submitted`. A pad's player gets an OnScreenKeyboard.

    `rewrite` changes what is typed or pasted. While `validator` says no to the whole text, the
    field is marked and cannot be submitted.

    A player who has the keyboard alone, in a menu that takes all their input, types as soon as it
    has the focus. Anyone else first confirms or clicks.
    """

    default_role = "entry"
    focusable = True
    measure_uses_room = False, False

    def __init__(
        self,
        value: str = "",
        callback: Callable[[str], object] | None = None,
        *,
        caption: AnyText = "",
        placeholder: AnyText = "",
        max_length: int = DEFAULT_LENGTH,
        rewrite: Callable[[str], str] | None = None,
        validator: Callable[[str], object] | None = None,
        layouts: Sequence[KeyboardLayout] = KEYBOARD_LAYOUTS,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.changed: Signal[str] = Signal()
        """Emits the text whenever the player changes it."""
        self.submitted: Signal[str] = Signal()
        """Emits the text when the player presses Enter, or Done on the on-screen keyboard."""
        if callback is not None:
            self.submitted.connect(callback)
        check_text(caption)
        check_text(placeholder)
        editor = LineEditor(value, max_length=max_length, rewrite=rewrite)
        self._entry_field = Field(editor, placeholder, validator)
        self._entry_caption, self._entry_layouts = caption, tuple(layouts)
        self._entry_emitted, self._entry_keys = editor.text, KeyHandler()
        self._entry_typing_player: Player | None = None
        self._entry_keyboard: OnScreenKeyboard | None = None
        self._entry_clicks, self._entry_click_x, self._entry_click_age = 0, 0.0, math.inf
        if caption:
            options.setdefault("role", "row")
        super().__init__(self._entry_field, **options)

    @property
    def value(self) -> str:
        """The text. Setting it cleans it, cuts it to `max_length` and forgets the history."""
        return self._entry_field.editor.text

    @value.setter
    def value(self, value: str) -> None:
        if value != self.value:
            self._entry_field.editor.reset(value)
            self._entry_field.refresh()
            self._entry_emitted = self.value

    @property
    def caption(self) -> AnyText | None:
        return self._entry_caption or self._entry_field.placeholder or None

    @property
    def valid(self) -> bool:
        """Whether `validator` accepts the text, so that it can be submitted."""
        return self._entry_field.valid

    @property
    def selection(self) -> tuple[int, int]:
        """The selection's anchor and the caret, as indices into `value`. They may be equal."""
        editor = self._entry_field.editor
        return editor.anchor, editor.caret

    @selection.setter
    def selection(self, ends: tuple[int, int]) -> None:
        self._entry_field.editor.select(*ends)
        self._entry_field.refresh()

    @property
    def is_typing(self) -> bool:
        """Whether the real keyboard is typing in it."""
        return self._entry_field.active and bool(self.ui and self.ui.is_listening)

    @property
    def keyboard(self) -> OnScreenKeyboard | None:
        """Its on-screen keyboard while that is open, or else None."""
        return self._entry_keyboard

    def edit(self) -> None:
        """Takes the focus and starts typing, on the on-screen keyboard if its player has a pad."""
        self.grab_focus()
        player = self.player
        if player and player.device is Device.KEYBOARD:
            self._entry_start_typing(player)
        else:
            self.open_keyboard()

    def open_keyboard(self) -> None:
        """Covers its menu with the on-screen keyboard, whatever the player holds."""
        self.grab_focus()
        field, editor = self._entry_field, self._entry_field.editor
        if self._entry_keyboard is None and self.ui:
            self._entry_stop_typing()
            keyboard = self._entry_keyboard = OnScreenKeyboard(
                self.value,
                self._entry_accept,
                placeholder=self.caption or "",
                max_length=editor.max_length,
                rewrite=editor.rewrite,
                validator=field.validator,
                layouts=self._entry_layouts,
            )
            keyboard.input_owner = self.player
            keyboard.closed.connect(self._entry_drop_keyboard)
            self.ui.add_node(keyboard)

    def on_activate(self) -> None:
        self.edit()

    def on_focus(self, focused: bool) -> None:
        # With a caption, the whole row shows the focus.
        self._entry_field.show_as(focused=focused and not self._entry_caption)
        if not focused:
            self._entry_stop_typing()
            self._entry_drop_keyboard()

    def on_grab(self, offer: Offer) -> bool:
        field, menu, player = self._entry_field, self.ui, offer.player
        assert isinstance(menu, Menu)
        if self._entry_typing_player and self._entry_typing_player.device is not Device.KEYBOARD:
            self._entry_stop_typing()
        if player.device is not Device.KEYBOARD:
            field.active &= bool(self._entry_typing_player) or player is not self.player
            return False
        if self._entry_typing_player not in (None, player):
            return True
        types_at_once = menu.modal and not menu.passes and has_keyboard_alone(field, player)
        if not (offer.has_text and (types_at_once or self._entry_typing_player)):
            self._entry_stop_typing()
            return False
        offer.take_keyboard()
        field.active = True
        field.blink(offer.dt)
        if host := self.find_system(Host):
            host.set_text_area(menu.to_screen(field))
        self._entry_click_age += offer.dt
        if self._entry_click_age < _DOUBLE_CLICK_SECONDS:
            self.stay_awake()
        for press in self._entry_keys.read(field, offer):
            if press is None:
                self._entry_start_typing(player)
                self._entry_emit_change()
            elif self._entry_handle_exit_key(press, menu, types_at_once):
                break
            if not (self.focused and self.ui is menu and menu.is_listening):
                break
        for event in offer.events:
            if isinstance(event, MousePressed) and self.ui is menu:
                under = menu.widget_at(event.x, event.y)
                if under is None or self not in under.lineage():
                    self._entry_stop_typing()
        return True

    def on_pointer_down(self, x: float, y: float) -> bool:
        field, player = self._entry_field, self.player
        if not (self.focused and player and player.device is Device.KEYBOARD):
            return False
        again = self._entry_click_age < _DOUBLE_CLICK_SECONDS
        again &= abs(x - self._entry_click_x) <= _DOUBLE_CLICK_PIXELS
        self._entry_clicks = self._entry_clicks + 1 if again else 1
        self._entry_click_x, self._entry_click_age = x, 0.0
        field.compose(TextEdited(""))
        index = field.index_at(x - field.x)
        if self._entry_clicks == 1:
            field.editor.move_to(index, extend=self._entry_keys.shift)
        elif self._entry_clicks == 2:
            field.editor.select_word(index)
        else:
            field.editor.select_all()
        self._entry_start_typing(player)
        return True

    def on_pointer_move(self, x: float, y: float) -> None:
        field = self._entry_field
        if self._entry_clicks == 1:
            field.editor.move_to(field.index_at(x - field.x), extend=True)
            field.refresh()

    def on_measure(self, width: float, height: float) -> Size:
        caption_width = self._entry_caption_width()
        wide, high = self._entry_field.measure(max(width - caption_width, 0), height)
        return caption_width + wide, high

    def on_arrange(self) -> None:
        inner, field = self.inner, self._entry_field
        caption_width = min(
            self._entry_caption_width(), max(inner.width - field.measure(0)[0], inner.width / 2)
        )
        if caption_width:
            # Fields in one column line up, as long as their captions leave them the room.
            caption_width = max(caption_width, inner.width - field.measure()[0])
        room = Rect(inner.x + caption_width, inner.y, inner.width - caption_width, inner.height)
        self.place(field, room, fill_x=True)

    def on_paint(self, canvas: Canvas) -> None:
        if self._entry_caption:
            width = self.inner.width - self._entry_field.width - self.style.gap
            room = Rect(self.inner.x, self.inner.y, max(width, 0), self.inner.height)
            self.paint_text(canvas, self._entry_caption, self.mirrored(room))

    def _entry_caption_width(self) -> float:
        caption = self._entry_caption
        return math.ceil(self.lay_text(caption).width) + self.style.gap if caption else 0

    def _entry_handle_exit_key(self, press: KeyPressed, menu: Menu, types_at_once: bool) -> bool:
        """Acts on a key that leaves the field. These are fixed, as bound ones may be letters."""
        match press.key:
            case Key.UP | Key.DOWN:
                self._entry_stop_typing()
                menu.send_step(0, 1 if press.key is Key.DOWN else -1, repeat=press.repeat)
            case Key.TAB:
                back = self._entry_keys.shift
                self._entry_stop_typing()
                menu.send_tab(back=back)
            case Key.ESCAPE if not press.repeat:
                self._entry_stop_typing()
                if types_at_once:
                    menu.send_cancel()
            case Key.ENTER | Key.NUMPAD_ENTER if not press.repeat:
                self._entry_field.refresh(refused=True)
                if self.valid:
                    self._entry_stop_typing()
                    self.submitted.emit(self.value)
            case _:
                return False
        return True

    def _entry_start_typing(self, player: Player) -> None:
        self._entry_typing_player, self.holds_focus = player, True
        self._entry_field.active = True
        self._entry_field.refresh()

    def _entry_stop_typing(self) -> None:
        self._entry_typing_player, self.holds_focus = None, False
        self._entry_field.active = False
        self._entry_field.compose(TextEdited(""))
        self._entry_keys.forget()

    def _entry_emit_change(self) -> None:
        if self.value != self._entry_emitted:
            self._entry_emitted = self.value
            self.changed.emit(self.value)

    def _entry_accept(self, text: str) -> None:
        if text != self.value:
            self.value = text
            self.changed.emit(text)
        self.submitted.emit(self.value)

    def _entry_drop_keyboard(self) -> None:
        keyboard, self._entry_keyboard = self._entry_keyboard, None
        if keyboard:
            keyboard.close()
            keyboard.queue_free()
