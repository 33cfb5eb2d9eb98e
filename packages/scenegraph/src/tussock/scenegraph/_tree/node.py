"""Node2D: the one kind of thing that a game's tree is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, final
from weakref import ref

from tussock.draw import Band, Canvas
from tussock.values import Signal, hook

from .._drawing.drawer import draw_once
from .._drawing.rows import Cover
from .._players.player import Player
from .._views.view import View
from .component import Component
from .failures import Failures
from .hooks import Phased, own_hook
from .lookup import Lookup, ancestry

if TYPE_CHECKING:
    from tussock.input import Actions

N = TypeVar("N", bound="Node2D")
C = TypeVar("C", bound=Component)

DrawChildren: TypeAlias = Callable[[Canvas, View], None]

_UNCOVERED = Cover.NONE


class Node2D(Phased, Lookup):
    """A place in the game, with children and components. Subclass it and override `on_*` hooks.

    `x`, `y` and `angle` (degrees, clockwise) are relative to the parent. `width` and `height`
    are the game's to use: nothing is clipped to them.
    """

    __slots__ = (
        "__dict__",
        "_node_added",
        "_node_covered",
        "_node_key",
        "_node_leaving",
        "_node_number",
        "_node_owner",
        "_node_paused",
        "_node_queued",
        "_node_running",
        "signals_muted",
    )

    # Few nodes ever have one, so it takes no slot.
    _node_freed: Signal[Any] | None = None

    def __init__(
        self,
        *,
        x: float = 0.0,
        y: float = 0.0,
        angle: float = 0.0,
        width: float = 0.0,
        height: float = 0.0,
        scale: float | tuple[float, float] = (1.0, 1.0),
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0,
        y_sort: bool = False,
        band: Band | None = None,
        input_owner: Player | None = None,
        name: str = "",
    ) -> None:
        self._node_parent = self._node_tree = self._node_children = self._node_components = None
        self._node_paused = self._node_queued = False
        self._node_covered = _UNCOVERED
        self._node_running = self._node_leaving = self.signals_muted = False
        self._node_added = self._node_number = self._node_jumps = self._node_row = 0
        self._node_key = b""
        self._node_owner = None if input_owner is None else _checked_owner(input_owner)
        self._node_scale = scale if isinstance(scale, tuple) else (scale, scale)
        self._node_opacity = 1.0
        self._node_visible = visible
        self._node_z = z
        self._node_y_sort = y_sort
        self._node_band = None if band is None else Band(band)
        self.x = x
        self.y = y
        self.angle = angle
        self.name = name
        self._node_set_size(width, height)
        if opacity != 1:
            self._node_opacity = min(opacity, 1.0) if opacity > 0 else 0.0

    @hook
    def on_add(self) -> None:
        """It entered a running tree: after its components attached, before its children enter."""

    @hook
    def on_remove(self) -> None:
        """It is leaving the tree: after its children left, before its components detach."""

    @hook
    def on_enter(self, value: Any) -> None:
        """A SceneStack went to this scene, with the move's value. Its whole subtree is added."""

    @hook
    def on_cover(self) -> None:
        """Another scene is being pushed over this one."""

    @hook
    def on_resume(self, value: Any) -> None:
        """The scene over this one was popped, with this value."""

    @hook
    def on_leave(self) -> None:
        """A SceneStack is leaving this scene. Its whole subtree is still there."""

    @hook
    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        """Override it to clip, repeat or redirect the children, by calling `draw` as needed."""
        draw(canvas, view)

    @hook
    def on_children_changed(self) -> None:
        """A child was added or removed, in a running tree or not. A new one has not entered yet."""

    @final
    def add_node(self, node: N) -> N:
        """Adds a child and returns it. In a running tree, its hooks start with the next phase."""
        try:
            if node.parent is not None or node._node_tree:
                if not isinstance(node, Node2D):
                    raise _not_a_node(node)
                raise ValueError(f"{node!r} is in a tree already. Remove it from there first.")
            self._node_added += 1
        except AttributeError:
            raise _not_a_node(node if hasattr(self, "_node_added") else self) from None
        if node is self or (node._node_children and any(a is node for a in ancestry(self))):
            raise ValueError(f"{node!r} cannot be added to itself or to its own descendant.")
        if self._node_tree:
            self._node_tree.check_depth(node, self)
        if node.signals_muted is not self.signals_muted:
            node._node_mute(self.signals_muted)
        if self._node_children is None:
            self._node_children = {}
        node._node_number = self._node_added
        node._node_parent = ref(self)
        node._node_queued = False
        self._node_children[node._node_number] = node
        try:
            self.on_children_changed()
        finally:
            if self._node_tree:
                self._node_tree.enter(node, self)
        return node

    @final
    def remove_node(self, node: N) -> N:
        """Takes a child out at once and returns it, whole, so that it can be added elsewhere.

        Until then, no signal calls a method of its subtree's nodes and components.
        """
        if node.parent is not self:
            raise ValueError(f"{node!r} is not a child of {self!r}.")
        self._node_remove(node, None)
        return node

    @final
    def queue_free(self) -> None:
        """Removes the node after this tick's update. Until then it runs as usual."""
        if self._node_queued:
            return
        if self._node_tree:
            self._node_tree.deferred.append(self._node_free)
        elif self._node_parent is None:
            self._node_mute(True)  # No sweep will ever find it.
        self._node_queued = True

    @final
    def call_deferred(self, function: Callable[[], object]) -> None:
        """Calls it after this tick's update, before anything is drawn. In no tree, at once."""
        if self._node_tree:
            self._node_tree.deferred.append(function)
        else:
            function()

    @property
    def is_queued(self) -> bool:
        """Whether `queue_free` was called since the node was last added."""
        return self._node_queued

    @property
    def freed(self) -> Signal[Any]:
        """Emits the node once `queue_free` has taken it out."""
        if self._node_freed is None:
            self._node_freed = Signal()
        return self._node_freed

    @final
    def add_component(self, component: C, name: str | None = None) -> C:
        """Adds a component and returns it. Two of one class each need a `name`."""
        if not isinstance(component, Component):
            raise TypeError(f"add_component takes an instance of Component, not {component!r}.")
        if component._component_node and component._component_node() is not None:
            raise ValueError(f"This {type(component).__name__} is on a node already.")
        if not hasattr(self, "_node_added"):
            raise _not_a_node(self)
        if self._node_components is None:
            self._node_components = {}
        slot = name or type(component)
        if slot in self._node_components:
            taken = f"a component named {name!r}" if name else f"a {type(component).__name__}"
            raise ValueError(f"{self!r} has {taken} already. Give the new one a name of its own.")
        self._node_added += 1
        component._component_node, component._component_number = ref(self), self._node_added
        self._node_components[slot], component.signals_muted = component, self.signals_muted
        if self._node_tree and not self._node_leaving:
            self._node_tree.attach(self, component)
        else:
            component._component_added_offline()
        return component

    @final
    def remove_component(self, component: C) -> C:
        components = self._node_components or {}
        slot = next((slot for slot, each in components.items() if each is component), None)
        if slot is None:
            if isinstance(component, Component) and component._component_is_on(self):
                return component
            raise ValueError(f"{self!r} does not have this {type(component).__name__}.")
        # Unlisted first, so that nothing its on_detach does to this node can attach it again.
        del components[slot]
        try:
            if self._node_tree:
                self._node_tree.detach(self, component)
        finally:
            component._component_node, component.signals_muted = None, True
        return component

    @property
    def paused(self) -> bool:
        """Stops control and update for the subtree, at once. It is still drawn."""
        return self._node_paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._node_paused = paused
        if self._node_tree:
            self._node_tree.review(self)

    @property
    def input_owner(self) -> Player | None:
        """Whose actions the subtree gets. None takes the parent's, or the first player's."""
        return self._node_owner

    @input_owner.setter
    def input_owner(self, player: Player | None) -> None:
        if player is not self._node_owner:
            self._node_owner = None if player is None else _checked_owner(player)
            if self._node_tree:
                self._node_tree.reroute(self)

    @final
    def control(self, actions: Actions) -> None:
        """Runs the subtree's on_control hooks with these actions. It needs no tree or game."""
        self._node_run("on_control", actions)

    @final
    def update(self, dt: float) -> None:
        """Runs the subtree's on_update hooks. It needs no tree or game."""
        self._node_run("on_update", dt)

    @final
    def sweep(self) -> None:
        """Removes the descendants that `queue_free` marked, as a game does after each update."""
        failures = Failures()
        for node in list(self.walk())[1:]:
            failures.call(node._node_free)
        failures.raise_first()

    @final
    def draw(self, canvas: Canvas, view: View | None = None) -> None:
        """Draws the subtree as it is now. It needs no tree or game."""
        if self._node_tree:
            self._node_tree.frame_count += 1
        draw_once(self, canvas, view or View(0, 0, canvas.width, canvas.height))

    def __repr__(self) -> str:
        name = getattr(self, "name", "")
        return f"<{type(self).__name__} {name!r}>" if name else f"<{type(self).__name__}>"

    def _node_player(self) -> Player | None:
        """The nearest `input_owner`, from this node up."""
        return next(filter(None, (each._node_owner for each in ancestry(self))), None)

    def _node_set_size(self, width: float, height: float) -> None:
        self.width = width
        self.height = height

    def _node_entered(self) -> None:
        """Runs before any hook, so that an engine's node leaves `on_add` to its subclasses."""

    def _node_free(self) -> None:
        if self._node_queued and (parent := self.parent) is not None:
            parent._node_remove(self, self._node_freed)

    def _node_remove(self, node: Node2D, freed: Signal[Any] | None) -> None:
        failures = Failures()
        if node._node_tree:
            node._node_tree.leave(node, failures)
        if self._node_children and self._node_children.get(node._node_number) is node:
            del self._node_children[node._node_number]
            node._node_parent = None
            for component in self.components if self._node_components else ():
                failures.call(component._component_lost_child, node)
            try:
                self.on_children_changed()
            except BaseException as error:
                failures.append(error)
        if freed:
            failures.call(freed.emit, node)
        if node._node_parent is None:
            node._node_mute(True)
        if failures:
            failures.raise_first()

    def _node_mute(self, muted: bool) -> None:
        """Stops signals from calling the subtree's methods, or lets them again."""
        for node in self.walk() if self._node_children else (self,):
            node.signals_muted = muted
            for component in node._node_components.values() if node._node_components else ():
                component.signals_muted = muted

    def _node_run(self, name: str, argument: object) -> None:
        """As in a running tree, what a hook adds waits, and what it removes or pauses stops."""
        for node in self._node_running_below():
            for component in node.components:
                component._component_stepped_offline()
        parts = [(node, part) for node in self._node_running_below() for part in node._node_parts()]
        for node, part in parts:
            call = own_hook(part, name)
            still_there = not isinstance(part, Component) or part._component_is_on(node)
            if call and still_there and self._node_runs(node):
                call(argument)

    def _node_parts(self) -> tuple[Component | Node2D, ...]:
        return (*self.components, self)

    def _node_running_below(self) -> Iterator[Node2D]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if not (node._node_paused or node._node_covered):
                yield node
                waiting += reversed(node.children)

    def _node_runs(self, node: Node2D) -> bool:
        """Whether `node` is in this subtree with no pause on the way down to it."""
        for each in ancestry(node):
            if each._node_paused or each._node_covered:
                return False
            if each is self:
                return True
        return False

    def _node_children_hook(self) -> Callable[..., Any] | None:
        return own_hook(self, "on_draw_children", Node2D)

    def _node_picture(self) -> Any:
        """What a Sprite shows, as the drawing table takes it."""
        return None


def _checked_owner(player: Player) -> Player:
    if not isinstance(player, Player):
        raise TypeError(f"input_owner takes a Player, such as players[0], not {player!r}.")
    return player


def _not_a_node(thing: object) -> TypeError:
    if isinstance(thing, Node2D):
        name = type(thing).__name__
        return TypeError(f"{name}.__init__ must call super().__init__() before anything else.")
    return TypeError(f"add_node takes an instance of Node2D, not {thing!r}.")
