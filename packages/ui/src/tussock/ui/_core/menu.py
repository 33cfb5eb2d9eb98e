"""Menu: widgets with a focus, which take their player's input while they are open."""

from __future__ import annotations

from typing import Unpack, cast

from tussock.draw import Band
from tussock.scenegraph import Clock, Input, Node2D, Offer, Player, Repeat, Stepper
from tussock.values import Key, Signal, hook
from tussock.values.backend import overrides

from .focus import Focus
from .hotkeys import replaces_confirm
from .navigation import next_control
from .options import MenuOptions
from .pause import Pause
from .root import Root
from .root_input import RootInput
from .widget import Widget


class Menu(Root):
    """A screen of widgets with a focus, which takes its player's input while it is open.

    Under a PlayerLayer, or with an `input_owner`, it is that player's. Otherwise it is everyone's.
    The node that it `pauses`, such as the WorldView, stands still until every menu that pauses it
    has closed.

    To make a new kind of menu, override `on_menu_input` or one of the three hooks that it calls.
    Such an override replaces the stock behaviour, which `super()` reaches.
    """

    default_role = "menu"
    auto_focus = True
    """Whether the menu gives the focus to a control whenever none has it."""
    replaceable_hooks = (
        *Root.replaceable_hooks,
        *("on_menu_input", "on_navigate", "on_confirm_down", "on_mouse_input"),
    )

    def __init__(self, *children: Node2D, **options: Unpack[MenuOptions]) -> None:
        self._menu_input = _MenuInput(self)
        self.opened: Signal[()] = Signal()
        """Emits when `open` or the toggle shows the menu."""
        self.closed: Signal[()] = Signal()
        """Emits when `close`, cancel or the toggle hides the menu."""
        self.cancelled: Signal[()] = Signal()
        """Emits when the player presses cancel and no widget consumes it."""
        self.focus_changed: Signal[Widget | None] = self._menu_input.focus.changed
        """Emits the widget that has just got the focus, or None."""
        self.repeats = 0
        """During `on_step`, how many times the held direction has repeated. 0 is a new press."""
        self.toggle = options.pop("toggle", None)
        """The name of an action that opens and closes the menu. With one, it starts closed."""
        self.closable = options.pop("closable", self.toggle is not None)
        """Whether cancel closes the menu. The default is True with a `toggle`."""
        self.modal = options.pop("modal", True)
        """Whether it takes all of the player's input, and not only that of the `ui_*` actions."""
        self.wrap = options.pop("wrap", True)
        """Whether stepping the focus off one end brings it in at the other."""
        passes = options.pop("passes", ())
        self.passes = (passes,) if isinstance(passes, str) else tuple(passes)
        """The names of the actions that a modal menu leaves to the game."""
        pauses = options.pop("pauses", None)
        self._menu_pause = None if pauses is None else Pause(pauses)
        if self.toggle is not None:
            self.default_band = Band.OVERLAY
        options.setdefault("visible", self.toggle is None)
        super().__init__(*children, **options)  # type: ignore[misc]
        self.add_component(self._menu_input)

    @property
    def is_open(self) -> bool:
        """Whether it is shown, which is the same as `visible`."""
        return self.visible

    def open(self) -> None:
        """Shows the menu, with the focus where it was left."""
        if not self.visible:
            self.visible = True
            self.opened.emit()

    def close(self) -> None:
        """Hides the menu, which then takes no input. Its nodes are still updated."""
        if self.visible:
            self.visible = False
            self._menu_input.reset()
            self.closed.emit()

    @property
    def focus(self) -> Widget | None:
        """The widget that has the focus, or None. Setting it does not scroll: `grab_focus` does."""
        self.lay_out()
        return self._menu_input.focus.widget

    @focus.setter
    def focus(self, widget: Widget | None) -> None:
        if widget is not None and not (isinstance(widget, Widget) and widget.ui is self):
            raise ValueError(f"{widget!r} is not a widget of {self!r}, so cannot have its focus.")
        self._menu_input.focus.move(self, widget, reveal=False)

    def peek_focus(self) -> Widget | None:
        """Returns the focused widget with no layout first, so even one that was just removed."""
        return self._menu_input.focus.widget

    def neighbor(self, widget: Widget, dx: int, dy: int, wrap: bool | None = None) -> Widget | None:
        """Returns the control that the focus would go to from this widget in a direction."""
        wrap = self.wrap if wrap is None else wrap
        return next_control(self, self.controls, widget, dx, dy, wrap)

    def send_step(self, dx: int, dy: int, *, repeat: bool = False) -> None:
        """Acts as a direction does: calls `on_step`, and moves the focus unless that consumes it.

        A `repeat` stops at the end, so that a held direction does not overshoot the last item.
        """
        focus = self._menu_input.focus
        widget = focus.widget
        if any(each.on_step(dx, dy) for each in (widget or self).lineage()):
            return
        if widget and (found := self.neighbor(widget, dx, dy, self.wrap and not repeat)):
            focus.move(self, found, reveal=True)

    def send_tab(self, *, back: bool = False) -> None:
        """Acts as Tab does: moves the focus to the next control in tree order, or `back` one."""
        self._menu_input.focus.cycle(self, -1 if back else 1)

    def send_cancel(self) -> None:
        """Acts as cancel does: calls `on_cancel`, then emits `cancelled` and closes if closable."""
        self._menu_input.cancel(self, is_toggle=False)

    @hook
    def on_menu_input(self, offer: Offer) -> None:
        """Reads one player's input for this tick, and takes it from the game if the menu is open.

        It is called while the menu is closed too. An open one calls `on_grab`, `on_navigate`, the
        hotkeys, cancel or `on_confirm_down`, and `on_mouse_input`, in that order.
        """
        reader = self._menu_input
        if not (self.visible or reader.read_toggle(self, offer)) or not self.is_listening:
            return
        self.lay_out()
        try:
            focus = reader.focus.widget
            if not (focus and any(each.on_grab(offer) for each in focus.lineage())):
                reader.read_buttons(self, offer)
            self.on_mouse_input(offer)
        finally:
            _take_input(self, offer)

    @hook
    def on_navigate(self, offer: Offer) -> None:
        """Moves the focus by the directions, the page actions and Tab.

        An override is called in every tick, after a released confirm has activated the focus.
        """
        self._menu_input.navigate(self, offer)

    @hook
    def on_confirm_down(self, offer: Offer) -> None:
        """Presses the focused widget, when confirm goes down and no hotkey has consumed it."""
        self._menu_input.focus.press(offer.player)

    @hook
    def on_mouse_input(self, offer: Offer) -> None:
        """Gives the mouse's events to the widgets under it, and moves the focus with it."""
        self._menu_input.pointer.read(self, offer, self._menu_input)

    @hook
    def on_click_away(self, under: Widget | None) -> None:
        """Called when a click lands on nothing that can have the focus, with any widget it hit."""

    @hook
    def on_input_reset(self) -> None:
        """Called to forget held input, when the menu closes or leaves or the window loses focus."""

    def _root_grab_focus(self, widget: Widget) -> None:
        self._menu_input.focus.move(self, widget, reveal=True)

    def _root_laid_out(self, *, changed: bool) -> None:
        self._menu_input.focus.follow_layout(self, changed=changed, auto_focus=self.auto_focus)

    def _root_shown(self, shown: bool) -> None:
        if self._menu_pause:
            self._menu_pause.set(self, shown)

    def _root_restructure(self) -> None:
        super()._root_restructure()
        self._menu_input.focus.follow_removal()


class _MenuInput(RootInput):
    """Turns the `ui_*` actions and the toggle into calls of its menu's hooks."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu)
        self.focus = Focus()
        self._has_own_navigation = overrides(type(menu), "on_navigate")
        self._repeaters: dict[Player, tuple[Stepper, Repeat]] = {}
        """Each player's timers for the directions, and for the page actions."""
        self._late_toggle: tuple[Player, int] | None = None
        """Whose press of the toggle is waiting, and for which tick."""

    def on_attach(self) -> None:
        super().on_attach()
        cast(Menu, self.node)._root_shown(self.node.visible)

    def on_detach(self) -> None:
        super().on_detach()
        cast(Menu, self.node)._root_shown(False)

    def on_update(self, dt: float) -> None:
        super().on_update(dt)
        if (player := self.focus.pressed_by) and not player.active:
            self.focus.cancel_press()

    def read(self, offer: Offer) -> None:
        cast(Menu, self.node).on_menu_input(offer)
        if self.focus.pressed_by:
            offer.await_release()

    def reset(self) -> None:
        super().reset()
        self.focus.cancel_press()
        self._repeaters.clear()
        cast(Menu, self.node).on_input_reset()

    def hover(self, control: Widget | None) -> None:
        if control and not (self.focus.widget and self.focus.widget.holds_focus):
            self.focus.move(cast(Menu, self.node), control, reveal=False)

    def press(self, control: Widget | None, under: Widget | None) -> None:
        if control:
            self.focus.move(cast(Menu, self.node), control, reveal=False)
        else:
            cast(Menu, self.node).on_click_away(under)

    def read_toggle(self, menu: Menu, offer: Offer) -> bool:
        """Opens a closed menu on a press. Returns True if it did so for the last tick's press.

        A toggle that was taken in the last tick may be taken again by a hook that has yet to run,
        so the menu waits a tick to see.
        """
        if not menu.toggle:
            return False
        late = self._late_toggle
        is_late = late is not None and late == (offer.player, menu.system(Clock).ticks)
        is_new = self.keys.pressed(offer, menu.toggle)
        if not (is_late or is_new):
            return False
        if offer.was_taken(menu.toggle):
            if is_new and menu.system(Input).keeps_order:
                self._late_toggle = offer.player, menu.system(Clock).ticks + 1
                menu.stay_awake()
            return False
        if menu._root_could_listen():
            menu.last_used_by = offer.player
            _take_input(menu, offer)
            menu.open()
        return is_late and menu.visible

    def read_buttons(self, menu: Menu, offer: Offer) -> None:
        if self._has_own_navigation:
            # Confirm may come up with the direction that points at the focus, and must act first.
            self.focus.finish_press(offer)
        elif self._is_idle(offer):
            self.read_hotkeys(offer)
            return
        if menu.visible or not self._has_own_navigation:
            menu.on_navigate(offer)
        consumed, pressed = self.read_hotkeys(offer), self.keys.pressed
        if not consumed and pressed(offer, "ui_cancel"):
            self.cancel(menu, is_toggle=bool(menu.toggle and pressed(offer, menu.toggle)))
        elif not consumed and menu.toggle and pressed(offer, menu.toggle):
            menu.play_ui_sound("cancel")
            menu.close()
        else:
            self.focus.finish_press(offer)
            is_new = menu.visible and offer.actions.pressed("ui_confirm")
            if is_new and not replaces_confirm(offer, consumed, self.focus.widget):
                menu.on_confirm_down(offer)

    def navigate(self, menu: Menu, offer: Offer) -> None:
        if offer.player not in self._repeaters:
            self._repeaters[offer.player] = Stepper(), Repeat()
        steps, paging = self._repeaters[offer.player]
        actions, paged = offer.actions, self.focus.widget or menu
        if step := steps.read(offer):
            menu.repeats = steps.repeat.count
            menu.send_step(*step, repeat=steps.repeat.repeating)
            menu.repeats = 0
        pages = actions.down("ui_page_down") - actions.down("ui_page_up")
        fresh = actions.pressed("ui_page_down") or actions.pressed("ui_page_up")
        if paging.fires(fresh, bool(pages), offer.dt) and pages:
            is_consumed = any(each.on_page(pages) for each in paged.lineage())
            if (window := menu._root_region.window) and not is_consumed:
                window.scroll_pages(pages)
        if actions.pressed("ui_focus_next"):
            menu.send_tab(back=offer.down(Key.LEFT_SHIFT) or offer.down(Key.RIGHT_SHIFT))

    def cancel(self, menu: Menu, *, is_toggle: bool) -> None:
        """With `is_toggle` the press is the toggle's too, so it closes the menu in any case."""
        self.focus.cancel_press()
        if menu.closable or is_toggle or menu.cancelled.listener_count:
            menu.play_ui_sound("cancel")
        if any(each.on_cancel() for each in (self.focus.widget or menu).lineage()):
            menu.play_ui_sound("cancel")
        else:
            menu.cancelled.emit()
            if menu.closable or is_toggle:
                menu.close()

    def _is_idle(self, offer: Offer) -> bool:
        """Returns whether nothing has happened or is held, so no action need be worked out."""
        repeaters = self._repeaters.get(offer.player)
        if repeaters is None or repeaters[0].repeat.held or repeaters[1].held:
            return False
        return not (self.focus.pressed_by or offer.events)


def _take_input(menu: Menu, offer: Offer) -> None:
    if menu.modal:
        offer.take_all(but=menu.passes)
    else:
        own = [name for name in offer.player.input_map if name.startswith("ui_")]
        offer.take(*own, *filter(None, [menu.toggle]))
