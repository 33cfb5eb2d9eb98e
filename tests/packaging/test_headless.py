"""The headless layers play whole games, and the memory map shows that they need no device."""

import json
import re
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
HEADLESS = re.findall(
    r"^\./packages/(\S+)", (HERE.parents[1] / "tools/headless.txt").read_text(), re.MULTILINE
)
MODULES = [f"tussock.{name.replace('-', '_')}" for name in HEADLESS]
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


def test_the_headless_list_installs_those_layers_and_no_device_library(headless_install, tmp_path):
    listing = headless_install.run("python", "-m", "pip", "list", "--format=freeze", cwd=tmp_path)
    names = {name.lower().replace("_", "-") for name in re.findall(r"(\S+)==", listing)}
    assert {name for name in names if "tussock" in name} == {f"tussock-{n}" for n in HEADLESS}
    assert names & {"glfw", "wgpu", "rendercanvas"} == set()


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
