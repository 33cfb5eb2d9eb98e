"""The options of `tussock build`. The work is imported inside it, so that help is instant."""

from pathlib import Path

import click

from .._shared import check_keys, plain_errors


@click.command()
@click.argument("target", required=False)
@click.option(
    "--out",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="The folder to make. By default, dist/NAME.",
)
@click.option(
    "--include", metavar="PATH", multiple=True, help="A further file or folder that the game reads."
)
@click.option("--keys", metavar="K", help='Keys for the trial to play, as in "Enter Right*30".')
@click.option(
    "--list", "list_only", is_flag=True, help="Name the game's files and locales instead."
)
def build(
    target: str | None,
    out: Path | None,
    include: tuple[str, ...],
    keys: str | None,
    list_only: bool,
) -> None:
    """Make a folder that runs without Python, and play it to prove that it does.

    TARGET is a demo's name, a file with a create() or an app, or module:function.
    By default it is the game that pyproject.toml names.
    """
    from .plan import make_plan
    from .steps import list_plan, run_build

    check_keys(keys or "")
    with plain_errors():
        plan = make_plan(target, include, keys)
        if list_only:
            list_plan(plan)
        else:
            run_build(plan, out or plan.default_out)
