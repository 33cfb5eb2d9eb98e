"""Preload: files that load while a loading screen runs."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tussock.values import Signal

from .entry import Entry, Holder, Key

_log = logging.getLogger("tussock.assets")


class LoadFailure(NamedTuple):
    """A file that a preload could not load, and why."""

    path: str
    error: BaseException


class Preload:
    """The progress of files that load while the game runs. `Assets.preload` makes one.

    What it reports changes only between frames. A file that fails is logged and listed in `errors`,
    and the rest go on. If its loader raised SystemExit, or anything else that is no Exception, that
    is raised between frames too.
    """

    def __init__(self, assets: Holder, jobs: list[Key], active: list[Preload]) -> None:
        self.total = len(jobs)
        """The number of files to load."""
        self.completed = 0
        """The number of files that have loaded or failed."""
        self.errors: list[LoadFailure] = []
        """The files that failed."""
        self.done = False
        """Whether every file has loaded or failed."""
        self.finished: Signal[Preload] = Signal()
        """Emitted once, between frames, when the last file has loaded or failed."""
        self._assets, self._jobs = assets, jobs
        self._waiting = deque(jobs)
        self._results: deque[tuple[Key, Entry | BaseException]] = deque()
        self._thread: threading.Thread | None = None
        self._cancelled = False
        self._active = active
        active.append(self)

    @property
    def progress(self) -> float:
        """The share of the files that have loaded or failed, from 0 to 1."""
        return self.completed / self.total if self.total else 1.0

    @property
    def current(self) -> str | None:
        """The path of the next file to finish."""
        return self._jobs[self.completed].path if self.completed < self.total else None

    def wait(self) -> None:
        """Loads the rest now, and raises the first failure if there was one."""
        if self._thread:
            self._thread.join()
        self._work()
        self._collect(self.total)
        if self.errors:
            raise self.errors[0].error

    def cancel(self) -> None:
        """Stops loading. It never becomes `done`, and what has loaded stays in its group."""
        self._cancelled = True
        self._waiting.clear()
        self._results.clear()
        self._retire()

    def _advance(self, threaded: bool, ask: Callable[[str, Callable[[], int]], int]) -> None:
        """Does one frame's work. In a replay, as many files finish as did when it was recorded."""
        landed = int(ask("landed", lambda: self._load_some(threaded)))
        while self.completed + len(self._results) < landed and self._load_next():
            pass
        self._collect(landed)

    def _load_some(self, threaded: bool) -> int:
        if threaded and not self._thread:
            self._thread = threading.Thread(target=self._work, name="tussock-preload", daemon=True)
            self._thread.start()
        elif not self._thread:
            self._load_next()
        return self.completed + len(self._results)

    def _work(self) -> None:
        while self._load_next():
            pass

    def _load_next(self) -> bool:
        try:
            job = self._waiting.popleft()
        except IndexError:
            return False
        try:
            self._results.append((job, self._assets._fetch(*job)))
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and threading.current_thread() != self._thread:
                self._waiting.appendleft(job)
                raise
            self._results.append((job, error))
        if self._cancelled:
            self._results.clear()
        return True

    def _collect(self, limit: int) -> None:
        """Hands finished entries to the group. Only the game's thread does, so no release races."""
        if self._cancelled or self.done:
            return
        stops = []
        while self._results and self.completed < limit:
            job, result = self._results.popleft()
            self.completed += 1
            if isinstance(result, Entry):
                self._assets._held.setdefault(job, result)
            else:
                self.errors.append(LoadFailure(job.path, result))
                _log.warning("%s could not be preloaded: %s", job.path, result)
                stops += [] if isinstance(result, Exception) else [result]
        if self.completed == self.total:
            self.done = True
            self._retire()
            self.finished.emit(self)
        if stops:
            raise stops[0]

    def _retire(self) -> None:
        if self in self._active:
            self._active.remove(self)
