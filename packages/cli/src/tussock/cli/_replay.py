"""`tussock replay`: plays a recorded run in a window, with none, or into an animated picture."""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ._terminal import harmless

if TYPE_CHECKING:
    from tussock.game import App, Replay

    from ._animation import AnimationWriter

_PICTURES = (".gif", ".png", ".webp")
_FOR_PICTURES = ("fps", "width", "start", "end")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("target", required=False)
@click.option("--headless", is_flag=True, help="Open no window, and play as fast as possible.")
@click.option(
    "--out",
    metavar="PICTURE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write an animated .gif, .png or .webp, with no window.",
)
@click.option("--fps", metavar="N", default=20, type=click.IntRange(1, 50), help="By default 20.")
@click.option(
    "--width",
    metavar="N",
    default=640,
    type=click.IntRange(1),
    help="The widest that the picture may be. By default 640.",
)
@click.option("--start", metavar="SECONDS", default=0.0, help="Where the picture starts.")
@click.option("--end", metavar="SECONDS", default=math.inf, help="Where the picture ends.")
@click.option("--renderer", metavar="NAME", envvar="TUSSOCK_RENDERER", help="wgpu or soft.")
@click.option(
    "--no-check", is_flag=True, help="Play on even if the game differs from its recording."
)
def replay(
    file: Path,
    target: str | None,
    headless: bool,
    out: Path | None,
    fps: int,
    width: int,
    start: float,
    end: float,
    renderer: str | None,
    no_check: bool,
) -> None:
    """Play a recorded run again. A crash comes out again, with its traceback.

    TARGET is the game, as for shot. By default it is the project's, or the demo that was recorded.
    """
    source = click.get_current_context().get_parameter_source
    if out is None:
        for name in _FOR_PICTURES:
            if source(name) is click.core.ParameterSource.COMMANDLINE:
                raise click.UsageError(f"--{name} is for a picture. Add --out.")
    elif out.suffix.lower() not in _PICTURES:
        raise click.BadParameter("It must end in .gif, .png or .webp.", param_hint="--out")
    elif not 0 <= start < end:
        raise click.UsageError("--start is from 0 up, and --end comes after it.")

    from tussock.game import DesyncError, Replay, ReplayError
    from tussock.values import BackendUnavailableError, TussockError

    from ._animation import AnimationWriter
    from ._targets import protect_saves

    protect_saves()
    try:
        recorded = Replay.load(file)
        with recorded.seeding():
            app = _find_game(recorded, target)
    except TussockError as error:
        raise click.ClickException(harmless(str(error), err=True)) from None
    animation = AnimationWriter(out, fps, width, start, end) if out else None
    try:
        _play(app, recorded, headless, animation, renderer, not no_check)
    except BackendUnavailableError as error:
        advice = "" if headless or animation else " To play with no window, add --headless."
        raise click.ClickException(f"{error}{advice}") from None
    except (DesyncError, ReplayError) as error:
        raise click.ClickException(harmless(str(error), err=True)) from None
    except TussockError as error:
        if _has_started(app):
            raise
        raise click.ClickException(harmless(str(error), err=True)) from None
    _report(recorded, app.recording().ticks, not no_check)


def _find_game(recorded: Replay, target: str | None) -> App:
    """Creates the game to play. The replay's name can choose only the project or a demo."""
    from ._targets import create_target, demo_names, find_project, load_demo

    if target:
        return create_target(target)
    makers: list[Callable[[], App]] = [create_target] if find_project() else []
    words = (recorded.name or "").casefold().split()
    makers += [load_demo(name).create for name in demo_names() if name.casefold() in words]
    for make in makers:
        if (app := make()).name == recorded.name:
            return app
    return create_target()


def _play(
    app: App,
    recorded: Replay,
    headless: bool,
    animation: AnimationWriter | None,
    renderer: str | None,
    check: bool,
) -> None:
    from tussock.game import Playback
    from tussock.testing import Harness

    if animation:
        with animation:
            Harness.replay(
                app, recorded, renderer=renderer, check=check, watch=animation.watch
            ).close()
    elif headless:
        Harness.replay(app, recorded, renderer=renderer or "soft", check=check).close()
    else:
        app.run(renderer=renderer, replay=Playback(app, recorded, check=check))


def _has_started(app: App) -> bool:
    try:
        app.recording()
    except RuntimeError:
        return False
    return True


def _report(recorded: Replay, ticks: int, check: bool) -> None:
    whole = ticks == recorded.ticks
    count = f"{ticks} ticks" if whole else f"{ticks} of {recorded.ticks} ticks"
    click.echo(f"Played {count}{', each as it was recorded' if check else ''}.")
    if whole and recorded.cut_short:
        click.echo(harmless(f"The recording stopped early, as {recorded.cut_short}."))
    elif whole and recorded.crash:
        click.echo(harmless(f"The recorded crash did not happen again: {recorded.crash}"))
