"""The part of the Harness that finds nodes, screens and widgets."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any, TypeVar, overload

from tussock.game import Game
from tussock.scenegraph import Node2D, NotFoundError, Player, SceneStack, Screen
from tussock.ui import Widget
from tussock.values import AnyText

from ._hands import Hands
from ._ui.driver import Driver
from ._ui.search import Wanted, locate
from ._ui.sight import describe, open_menus

T = TypeVar("T")
W = TypeVar("W", bound=Widget)


class Finder(Hands):
    """All of it needs a Game. A widget is reached with a player's own buttons."""

    @property
    def game(self) -> Game:
        if not isinstance(self.app, Game):
            raise TypeError(f"{type(self.app).__name__} is an App with no tree. Use .app.")
        return self.app

    @overload
    def find(self, what: type[T]) -> T: ...
    @overload
    def find(self, what: str) -> Node2D: ...
    def find(self, what: type | str) -> Any:
        """The one node of this class, or with this name."""
        found = self.find_all(what)
        if len(found) != 1:
            wanted = f"named {what!r}" if isinstance(what, str) else f"of class {what.__name__}"
            there = ", ".join(list(dict.fromkeys(map(repr, self.game.root.walk())))[:30])
            raise NotFoundError(f"Expected one node {wanted} and found {len(found)} in: {there}.")
        return found[0]

    @overload
    def find_all(self, what: type[T]) -> list[T]: ...
    @overload
    def find_all(self, what: str) -> list[Node2D]: ...
    def find_all(self, what: type | str) -> list[Any]:
        """Every node of this class, or with this name, in tree order."""
        return self.game.root.find_nodes(what)

    @property
    def stack(self) -> list[str]:
        """The scenes of the outermost SceneStack, bottom first: each one's name, or its class's."""
        stacks = (node.find_component(SceneStack) for node in self.game.root.walk())
        if (stack := next(filter(None, stacks), None)) is None:
            raise NotFoundError("This game has no SceneStack.")
        pairs = zip(stack.names, stack.scenes, strict=True)
        return [name or type(scene).__name__ for name, scene in pairs]

    @overload
    def screen(self) -> Screen: ...
    @overload
    def screen(self, kind: type[T]) -> T: ...
    def screen(self, kind: type[Any] = Screen) -> Any:
        """The topmost scene of this class that is in the game now."""
        if not (found := self.find_all(kind)):
            there = ", ".join(map(repr, self.find_all(Screen))) or "none"
            raise NotFoundError(f"No {kind.__name__} is in the game now. The screens: {there}.")
        return found[-1]

    def view(self, kind: type[Screen] = Screen) -> Any:
        """The view of `screen(kind)`."""
        return self.screen(kind).view()

    @overload
    def widget(self, what: type[W], player: Player | None = None) -> W: ...
    @overload
    def widget(self, what: AnyText, player: Player | None = None) -> Widget: ...
    def widget(self, what: Wanted, player: Player | None = None) -> Widget:
        """The one widget on screen with this text, name or class, in the frontmost menu with any.

        Text may be as shown, as in the source, or lazy. A player sees theirs and everyone's.
        """
        __tracebackhide__ = True
        return locate(self._ui_root(), what, player).widget

    def ui_tree(self, player: Player | None = None) -> str:
        """An outline of the menus and HUDs on screen, frontmost first."""
        return describe(self._ui_root(), player)

    def focused(self, player: Player | None = None) -> Widget | None:
        """The focus of the menu that has this player's input, by default the first player's."""
        menus = open_menus(self._ui_root(), player or self.game.players.primary)
        return menus[0].focus if menus else None

    def focus(self, what: Wanted, player: Player | None = None) -> Widget:
        """Moves the focus to a widget with the player's own buttons. In a Hud, points at it."""
        __tracebackhide__ = True
        return Driver(self, self.game, locate(self._ui_root(), what, player), player).focus()

    def activate(self, what: Wanted, player: Player | None = None) -> Widget:
        """`focus`, then confirm. In a Hud it clicks, or taps the hotkey if they have no mouse."""
        __tracebackhide__ = True
        return Driver(self, self.game, locate(self._ui_root(), what, player), player).activate()

    @abstractmethod
    def _ui_root(self) -> Node2D:
        """The tree, for a look that lays its UI out."""
