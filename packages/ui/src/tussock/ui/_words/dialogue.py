"""DialogueBox: a conversation, for one player or for all."""

from __future__ import annotations

import sys
from collections import deque
from typing import Unpack

from tussock.draw import Canvas, Spans
from tussock.scenegraph import Offer
from tussock.values import AnyText, Signal

from .._core.attributes import Shown
from .._core.menu import Menu
from .._core.options import MenuOptions
from .._core.widget import Widget
from .._layout.lines import Column, Panel, Row
from .._widgets.picture import Picture
from .._widgets.text import Label, Paragraph
from .conversation import DialogueChoice, DialogueLine, lines_of
from .typewriter import Typewriter

_WIDEST, _PORTRAIT = 640, 72


class DialogueBox(Menu):
    """Closed until `say`. Confirm or a click completes a page, and then goes on to the next.

    It shows `rows` lines at a time, and `speed` graphemes a second, or with None all at once.
    `anchor` is `bottom` or `top`. `spans` colours tags, as on a canvas.
    """

    def __init__(
        self,
        *,
        rows: int = 3,
        speed: float | None = 45,
        spans: Spans | None = None,
        **options: Unpack[MenuOptions],
    ) -> None:
        if rows < 1 or not (speed is None or speed > 0):
            raise ValueError(f"rows is 1 or more and speed is above 0, not {rows} and {speed}.")
        self.line_started: Signal[DialogueLine] = Signal()
        self.typed: Signal[str] = Signal()
        """What has appeared in this tick, for a voice's blips. A skip emits nothing."""
        self.chosen: Signal[DialogueChoice] = Signal()
        self.finished: Signal[()] = Signal()
        """The last line was read, and the box has closed. `close` alone does not emit it."""
        self.speed = speed
        self._talk_line: DialogueLine | None = None
        self._talk_queue: deque[DialogueLine] = deque()
        self._talk_due = 0.0
        self._talk_turns = 0
        self._talk_text = Typewriter(rows, spans)
        self._talk_speaker = Label(role="dialogue_speaker")
        self._talk_portrait = Picture(
            role="portrait", fit="contain", max_width=_PORTRAIT, max_height=_PORTRAIT
        )
        self._talk_more = _More(role="dialogue_more", anchor="bottom")
        self._talk_more.lit = False
        self._talk_choices = Panel(role="dialogue_choices", anchor="end", visible=False)
        words = Column(self._talk_speaker, self._talk_text, grow=1, gap=2)
        frame = Row(self._talk_portrait, words, self._talk_more, role="dialogue")
        side = options.pop("anchor", None) or "bottom"
        parts = (frame, self._talk_choices) if "top" in side else (self._talk_choices, frame)
        options["visible"] = False
        super().__init__(Column(*parts, anchor=f"{side}-fill", max_width=_WIDEST, gap=4), **options)

    @property
    def line(self) -> DialogueLine | None:
        return self._talk_line

    @property
    def revealed(self) -> str:
        """As much of this page as can be read."""
        return self._talk_laid().revealed

    @property
    def is_typing(self) -> bool:
        return self._talk_laid().typing

    @property
    def page(self) -> int:
        """From 0, among the `pages` of this line."""
        return self._talk_laid().page

    @property
    def pages(self) -> int:
        return len(self._talk_laid().pages)

    def say(self, *lines: DialogueLine | AnyText) -> None:
        """Starts a conversation, in place of any that is under way."""
        self._talk_queue = deque(lines_of(lines))
        self._talk_next()

    def advance(self) -> None:
        """Does what confirm would, except to choose."""
        text = self._talk_laid()
        if self._talk_line is None:
            return
        if text.typing:
            text.type(sys.maxsize)
        elif not text.on_last_page:
            text.turn()
        elif not any(each.enabled for each in self._talk_choices.widgets):
            self._talk_next()
        self._talk_due = 0
        self._talk_settle()

    def open(self) -> None:
        if self._talk_line is None:
            raise RuntimeError("A DialogueBox opens when it has something to say: call say(...).")
        super().open()

    def close(self) -> None:
        """Drops the rest of the conversation."""
        self._talk_queue.clear()
        self._talk_show(None)
        super().close()

    def on_update(self, dt: float) -> None:
        if self._talk_line is None or not self.is_listening:
            return
        text = self._talk_laid()
        if text.typing and self.speed:
            self.stay_awake()
            due, self._talk_due = divmod(self._talk_due + self.speed * dt + 1e-9, 1)
            if due:
                before = text.shown
                text.type(int(due))
                self.typed.emit(text.said[before : text.shown])
        self._talk_settle()

    def on_confirm_down(self, offer: Offer) -> None:
        if self.peek_focus():
            super().on_confirm_down(offer)
        else:
            self.advance()

    def on_click_away(self, under: Widget | None) -> None:
        if self.modal or under is not None:
            self.advance()

    def _talk_laid(self) -> Typewriter:
        if self.in_tree:
            self.lay_out()
        return self._talk_text

    def _talk_next(self) -> None:
        if not self._talk_queue:
            self.close()
            self.finished.emit()
            return
        line = self._talk_queue.popleft()
        self._talk_show(line)
        self.open()
        self.line_started.emit(line)

    def _talk_show(self, line: DialogueLine | None) -> None:
        self._talk_line, self._talk_due = line, 0
        self._talk_turns += 1
        line = line or DialogueLine("")
        self._talk_text.start(line.text)
        self._talk_speaker.text, self._talk_speaker.visible = line.speaker, bool(line.speaker)
        self._talk_portrait.image = line.portrait
        self._talk_portrait.visible = line.portrait is not None
        self._talk_more.lit = self._talk_choices.visible = False
        self.focus = None
        for old in self._talk_choices.widgets:
            old.visible = False
            old.queue_free()
        for choice in line.choices:
            self._talk_choices.add_node(_Answer(choice, self._talk_text.spans))

    def _talk_settle(self) -> None:
        """Shows the choices, or the sign that there is more, once the page is complete."""
        text, answers = self._talk_laid(), self._talk_choices.widgets
        if self.speed is None and text.typing:
            text.type(sys.maxsize)
        text.asking = bool(answers) and text.on_last_page and not text.typing
        if self._talk_choices.visible != text.asking:
            self._talk_choices.visible = text.asking
        self._talk_more.lit = not (text.typing or (text.asking and any(a.enabled for a in answers)))

    def _talk_choose(self, choice: DialogueChoice) -> None:
        turn = self._talk_turns
        self._talk_queue.extendleft(reversed(lines_of(choice.then)))
        if choice.callback:
            choice.callback()
        self.chosen.emit(choice)
        # Either may have closed the box, or started another conversation.
        if turn == self._talk_turns:
            self._talk_next()


class _Answer(Paragraph):
    default_role = "dialogue_choice"
    focusable = True

    def __init__(self, choice: DialogueChoice, spans: Spans | None) -> None:
        self.choice = choice
        enabled = choice.enabled() if callable(choice.enabled) else choice.enabled
        super().__init__(choice.text, spans=spans, enabled=bool(enabled))

    def on_activate(self) -> None:
        assert isinstance(self.ui, DialogueBox)
        self.ui._talk_choose(self.choice)


class _More(Widget):
    """The arrow that says that the box is waiting."""

    lit = Shown[bool]()

    def on_paint(self, canvas: Canvas) -> None:
        if self.lit:
            wide, high = self.width, self.height
            canvas.triangle((0, 0), (wide, 0), (wide / 2, high), color=self.color)
