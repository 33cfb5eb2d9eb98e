"""The probes meet only these made-up backends, so no display or sound server is touched."""

import os
import sys
from importlib.metadata import EntryPoints, entry_points

BACKENDS = """
import os, time
from tussock.values import Diagnosis

class Good:
    @staticmethod
    def diagnose():
        print("A driver's chatter")
        yield Diagnosis("GPU", True, "Loom 9000\\x1b[2J")
        yield Diagnosis("Pads", False, "None is seen.", "Install loom-pads.")

class Dies:
    @staticmethod
    def diagnose():
        yield Diagnosis("Display", True, "One screen")
        os.write(2, b"assertion failed")
        os._exit(7)

class Hangs:
    @staticmethod
    def diagnose():
        time.sleep(600)

class Quiet:
    pass
"""
ENTRY_POINTS = """
[tussock.renderers]
loom_good = loom:Good
loom_quiet = loom:Quiet
[tussock.platforms]
loom_dies = loom:Dies
loom_gone = loom_gone:Platform
[tussock.speakers]
loom_hangs = loom:Hangs
"""


def test_a_strangers_backends_report_and_none_can_stop_the_rest(tussock, tmp_path, monkeypatch):
    site = tmp_path / "looms"
    (site / "loom-1.0.dist-info").mkdir(parents=True)
    (site / "loom-1.0.dist-info/METADATA").write_text("Name: loom\nVersion: 1.0\n")
    (site / "loom-1.0.dist-info/entry_points.txt").write_text(ENTRY_POINTS)
    (site / "loom.py").write_text(BACKENDS)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    looms = EntryPoints(
        each
        for kind in ("renderer", "platform", "speaker")
        for each in entry_points(group=f"tussock.{kind}s")
        if each.name.startswith("loom_")
    )
    monkeypatch.setattr("tussock.cli._doctor.machine.entry_points", lambda: looms)

    result = tussock("doctor", "--timeout", "3")

    text = " ".join(result.output.split())
    assert result.exit_code == 0
    for expected in (
        f"Python: {sys.version.split()[0]}",
        "GPU: found Loom 9000\\x1b[2J (loom_good renderer)",
        "Pads: missing None is seen. (loom_good renderer) Install loom-pads.",
        "found It loads. (loom_quiet renderer)",
        "Display: found One screen (loom_dies platform)",
        "missing It ended with status 7. Its last words: assertion failed (loom_dies platform)",
        "No module named 'loom_gone' (loom_gone platform) Reinstall loom",
        "missing It gave no answer in 3 seconds. (loom_hangs speaker)",
        "Sound: missing It is not installed. (sounddevice speaker) In your clone",
        'pip install "./packages[audio]"',
    ):
        assert expected in text
    assert "chatter" not in text
    assert "loom" not in sys.modules
