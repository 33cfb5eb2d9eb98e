"""Root: the top of a tree of widgets, which lays them out in its region and draws them."""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter
from typing import Unpack, final

from tussock.draw import Band
from tussock.scenegraph import Node2D, Player, Players, View, ancestry, view_of
from tussock.values import Rect, Transform, Vec2
from tussock.values.backend import overrides

from .attributes import Measured
from .context import Context, game_context
from .drawing import RootDrawing
from .feedback import Feedback
from .layout import Size
from .options import RootOptions
from .region import DEFAULT_REGION, Region, layer_player
from .widget import Widget

MAX_LAYOUT_PASSES = 4
MIN_SAFE_DEPTH = 80
"""Layout recurses, and this many levels of any stock widget fit in Python's usual stack."""


class Root(Widget):
    """The base of Menu and Hud, which fits its widgets to a player's region or to the screen.

    `size` gives it a region of its own. With a `design_size` it is scaled, up or down, so that
    its region just holds that. Layout sets its `scale`; its position and opacity are yours.
    """

    default_band = Band.HUD
    """The band of this kind of root, unless it or a node above it has one."""
    covers_view = False
    """Whether it has the whole view at full scale even inside another root, as a Dialog does."""

    size = Measured[Size | None]()
    """The size of its region in pixels. None is the size of its view."""
    design_size = Measured[Size | None]()
    """The size in pixels that it is scaled to just hold, or None for no scaling."""
    min_scale = Measured[float]()
    """The least that `design_size` scales it to, so that text stays readable in a small region."""

    _widget_is_root = True
    _root_feedback: Feedback | None = None

    def __init__(self, *children: Node2D, **options: Unpack[RootOptions]) -> None:
        self.last_used_by: Player | None = None
        """The player who last gave it input, which is `player` unless it has an `owner`."""
        self._root_drawing, self._root_region = RootDrawing(), Region()
        self._root_layout_queued = self._root_laying_out = self._root_indexed = False
        self._root_controls: list[Widget] = []
        self._root_listeners: list[Widget] = []
        self.size, self.design_size = options.pop("size", None), options.pop("design_size", None)
        self.min_scale = options.pop("min_scale", 0)
        band, owner = options.pop("band", None), options.pop("input_owner", None)
        super().__init__(*children, **options)  # type: ignore[misc]
        self.band, self.input_owner, self.time_mode = band, owner, "real"
        self.add_component(self._root_drawing)

    @property
    def owner(self) -> Player | None:
        """The one player whose input it reads, or None if it reads everyone's."""
        return self.input_player

    @property
    def is_listening(self) -> bool:
        """Whether it reads input, which it does while it is on the screen and enabled."""
        return self.visible and self._root_could_listen()

    @property
    def controls(self) -> list[Widget]:
        """The usable widgets that can have the focus, in tree order."""
        self.lay_out()
        return list(self._root_controls)

    @final
    def lay_out(self) -> None:
        """Brings every size and place up to date. The engine calls it whenever that is needed."""
        if self._root_laying_out:
            return
        self._root_laying_out, passes = True, 0
        try:
            self._root_update_region()
            while not (self.is_arranged and self._root_indexed) and passes < MAX_LAYOUT_PASSES:
                passes += 1
                scale, width, height = self._root_region.fit(self.measure, self.context.cells)
                if self.scale != (scale, scale):
                    self.scale = scale
                self._widget_set_rect(self.x, self.y, width, height)
                self._root_index()
        except RecursionError:
            if max(map(_depth, self.walk())) < MIN_SAFE_DEPTH:
                raise
            raise RecursionError(
                f"The widgets of {self!r} nest too deeply. Keep within {MIN_SAFE_DEPTH} levels."
            ) from None
        finally:
            self._root_laying_out = False
        self._root_laid_out(changed=passes > 0)

    def to_screen(self, widget: Widget, rect: Rect | None = None) -> Rect:
        """Returns where one of its widgets, or a rectangle of that, lies on the game's screen."""
        self.lay_out()
        return (self._root_to_screen() @ widget.transform_to(self)).bounds(rect or widget.rect)

    def from_screen(self, x: float, y: float) -> Vec2:
        """Converts a point of the game's screen to its own coordinates."""
        return self._root_to_screen().inverse().apply(x, y)

    def widget_at(self, x: float, y: float) -> Widget | None:
        """Returns the widget that a click at this point of the game's screen would land on."""
        self.lay_out()
        return widget_under(self, self.from_screen(x, y))

    # A Menu overrides these four, for its focus and for the node that it pauses.

    def _root_grab_focus(self, widget: Widget) -> None: ...

    def _root_laid_out(self, *, changed: bool) -> None: ...

    def _root_shown(self, shown: bool) -> None: ...

    def _root_restructure(self) -> None:
        self._root_indexed = False
        self._root_drawing.painter.invalidate()

    def _root_could_listen(self) -> bool:
        shown = self.enabled and all(node.visible for node in ancestry(self.parent))
        return shown and self._root_view() is not None

    def _root_player(self) -> Player | None:
        if found := self.owner or self.last_used_by:
            return found
        if isinstance(parent := self.parent, Widget):
            return parent.player
        players = self.find_system(Players)
        return players.primary if players else None

    def _root_request_layout(self) -> None:
        if not self._root_layout_queued and not self._root_laying_out and self.in_tree:
            self._root_layout_queued = True
            self.call_deferred(self._root_run_queued_layout)

    def _root_run_queued_layout(self) -> None:
        if self.visible and self.in_tree:
            self.lay_out()
        self._root_layout_queued = False

    def _root_view(self) -> View | None:
        if not self.in_tree:
            return View(0, 0, *DEFAULT_REGION)
        view = view_of(self)
        return view_of(self, self._root_player()) if view and view.camera else view

    def _root_to_screen(self, view: View | None = None) -> Transform:
        """Returns the transform from its coordinates to the screen's, in this view or its own."""
        view = view or self._root_view()
        placement = view.transform @ self.world_transform if view else self.world_transform
        window = self._root_region.window
        return window.placement(placement.apply(0, 0)) if window else placement

    def _root_update_region(self) -> None:
        """Notices a new view size, language, font or theme."""
        parent, designed = self.parent, self
        if outer := parent.ui if isinstance(parent, Widget) else None:
            outer.lay_out()
        covers_view = outer is not None and self.covers_view and not self.size
        if outer and parent and not covers_view:
            window = outer._root_region.window if parent is outer else None
            size = self.size or (window.rect.size if window else (parent.width, parent.height))
        else:
            view = self._root_view()
            size = self.size or ((view.width, view.height) if view else DEFAULT_REGION)
        if covers_view:
            roots = (node for node in ancestry(self) if isinstance(node, Root) and not node.size)
            designed = next((root for root in roots if root.design_size), self)
        design = designed.design_size
        zoom = min(size[0] / design[0], size[1] / design[1]) if design else 1.0
        zoom = max(zoom, self.min_scale, designed.min_scale)
        context = self._widget_outer_context()
        if covers_view and parent and (above := parent.world_transform).determinant:
            # Undo the position and the scale of the root around it.
            if self.position != (corner := above.inverse().apply(0, 0)):
                self.position = corner
            outer_scale = 1 if context.cells else abs(above.determinant) ** 0.5
            size, zoom = (size[0] / outer_scale, size[1] / outer_scale), zoom / outer_scale
        region = self._root_region
        if (size, zoom, context) != (region.size, region.zoom, region.context):
            if context != region.context:
                self._widget_invalidate()
            region.size, region.zoom, region.context = size, zoom, context
            self._widget_layout.arranged = False

    def _widget_outer_context(self) -> Context:
        if isinstance(parent := self.parent, Widget):
            return parent.context
        return game_context(self, layer_player(self))

    def _root_index(self) -> None:
        """Lists the widgets that can have the focus, and those that read input without it."""
        if self._root_indexed:
            return
        self._root_indexed = True
        usable = list(_usable(self))[1:]
        self._root_controls = [widget for widget in usable if widget.focusable]
        self._root_listeners = [w for w in usable if w.hotkey or overrides(type(w), "on_listen")]


def widget_under(widget: Widget, point: Vec2) -> Widget | None:
    """Returns the frontmost widget that a player could mean by a point in this one."""
    clip = widget.clip_rect
    if clip is None or clip.contains(*point):
        for child in sorted(widget.widgets, key=attrgetter("z"))[::-1]:
            transform = child.transform
            if transform.determinant and (
                found := widget_under(child, transform.inverse().apply(*point))
            ):
                return found
    solid = widget.focusable or clip is not None or widget.look.back is not None
    return widget if solid and widget.rect.contains(*point) else None


def _depth(node: Node2D) -> int:
    return sum(isinstance(each, Widget) for each in ancestry(node))


def _usable(widget: Widget) -> Iterator[Widget]:
    yield widget
    for child in widget.widgets:
        if child.enabled:
            yield from _usable(child)
