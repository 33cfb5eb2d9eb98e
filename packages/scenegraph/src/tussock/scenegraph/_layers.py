"""WorldView and PlayerLayer, the nodes that put a subtree into the players' views."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from functools import cached_property
from typing import Unpack

from tussock.draw import Band, Canvas, Effect, Shader
from tussock.draw.backend import effects_of
from tussock.values import AnyColor, Rect

from ._camera_gizmos import draw_camera
from ._drawing.rows import Cover
from ._gizmos import Gizmos
from ._players.player import Player
from ._tree.node import DrawChildren, Node2D, NodeOptions, ancestry
from ._tree.operations import cover_of
from ._tree.static import starts_group
from ._views.view import View
from ._views.viewports import Viewports

_AS_IT_IS = nullcontext()


class WorldView(Node2D):
    """A node whose subtree is the world, drawn once in each view through that view's camera.

    Control and update still run once. Everything outside a WorldView is in screen coordinates.
    """

    is_world_origin = True

    def __init__(
        self,
        *,
        divider: AnyColor | None = None,
        effects: Iterable[Shader | Effect] = (),
        **node: Unpack[NodeOptions],
    ) -> None:
        super().__init__(**node)
        if effects:
            self.effects = list(effects)
        self.divider = divider
        """The colour of a line between the views, two units thick, or None for no line."""

    @cached_property
    def effects(self) -> list[Shader | Effect]:
        """The effects that run in turn over each view of the world, under the HUD."""
        return []

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        viewports = self.find_system(Viewports)
        # Another `on_draw_children` may have changed a camera, as for a minimap.
        views = viewports.fresh_views() if viewports else [view]
        for each in views:
            with canvas.clipped(*each.rect), canvas.transformed(each.transform):
                with canvas.pixelated() if canvas.is_pixelated else _AS_IT_IS:
                    _draw_for_player(canvas, each, draw)
                if effects := effects_of(self):
                    canvas.apply_effects(effects)
        if self.divider is not None:
            for x in sorted({each.x for each in views} - {0}):
                canvas.rect(x - 1, 0, 2, view.height, color=self.divider)
            for y in sorted({each.y for each in views} - {0}):
                canvas.rect(0, y - 1, view.width, 2, color=self.divider)

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        viewports = self.find_system(Viewports)
        for each in viewports.views if viewports else ():
            if each.camera:
                draw_camera(gizmos, each.camera, each.transform, each.rect.center)


class PlayerLayer(Node2D):
    """A node whose subtree is one player's HUD, with their input and (0, 0) at their view's corner.

    It is in the HUD band, and is not drawn while the player has no view.
    """

    is_world_origin = True

    def __init__(self, player: Player, *, z: float = 0, name: str = "") -> None:
        if not isinstance(player, Player):
            raise TypeError(f"A PlayerLayer takes a Player, such as players[0], not {player!r}.")
        super().__init__(z=z, band=Band.HUD, input_owner=player, name=name)

    @property
    def player(self) -> Player | None:
        """The player whose layer it is."""
        return self.input_owner

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        viewports = self.find_system(Viewports)
        if region := viewports.screen_for(self.player) if viewports else view:
            with canvas.clipped(*region.rect), canvas.translated(region.x, region.y):
                _draw_for_player(canvas, region, draw)


def view_of(node: Node2D, player: Player | None = None) -> View | None:
    """Returns the view that a node is drawn in: its PlayerLayer's, or else the whole screen.

    Under a WorldView it is `player`'s view of the world, or else the first. It is None outside a
    game, and while there is no such view.
    """
    if (viewports := node.find_system(Viewports)) is None:
        return None
    for each in ancestry(node):
        if isinstance(each, PlayerLayer):
            return viewports.screen_for(each.player)
        if isinstance(each, WorldView):
            return viewports.view_for(player) or next(iter(viewports.views), None)
    return viewports.screen


def is_drawn(node: Node2D) -> bool:
    """Returns whether a frame would draw a node: it has a view, and is not hidden or covered."""
    return view_of(node) is not None and all(
        each.visible and each.opacity > 0 and cover_of(each) is not Cover.HIDDEN
        for each in ancestry(node)
    )


def regions_below(parent: Node2D | None, screen: Rect, viewports: Viewports) -> list[Rect] | None:
    """Returns the parts of the world in which a node's children show, or None if unknown."""
    for each in ancestry(parent):
        if getattr(each.on_draw_children, "__func__", None) is WorldView.on_draw_children:
            return [view.world_rect for view in viewports.views]
        if starts_group(each):
            return None
    return [screen]


def _draw_for_player(canvas: Canvas, view: View, draw: DrawChildren) -> None:
    if view.player and view.player.language:
        with canvas.in_language(view.player.language):
            draw(canvas, view)
    else:
        draw(canvas, view)
