"""Works out shadows for many lights at once, from a fan of rays around each.

A ray is lit in full up to the first edge that faces the light. It fades inside the wall, and is
dark from the wall's far side on. Averaging neighbouring rays softens a shadow's sides.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .lights import cross, to_unit_space
from .shapes import Array, texel_centers

FULL = 127
"""The level of a texel that nothing shades. Two of them add up within a byte."""
RAYS_PER_TEXEL, STEPS_PER_TEXEL = 4, 0.75
"""The rays around a light, and the steps along its radius, for each texel across its image."""
MIN_BLURRED_RAYS = 4
"""This many span a texel or two, which keeps the side of a hard shadow from being jagged."""
MAX_SOFTNESS = 90
MAX_COMPARISONS = 1 << 20
"""How many pairs of a light and an edge are tested at a time. It bounds memory."""


class Blockers(NamedTuple):
    """Each pair of a light and an edge near it, in the order of the lights."""

    lights: Array
    edges: Array
    """In that light's unit space."""

    @staticmethod
    def find(frames: Array, boxes: Array, which: Array, edges: Array) -> Blockers:
        """Pairs the lights with these indices with the edges whose bounds touch theirs."""
        (x1, x2), (y1, y2) = edges.real, edges.imag
        left, top, right, bottom = boxes.take(which, axis=1).astype(np.float32)[:, :, None]
        sides = np.minimum(x1, x2), np.minimum(y1, y2), np.maximum(x1, x2), np.maximum(y1, y2)
        near = (sides[2] > left.min()) & (sides[0] < right.max())
        near = (near & (sides[3] > top.min()) & (sides[1] < bottom.max())).nonzero()[0]
        x1, y1, x2, y2 = (each.take(near).astype(np.float32) for each in sides)
        step, found = MAX_COMPARISONS // (len(near) + 1) + 1, []
        for first in range(0, len(which), step):
            at = slice(first, first + step)
            touch = (x2 > left[at]) & (x1 < right[at]) & (y2 > top[at]) & (y1 < bottom[at])
            found.append(np.flatnonzero(touch) + first * len(near))
        lights, chosen = np.divmod(np.concatenate(found), max(len(near), 1))
        lights = which.take(lights)
        frames = frames.take(lights, axis=0)
        local = to_unit_space(edges.take(near.take(chosen), axis=1), frames)
        if np.count_nonzero(mirrored := cross(frames[:, 1], frames[:, 2]) < 0):
            local = np.where(mirrored, local[::-1], local)
        return Blockers(lights, local.astype(np.complex64))

    def of(self, which: Array) -> Blockers:
        """Returns the pairs of a run of the lights that have any, numbered as in that run."""
        at = slice(*self.lights.searchsorted((which[0], which[-1] + 1)))
        return Blockers(which.searchsorted(self.lights[at]), self.edges[:, at])

    def cast(self, wall_depths: Array, rays: int) -> tuple[Array, Array]:
        """Returns how far each light's rays go before a wall, and then how far into it."""
        starts, ends = self.edges
        areas = cross(starts, ends)
        firsts, lasts = np.ceil(np.angle(self.edges) * (rays / (2 * np.pi)) - 0.5).astype(np.int32)
        faces = areas <= 0
        counts = np.where(faces, firsts - lasts, lasts - firsts) % rays
        # Rounding can turn an edge that is seen end on into one that goes all the way round.
        counts[(counts > rays // 2 + 1) | (starts == 0) | (ends == 0)] = 0
        firsts = np.where(faces, lasts, firsts)
        # A ray's direction times this has the reciprocal of its length as its real part.
        normals = (ends - starts).conj() * 1j / np.where(faces, np.minimum(areas, -1e-9), areas)

        def hits(chosen: Array) -> tuple[Array, Array]:
            each = counts * chosen
            ray = (firsts - each.cumsum() + each).repeat(each)
            ray += np.arange(len(ray))
            ray -= ray // rays * rays
            nearness = (normals.repeat(each) * _directions(rays).take(ray)).real
            return ray + (self.lights * rays).repeat(each), np.ascontiguousarray(nearness)

        front, back = np.full((2, len(wall_depths) * rays), 1e-3, np.float32)
        np.maximum.at(front, *hits(faces))
        # A far side with no near one before it is that of a wall that the light is inside.
        ray, nearness = hits(~faces)
        np.maximum.at(back, ray, nearness * (nearness <= front.take(ray) * 1.0001))
        near, far = 1 / front.reshape(-1, rays), 1 / back.reshape(-1, rays)
        return near, np.minimum(far - near, wall_depths.astype(np.float32)[:, None])


def shadow_images(
    blockers: Blockers, wall_depths: Array, softness: float, size: int, has_corners: bool
) -> Array:
    """Returns how lit each texel of each light's square image is, up to FULL, as (lights, texels).

    With `has_corners`, the texels beyond the light's radius are right too.
    """
    rays, steps = RAYS_PER_TEXEL * size, STEPS_PER_TEXEL * size
    width = max(round(min(softness, MAX_SOFTNESS) / 360 * rays), MIN_BLURRED_RAYS)
    profiles, texels, length = _tables(size, width, has_corners)
    front, depth = blockers.cast(wall_depths, rays)
    # However thin the wall, the light takes a texel to fade, and is gone by the far side.
    fades = np.clip(depth * steps + 0.5, 2, length - 1).astype(np.intp)
    ends = np.minimum((front + depth) * steps + 1, 2 * length).astype(np.intp)
    rows = fades * (2 * length) + length - np.clip(ends - fades, 0, length)
    rows = np.concatenate([rows, rows[:, : width - 1]], axis=1)
    polar = profiles[rows.ravel()].view(np.uint8)
    spare, span = np.empty_like(polar), 1
    while span < width:
        shift = min(span, width - span)
        np.add(polar[: -shift * length], polar[shift * length :], out=spare[: -shift * length])
        np.floor_divide(spare, 2, out=polar)
        span += shift
    levels: Array = polar.reshape(len(rows), -1).take(texels, axis=1, mode="clip")
    return levels


def _fade(depths: Array) -> Array:
    """Returns the light that is left at fractions of the way into a wall."""
    left: Array = (1 - depths.clip(0, 1) ** 2) ** 2
    return left


def _first_rays(points: Array, rays: int, width: int) -> Array:
    """Returns the first of the `width` neighbouring rays that are centred on each point."""
    firsts: Array = np.floor(np.angle(points) * (rays / (2 * np.pi)) - (width - 1) / 2)
    return firsts.astype(np.intp) % rays


@lru_cache(maxsize=16)
def _directions(rays: int) -> Array:
    return np.exp((np.arange(rays) + 0.5) * (2j * np.pi / rays)).astype(np.complex64)


@lru_cache(maxsize=16)
def _tables(size: int, width: int, has_corners: bool) -> tuple[Array, Array, int]:
    """Returns the levels along every possible ray, each texel's place in a fan, and a ray's steps.

    The rays are overlapping windows onto one row of bytes for each length of fade.
    """
    steps = STEPS_PER_TEXEL * size
    length = int(steps * (1.42 if has_corners else 1)) + 1
    depths = (np.arange(-length, length) + 0.5) / np.arange(length).clip(1)[:, None]
    levels = (_fade(depths) * FULL + 0.5).astype(np.uint8)
    profiles: Array = np.ndarray((levels.size - length + 1,), f"V{length}", levels, 0, (1,))
    points = texel_centers(size).ravel()
    along = np.minimum(abs(points) * steps, length - 1).astype(np.intp)
    return profiles, _first_rays(points, RAYS_PER_TEXEL * size, width) * length + along, length
