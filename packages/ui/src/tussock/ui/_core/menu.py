"""Menu: widgets with a focus, which take their player's input while they are open."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack
from weakref import ref

from tussock.draw import Band
from tussock.scenegraph import Clock, Input, Node2D, Offer, Player, Repeat, Stepper, ancestry
from tussock.values import Key, PadAxis, Rect, Signal

from .box import Size
from .pause import hold, release
from .root import Root, RootOptions
from .travel import next_control, seen_from
from .widget import Widget


class MenuOptions(RootOptions, total=False):
    """Menu's keywords, for typing a subclass that passes them on."""

    toggle: str | None
    closable: bool
    modal: bool
    passes: Iterable[str]
    pauses: Node2D | None
    wrap: bool


class Menu(Root):
    """Under a PlayerLayer, or with an `input_owner`, it is that player's. Else it is everyone's.

    While open it takes all their input but the actions in `passes`; or if not `modal`, only the
    controls of the `ui_*` actions. With a `toggle` action it starts closed, and that opens and
    closes it. Cancel closes it if it is `closable`, as it is with a toggle. The node that it
    `pauses`, such as the WorldView, stands still until every menu that pauses it has closed.
    """

    default_role = "menu"

    def __init__(self, *children: Node2D, **options: Unpack[MenuOptions]) -> None:
        self.opened: Signal[()] = Signal()
        self.closed: Signal[()] = Signal()
        self.cancelled: Signal[()] = Signal()
        """The player pressed cancel, and no widget had a use for it."""
        self.focus_changed: Signal[Widget | None] = Signal()
        self.repeats = 0
        """During `on_step`, how many times the held direction has repeated. 0 is a new press."""
        self.toggle = options.pop("toggle", None)
        self.closable = options.pop("closable", self.toggle is not None)
        self.modal, self.wrap = options.pop("modal", True), options.pop("wrap", True)
        passes = options.pop("passes", ())
        self.passes = (passes,) if isinstance(passes, str) else tuple(passes)
        pauses = options.pop("pauses", None)
        if not isinstance(pauses, Node2D | None):
            raise TypeError(f"pauses takes the node to pause, such as a WorldView, not {pauses!r}.")
        self._menu_pauses = None if pauses is None else ref(pauses)
        self._menu_holding = False
        if self.toggle is not None:
            self._root_band = Band.OVERLAY
        self._menu_focus: Widget | None = None
        self._menu_place: Rect | None = None
        self._menu_reveal = self._menu_settling = False
        self._menu_checked: list[Widget] | None = None
        self._menu_press: tuple[Widget, Player] | None = None
        self._menu_late_toggle: tuple[Player, int] | None = None
        """Whose press of the toggle is waiting, and for which tick."""
        self._menu_hands: dict[Player, tuple[Stepper, Repeat]] = {}
        options.setdefault("visible", self.toggle is None)
        super().__init__(*children, **options)  # type: ignore[misc]

    @property
    def is_open(self) -> bool:
        return self.visible

    def open(self) -> None:
        """Shows it, with the focus where it was left."""
        if not self.visible:
            self.visible = True
            self.opened.emit()

    def close(self) -> None:
        """It is not drawn and takes no input, but its nodes are still updated."""
        if self.visible:
            self.visible = False
            self._root_let_go()
            self.closed.emit()

    @property
    def focus(self) -> Widget | None:
        """None only while no widget can have it. Move it with a widget's `grab_focus`."""
        self.lay_out()
        return self._menu_focus

    def neighbor(self, widget: Widget, dx: int, dy: int, wrap: bool | None = None) -> Widget | None:
        """Where the focus would go from this widget, one step in a direction."""
        wrap = self.wrap if wrap is None else wrap
        return next_control(self, self.controls, widget, dx, dy, wrap)

    def _root_read(self, offer: Offer) -> None:
        if not (self.visible or (self.toggle and self._menu_read_toggle(offer, self.toggle))):
            return
        if not self.is_listening:
            return
        self.lay_out()
        try:
            focus = self._menu_focus
            if not (focus and any(each.on_grab(offer) for each in focus.lineage())):
                self._menu_read_buttons(offer)
            if self._root_pointer.read(self, offer):
                offer.take_mouse()
        finally:
            self._menu_take(offer)

    def _menu_read_toggle(self, offer: Offer, toggle: str) -> bool:
        """Opens it on a press. Returns True if that press was the last tick's.

        A toggle that was taken in the last tick may be taken again by a hook that has yet to run,
        so the menu waits a tick to see.
        """
        late = self._menu_late_toggle
        is_late = late is not None and late == (offer.player, self.system(Clock).ticks)
        is_new = self._root_keys.pressed(offer, toggle)
        if not (is_late or is_new):
            return False
        if offer.was_taken(toggle):
            if is_new and self.system(Input).keeps_order:
                self._menu_late_toggle = offer.player, self.system(Clock).ticks + 1
                self._widget_stay_awake()
            return False
        if self._root_could_listen():
            self._root_user = offer.player
            self._menu_take(offer)
            self.open()
        return is_late and self.visible

    def _menu_take(self, offer: Offer) -> None:
        if self.modal:
            offer.take_all(but=self.passes)
        else:
            own = [name for name in offer.player.input_map if name.startswith("ui_")]
            offer.take(*own, *filter(None, [self.toggle]))

    def _menu_at_rest(self, offer: Offer) -> bool:
        """Whether nothing has happened and nothing is held, so no action need be worked out."""
        hands = self._menu_hands.get(offer.player)
        return not (
            hands is None
            or hands[0].repeat.held
            or hands[1].held
            or self._menu_press
            or offer.events
        )

    def _menu_read_buttons(self, offer: Offer) -> None:
        if self._menu_at_rest(offer):
            self._root_hear(offer)
            return
        pressed = self._root_keys.pressed
        self._menu_navigate(offer)
        heard = self._root_hear(offer)
        if not heard and pressed(offer, "ui_cancel"):
            self._menu_cancel(toggled=bool(self.toggle and pressed(offer, self.toggle)))
        elif not heard and self.toggle and pressed(offer, self.toggle):
            self._widget_cue("cancel")
            self.close()
        else:
            self._menu_release(offer)
            is_new = self.visible and offer.actions.pressed("ui_confirm")
            if is_new and not _is_answered(offer, heard, self._menu_focus):
                self._menu_confirm(offer)

    def _menu_navigate(self, offer: Offer) -> None:
        if offer.player not in self._menu_hands:
            self._menu_hands[offer.player] = Stepper(), Repeat()
        steps, paging = self._menu_hands[offer.player]
        actions, focus = offer.actions, self._menu_focus
        step, asked = steps.read(offer), focus or self
        if step:
            self.repeats = steps.repeat.count
            self._menu_step(*step, fresh=not steps.repeat.repeating)
            self.repeats = 0
        pages = actions.down("ui_page_down") - actions.down("ui_page_up")
        fresh = actions.pressed("ui_page_down") or actions.pressed("ui_page_up")
        if paging.fires(fresh, bool(pages), offer.dt) and pages:
            is_taken = any(each.on_page(pages) for each in asked.lineage())
            if self._root_window and not is_taken:
                self._root_window.turn(pages)
        if actions.pressed("ui_focus_next"):
            self._menu_tab(offer.down(Key.LEFT_SHIFT) or offer.down(Key.RIGHT_SHIFT))

    def _menu_step(self, dx: int, dy: int, fresh: bool) -> None:
        focus = self._menu_focus
        if any(each.on_step(dx, dy) for each in (focus or self).lineage()):
            return
        # A held direction stops at the end, so that the last item is not overshot.
        if focus and (found := self.neighbor(focus, dx, dy, self.wrap and fresh)):
            self._root_focus_on(found, reveal=True)

    def _menu_cancel(self, *, toggled: bool = False) -> None:
        self._menu_drop_press()
        if self.closable or toggled or self.cancelled.listener_count:
            self._widget_cue("cancel")
        if any(each.on_cancel() for each in (self._menu_focus or self).lineage()):
            self._widget_cue("cancel")
        else:
            self.cancelled.emit()
            if self.closable or toggled:
                self.close()

    def _menu_tab(self, back: bool) -> None:
        if self._menu_focus in self._root_controls:
            controls = self._root_controls
            at = controls.index(self._menu_focus) + (-1 if back else 1)
            self._root_focus_on(controls[at % len(controls)], reveal=True)

    def _menu_confirm(self, offer: Offer) -> None:
        """Confirm went down."""
        focus = self._menu_focus
        if focus is None or self._menu_press:
            return
        if focus.activate_on == "press":
            self._root_strike(focus)
        else:
            self._menu_press = focus, offer.player
            focus._widget_mark(pressed=True)

    def _menu_release(self, offer: Offer) -> None:
        """Activates the pressed widget if confirm has come up."""
        actions = offer.actions
        if self._menu_press and self._menu_press[1] is offer.player:
            widget = self._menu_press[0]
            if actions.released("ui_confirm") or not actions.down("ui_confirm"):
                self._menu_drop_press()
                if actions.released("ui_confirm"):
                    widget.activate()

    def _menu_drop_press(self) -> None:
        if self._menu_press:
            self._menu_press[0]._widget_mark(pressed=False)
            self._menu_press = None

    def _root_showing(self, showing: bool) -> None:
        node = self._menu_pauses() if self._menu_pauses else None
        if node is None or showing == self._menu_holding:
            return
        if showing and node in ancestry(self):
            raise ValueError(
                f"{self!r} is inside {node!r}, which it pauses, so it could never be closed. "
                "Add the menu beside that node."
            )
        self._menu_holding = showing
        (hold if showing else release)(node)

    def _root_is_pressed(self) -> bool:
        return bool(self._menu_press) or super()._root_is_pressed()

    def _root_let_go(self) -> None:
        super()._root_let_go()
        self._menu_drop_press()
        self._menu_hands.clear()

    def _root_advance(self, dt: float) -> None:
        super()._root_advance(dt)
        if self._menu_press and not self._menu_press[1].active:
            self._menu_drop_press()

    def _root_restructure(self) -> None:
        super()._root_restructure()
        # It may be on its way to another menu. If it comes back, it is marked again.
        if (focus := self._menu_focus) and focus.ui is None:
            self._menu_drop_press()
            focus._widget_mark(focused=False)

    def _root_hover(self, widget: Widget | None) -> None:
        focus = self._menu_focus
        if widget and not (focus and focus.holds_focus):
            self._root_focus_on(widget, reveal=False)

    def _root_focus_on(self, widget: Widget | None, *, reveal: bool) -> None:
        old = self._menu_focus
        if reveal:
            self._menu_reveal, self._menu_checked = True, None
            self._root_request_layout()
        if widget is old:
            return
        self._menu_drop_press()
        self._menu_focus = widget
        if widget and not self._menu_settling:
            widget._widget_cue("move")
        for each in filter(None, (old, widget)):
            if each is old and each.focused and each.ui not in (self, None):
                continue
            each._widget_mark(focused=each is widget)
            each.on_focus(each is widget)
        if widget and widget.ui is self:
            self._menu_place = widget.transform_to(self).bounds(widget.rect)
        if self._menu_focus is widget:
            self.focus_changed.emit(widget)

    def _root_fit(self, region: Size, zoom: float) -> None:
        super()._root_fit(region, zoom)
        if (focus := self._menu_focus) and focus.ui is self and focus.usable:
            self._menu_place = seen_from(self, focus)

    def _root_laid_out(self) -> None:
        controls = self._root_controls
        if controls is not self._menu_checked:
            if self._menu_focus not in controls:
                self._menu_settling = True
                try:
                    self._root_focus_on(self._menu_successor(controls), reveal=True)
                finally:
                    self._menu_settling = False
            self._menu_checked = controls
            if self._menu_focus:
                self._menu_focus._widget_mark(focused=True)
        if self._menu_reveal and (focus := self._menu_focus):
            self._menu_reveal = False
            focus.reveal()
            self._menu_place = focus.transform_to(self).bounds(focus.rect)
            if self._root_window:
                self._root_window.reveal(seen_from(self, focus))

    def _menu_successor(self, controls: list[Widget]) -> Widget | None:
        """The one nearest to where the focus was lost, or else the first."""
        if not controls or self._menu_focus is None or self._menu_place is None:
            return next(iter(controls), None)
        lost = self._menu_place.center
        return min(controls, key=lambda each: (seen_from(self, each).center - lost).length)


def _is_answered(offer: Offer, heard: set[str], focus: Widget | None) -> bool:
    """Whether one of the actions `heard` has used confirm's button, or activated the focus."""
    if focus and focus.hotkey in heard:
        return True
    bindings = offer.player.input_map
    used = {control for action in heard for control in bindings[action].controls}
    own = bindings["ui_confirm"].buttons
    fresh = [each for each in own if not isinstance(each, PadAxis) and offer.pressed(each)]
    return bool(used.intersection(fresh or own))
