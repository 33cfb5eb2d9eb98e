"""What the loop does for assets between frames: it preloads, frees and watches files."""

import logging
from collections.abc import Callable
from pathlib import Path

from tussock.i18n import CatalogError, Catalogs

from .._release import is_frozen
from .entry import Stamp, stamp_of
from .manager import Assets, LentAssets
from .reloading import reload_files

_SECONDS_BETWEEN_LOOKS = 0.2
_FILES_A_LOOK = 200
"""A larger game takes longer to notice a change, and no longer over a frame."""

_log = logging.getLogger("tussock.assets")


class Upkeep:
    def __init__(self, assets: Assets, catalogs: Catalogs) -> None:
        self._store, self._catalogs = assets._store, catalogs
        self._catalog_stamps = {file: stamp_of(file) for file in catalogs.paths.values()}
        self._for_canvas = (
            LentAssets(assets, None, drawing=True) if type(assets) is Assets else assets
        )
        self._due = 0.0
        self._queue: list[Path] = []
        self._known: dict[Path, set[Stamp]] = {}
        self._settling: dict[Path, Stamp] = {}

    def go_live(self) -> None:
        """Settles what the game has left open, for a run in real time."""
        store = self._store
        if store.threaded is None:
            store.threaded = True
        if store.hot_reload is None:
            installed = not {"site-packages", "dist-packages"}.isdisjoint(store.folder.root.parts)
            store.hot_reload = not (installed or is_frozen() or store.folder.unpacked)

    def run(self, clock: Callable[[], float], ask: Callable[[str, Callable[[], int]], int]) -> bool:
        """Once a frame. True if anything was reloaded."""
        store = self._store
        if store.preloads:
            for preload in list(store.preloads):
                preload._advance(bool(store.threaded), ask)
        if not store.hot_reload or (now := clock()) < self._due:
            return False
        self._due = now + _SECONDS_BETWEEN_LOOKS
        if not (changed := self._changed()):
            return False
        self._queue.clear()
        return self._reload_catalogs(changed) | reload_files(store, changed)

    def tick(self, dt: float) -> None:
        self._store.recent.advance(dt, self._store)

    def begin_draw(self) -> Assets:
        """The assets for a frame's canvas. What it asks for is in use until the next draw."""
        self._store.recent.drawn.clear()
        return self._for_canvas

    @property
    def busy(self) -> bool:
        return bool(self._store.preloads)

    def stop(self) -> None:
        for preload in list(self._store.preloads):
            preload.cancel()

    def _changed(self) -> set[Path]:
        """Files that are not as they were read, and have stood still since the last look."""
        if not self._queue:
            self._known = {}
            for files in (self._catalog_stamps, *self._store.watched_files()):
                for file, stamp in files.items():
                    self._known.setdefault(file, set()).add(stamp)
            self._queue = list(self._known)
        batch, self._queue = self._queue[:_FILES_A_LOOK], self._queue[_FILES_A_LOOK:]
        stamps = {file: stamp_of(file) for file in {*batch, *self._settling} & self._known.keys()}
        unlike = {file: stamp for file, stamp in stamps.items() if self._known[file] != {stamp}}
        settled = {file for file, _ in unlike.items() & self._settling.items()}
        self._settling = {file: unlike[file] for file in unlike.keys() - settled}
        return settled

    def _reload_catalogs(self, changed: set[Path]) -> bool:
        any_reloaded = False
        for locale, file in self._catalogs.paths.items():
            if file in changed:
                self._catalog_stamps[file] = stamp_of(file)
                try:
                    self._catalogs.reload(locale)
                    any_reloaded = True
                except CatalogError as error:
                    _log.warning("The catalog of %s stays as it was: %s", locale, error)
        return any_reloaded
