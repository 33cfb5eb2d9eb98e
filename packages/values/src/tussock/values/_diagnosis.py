"""What a backend tells `tussock doctor` about this machine."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """One of the things that a backend's static `diagnose()` yields, if it has that method."""

    topic: str
    """Such as `GPU`, `Display`, `Sound` or `Pads`."""
    found: bool
    detail: str
    """What was found, or why nothing was."""
    fix: str = ""
    """What to install or do, on this OS."""
