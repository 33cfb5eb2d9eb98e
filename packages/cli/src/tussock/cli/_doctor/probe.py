"""The child process: `probe.py KIND NAME FILE` writes what one backend finds, a line each."""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import astuple
from importlib.metadata import entry_points
from pathlib import Path

from tussock.values import Diagnosis


def _diagnose(kind: str, name: str) -> Iterator[Diagnosis]:
    entry = entry_points(group=f"tussock.{kind}s")[name]
    try:
        backend = entry.load()
        if hasattr(backend, "diagnose"):
            yield from backend.diagnose()
        else:
            yield Diagnosis(kind.title(), True, "It loads.")
    except Exception as error:
        fix = f"Reinstall {entry.dist.name if entry.dist else name} and what it depends on."
        yield Diagnosis(kind.title(), False, f"{type(error).__name__}: {error}", fix)


if __name__ == "__main__":
    with Path(sys.argv[3]).open("w", encoding="utf-8") as answers:
        for each in _diagnose(sys.argv[1], sys.argv[2]):
            print(json.dumps(astuple(each)), file=answers, flush=True)
    os._exit(0)  # A driver's own shutdown can hang, and says nothing about the machine.
