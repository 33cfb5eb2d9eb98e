"""The headless layers play whole games, and the memory map shows that they need no device."""

import json
import re
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
HEADLESS = [
    path.parent.name
    for path in HERE.parents[1].glob("packages/*/pyproject.toml")
    if not path.parent.name.startswith(("platform-", "audio", "render-wgpu"))
]
MODULES = [f"tussock.{name.replace('-', '_')}" for name in HEADLESS]
DEVICE_DISTRIBUTIONS = {"glfw", "wgpu", "rendercanvas", "sounddevice", "blessed"}
DEVICE_LIBRARY = re.compile(
    r"lib(glfw|SDL|X[A-Za-z1]|xcb|xkb|wayland|decor"  # windows
    r"|wgpu|vulkan|GL|EGL|OpenGL|OSMesa|gallium|gbm|drm"  # GPUs
    r"|asound|pulse|portaudio|pipewire|jack|openal|sndfile)"  # sound
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/self/maps")
either_install = pytest.mark.parametrize("way", ["headless_install", "wheel_install"])


def probe(environment, folder, *imports):
    environment.run("python", "-W", "error", HERE / "headless_probe.py", *imports, cwd=folder)
    return json.loads((folder / "report.json").read_text())


def device_libraries(report):
    """The window, GPU and sound libraries that were loaded, less the two that come with Pillow.

    Pillow's Linux wheel links its core to private copies of libxcb and libXau, for ImageGrab. So
    `import PIL.Image` maps these two X11 client libraries on any machine, with or without X.
    Nothing calls them: the process has no socket, and so no connection to a display.
    """
    paths = [Path(path) for path in report["mapped"]]
    return {
        path.name
        for path in paths
        if DEVICE_LIBRARY.match(path.name)
        and not (path.parent.name == "pillow.libs" and path.name.startswith(("libxcb-", "libXau-")))
    }


def test_the_headless_list_installs_those_layers_and_no_device_library(headless_install):
    assert headless_install.siblings() == set(HEADLESS)
    assert headless_install.names() & DEVICE_DISTRIBUTIONS == set()


def test_a_headless_install_says_where_the_demos_are(headless_install):
    assert "run: pip install ." in headless_install.run("tussock", "demo", succeeds=False)


def test_a_game_made_in_a_headless_install_installs_and_tests_headless(
    headless_install, new_environment, index, tmp_path
):
    output = headless_install.run("tussock", "new", "glade", cwd=tmp_path)
    assert "no window" in output
    game = new_environment("uv")
    game.install("-e", ".[dev]", cwd=tmp_path / "glade")
    assert game.siblings() == set(HEADLESS)
    assert game.names() & DEVICE_DISTRIBUTIONS == set()
    assert index.siblings_sought == []
    game.run("pytest", "-q", cwd=tmp_path / "glade")
    game.run("tussock", "check", cwd=tmp_path / "glade")


@linux_only
@either_install
def test_two_games_play_in_one_process_with_no_device_library_loaded(way, request, tmp_path):
    report = probe(request.getfixturevalue(way), tmp_path, *MODULES)
    assert set(MODULES) <= set(report["modules"])
    assert report["positions"] == [130, 40]
    assert report["pixels"] == [[255, 0, 0], [0, 0, 255]]
    assert any("_harfbuzz" in path for path in report["mapped"])
    assert device_libraries(report) == set()
    assert report["sockets"] == []


@linux_only
def test_the_memory_map_does_show_device_libraries_once_they_are_loaded(wheel_install, tmp_path):
    found = device_libraries(probe(wheel_install, tmp_path, "glfw", "wgpu.backends.wgpu_native"))
    assert any(name.startswith("libglfw") for name in found), found
    assert any(name.startswith("libwgpu") for name in found), found
