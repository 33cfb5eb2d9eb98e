"""`tussock doctor` on the real backends, which can reach only servers that are started here."""

import ctypes.util
import subprocess
import sys
from pathlib import Path

import pytest

from .processes import TIMEOUT, need, skip_for
from .sound import SoundServer


@pytest.fixture
def server(tmp_path_factory):
    """Not started yet. Its environment leads to no display."""
    if not ctypes.util.find_library("portaudio"):
        skip_for("libportaudio2")
    if not any(Path("/usr/lib").glob("*/alsa-lib/libasound_module_pcm_pulse.so")):
        skip_for("libasound2-plugins")
    with SoundServer(tmp_path_factory.mktemp("sound")) as server:
        server.env = {k: v for k, v in server.env.items() if not k.startswith("WAYLAND_")}
        yield server


def doctor(env):
    command = [sys.executable, "-c", "from tussock.cli import main; main()", "doctor"]
    done = subprocess.run(
        command, env=env, capture_output=True, text=True, timeout=TIMEOUT + 20, check=True
    )
    return " ".join(done.stdout.split())


def test_a_display_a_pad_a_gpu_and_a_sound_device_are_found(desktop, ports, server):
    need("pulseaudio")
    need("parec")
    server.start()
    ports.plug()
    report = doctor(server.env | ports.env | {"DISPLAY": desktop.env["DISPLAY"]})
    assert "Display: found X11, " in report
    assert "Pads: found " in report
    assert "GPU: found " in report
    assert "Sound: found default via ALSA" in report
    assert "missing" not in report.replace("SDL: missing Only a game that chooses it", "")


def test_with_none_of_them_it_says_what_to_install(server, tmp_path):
    nothing = str(tmp_path / "none.json")
    drivers = ("VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES")
    report = doctor(server.env | dict.fromkeys(drivers, nothing))
    for topic in ("GPU", "Display", "Pads", "Sound"):
        assert f"{topic}: missing " in report
    for package in ("mesa-vulkan-drivers", "xvfb", "libasound2-plugins"):
        assert package in report
