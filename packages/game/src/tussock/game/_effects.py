"""The switch that turns a tick's effects off, so that it can be simulated a second time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from tussock.saves.backend import SavesSnapshot

from ._run import Run
from ._speakers import MutedSpeaker


class StorageSnapshot:
    """A game's saves and settings as they were at one moment. `Loop.snapshot_storage` makes one.

    It reads no file until a save is about to change, and then keeps that save's old content.
    """

    def __init__(self, run: Run) -> None:
        self._saves, self._settings = SavesSnapshot(), run.preferences.snapshot()


@contextmanager
def effects_off(run: Run, storage: StorageSnapshot) -> Iterator[None]:
    """Cuts the game off from the sound device, the disk, the window and the recording.

    Everything that the game can observe goes on working: voices play and finish, and a save that
    is written reads back.
    """
    speaker, recorder = run.speaker, run.recorder
    with ExitStack() as undo:
        undo.enter_context(run.preferences.dry_run(storage._settings))
        undo.enter_context(storage._saves.dry_run())
        undo.enter_context(run.window.frozen())
        undo.callback(setattr, speaker, "backend", speaker.backend)
        undo.callback(setattr, run, "resimulating", False)
        speaker.backend, run.resimulating = MutedSpeaker(speaker.backend), True
        # A replay's ticks are new to this run, so they are recorded even here.
        if recorder.playback is None:
            undo.callback(setattr, recorder, "enabled", recorder.enabled)
            recorder.enabled = False
        yield
