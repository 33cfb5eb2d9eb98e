"""Node2D, the class that a game's tree is made of."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from operator import attrgetter
from os import PathLike
from types import NoneType
from typing import Any, ClassVar, NoReturn, TypeAlias, TypedDict, TypeVar, cast, final, overload
from weakref import ref

from tussock.draw import Band, Canvas, Effect, ImageSource, Shader
from tussock.input import Actions
from tussock.values import Rect, Signal, Transform, TussockError, Vec2, hook
from tussock.values.backend import cos_sin, new_tuple

from .._drawing.rows import Cover, SpriteCells
from .._players.player import Player
from .._scripts.script import Script
from .._views.view import View
from .._views.viewports import Viewports
from . import guesses, time_groups
from .component import Component
from .failures import Failures
from .hooks import Hooks
from .row_reader import draw_alone
from .script_runner import run_script
from .static import StaticGroup
from .time_groups import TimeGroup, TimeMode
from .tree import SAFE_KEY_BYTES, Tree, scheduled_by_hand

T = TypeVar("T")
N = TypeVar("N", bound="Node2D")
C = TypeVar("C", bound=Component)

DrawChildren: TypeAlias = Callable[[Canvas, View], None]
"""The function that `on_draw_children` calls to draw a node's children."""

UNIT_SCALE = 1.0, 1.0
_UNCOVERED, _IDENTITY = Cover.NONE, Transform()
_ON_CHILD_REMOVED = Component.on_child_removed


class NotFoundError(TussockError, LookupError):
    """Raised when a node, component or system is missing, or when more than one fits."""


class NodeOptions(TypedDict, total=False):
    """Node2D's keyword arguments, for typing a subclass that passes them on."""

    x: float
    y: float
    angle: float
    width: float
    height: float
    scale: float | tuple[float, float]
    opacity: float
    visible: bool
    z: float
    y_sort: bool
    band: Band | None
    shader: Shader | None
    input_owner: Player | None
    name: str


class _PoseSlots(Hooks):
    """Puts the attributes that each frame reads in the first cache line of a node."""

    __slots__ = ("angle", "x", "y")


class Node2D(_PoseSlots):
    """An object in the game's tree, with a position, children and components.

    Subclass it and override `on_*` hooks. A class that is given to a `find_*` method matches its
    subclasses too, and may be a mixin.
    """

    # Private names have a prefix, so that a subclass's own `_row` or `_tree` cannot collide.
    __slots__ = (
        "__dict__", "_node_added", "_node_band", "_node_children", "_node_components",
        "_node_covered", "_node_frame", "_node_group", "_node_key", "_node_leaving", "_node_number",
        "_node_opacity", "_node_owner", "_node_parent", "_node_paused", "_node_queued",
        "_node_row", "_node_running", "_node_scale", "_node_static", "_node_teleports",
        "_node_tree", "_node_unloaded", "_node_visible", "_node_y_sort", "_node_z",
        "height", "name", "signals_muted", "width",
    )  # fmt: skip

    x: float
    """The distance to the right of the parent's origin."""
    y: float
    """The distance below the parent's origin."""
    angle: float
    """The rotation in degrees, clockwise, relative to the parent."""
    width: float
    """The width in the node's own units. It is the game's to use: nothing is clipped to it."""
    height: float
    """The height in the node's own units. It is the game's to use: nothing is clipped to it."""
    name: str
    """A name for `find_nodes` and for error messages."""
    is_world_origin: ClassVar[bool] = False
    """Whether world coordinates start afresh below such a node, as they do below a WorldView."""

    # Weak, so that a freed subtree is no reference cycle and goes without the collector.
    _node_parent: ref[Node2D] | None
    _node_frame: ref[Node2D] | None
    """The parent again, unless world coordinates start there."""
    _node_children: dict[int, Node2D] | None
    _node_components: dict[type | str, Component] | None
    _node_tree: Tree | None
    _node_static: StaticGroup | None
    """The group that it is in while it, or an ancestor, is static in a running tree."""
    _node_group: TimeGroup | None
    _node_own_group: TimeGroup | None = None
    _node_time_scale: Any = 1.0
    _node_time_mode: TimeMode = "scaled"
    _node_is_timed = _node_components_retimed = False
    _node_is_static = False
    _node_bounds: Rect | None = None
    _node_shader: Shader | None = None
    _node_not_a_shader: Any = None
    """What a game keeps in `shader` for a purpose of its own."""
    _node_freed: Signal[Any] | None = None
    _node_suspect_methods: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, **keywords: Any) -> None:
        guesses.reveal_later_bases(cls)
        super().__init_subclass__(**keywords)
        if isinstance(shader := vars(cls).get("shader", False), Shader | None):
            cls._node_shader = shader
            delattr(cls, "shader")
        time_groups.adopt_class_scale(cls)
        cls._node_suspect_methods = guesses.godot_callbacks(cls)

    def __init__(
        self,
        *,
        x: float = 0.0,
        y: float = 0.0,
        angle: float = 0.0,
        width: float = 0.0,
        height: float = 0.0,
        scale: float | tuple[float, float] = UNIT_SCALE,
        opacity: float = 1.0,
        visible: bool = True,
        z: float = 0,
        y_sort: bool = False,
        band: Band | None = None,
        shader: Shader | None = None,
        input_owner: Player | None = None,
        name: str = "",
    ) -> None:
        if type(self)._node_suspect_methods:
            guesses.check_called(type(self), self._node_suspect_methods)
            type(self)._node_suspect_methods = ()
        self._node_parent = self._node_frame = self._node_tree = self._node_static = None
        self._node_children = self._node_components = self._node_group = None
        self._node_paused = self._node_queued = self._node_running = self._node_leaving = False
        self._node_unloaded = self.signals_muted = False
        self._node_covered = _UNCOVERED
        self._node_added = self._node_number = self._node_teleports = self._node_row = 0
        self._node_key = b""
        self._node_owner = None if input_owner is None else _checked_owner(input_owner)
        self._node_scale = scale if isinstance(scale, tuple) else (scale, scale)
        self._node_opacity = 1.0 if opacity >= 1 else opacity if opacity > 0 else 0.0
        self._node_visible = visible
        self._node_z = z
        self._node_y_sort = y_sort
        self._node_band = None if band is None else Band(band)
        self.x = x
        self.y = y
        self.angle = angle
        self.name = name
        self._node_set_size(width, height)
        if shader is not None:
            self._node_set_shader(shader)

    # Hooks

    @hook
    def on_add(self) -> None:
        """Called on entering a running tree: after its components attach, before its children."""

    @hook
    def on_remove(self) -> None:
        """Called on leaving a running tree: after its children, before its components detach."""

    @hook
    def on_enter(self, value: Any) -> None:
        """Called with the move's value when a SceneStack goes to this scene, after `on_add`."""

    @hook
    def on_cover(self) -> None:
        """Called when another scene is pushed over this one."""

    @hook
    def on_resume(self, value: Any) -> None:
        """Called with the move's value when the scene over this one is popped."""

    @hook
    def on_leave(self) -> None:
        """Called when a SceneStack leaves this scene, while its whole subtree is still there."""

    @hook
    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        """Called to draw the children. Call `draw` as needed to clip, repeat or redirect them."""
        draw(canvas, view)

    @hook
    def on_children_changed(self) -> None:
        """Called after a child is added or removed, in a running tree or not, before it enters."""

    @hook
    def on_restyled(self) -> None:
        """Called after `scale`, `opacity`, `visible`, `z`, `y_sort`, `band` or `shader` is set."""

    # Position

    @property
    def position(self) -> Vec2:
        """The pair (x, y), relative to the parent."""
        return new_tuple(Vec2, (self.x, self.y))

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        self.x, self.y = position

    def teleport(self, x: float, y: float) -> None:
        """Moves without being drawn on the way, and makes a camera that follows it jump too."""
        self.x, self.y = x, y
        self._node_teleports += 1
        if self._node_tree:
            if self._node_row:
                self._node_tree.table.teleport(self._node_row)
            for node in tuple(self.walk()) if self._node_children else (self,):
                for component in node.components:
                    if component._component_tree:
                        component.on_teleported()
                if node._node_tree:
                    node.on_teleported()

    @property
    def teleport_serial(self) -> int:
        """A number that goes up with each `teleport` of this node, for others that watch it."""
        return self._node_teleports

    @property
    def transform(self) -> Transform:
        """The transform from this node's own coordinates to its parent's."""
        return Transform.of(self.x, self.y, self.angle, self._node_scale)

    @property
    def parent_to_world(self) -> Transform:
        """The transform from the parent's coordinates, which `x` and `y` are in, to the world's."""
        transform, link = _IDENTITY, self._node_frame
        while link is not None and (above := link()) is not None:
            if above.x or above.y or above.angle or above._node_scale != UNIT_SCALE:
                own = above.transform
                transform = own if transform is _IDENTITY else own @ transform
            link = above._node_frame
        return transform

    @property
    def world_transform(self) -> Transform:
        """The transform from this node's own coordinates to the world's, worked out on each read.

        The world is the enclosing WorldView or PlayerLayer, or else the screen.
        """
        outer = self.parent_to_world if self._node_frame else _IDENTITY
        is_placed = self.x or self.y or self.angle or self._node_scale != UNIT_SCALE
        return outer @ self.transform if is_placed else outer

    @property
    def world_position(self) -> Vec2:
        """The node's position in world coordinates."""
        return new_tuple(Vec2, world_placement(self)[:2])

    @world_position.setter
    def world_position(self, position: tuple[float, float]) -> None:
        self.x, self.y = self.parent_to_world.inverse().apply(*position)

    @property
    def world_x(self) -> float:
        """The x of `world_position`."""
        return world_placement(self)[0]

    @world_x.setter
    def world_x(self, x: float) -> None:
        self.world_position = x, self.world_y

    @property
    def world_y(self) -> float:
        """The y of `world_position`."""
        return world_placement(self)[1]

    @world_y.setter
    def world_y(self, y: float) -> None:
        self.world_position = self.world_x, y

    @property
    def world_angle(self) -> float:
        """The direction of this node's +x in the world, in degrees from -180 to 180."""
        transform = self.world_transform
        return Vec2(transform.ux, transform.uy).angle

    @property
    def world_bounds(self) -> Rect:
        """The upright rectangle in the world around the node's `width` and `height`."""
        return self.world_transform.bounds(self._node_box())

    def to_world(self, x: float, y: float) -> Vec2:
        """Converts a point from this node's own coordinates to the world's."""
        return self.world_transform.apply(x, y)

    def to_local(self, x: float, y: float) -> Vec2:
        """Converts a point from the world's coordinates to this node's own."""
        return self.world_transform.inverse().apply(x, y)

    # Appearance

    @property
    def scale(self) -> Vec2:
        """The scale of the subtree. Set one number or a pair; a negative one mirrors."""
        return new_tuple(Vec2, self._node_scale)

    @scale.setter
    def scale(self, scale: float | tuple[float, float]) -> None:
        x, y = self._node_scale = scale if isinstance(scale, tuple) else (scale, scale)
        if tree := self._node_tree:
            if row := self._node_row:
                table = tree.table
                table.scale_x[row], table.scale_y[row], table.rescaled = x, y, True
            if self._node_static:
                tree.statics.release(self.walk())
        self.on_restyled()

    @property
    def opacity(self) -> float:
        """A number from 0 to 1 that multiplies the alpha of everything that the subtree draws."""
        return self._node_opacity

    @opacity.setter
    def opacity(self, opacity: float) -> None:
        opacity = self._node_opacity = 1.0 if opacity > 1.0 else opacity if opacity > 0.0 else 0.0
        if (row := self._node_row) and (tree := self._node_tree):
            tree.table.opacity[row], tree.table.restyled = opacity, True
        self.on_restyled()

    @property
    def visible(self) -> bool:
        """Whether the subtree is drawn. A hidden one is still controlled and updated."""
        return self._node_visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._node_visible = visible
        if (row := self._node_row) and (tree := self._node_tree):
            tree.table.visible[row], tree.table.restyled = visible, True
        self.on_restyled()

    @property
    def z(self) -> float:
        """The node's drawing order among its siblings, lowest first. Ties go by order added."""
        return self._node_z

    @z.setter
    def z(self, z: float) -> None:
        if (row := self._node_row) and (tree := self._node_tree) and z != self._node_z:
            tree.table.z[row], tree.table.reordered = z, True
        self._node_z = z
        self.on_restyled()

    @property
    def y_sort(self) -> bool:
        """Whether children of equal z are drawn from the top of the screen down.

        The children of a child that also has y_sort are sorted in among this node's own.
        """
        return self._node_y_sort

    @y_sort.setter
    def y_sort(self, y_sort: bool) -> None:
        self._node_y_sort = y_sort
        self._node_rewrite(reorder=True)
        self.on_restyled()

    @property
    def band(self) -> Band | None:
        """The drawing band, or None for the parent's. A later band covers every earlier one."""
        return self._node_band

    @band.setter
    def band(self, band: Band | None) -> None:
        self._node_band = None if band is None else Band(band)
        self._node_rewrite()
        self.on_restyled()

    @property
    def shader(self) -> Shader | None:
        """The shader that colours all that the subtree draws, or None for the parent's."""
        return self._node_shader or self._node_not_a_shader

    @shader.setter
    def shader(self, shader: Shader | None) -> None:
        if shader is not self.shader:
            self._node_set_shader(shader)
            if hasattr(self, "_node_tree"):
                self._node_rewrite()
                if self._node_shader and self._node_static and self._node_tree:
                    self._node_tree.statics.shaders.add(self._node_shader)
                self.on_restyled()

    @property
    def draw_bounds(self) -> Rect | None:
        """A rectangle, in the node's own units, around all that it and its components draw.

        Their `on_draw` hooks are skipped in a view that it is out of. With None they never are.
        """
        return self._node_bounds

    @draw_bounds.setter
    def draw_bounds(self, bounds: tuple[float, float, float, float] | None) -> None:
        self._node_bounds = None if bounds is None else Rect(*map(float, bounds))
        self._node_rewrite(resized=True)

    @property
    def is_static(self) -> bool:
        """Whether the node and its subtree are promised not to move within the node's parent.

        Static nodes that are far from every view cost nothing to draw. Changing the `x`, `y` or
        `angle` of one raises TussockError soon after, except in a release build.
        """
        return self._node_is_static

    @is_static.setter
    def is_static(self, is_static: bool) -> None:
        if bool(is_static) is not self._node_is_static:
            self._node_is_static = bool(is_static)
            if self._node_tree:
                self._node_tree.sync_rows(self)

    # Children

    @property
    def parent(self) -> Node2D | None:
        """The node that this one was added to, or None."""
        return self._node_parent() if self._node_parent else None

    @property
    def children(self) -> tuple[Node2D, ...]:
        """The node's children, in the order added."""
        return tuple(self._node_children.values()) if self._node_children else ()

    @property
    def newest_child(self) -> Node2D | None:
        """The last of `children`, at a cost that does not grow with their number."""
        return next(reversed(self._node_children.values())) if self._node_children else None

    @property
    def root(self) -> Node2D:
        """The topmost ancestor, or the node itself if it has no parent."""
        return list(ancestry(self))[-1]

    @property
    def in_tree(self) -> bool:
        """Whether the node is part of a running game."""
        return self._node_tree is not None

    @final
    def walk(self) -> Iterator[Node2D]:
        """Yields this node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if node._node_children:
                waiting += reversed(node._node_children.values())

    @overload
    def find_nodes(self, what: type[T]) -> list[T]: ...
    @overload
    def find_nodes(self, what: str) -> list[Node2D]: ...
    def find_nodes(self, what: type | str) -> list[Any]:
        """Returns the nodes of this class, or with this name, in the subtree."""
        if isinstance(what, str):
            return [node for node in self.walk() if node.name == what]
        return [node for node in self.walk() if isinstance(node, what)]

    @final
    def add_node(self, node: N) -> N:
        """Adds a child and returns it. In a running tree, its hooks start with the next phase."""
        try:
            if (node._node_parent and node._node_parent() is not None) or node._node_tree:
                raise ValueError(f"{node!r} is in a tree already. Remove it from there first.")
            self._node_added += 1
        except (AttributeError, TypeError):
            raise _not_a_node(node if hasattr(self, "_node_added") else self) from None
        if node is self or (node._node_children and any(a is node for a in ancestry(self))):
            raise ValueError(f"{node!r} cannot be added to itself or to its own descendant.")
        if self._node_tree and (node._node_children or len(self._node_key) >= SAFE_KEY_BYTES):
            self._node_tree.check_depth(node, self)
        if node.signals_muted is not self.signals_muted:
            node.mute_signals(self.signals_muted)
        if self._node_children is None:
            self._node_children = {}
        node._node_number = self._node_added
        link = node._node_parent = ref(self)
        node._node_frame = None if type(self).is_world_origin else link
        node._node_queued = False
        self._node_children[node._node_number] = node
        try:
            self.on_children_changed()
        finally:
            # That hook may have moved the child, or either node in or out of the tree.
            tree = None if self._node_leaving else self._node_tree
            if tree and node._node_parent is link and not node._node_tree:
                tree.enter(node, self)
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
        """Removes the node in this tick's sweep. Until then it runs as usual."""
        if self._node_queued:
            return
        if self._node_tree:
            self._node_tree.scheduler.deferred.append(self._node_free)
        elif self._node_parent is None:
            self.mute_signals(True)  # No sweep will ever find it.
        self._node_queued = True

    is_queued: bool = cast(Any, property(attrgetter("_node_queued"), doc=""))
    """Whether `queue_free` was called since the node was last added."""

    @property
    def freed(self) -> Signal[Any]:
        """The signal that emits the node once `queue_free` has taken it out."""
        if self._node_freed is None:
            self._node_freed = Signal()
        return self._node_freed

    @final
    def mute_signals(self, muted: bool) -> None:
        """Stops signals from calling methods of the subtree's nodes and components, or lets them.

        Removing a node mutes it, and adding it gives it its new parent's state.
        """
        for node in self.walk() if self._node_children else (self,):
            node.signals_muted = muted
            if node._node_components:
                for component in node._node_components.values():
                    component.signals_muted = muted

    # Components and systems

    @property
    def components(self) -> tuple[Component, ...]:
        """The node's components, in the order added."""
        return tuple(self._node_components.values()) if self._node_components else ()

    @final
    def add_component(self, component: C, name: str | None = None) -> C:
        """Adds a component and returns it. Two of one class each need a `name`."""
        if not isinstance(component, Component):
            raise TypeError(f"add_component takes an instance of Component, not {component!r}.")
        if component.node_ref() is not None:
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
        link = component.node_ref = ref(self)
        component._component_number = self._node_added
        self._node_components[slot], component.signals_muted = component, self.signals_muted
        component.on_node_set()
        if self._node_tree and not self._node_leaving and component.node_ref is link:
            self._node_tree.attach(self, component)
        return component

    @final
    def remove_component(self, component: C) -> C:
        """Takes a component off at once and returns it, so that it can be added elsewhere."""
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
            elif component.system_class:
                component._component_set_system(None)
        finally:
            component.node_ref, component.signals_muted = NoneType, True
        return component

    @overload
    def find_component(self, what: type[T]) -> T | None: ...
    @overload
    def find_component(self, what: str) -> Component | None: ...
    def find_component(self, what: type | str) -> Any:
        """Returns this node's component of this class or name, or None. Two are an error."""
        if not self._node_components:
            return None
        if isinstance(what, str):
            return self._node_components.get(what)
        found = None
        for each in self._node_components.values():
            if isinstance(each, what):
                if found is not None:
                    count = sum(isinstance(other, what) for other in self.components)
                    raise NotFoundError(
                        f"{self!r} has {count} {what.__name__} components. Ask for one by its name."
                    )
                found = each
        return found

    @overload
    def component(self, what: type[T]) -> T: ...
    @overload
    def component(self, what: str) -> Component: ...
    def component(self, what: type | str) -> Any:
        """Returns this node's component of this class or name, or raises NotFoundError."""
        found = self.find_component(what)
        if found is None:
            wanted = f"component named {what!r}" if isinstance(what, str) else what.__name__
            raise NotFoundError(f"{self!r} has no {wanted}. Give it one with add_component.")
        return found

    # Callable rather than type, because type checkers refuse a protocol class as a type[T].
    @final
    def find_system(self, kind: Callable[..., T]) -> T | None:
        """Returns the nearest component of this class from here up, the game's own, or None."""
        cls: Any = kind
        node: Node2D | None = self
        while node is not None:
            found: T | None = node.find_component(cls) if node._node_components else None
            if found is not None:
                return found
            node = node._node_parent() if node._node_parent else None
        return self._node_tree.find_system(cls) if self._node_tree else None

    @final
    def system(self, kind: Callable[..., T]) -> T:
        """Returns what `find_system` does, but raises NotFoundError in place of None."""
        found = self.find_system(kind)
        if found is None:
            fix = (
                "Add one to its scene or to the root."
                if self._node_tree
                else "It is not in a running tree: ask in on_add or later, up to its own "
                "on_remove, which comes before its parent's."
            )
            raise NotFoundError(f"{self!r} finds no {kind.__name__} system. {fix}")
        return found

    def load_asset(self, kind: str, path: str | PathLike[str]) -> Any:
        """Loads an asset whose `kind` is "image", "sheet" or the like, or an add-on's loader.

        The source is the scene's asset group, or else the game's assets, which free the asset
        some time after the node has left the tree.
        """
        # A component that merely holds an `image` is no source, and is passed over.
        for node in ancestry(self):
            for each in node.components:
                if callable(getattr(type(each), "image", None)) and (load := _loader(each, kind)):
                    return load(path)
        source = self._node_tree.find_system(cast(Any, ImageSource)) if self._node_tree else None
        lend = getattr(source, "lent_to", None)
        if not (load := _loader(lend(self) if lend else source, kind)):
            raise NotFoundError(
                f"{self!r} finds no ImageSource to load {str(path)!r} with. "
                f"Put it in a running Game, or give it the {kind} itself."
            )
        return load(path)

    # Running

    @property
    def paused(self) -> bool:
        """Whether control and update are stopped for the subtree. It is still drawn."""
        return self._node_paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._node_paused = paused
        if self._node_tree:
            self._node_tree.sync_running(self)

    gets_updates: bool = cast(Any, property(attrgetter("_node_running"), doc=""))
    """Whether the node is in a running tree, with no pause or covered scene at or above it."""

    time_scale: float = cast(
        Any, property(attrgetter("_node_time_scale"), time_groups.set_scale, doc="")
    )
    """The speed of the subtree, from 0 up. It multiplies its ancestors' scales and the game's."""

    @property
    def time_mode(self) -> TimeMode:
        """Whether the subtree obeys the scales above it. "real" also runs during hit-stop."""
        return self._node_time_mode

    @time_mode.setter
    def time_mode(self, mode: TimeMode) -> None:
        self._node_time_mode = time_groups.checked_mode(mode)
        time_groups.note_change(self)

    @property
    def input_owner(self) -> Player | None:
        """The player whose actions the subtree gets. None takes the parent's, or the first."""
        return self._node_owner

    @input_owner.setter
    def input_owner(self, player: Player | None) -> None:
        if player is not self._node_owner:
            self._node_owner = None if player is None else _checked_owner(player)
            if self._node_tree:
                self._node_tree.sync_input_owner(self)

    @property
    def input_player(self) -> Player | None:
        """The nearest `input_owner` from this node up, or None if none is set."""
        node: Node2D | None = self
        while node is not None and node._node_owner is None:
            node = node.parent
        return None if node is None else node._node_owner

    @final
    def call_deferred(self, function: Callable[[], object]) -> None:
        """Calls a function in this tick's sweep, before anything is drawn. In no tree, at once."""
        if self._node_tree:
            self._node_tree.scheduler.deferred.append(function)
        else:
            function()

    def run_script(self, script: Coroutine[Any, Any, T]) -> Script[T]:
        """Starts a call of an `async def` function: at once, or else in the node's next update.

        It pauses with the node, and is cancelled when the node leaves the tree.
        """
        return run_script(self, script)

    def stay_awake(self, seconds: float = 0.0) -> None:
        """Keeps a turn-based game ticking, as `Host.stay_awake`. In no tree, it does nothing."""
        if tree := self._node_tree:
            tree.awake.request(seconds)

    @final
    def control(self, actions: Actions) -> None:
        """Runs the subtree's `on_control` hooks with these actions. It needs no tree or game."""
        with scheduled_by_hand(self, actions) as scheduler:
            scheduler.run_control()

    @final
    def update(self, dt: float) -> None:
        """Runs the subtree's `on_update` and then `on_late_update` hooks. It needs no tree."""
        with scheduled_by_hand(self, None) as scheduler:
            scheduler.run_update(scheduler.update_hooks, dt)
            scheduler.run_update(scheduler.late_update_hooks, dt)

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
        if viewports := self.find_system(Viewports):
            viewports.frame_count += 1
        draw_alone(self, ancestry(self), canvas, view or View(0, 0, canvas.width, canvas.height))

    def __repr__(self) -> str:
        name = getattr(self, "name", "")
        return f"<{type(self).__name__} {name!r}>" if name else f"<{type(self).__name__}>"

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if not guesses.is_guess(self, name)]

    def __reduce__(self) -> NoReturn:
        """Refuses, because a copy's children and components would still belong to the original."""
        raise TypeError(
            f"{self!r} cannot be copied or pickled. Build another with its class or a function."
        )

    def _node_free(self) -> None:
        if self._node_queued and self._node_parent and (parent := self._node_parent()) is not None:
            parent._node_remove(self, self._node_freed)

    def _node_remove(self, node: Node2D, freed: Signal[Any] | None) -> None:
        failures = Failures()
        if node._node_tree:
            node._node_tree.leave(node, failures)
        if self._node_children and self._node_children.get(node._node_number) is node:
            del self._node_children[node._node_number]
            node._node_parent = node._node_frame = None
            for component in self.components if self._node_components else ():
                if type(component).on_child_removed is not _ON_CHILD_REMOVED:
                    failures.call(component.on_child_removed, node)
            try:
                self.on_children_changed()
            except BaseException as error:
                failures.append(error)
        if freed:
            failures.call(freed.emit, node)
        if node._node_parent is None:
            node.signals_muted = True
            if node._node_children or node._node_components:
                node.mute_signals(True)
        if failures:
            failures.raise_first()

    def _node_set_shader(self, shader: object) -> None:
        is_file = isinstance(shader, str | PathLike) and str(shader).endswith(".wgsl")
        is_class = isinstance(shader, type) and issubclass(shader, Shader | Effect)
        if is_file or is_class or isinstance(shader, Effect):
            raise TypeError(
                f"A node's shader is a Shader, not {shader!r}. A file goes through assets.shader, "
                "and an Effect in the effects of a game or a WorldView."
            )
        self._node_shader = shader if isinstance(shader, Shader) else None
        self._node_not_a_shader = None if self._node_shader else shader

    def _node_rewrite(self, reorder: bool = False, resized: bool = False) -> None:
        """Has the node's whole row written again before the next frame."""
        if tree := self._node_tree:
            if self._node_row:
                tree.table.change(self, self._node_row, reorder)
            if resized and self._node_static:
                tree.statics.release((self,))

    # What a Sprite overrides

    def _node_set_size(self, width: float, height: float) -> None:
        self.width = width
        self.height = height

    def _node_box(self) -> Rect:
        return Rect(0.0, 0.0, self.width, self.height)

    def _node_load(self) -> None:
        """Loads what the node has only a path to. It runs on entry while `_node_unloaded`."""

    def _node_image(self) -> SpriteCells | None:
        """Returns what the node shows, as the drawing table takes it."""
        return None


guesses.add_guesses(Node2D, guesses.NODE_ADVICE)


def ancestry(node: Node2D | None) -> Iterator[Node2D]:
    """Yields the node, then its parent, and so on up to the root."""
    while node is not None:
        yield node
        node = node._node_parent() if node._node_parent else None


def world_placement(node: Node2D) -> tuple[float, float, float, float]:
    """Returns a node's x and y in the world, and its x and y scale times those of its ancestors.

    That places an upright shape, at a small part of the cost of `world_transform`.
    """
    x, y, link = node.x, node.y, node._node_frame
    scale_x, scale_y = node._node_scale
    while link is not None and (above := link()) is not None:
        if above.angle or above._node_scale != UNIT_SCALE:
            (cos, sin), (across, down) = cos_sin(above.angle), above._node_scale
            x, y = (
                above.x + cos * across * x - sin * down * y,
                above.y + sin * across * x + cos * down * y,
            )
            scale_x, scale_y = scale_x * across, scale_y * down
        else:
            x, y = x + above.x, y + above.y
        link = above._node_frame
    return x, y, scale_x, scale_y


def _checked_owner(player: Player) -> Player:
    if not isinstance(player, Player):
        raise TypeError(f"input_owner takes a Player, such as players[0], not {player!r}.")
    return player


def _not_a_node(thing: object) -> TypeError:
    if isinstance(thing, Node2D):
        name = type(thing).__name__
        return TypeError(f"{name}.__init__ must call super().__init__() before anything else.")
    return TypeError(f"add_node takes an instance of Node2D, not {thing!r}.")


def _loader(source: Any, kind: str) -> Callable[[str | PathLike[str]], Any] | None:
    """Returns an asset source's method for a kind or, for a game's assets, its `load` by name."""
    if callable(method := getattr(source, kind, None)):
        return cast("Callable[..., Any]", method)
    return partial(source.load, kind) if hasattr(source, "lent_to") else None
