"""Moves a canvas's calls onto a pixel grid and off it, leaving them where they are."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tussock.values import Transform

from .._console.drawn import DrawnConsole
from .._frame import DrawnText
from .._quads import Clip
from .._recorder import Recorder
from .grid import GridClip, grid_for

Drawn = TypeVar("Drawn", DrawnText, DrawnConsole)


def off_grid(recorder: Recorder, space: int) -> int:
    """Returns the space that draws in the same place as this one, in the target's own pixels."""
    clip = recorder.spaces[space].clip
    if type(clip) is not GridClip:
        return space
    return _changed(recorder, space, clip.grid.placed, clip.on_target)


def by_band(
    recorder: Recorder, spaces: NDArray[Any], bands: NDArray[Any], clip: GridClip
) -> NDArray[Any]:
    """Returns the spaces of many calls on a grid, with those in later bands moved off it."""
    if (later := bands > clip.grid.top_band).any():
        for space in set(spaces[later].tolist()):
            spaces = np.where(later & (spaces == space), off_grid(recorder, int(space)), spaces)
    return spaces


def on_grid(recorder: Recorder, space: int, units: Transform, top_band: float) -> int:
    """Returns the space that draws in the same place, on the grid whose pixels are `units`.

    `units` leads to the pixels of `space`.
    """
    clip, to_target = recorder.spaces[space].clip, Transform()
    if type(clip) is GridClip:
        to_target, top_band = clip.grid.exact, max(top_band, clip.grid.top_band)
        clip = clip.on_target
    if (grid := grid_for(to_target @ units, clip, top_band)) is None:
        return _changed(recorder, space, to_target, clip)
    return _changed(recorder, space, grid.exact.inverse() @ to_target, grid.clip)


def on_target(drawn: Drawn) -> Drawn:
    """Returns the record of a text or a console in the target's pixels."""
    if type(clip := drawn.clip) is not GridClip:
        return drawn
    transform = clip.grid.placed @ drawn.transform
    if isinstance(drawn, DrawnText):
        return drawn._replace(transform=transform, clip=clip.on_target)
    return replace(drawn, transform=transform, clip=clip.on_target)


def _changed(recorder: Recorder, space: int, change: Transform, clip: Clip) -> int:
    transform, _, shader = recorder.spaces[space]
    return recorder.space_id(change @ transform, clip, shader and shader.moved(change))
