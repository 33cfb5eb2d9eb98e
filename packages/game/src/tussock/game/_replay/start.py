"""How an app is set up when its recording starts, and setting another up the same way."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from tussock.saves.backend import Use, listening, take_early_reads

from .replay import Start

if TYPE_CHECKING:
    from .._app import App


@contextmanager
def recording(app: App) -> Iterator[None]:
    """Lasts for an app's run. It notes the start, and each save as the game first uses it."""
    tape, early = app._app_tape, take_early_reads()
    if tape.on:
        tape.files.start(app.storage, app._app_options["replay_files"], early)
        tape.start = _describe_start(app)

    def note(use: Use) -> None:
        if tape.on:
            tape.files.use(use)

    with app._app_sandbox or nullcontext(), listening(note):
        yield


def _describe_start(app: App) -> Start:
    return Start(
        app.name,
        app._app_tree.random.initial_seed if app._app_tree else None,
        app.dt,
        app.locale,
        tuple(player.locale for player in app._app_choices.players),
        None if callable(policy := app.translator.on_missing) else policy,
        app.skin,
        app.target,
        bool(app.fullscreen),
        app._app_tape.thorough,
        one_folder=app.name is not None
        and app.storage.is_open
        and app.storage.data == app.storage.settings,
    )


def resume_start(app: App, start: Start) -> None:
    """The reverse of `_describe_start`."""
    stage = app._app_tree
    if stage and start.seed not in (None, stage.random.initial_seed):
        stage.random.seed(start.seed)
    if start.target:
        app.target = start.target
    app.locale, app.skin, app.fullscreen = start.locale, start.skin, start.fullscreen
    app.translator.on_missing = start.on_missing or app.translator.on_missing
    for player, locale in zip(app._app_choices.players, start.seat_locales, strict=False):
        player.locale = locale
