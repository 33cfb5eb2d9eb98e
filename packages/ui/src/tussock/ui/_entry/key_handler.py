"""KeyHandler: turns a real keyboard's events into edits of a Field."""

from __future__ import annotations

from collections.abc import Iterator

from tussock.scenegraph import Host, Offer, Player, Players
from tussock.values import (
    Key,
    KeyPressed,
    KeyReleased,
    TextDropped,
    TextEdited,
    TextEntered,
    control_name,
)

from .field import Field

_SHIFT = frozenset((Key.LEFT_SHIFT, Key.RIGHT_SHIFT))
_CTRL = frozenset((Key.LEFT_CTRL, Key.RIGHT_CTRL))
_ALT = frozenset((Key.LEFT_ALT, Key.RIGHT_ALT))
_SUPER = frozenset((Key.LEFT_SUPER, Key.RIGHT_SUPER))
_MODIFIERS = _SHIFT | _CTRL | _ALT | _SUPER
_LAST_LATIN = "\u024f"


def has_keyboard_alone(field: Field, player: Player) -> bool:
    """Returns whether a letter can only be text, as nobody steers a menu with letters."""
    players = field.find_system(Players)
    alone = players is not None and list(players.on_keyboard) == [player]
    return alone and Key.DOWN in player.input_map["ui_down"].controls


class KeyHandler:
    """Follows the events in order, so a whole chord between two ticks is still a chord."""

    def __init__(self) -> None:
        self._held: set[Key] = set()
        self._last: dict[Key, bool] = {}
        """Whether each key went down or up in its latest event."""
        self._is_stale_repeat = False

    @property
    def shift(self) -> bool:
        return bool(self._held & _SHIFT)

    def forget(self) -> None:
        self._held, self._last, self._is_stale_repeat = set(), {}, False

    def read(self, field: Field, offer: Offer) -> Iterator[KeyPressed | None]:
        """Yields None after each edit or move, and each press that it has no use for."""
        events = offer.events
        self._held = {key for key in _MODIFIERS if offer.down(key) and self._last.get(key, True)}
        for event in reversed(events):
            self._note_modifier(event, backward=True)
        for event in events:
            self._note_modifier(event, backward=False)
            match event:
                case KeyReleased(key):
                    self._last[key] = self._is_stale_repeat = False
                    continue
                case KeyPressed(key, repeat):
                    # The key that opened the menu may still be held, and must not type.
                    self._is_stale_repeat = (
                        repeat and not self._last.get(key) and key not in _MODIFIERS
                    )
                    self._last[key] = not self._is_stale_repeat
                    if field.composing or key in _MODIFIERS:
                        continue
                    if self._is_stale_repeat or not self._press(field, key, offer.player):
                        yield event
                        continue
                case TextEntered(text) | TextDropped(text) if not self._is_stale_repeat:
                    field.compose(TextEdited(""))
                    field.editor.insert(text, typed=isinstance(event, TextEntered))
                case TextEdited():
                    field.compose(event)
                case _:
                    continue
            field.refresh()
            yield None

    def _note_modifier(self, event: object, *, backward: bool) -> None:
        if isinstance(event, KeyPressed | KeyReleased) and event.key in _MODIFIERS:
            pressed = isinstance(event, KeyPressed)
            if pressed != backward or (isinstance(event, KeyPressed) and event.repeat):
                self._held.add(event.key)
            else:
                self._held.discard(event.key)

    def _press(self, field: Field, key: Key, player: Player) -> bool:
        editor, shift = field.editor, self.shift
        ctrl, alt, command = (bool(self._held & keys) for keys in (_CTRL, _ALT, _SUPER))
        match key:
            case Key.LEFT | Key.RIGHT if command:
                to_end = (key is Key.RIGHT) != field.is_rtl_text
                editor.move_to(len(editor.text) if to_end else 0, extend=shift)
            case Key.LEFT | Key.RIGHT:
                field.step(1 if key is Key.RIGHT else -1, word=ctrl or alt, extend=shift)
            case Key.HOME | Key.END:
                editor.move_to(len(editor.text) if key is Key.END else 0, extend=shift)
            case Key.DELETE if shift and editor.selected:
                return self._shortcut(field, "X")
            case Key.BACKSPACE | Key.DELETE:
                editor.erase(1 if key is Key.DELETE else -1, word=ctrl or alt)
            case Key.INSERT if ctrl or shift:
                return self._shortcut(field, "C" if ctrl else "V")
            # Windows reports AltGr as Ctrl with Alt, and that types letters.
            case _ if (ctrl or command) and not alt:
                label = player.key_label(key)
                return self._shortcut(field, label if label <= _LAST_LATIN else control_name(key))
            case _:
                return False
        return True

    def _shortcut(self, field: Field, letter: str) -> bool:
        editor, host = field.editor, field.find_system(Host)
        if letter == "A":
            editor.select_all()
        elif letter == "Y" or (letter == "Z" and self.shift):
            editor.redo()
        elif letter == "Z":
            editor.undo()
        elif letter == "V" and host:
            editor.insert(host.clipboard)
        elif letter in ("C", "X") and host and editor.selected:
            host.clipboard = editor.selected
            if letter == "X":
                editor.erase(1)
        else:
            return False
        return True
