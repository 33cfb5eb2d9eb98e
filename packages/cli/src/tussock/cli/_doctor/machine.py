"""Asks each installed backend about this machine, in a process of its own."""

from __future__ import annotations

import json
import platform
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distributions, entry_points, version
from pathlib import Path
from tempfile import TemporaryDirectory

from tussock.values import Diagnosis
from tussock.values.backend import install_advice

_KINDS = {
    "renderer": ("GPU", "wgpu", "render-wgpu"),
    "platform": ("Display", "glfw", "platform-glfw"),
    "speaker": ("Sound", "sounddevice", "audio"),
}
"""For each kind of backend: the topic, and the usual backend with its package."""
_DRIVER = "Update or reinstall the driver or library that it uses, or choose another backend."


def versions() -> dict[str, str]:
    own = {
        each.name: each for each in distributions() if re.match(r"tussock(-|$)", each.name or "")
    }
    if "tussock" in own:  # The bundle lists each package as installed, and hides any single one.
        own = {"tussock": own["tussock"]}
    required = (line for each in own.values() for line in each.requires or () if ";" not in line)
    names = {re.split(r"[^\w.-]", line)[0] for line in required} - own.keys()
    libraries = []
    for name in sorted(names):
        with suppress(PackageNotFoundError):
            libraries.append(f"{name} {version(name)}")
    return {
        "Tussock": ", ".join(f"{name} {each.version}" for name, each in sorted(own.items())),
        "Python": f"{platform.python_version()} ({sys.executable})",
        "System": platform.platform(),
        "Libraries": ", ".join(libraries),
    }


def diagnoses(timeout: float) -> Iterator[tuple[str, Diagnosis]]:
    """Asks every backend at once, and yields each diagnosis with the backend that gave it."""
    installed = entry_points()
    names = {kind: sorted(installed.select(group=f"tussock.{kind}s").names) for kind in _KINDS}
    with ThreadPoolExecutor(16) as pool:
        asked = {
            (kind, name): pool.submit(_ask, kind, name, timeout)
            for kind in _KINDS
            for name in names[kind]
        }
        for kind, (topic, usual, package) in _KINDS.items():
            if usual not in names[kind]:
                fix = install_advice(package)
                yield f"{usual} {kind}", Diagnosis(topic, False, "It is not installed.", fix)
            for name in names[kind]:
                yield from ((f"{name} {kind}", each) for each in asked[kind, name].result())


def _ask(kind: str, name: str, timeout: float) -> list[Diagnosis]:
    """Runs one backend's probe. What it reported before a crash or a hang still counts."""
    with TemporaryDirectory(prefix="tussock-", ignore_cleanup_errors=True) as folder:
        answers, log = Path(folder, "answers"), Path(folder, "log")
        answers.touch()
        command = [sys.executable, "-P", str(Path(__file__).with_name("probe.py"))]
        # Drivers print to both streams, and a pipe would be held open by whatever they start.
        with log.open("wb") as output:
            try:
                code = subprocess.run(
                    [*command, kind, name, answers],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    timeout=timeout,
                ).returncode
                ending = code and f"It {_describe_exit(code)}."
            except subprocess.TimeoutExpired:
                ending = f"It gave no answer in {timeout:g} seconds."
        lines = answers.read_text("utf-8").split("\n")[:-1]
        found = [Diagnosis(*json.loads(line)) for line in lines]
        last = log.read_bytes()[-2000:].decode(errors="replace").strip().rpartition("\n")[2]
    if ending or not found:
        topic, usual, _ = _KINDS[kind]
        detail = (ending or "It reported nothing.") + f" Its last words: {last}" * bool(last)
        found.append(Diagnosis(topic if name == usual else kind.title(), False, detail, _DRIVER))
    return found


def _describe_exit(code: int) -> str:
    with suppress(ValueError):
        return f"crashed with {signal.Signals(-code).name}"
    return f"ended with status {code}"
