"""DialogueBox: a conversation, for one player or for all."""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Generator
from typing import Any, Unpack
from weakref import ref

from tussock.draw import Canvas, Spans
from tussock.scenegraph import Component, Offer, until
from tussock.values import AnyText, Signal, Vec2

from .._core.attributes import Shown
from .._core.menu import Menu
from .._core.options import MenuOptions
from .._core.widget import Widget
from .._layout.lines import Column, Panel, Row
from .._theme.pixel_shapes import draw_pixel_arrow
from .._widgets.picture import Picture
from .._widgets.text import Label, Paragraph
from .conversation import DialogueChoice, DialogueLine, lines_of
from .typewriter import Typewriter

MAX_WIDTH, PORTRAIT_SIZE = 640, 72


class DialogueBox(Menu):
    """A menu that types out a conversation page by page. It is closed until `say`.

    Confirm or a click completes a page, and then goes on to the next.

    It shows `rows` lines at a time, and `speed` graphemes a second, or with None all at once.
    `anchor` is `bottom` or `top`. `spans` styles tags, as on a canvas.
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
        """Emits each line as it begins."""
        self.typed: Signal[str] = Signal()
        """Emits the text that has appeared in this tick, as for a voice. A skip emits nothing."""
        self.chosen: Signal[DialogueChoice] = Signal()
        """Emits the answer that the player chose, after its `callback`."""
        self.finished: Signal[()] = Signal()
        """Emits when the last line was read and the box has closed, but not for `close`."""
        self.speed = speed
        """How many graphemes appear in a second, or None for a whole page at once."""
        self._dialogue_line: DialogueLine | None = None
        self._dialogue_queue: deque[DialogueLine] = deque()
        self._dialogue_line_count = 0
        self._dialogue_conversation: _Conversation | None = None
        self._dialogue_text = Typewriter(rows, spans)
        self._dialogue_speaker = Label(role="dialogue_speaker")
        self._dialogue_portrait = Picture(
            role="portrait", fit="contain", max_width=PORTRAIT_SIZE, max_height=PORTRAIT_SIZE
        )
        self._dialogue_more = _MoreArrow(role="dialogue_more", anchor="bottom")
        self._dialogue_more.is_shown = False
        self._dialogue_choices = Panel(role="dialogue_choices", anchor="end", visible=False)
        words = Column(self._dialogue_speaker, self._dialogue_text, grow=1, gap=2)
        frame = Row(self._dialogue_portrait, words, self._dialogue_more, role="dialogue")
        side = options.pop("anchor", None) or "bottom"
        parts = (
            (frame, self._dialogue_choices) if "top" in side else (self._dialogue_choices, frame)
        )
        options["visible"] = False
        super().__init__(
            Column(*parts, anchor=f"{side}-fill", max_width=MAX_WIDTH, gap=4), **options
        )

    @property
    def line(self) -> DialogueLine | None:
        """The line being shown, or None while it is closed."""
        return self._dialogue_line

    @property
    def revealed(self) -> str:
        """The text of this page that has appeared so far."""
        return self._dialogue_laid_out_text().revealed

    @property
    def is_typing(self) -> bool:
        """Whether some of this page has yet to appear."""
        return self._dialogue_laid_out_text().typing

    @property
    def page(self) -> int:
        """The index of the page being shown, among the `pages` of this line."""
        return self._dialogue_laid_out_text().page

    @property
    def pages(self) -> int:
        """How many pages this line takes."""
        return len(self._dialogue_laid_out_text().pages)

    def say(self, *lines: DialogueLine | AnyText) -> Awaitable[DialogueChoice | None]:
        """Starts a conversation, in place of any that is under way.

        A script may await the result, which gives the last choice that was made, or None.
        """
        self._dialogue_queue = deque(lines_of(lines))
        conversation = self._dialogue_conversation = _Conversation(self)
        conversation.join_script()
        self._dialogue_next()
        return conversation

    def advance(self) -> None:
        """Completes the page or goes on to the next, as confirm does. It never chooses."""
        text = self._dialogue_laid_out_text()
        if self._dialogue_line is None:
            return
        if text.typing:
            text.complete()
        elif not text.on_last_page:
            text.next_page()
        elif not any(each.enabled for each in self._dialogue_choices.widgets):
            self._dialogue_next()
        self._dialogue_update_choices()

    def open(self) -> None:
        """Shows the box. Raises RuntimeError if it has nothing to say."""
        if self._dialogue_line is None:
            raise RuntimeError("A DialogueBox opens when it has something to say: call say(...).")
        super().open()

    def close(self) -> None:
        """Hides the box, and drops the rest of the conversation."""
        self._dialogue_queue.clear()
        self._dialogue_conversation = None
        self._dialogue_show(None)
        super().close()

    def on_update(self, dt: float) -> None:
        if self._dialogue_line is None or not self.is_listening:
            return
        text = self._dialogue_laid_out_text()
        if text.typing and self.speed:
            self.stay_awake()
            if typed := text.type(dt, self.speed):
                self.typed.emit(typed)
        self._dialogue_update_choices()

    def on_confirm_down(self, offer: Offer) -> None:
        if self.peek_focus():
            super().on_confirm_down(offer)
        else:
            self.advance()

    def on_click_away(self, under: Widget | None) -> None:
        if self.modal or under is not None:
            self.advance()

    def _dialogue_laid_out_text(self) -> Typewriter:
        if self.in_tree:
            self.lay_out()
        return self._dialogue_text

    def _dialogue_next(self) -> None:
        if not self._dialogue_queue:
            self.close()
            self.finished.emit()
            return
        line = self._dialogue_queue.popleft()
        self._dialogue_show(line)
        self.open()
        self.line_started.emit(line)

    def _dialogue_show(self, line: DialogueLine | None) -> None:
        self._dialogue_line = line
        self._dialogue_line_count += 1
        line = line or DialogueLine("")
        self._dialogue_text.start(line.text)
        self._dialogue_speaker.text, self._dialogue_speaker.visible = (
            line.speaker,
            bool(line.speaker),
        )
        # A speaker who is named by a str may be a player, so that is never searched for tags.
        self._dialogue_speaker.spans = (
            None if isinstance(line.speaker, str) else _tags(self._dialogue_text.spans)
        )
        self._dialogue_portrait.image = line.portrait
        self._dialogue_portrait.visible = line.portrait is not None
        self._dialogue_more.is_shown = self._dialogue_choices.visible = False
        self.focus = None
        for old in self._dialogue_choices.widgets:
            old.visible = False
            old.queue_free()
        for choice in line.choices:
            self._dialogue_choices.add_node(_ChoiceButton(choice, self._dialogue_text.spans))

    def _dialogue_update_choices(self) -> None:
        """Shows the choices, or the sign that there is more, once the page is complete."""
        text, answers = self._dialogue_laid_out_text(), self._dialogue_choices.widgets
        if self.speed is None and text.typing:
            text.complete()
        text.shows_choices = bool(answers) and text.on_last_page and not text.typing
        if self._dialogue_choices.visible != text.shows_choices:
            self._dialogue_choices.visible = text.shows_choices
        self._dialogue_more.is_shown = not (
            text.typing or (text.shows_choices and any(a.enabled for a in answers))
        )

    def _dialogue_choose(self, choice: DialogueChoice) -> None:
        turn = self._dialogue_line_count
        if self._dialogue_conversation:
            self._dialogue_conversation.choice = choice
        self._dialogue_queue.extendleft(reversed(lines_of(choice.then)))
        if choice.callback:
            choice.callback()
        self.chosen.emit(choice)
        # Either may have closed the box, or started another conversation.
        if turn == self._dialogue_line_count:
            self._dialogue_next()


class _Conversation(Component):
    """One call of `say`, for a script to await or skip. It is on no node."""

    def __init__(self, box: DialogueBox) -> None:
        self._box = ref(box)
        self.choice: DialogueChoice | None = None

    def __await__(self) -> Generator[Any, Any, DialogueChoice | None]:
        self.join_script()
        try:
            yield from until(lambda: self._open_box() is None).__await__()
        finally:
            if box := self._open_box():
                box.close()
        return self.choice

    def on_skip(self, dt: float) -> bool:
        box = self._open_box()
        if box is None:
            return False
        before = box._dialogue_line_count, box.page, box.is_typing
        box.advance()
        return (box._dialogue_line_count, box.page, box.is_typing) != before

    def _open_box(self) -> DialogueBox | None:
        box = self._box()
        return box if box and box._dialogue_conversation is self and not box.signals_muted else None


def _tags(spans: Spans | None) -> Spans:
    return {key: style for key, style in (spans or {}).items() if isinstance(key, str)}


class _ChoiceButton(Paragraph):
    default_role = "dialogue_choice"
    focusable = True

    def __init__(self, choice: DialogueChoice, spans: Spans | None) -> None:
        self.choice = choice
        enabled = choice.enabled() if callable(choice.enabled) else choice.enabled
        super().__init__(choice.text, spans=spans, enabled=bool(enabled))

    def on_activate(self) -> None:
        assert isinstance(self.ui, DialogueBox)
        self.ui._dialogue_choose(self.choice)


class _MoreArrow(Widget):
    """The arrow that says that the box is waiting."""

    is_shown = Shown[bool]()

    def on_paint(self, canvas: Canvas) -> None:
        if self.is_shown and self.style.pixelated:
            draw_pixel_arrow(canvas, self.rect.center, Vec2(0, 1), self.color)
        elif self.is_shown:
            wide, high = self.width, self.height
            canvas.triangle((0, 0), (wide, 0), (wide / 2, high), color=self.color)
