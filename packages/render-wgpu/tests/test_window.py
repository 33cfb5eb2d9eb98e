import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses X11")

SCRIPT = Path(__file__).with_name("x11_window.py")


@pytest.fixture(scope="module")
def display(adapter):
    if not shutil.which("Xvfb"):
        pytest.skip("needs system package: xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "160x120x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.mark.parametrize(
    "behaviour",
    [
        "shows_exact_colours_through_resizes",
        "outlives_another_window",
        "keeps_a_frame_that_a_hidden_window_refused",
    ],
)
def test_a_windowed_renderer(run_python, display, behaviour):
    run_python(SCRIPT, behaviour, DISPLAY=display)


def test_a_window_with_no_vulkan_driver_is_refused(run_python, display, tmp_path):
    none = str(tmp_path / "none.json")
    run_python(SCRIPT, "is_refused", DISPLAY=display, VK_ICD_FILENAMES=none, VK_DRIVER_FILES=none)
