"""Real window systems for the tests here. Each is private, and ends with the tests."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from .desktop import weston, x_desktop
from .gamepads import Ports
from .processes import need, skip_for
from .remote import child_process


def _need_files(**pattern_of_package):
    for package, pattern in pattern_of_package.items():
        if not any(any(Path("/usr").glob(f"{lib}/{pattern}")) for lib in ("lib*", "lib/*")):
            skip_for(package.replace("_", "-"))


@pytest.fixture(scope="package")
def shared_desktop():
    need("Xvfb")
    _need_files(libgl1="libGL.so.1", libgl1_mesa_dri="dri/swrast_dri.so")
    with x_desktop() as desktop:
        yield desktop


@pytest.fixture
def desktop(shared_desktop):
    """X11 at scale 1 with a US keyboard, the pointer in a corner."""
    shared_desktop.xdotool("mousemove", 0, 0)
    yield shared_desktop
    shared_desktop.restore()


@pytest.fixture
def cleanup(desktop):
    """Ends what a test has started, latest first, while the desktop is still there."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_child(desktop, cleanup):
    """Starts a process to hold platforms, on the X11 desktop unless given another environment."""
    return lambda env=desktop.env, **more: cleanup.enter_context(child_process(env | more))


@pytest.fixture(scope="package")
def shared_child(shared_desktop):
    with child_process(shared_desktop.env) as child:
        yield child


@pytest.fixture
def child(desktop, shared_child):
    """A process on the X11 desktop that many tests share, as starting one is slow."""
    first = len(shared_child.platforms)
    yield shared_child
    for platform in shared_child.platforms[first:]:
        platform.close()
    assert shared_child.output() == ""


@pytest.fixture
def start_weston(desktop, cleanup):
    """Gives the environment of a new Wayland desktop, and the X window that shows it."""
    _need_files(libegl1="libEGL.so.1", libwayland_egl1="libwayland-egl.so.1")
    return lambda *options: cleanup.enter_context(weston(desktop, *options))


@pytest.fixture(scope="package")
def evdev_library(tmp_path_factory):
    need("gcc")
    if not Path("/usr/include/dirent.h").exists():
        skip_for("libc6-dev")
    library = tmp_path_factory.mktemp("evdev") / "fake_evdev.so"
    source = Path(__file__).with_name("fake_evdev.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


@pytest.fixture
def ports(evdev_library, tmp_path_factory):
    return Ports(evdev_library, tmp_path_factory.mktemp("input"))
