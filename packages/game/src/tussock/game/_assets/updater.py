"""AssetUpdater: advances preloads, frees unused assets and reloads changed files."""

import logging
from collections.abc import Callable
from pathlib import Path

from tussock.i18n import CatalogError, Catalogs

from .._release import is_frozen
from .entry import Stamp, stamp_of
from .manager import Assets, LentAssets
from .reloading import reload_files

POLL_SECONDS = 0.2
MAX_FILES_PER_POLL = 200
"""With more files than this, a change takes longer to be noticed, but a frame is no slower."""

_log = logging.getLogger("tussock.assets")


class AssetUpdater:
    """The work on an app's assets that is done between its frames."""

    def __init__(self, assets: Assets, catalogs: Catalogs) -> None:
        self._store, self._catalogs = assets._store, catalogs
        self._catalog_stamps = {file: stamp_of(file) for file in catalogs.paths.values()}
        self._for_canvas = (
            LentAssets(assets, None, drawing=True) if type(assets) is Assets else assets
        )
        self.renderer: object = None
        """The renderer that tries a changed shader before that replaces the old one."""
        self._due = 0.0
        self._queue: list[Path] = []
        self._known: dict[Path, set[Stamp]] = {}
        self._settling: dict[Path, Stamp] = {}

    def use_real_time_defaults(self) -> None:
        """Turns on threads and hot reloading for a run in real time, unless the game chose."""
        store = self._store
        if store.threaded is None:
            store.threaded = True
        if store.hot_reload is None:
            installed = not {"site-packages", "dist-packages"}.isdisjoint(store.folder.root.parts)
            store.hot_reload = not (installed or is_frozen() or store.folder.unpacked)

    def update(
        self, clock: Callable[[], float], ask: Callable[[str, Callable[[], int]], int]
    ) -> bool:
        """Does one frame's work, and returns whether anything was reloaded."""
        store = self._store
        if store.preloads:
            for preload in list(store.preloads):
                preload._advance(bool(store.threaded), ask)
        if not store.hot_reload or (now := clock()) < self._due:
            return False
        self._due = now + POLL_SECONDS
        if not (changed := self._changed()):
            return False
        self._queue.clear()
        return self._reload_catalogs(changed) | reload_files(store, changed, self.renderer)

    def tick(self, dt: float) -> None:
        self._store.recent.advance(dt)

    def begin_draw(self) -> Assets:
        """Returns the assets for a frame's canvas, which are in use until the next draw."""
        self._store.recent.drawn.clear()
        return self._for_canvas

    @property
    def font_reloads(self) -> int:
        """How many times a font has been changed in place."""
        return self._store.font_reloads

    @property
    def busy(self) -> bool:
        return bool(self._store.preloads)

    def stop(self) -> None:
        self.renderer = None
        for preload in list(self._store.preloads):
            preload.cancel()

    def _changed(self) -> set[Path]:
        """Returns the files that differ from when they were read, and have stopped changing."""
        if not self._queue:
            self._known = {}
            for files in (self._catalog_stamps, *self._store.watched_files()):
                for file, stamp in files.items():
                    self._known.setdefault(file, set()).add(stamp)
            self._queue = list(self._known)
        batch, self._queue = self._queue[:MAX_FILES_PER_POLL], self._queue[MAX_FILES_PER_POLL:]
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
