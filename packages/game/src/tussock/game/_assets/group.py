"""AssetGroup: assets that are released together."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Self, cast

from tussock.scenegraph import Component, Host

from .manager import Assets
from .store import Store


class AssetGroup(Assets, Component):
    """Assets that hold what they load, parts included, only until `release`.

    An asset stays cached until every group that asked for it has let go. Its memory and its GPU
    upload are freed once no node uses it either.

    As a component of a scene, it is the Assets of every node in the scene, and is released when the
    scene leaves the game. There it needs no `assets`, as it finds the game's.
    """

    def __init__(self, assets: Assets | None = None) -> None:
        self._held = {}
        if assets is not None:
            self._store = self._join(assets)

    @cached_property
    def _store(self) -> Store:  # type: ignore[override]
        return self._join(cast(Any, self.node.system(Host)).assets)

    def release(self) -> None:
        """Lets go of everything and stops the group's preloads. It can be used again."""
        for preload in list(self._store.preloads) if "_store" in vars(self) else ():
            if preload._assets is self:
                preload.cancel()
        self._held.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.release()

    def on_attach(self) -> None:
        """Keeps the group's assets while its scene is in the game."""
        self._is_attached = True

    def on_detach(self) -> None:
        """Releases the group after this tick, unless its scene has come back by then."""
        self._is_attached = False
        # After the tick, so that what the next scene shares with this one is not read again.
        self.node.call_deferred(self._release_if_gone)

    def _release_if_gone(self) -> None:
        if not self._is_attached:
            self.release()

    def _join(self, assets: Assets) -> Store:
        assets._store.holders.add(self)
        return assets._store
