"""Skipping a script: it and what it has started are stepped, while the rest of the game is not."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

from tussock.values import Speaker, Voice

from .waits import ConditionWait, Join, TickWait, TimeWait, check_conditions

STEP_SECONDS = 1 / 60
MAX_STEPS = 36_000
"""Ten minutes. A script that lasts longer goes on at its usual speed."""


def fast_forward(script: Any) -> Generator[bool, None, None]:
    """Steps a script to its end. It yields True whenever only the game can move the script on."""
    for _ in range(MAX_STEPS):
        if script.done:
            return
        if not _step(script):
            stalled_on = _waits_of(_family(script, started=False))
            yield True
            while _waits_of(_family(script, started=False)) == stalled_on and not _can_move(script):
                yield True


@contextmanager
def without_sounds(speaker: Speaker | None) -> Iterator[None]:
    """Ends the sounds that start meanwhile, but music and loops, or they would all play at once."""
    voices: list[Voice] = []
    connection = speaker.started.connect(voices.append) if speaker else None
    try:
        yield
    finally:
        if connection:
            connection.disconnect()
    for voice in voices:
        if not (voice.done or voice.start.loop or voice.bus == "music"):
            voice.stop()
            voice.finished.emit()


def _step(root: Any) -> bool:
    """Makes one step, in the order of a tick, and returns whether another may be of use."""
    awaited, scripts = _family(root, started=False), _family(root, started=True)
    before = _waits_of(awaited)
    components = _components_of(scripts)
    is_moving = False
    for script, wait in zip(scripts, _waits_of(scripts), strict=True):
        if isinstance(wait, TimeWait | TickWait) and wait.system:
            is_moving = is_moving or script in awaited
            wait.skip(STEP_SECONDS)
        elif script._outcome and not script.done and script._runner.system:
            script._run()
    for component in components:
        is_moving = component.on_skip(STEP_SECONDS) or is_moving
    errors: list[BaseException] = []
    check_conditions([each for each in _waits_of(scripts) if type(each) is ConditionWait], errors)
    if errors:
        raise errors[0]
    return is_moving or _waits_of(awaited) != before


def _can_move(root: Any) -> bool:
    """Asks with a step of no time, so that what loops is not sped up while the script waits."""
    return any(each.on_skip(0.0) for each in _components_of(_family(root, started=True)))


def _components_of(scripts: list[Any]) -> list[Any]:
    """Returns the components that these scripts have started, but for the paused ones."""
    parts = {id(part): part for script in scripts for part in _parts_of(script)}
    components = [part for part in parts.values() if hasattr(part, "on_skip")]
    return [each for each in components if not each.in_tree or each.node.gets_updates]


def _family(root: Any, started: bool) -> list[Any]:
    """Returns a script and those that it awaits, and with `started` those that it began too."""
    family, seen = [root], {root}
    for script in family:
        others = [*script._wait.scripts] if isinstance(script._wait, Join) else []
        if started:
            others += [part for part in _parts_of(script) if isinstance(part, type(root))]
        for each in others:
            if each not in seen and not each.done:
                family.append(each)
                seen.add(each)
    return family


def _parts_of(script: Any) -> list[Any]:
    return [part for link in (script._parts or {}).values() if (part := link()) is not None]


def _waits_of(scripts: list[Any]) -> list[Any]:
    return [script._wait for script in scripts]
