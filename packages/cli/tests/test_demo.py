"""`tussock demo`, and the command's help."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("platform", ["glfw", "desk"])
def test_a_demo_is_played_in_the_locale_asked_for(tussock, monkeypatch, platform):
    locales = []
    monkeypatch.setattr("tussock.game.App.on_start", lambda game: locales.append(game.locale))
    tussock("demo", "dot", "--platform", platform, "--renderer", "soft", "--locale", "pseudo")
    assert locales == ["pseudo"]


@pytest.mark.parametrize("platform", ["glfw", "desk"])
def test_a_demo_is_shown_as_the_target_asked_for(tussock, monkeypatch, platform):
    sizes = []
    monkeypatch.setattr("tussock.game.App.on_start", lambda game: sizes.append(game.target.size))
    tussock("demo", "dot", "--platform", platform, "--renderer", "soft", "--target", "one-bit")
    assert sizes == [(400, 240)]


def test_with_a_window_the_demo_plays_there_and_writes_nothing(tussock):
    result = tussock("demo", "dot", "--platform", "desk", "--renderer", "soft")
    assert (result.exit_code, result.output) == (0, "Showed 32x24\n")
    assert list(Path().iterdir()) == []


def test_with_no_display_it_says_so_and_plays_a_round_for_a_picture(tussock, dot_in):
    result = tussock("demo")
    assert result.exit_code == 0
    assert result.output.startswith("There is no display.\n")
    assert result.output.endswith(f"Wrote {Path('tussock-meadow.png').absolute()}\n")
    assert dot_in("tussock-meadow.png") == (7, 7, 0)


def test_the_picture_never_replaces_a_file(tussock, dot_in):
    Path("tussock-dot.png").write_text("mine")
    tussock("demo", "dot", "--renderer", "soft")
    assert Path("tussock-dot.png").read_text() == "mine"
    assert dot_in("tussock-dot-2.png") == (7, 7, 0)


def test_the_demos_are_listed(tussock):
    assert {"meadow", "dot"} <= set(tussock("demo", "--list").output.splitlines())


@pytest.mark.parametrize(
    ("arguments", "nearest"),
    [(["dott"], "dot"), (["--renderer", "sotf"], "soft"), (["--platform", "dsek"], "desk")],
)
def test_an_unknown_name_is_an_error_and_no_scripted_round(tussock, arguments, nearest):
    result = tussock("demo", *arguments)
    assert result.exit_code == 1
    assert f"Did you mean {nearest!r}" in result.stderr
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("command", [[], ["demo"], ["shot"], ["i18n"], ["i18n", "status"]])
def test_help_imports_no_engine(command):
    program = (
        "import sys; from importlib.metadata import entry_points\n"
        "entry_points(group='console_scripts')['tussock'].load()(standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    arguments = [sys.executable, "-c", program, *command, "--help"]
    output = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    modules = output.splitlines()[-1].split()
    assert output.startswith("Usage:")
    assert {name.split(".")[1] for name in modules if name.startswith("tussock.")} == {"cli"}
    assert not {"numpy", "PIL", "babel", "rich"} & set(modules)
