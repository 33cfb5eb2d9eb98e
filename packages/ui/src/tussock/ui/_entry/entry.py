"""TextEntry: a line that the player types in."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Unpack

from tussock.draw import Canvas
from tussock.scenegraph import Offer, Player
from tussock.values import AnyText, Device, Key, KeyPressed, MousePressed, Rect, Signal, TextEdited

from .._core.layout import Size
from .._core.menu import Menu
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .._widgets.text import check_text
from .editor import DEFAULT_LENGTH, LineEditor
from .field import Field
from .keyboard import OnScreenKeyboard
from .layouts import KEYBOARD_LAYOUTS, KeyboardLayout
from .typist import Typist, has_keyboard_alone

_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_REACH = 0.4, 4


class TextEntry(Widget):
    """`callback` is connected to `submitted`. A pad's player gets an OnScreenKeyboard.

    `rewrite` changes what is typed or pasted. While `validator` says no to the whole text, the
    field is marked and cannot be submitted.

    A player who has the keyboard alone, in a menu that takes all their input, types as soon as
    it has the focus. Anyone else first confirms or clicks.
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
        self.submitted: Signal[str] = Signal()
        if callback is not None:
            self.submitted.connect(callback)
        check_text(caption)
        check_text(placeholder)
        editor = LineEditor(value, max_length=max_length, rewrite=rewrite)
        self._entry_field = Field(editor, placeholder, validator)
        self._entry_caption, self._entry_layouts = caption, tuple(layouts)
        self._entry_told, self._entry_keys = editor.text, Typist()
        self._entry_typist: Player | None = None
        self._entry_keyboard: OnScreenKeyboard | None = None
        self._entry_clicks, self._entry_click_x, self._entry_click_age = 0, 0.0, math.inf
        if caption:
            options.setdefault("role", "row")
        super().__init__(self._entry_field, **options)

    @property
    def value(self) -> str:
        """Setting it cleans it, cuts it to `max_length` and forgets the history."""
        return self._entry_field.editor.text

    @value.setter
    def value(self, value: str) -> None:
        if value != self.value:
            self._entry_field.editor.reset(value)
            self._entry_field.refresh()
            self._entry_told = self.value

    @property
    def caption(self) -> AnyText | None:
        return self._entry_caption or self._entry_field.placeholder or None

    @property
    def valid(self) -> bool:
        return self._entry_field.valid

    @property
    def selection(self) -> tuple[int, int]:
        """Where it began and where the caret is, as indices into `value`. They may be equal."""
        editor = self._entry_field.editor
        return editor.anchor, editor.caret

    @selection.setter
    def selection(self, ends: tuple[int, int]) -> None:
        self._entry_field.editor.select(*ends)
        self._entry_field.refresh()

    @property
    def is_typing(self) -> bool:
        """Whether it has the real keyboard."""
        return self._entry_field.active and bool(self.ui and self.ui.is_listening)

    @property
    def keyboard(self) -> OnScreenKeyboard | None:
        """Its on-screen keyboard, while that is open."""
        return self._entry_keyboard

    def edit(self) -> None:
        """Takes the focus, and has its player type: on the screen, if they hold a pad."""
        self.grab_focus()
        player = self.player
        if player and player.device is Device.KEYBOARD:
            self._entry_engage(player)
        else:
            self.open_keyboard()

    def open_keyboard(self) -> None:
        """Covers its menu with the on-screen keyboard, whatever the player holds."""
        self.grab_focus()
        field, editor = self._entry_field, self._entry_field.editor
        if self._entry_keyboard is None and self.ui:
            self._entry_release()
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
            self._entry_release()
            self._entry_drop_keyboard()

    def on_grab(self, offer: Offer) -> bool:
        field, menu, player = self._entry_field, self.ui, offer.player
        assert isinstance(menu, Menu)
        if self._entry_typist and self._entry_typist.device is not Device.KEYBOARD:
            self._entry_release()
        if player.device is not Device.KEYBOARD:
            field.active &= bool(self._entry_typist) or player is not self.player
            return False
        if self._entry_typist not in (None, player):
            return True
        unasked = menu.modal and not menu.passes and has_keyboard_alone(field, player)
        if not (offer.has_text and (unasked or self._entry_typist)):
            self._entry_release()
            return False
        offer.take_keyboard()
        field.active = True
        field.blink(offer.dt)
        self._entry_click_age += offer.dt
        if self._entry_click_age < _DOUBLE_CLICK_SECONDS:
            self.stay_awake()
        for press in self._entry_keys.read(field, offer):
            if press is None:
                self._entry_engage(player)
                self._entry_tell()
            elif self._entry_leave_by(press, menu, unasked):
                break
            if not (self.focused and self.ui is menu and menu.is_listening):
                break
        for event in offer.events:
            if isinstance(event, MousePressed) and self.ui is menu:
                under = menu.widget_at(event.x, event.y)
                if under is None or self not in under.lineage():
                    self._entry_release()
        return True

    def on_pointer_down(self, x: float, y: float) -> bool:
        field, player = self._entry_field, self.player
        if not (self.focused and player and player.device is Device.KEYBOARD):
            return False
        again = self._entry_click_age < _DOUBLE_CLICK_SECONDS
        again &= abs(x - self._entry_click_x) <= _DOUBLE_CLICK_REACH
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
        self._entry_engage(player)
        return True

    def on_pointer_move(self, x: float, y: float) -> None:
        field = self._entry_field
        if self._entry_clicks == 1:
            field.editor.move_to(field.index_at(x - field.x), extend=True)
            field.refresh()

    def on_measure(self, width: float, height: float) -> Size:
        lead = self._entry_lead()
        wide, high = self._entry_field.measure(max(width - lead, 0), height)
        return lead + wide, high

    def on_arrange(self) -> None:
        inner, field = self.inner, self._entry_field
        lead = min(self._entry_lead(), max(inner.width - field.measure(0)[0], inner.width / 2))
        if lead:
            # Fields in one column line up, as long as their captions leave them the room.
            lead = max(lead, inner.width - field.measure()[0])
        room = Rect(inner.x + lead, inner.y, inner.width - lead, inner.height)
        self.place(field, room, fill_x=True)

    def on_paint(self, canvas: Canvas) -> None:
        if self._entry_caption:
            width = self.inner.width - self._entry_field.width - self.style.gap
            room = Rect(self.inner.x, self.inner.y, max(width, 0), self.inner.height)
            self.paint_text(canvas, self._entry_caption, self.mirrored(room))

    def _entry_lead(self) -> float:
        caption = self._entry_caption
        return math.ceil(self.lay_text(caption).width) + self.style.gap if caption else 0

    def _entry_leave_by(self, press: KeyPressed, menu: Menu, unasked: bool) -> bool:
        """The keys that lead out are fixed, as a player's own may be letters."""
        match press.key:
            case Key.UP | Key.DOWN:
                self._entry_release()
                menu.send_step(0, 1 if press.key is Key.DOWN else -1, repeat=press.repeat)
            case Key.TAB:
                back = self._entry_keys.shift
                self._entry_release()
                menu.send_tab(back=back)
            case Key.ESCAPE if not press.repeat:
                self._entry_release()
                if unasked:
                    menu.send_cancel()
            case Key.ENTER | Key.NUMPAD_ENTER if not press.repeat:
                self._entry_field.refresh(refused=True)
                if self.valid:
                    self._entry_release()
                    self.submitted.emit(self.value)
            case _:
                return False
        return True

    def _entry_engage(self, player: Player) -> None:
        self._entry_typist, self.holds_focus = player, True
        self._entry_field.active = True
        self._entry_field.refresh()

    def _entry_release(self) -> None:
        self._entry_typist, self.holds_focus = None, False
        self._entry_field.active = False
        self._entry_field.compose(TextEdited(""))
        self._entry_keys.forget()

    def _entry_tell(self) -> None:
        if self.value != self._entry_told:
            self._entry_told = self.value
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
