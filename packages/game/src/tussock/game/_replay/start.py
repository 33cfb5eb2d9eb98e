"""How an app is set up when its recording starts, and setting another up the same way."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .replay import Start

if TYPE_CHECKING:
    from .._app import App


def describe_start(app: App, files_left_out: int) -> Start:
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
        files_left_out,
    )


def resume_start(app: App, start: Start) -> None:
    """The reverse of `describe_start`."""
    stage = app._app_tree
    if stage and start.seed not in (None, stage.random.initial_seed):
        stage.random.seed(start.seed)
    if start.target:
        app.target = start.target
    app.locale, app.skin, app.fullscreen = start.locale, start.skin, start.fullscreen
    app.translator.on_missing = start.on_missing or app.translator.on_missing
    for player, locale in zip(app._app_choices.players, start.seat_locales, strict=False):
        player.locale = locale
