"""Root: what a Menu and a Hud share. It fits widgets to a player's region, and paints them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Unpack, final

from tussock.draw import Band
from tussock.scenegraph import (
    Node2D,
    Offer,
    Player,
    PlayerLayer,
    Players,
    View,
    WorldView,
    ancestry,
    view_of,
)
from tussock.values import Rect, Transform, Vec2, overrides

from .._cells.grid import CellGrid
from .._cells.painter import CellPainter
from .._cells.window import CellWindow
from .box import Size
from .context import Context, game_context
from .cues import Cues
from .driver import Driver
from .painter import Painter
from .pointer import Pointer, widget_under
from .settings import Measured
from .shared_keys import SharedKeys
from .widget import Widget, WidgetOptions

_SHRINKS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)
"""Content that does not fit is scaled down by the first of these that lets it."""
_FLASH_SECONDS = 0.1
_MOST_PASSES = 4
MIN_SAFE_DEPTH = 80
"""Layout recurses, and this many levels of any stock widget fit in Python's usual stack."""
_LONE_REGION = (640.0, 480.0)


class RootOptions(WidgetOptions, total=False):
    """The keywords of every Menu and Hud, beyond a widget's."""

    size: Size | None
    design_size: Size | None
    min_scale: float
    band: Band | None
    input_owner: Player | None


class Root(Widget):
    """It covers the region of its PlayerLayer, or else the screen, and anchors its children there.

    `size` gives it a region of its own. With a `design_size` it is scaled, up or down, so that
    its region just holds that. Layout sets its `scale`; its position and opacity are yours.
    """

    _widget_is_root = True
    _root_band = Band.HUD
    """Its band, unless it or a node above has one."""
    _root_breaks_out = False
    """Whether, inside another root, it still has the whole view and none of that one's shrink."""

    size = Measured[Size | None]()
    design_size = Measured[Size | None]()
    min_scale = Measured[float]()
    """`design_size` scales it no lower than this, so text stays readable in a small region."""

    def __init__(self, *children: Node2D, **options: Unpack[RootOptions]) -> None:
        self._root_painter: Painter | CellPainter = Painter()
        self._root_window: CellWindow | None = None
        self._root_pointer = Pointer()
        self._root_cues, self._root_keys = Cues(), SharedKeys()
        self._root_due = self._root_busy = False
        self._root_indexed = False
        self._root_setting: tuple[object, ...] = ()
        self._root_listeners: list[Widget] = []
        self._root_controls: list[Widget] = []
        self._root_flashes: dict[Widget, float] = {}
        self._root_user: Player | None = None
        self.size, self.design_size = options.pop("size", None), options.pop("design_size", None)
        self.min_scale = options.pop("min_scale", 0)
        band, owner = options.pop("band", None), options.pop("input_owner", None)
        super().__init__(*children, **options)  # type: ignore[misc]
        self.band, self.input_owner = band, owner
        self.add_component(Driver())

    @property
    def owner(self) -> Player | None:
        """The one player whom it answers, or None if it answers all."""
        return next(filter(None, (node.input_owner for node in ancestry(self))), None)

    @property
    def is_listening(self) -> bool:
        """Whether it is on the screen and enabled."""
        return self.visible and self._root_could_listen()

    @property
    def controls(self) -> list[Widget]:
        """The usable widgets that can have the focus, in tree order."""
        self.lay_out()
        return list(self._root_controls)

    @final
    def lay_out(self) -> None:
        """Brings every size and place up to date. The engine calls it whenever that is needed."""
        if self._root_busy:
            return
        self._root_busy = True
        try:
            region = self._root_survey()
            for _ in range(_MOST_PASSES):
                if self._widget_arranged and self._root_indexed:
                    break
                self._root_fit(*region)
                self._root_index()
        except RecursionError:
            if max(map(_depth, self.walk())) < MIN_SAFE_DEPTH:
                raise
            raise RecursionError(
                f"The widgets of {self!r} nest too deeply. Keep within {MIN_SAFE_DEPTH} levels."
            ) from None
        finally:
            self._root_busy = False
        self._root_laid_out()

    def to_screen(self, widget: Widget, rect: Rect | None = None) -> Rect:
        """Where one of its widgets, or a part of that, lies on the game's screen."""
        self.lay_out()
        return (self._root_placement() @ widget.transform_to(self)).bounds(rect or widget.rect)

    def from_screen(self, x: float, y: float) -> Vec2:
        return self._root_placement().inverse().apply(x, y)

    def widget_at(self, x: float, y: float) -> Widget | None:
        """What a click at this point of the game's screen would land on."""
        self.lay_out()
        return widget_under(self, self.from_screen(x, y))

    # What each kind of root does in its own way.

    def _root_read(self, offer: Offer) -> None:
        """One player's input for this tick, whether or not the root is listening."""

    def _root_laid_out(self) -> None: ...

    def _root_showing(self, showing: bool) -> None:
        """It may have appeared in a running tree, or gone from it."""

    def _root_focus_on(self, widget: Widget | None, *, reveal: bool) -> None: ...

    def _root_hover(self, widget: Widget | None) -> None: ...

    def _root_clicked_away(self, under: Widget | None) -> None:
        """A click landed on nothing that can have the focus."""

    def _root_is_pressed(self) -> bool:
        """Whether a button is down whose release may activate something."""
        return self._root_pointer.is_pressed

    def _root_let_go(self) -> None:
        """Drops every press under way."""
        self._root_pointer.drop()
        for widget in self._root_flashes:
            widget._widget_mark(pressed=False)
        self._root_flashes.clear()

    # What they share.

    def _root_could_listen(self) -> bool:
        shown = self.enabled and all(node.visible for node in ancestry(self.parent))
        return shown and self._root_view() is not None

    def _root_hear(self, offer: Offer) -> set[str]:
        """Offers the input to hotkeys and `on_listen`, and returns the actions that it used up."""
        heard: set[str] = set()
        for widget in self._root_listeners:
            if (
                widget.hotkey
                and widget.hotkey not in heard
                and self._root_keys.pressed(offer, widget.hotkey)
            ):
                heard.add(widget.hotkey)
                offer.take(widget.hotkey)
                if not widget._widget_pressed or widget in self._root_flashes:
                    self._root_strike(widget)
            elif not heard and widget.on_listen(offer):
                return set(offer.player.input_map)
        return heard

    def _root_strike(self, widget: Widget) -> None:
        """Activates at once, and has it look pressed for long enough to be seen."""
        self._root_flashes[widget] = _FLASH_SECONDS
        self._widget_stay_awake()
        widget._widget_mark(pressed=True)
        widget.activate()

    def _root_advance(self, dt: float) -> None:
        if self._root_cues.quiet_seconds > 0:
            self._root_cues.quiet_seconds -= dt
            self._widget_stay_awake()
        for widget in list(self._root_flashes):
            self._widget_stay_awake()
            self._root_flashes[widget] -= dt
            if self._root_flashes[widget] < -1e-9:
                del self._root_flashes[widget]
                widget._widget_mark(pressed=False)

    def _root_player(self) -> Player | None:
        if found := self.owner or self._root_user:
            return found
        if isinstance(parent := self.parent, Widget):
            return parent.player
        players = self.find_system(Players)
        return players.primary if players else None

    def _root_request_layout(self) -> None:
        if not self._root_due and not self._root_busy and self.in_tree:
            self._root_due = True
            self.call_deferred(self._root_catch_up)

    def _root_catch_up(self) -> None:
        if self.visible and self.in_tree:
            self.lay_out()
        self._root_due = False

    def _root_restructure(self) -> None:
        self._root_indexed = False
        self._root_painter.restack()

    def _root_frame(self) -> Node2D | None:
        return next((n for n in ancestry(self) if isinstance(n, PlayerLayer | WorldView)), None)

    def _root_view(self) -> View | None:
        if not self.in_tree:
            return View(0, 0, *_LONE_REGION)
        view = view_of(self)
        return view_of(self, self._root_player()) if view and view.camera else view

    def _root_placement(self, view: View | None = None) -> Transform:
        """From its own coordinates to the game's screen, in this view or else its own."""
        view = view or self._root_view()
        placement = view.transform @ self.world_transform if view else self.world_transform
        window = self._root_window
        return window.placement(placement.apply(0, 0)) if window else placement

    def _root_survey(self) -> tuple[Size, float]:
        """Notices a new region, language, font or theme. Returns the region and the zoom."""
        parent, designed = self.parent, self
        if outer := parent.ui if isinstance(parent, Widget) else None:
            outer.lay_out()
        breaks_out = outer is not None and self._root_breaks_out and not self.size
        if outer and parent and not breaks_out:
            window = outer._root_window if parent is outer else None
            region = self.size or (window.rect.size if window else (parent.width, parent.height))
        else:
            view = self._root_view()
            region = self.size or ((view.width, view.height) if view else _LONE_REGION)
        if breaks_out:
            roots = (node for node in ancestry(self) if isinstance(node, Root) and not node.size)
            designed = next((root for root in roots if root.design_size), self)
        design = designed.design_size
        zoom = min(region[0] / design[0], region[1] / design[1]) if design else 1.0
        zoom = max(zoom, self.min_scale, designed.min_scale)
        context = self._widget_outer_context()
        if breaks_out and parent and (above := parent.world_transform).determinant:
            if self.position != (corner := above.inverse().apply(0, 0)):
                self.position = corner
            outer_scale = 1 if context.cells else abs(above.determinant) ** 0.5
            region, zoom = (region[0] / outer_scale, region[1] / outer_scale), zoom / outer_scale
        setting = (region, zoom, context)
        if setting != self._root_setting:
            if setting[2:] != self._root_setting[2:]:
                self._widget_forget()
            self._root_setting, self._widget_arranged = setting, False
        return region, zoom or 1.0

    def _widget_outer_context(self) -> Context:
        if isinstance(self.parent, Widget):
            return self.parent.context
        frame = self._root_frame()
        return game_context(self, frame.player if isinstance(frame, PlayerLayer) else None)

    def _root_fit(self, region: Size, zoom: float) -> None:
        if cells := self.context.cells:
            self._root_fit_cells(region, cells)
            return
        self._root_window = None
        for shrink in _SHRINKS:
            scale = zoom * shrink
            width, height = region[0] / scale, region[1] / scale
            wanted = self.measure(width, height)
            if wanted[0] <= width + 1 and wanted[1] <= height + 1:
                break
        if self.scale != (scale, scale):
            self.scale = scale
        self._widget_settle(self.x, self.y, width, height)

    def _root_fit_cells(self, region: Size, cells: CellGrid) -> None:
        """Content that is too tall gets its whole height, and the window follows the focus."""
        width, height = (side // cell * cell for side, cell in zip(region, cells, strict=True))
        whole = max(self.measure(width, height)[1], height)
        self._root_window = self._root_window or CellWindow(cells, Rect(0, 0, 0, 0))
        self._root_window.fit(width, height, whole)
        if self.scale != (1, 1):
            self.scale = 1
        self._widget_settle(self.x, self.y, width, whole)

    def _root_index(self) -> None:
        if self._root_indexed:
            return
        self._root_indexed = True
        usable = list(_usable(self))[1:]
        self._root_controls = [widget for widget in usable if widget.focusable]
        self._root_listeners = [w for w in usable if w.hotkey or overrides(type(w), "on_listen")]


def _depth(node: Node2D) -> int:
    return sum(isinstance(each, Widget) for each in ancestry(node))


def _usable(widget: Widget) -> Iterator[Widget]:
    yield widget
    for child in widget.widgets:
        if child.enabled:
            yield from _usable(child)
