"""Records how an app is set up at its start, and sets another app up the same way."""

from __future__ import annotations

from tussock.saves.backend import SaveUse, listening_to_saves, take_early_reads
from tussock.scenegraph import Random

from .._run import Run
from .checksum import Checksum
from .data import Start


def begin_recording(run: Run, checksum: Checksum) -> None:
    """Notes the start and, until the run ends, each save as the game first uses it."""
    recorder, early_reads = run.recorder, take_early_reads()
    if recorder.enabled:
        recorder.files.start(run.storage, early_reads)
        recorder.start = _describe_start(run, checksum)

    def note(use: SaveUse) -> None:
        if recorder.enabled:
            recorder.files.use(use)

    if recorder.sandbox:
        run.cleanup.enter_context(recorder.sandbox)
    run.cleanup.enter_context(listening_to_saves(note))


def _describe_start(run: Run, checksum: Checksum) -> Start:
    preferences, storage = run.preferences, run.storage
    return Start(
        storage.name,
        checksum.random.initial_seed if checksum.random else None,
        run.dt,
        preferences.translator.locale,
        tuple(player.locale for player in preferences.players),
        None if callable(policy := preferences.translator.on_missing) else policy,
        preferences.skin,
        run.window.target,
        bool(run.window.settings.fullscreen),
        run.recorder.thorough,
        one_folder=len(set(storage.folders)) == 1,
        checksum_version=checksum.version,
    )


def restore_start(run: Run, random: Random, start: Start) -> None:
    """Sets a run up as `start` describes."""
    preferences, translator = run.preferences, run.preferences.translator
    if start.seed is not None and start.seed != random.initial_seed:
        random.seed(start.seed)
    if start.target:
        run.window.set_target(start.target)
    run.window.set_fullscreen(start.fullscreen)
    run.recorder.thorough = start.thorough
    preferences.set_locale(start.locale)
    preferences.skin = start.skin
    translator.on_missing = start.on_missing or translator.on_missing
    for player, locale in zip(preferences.players, start.seat_locales, strict=False):
        player.locale = locale
