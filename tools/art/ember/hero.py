"""The heroes: a drawn head on limbs that are posed for each frame."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .. import aseprite
from .paint import (
    CREAM,
    FIRE,
    ICE,
    INK,
    ROCK,
    WOOD,
    Picture,
    Point,
    blank,
    flame,
    grid,
    indexed,
    outlined,
    polar,
    put,
)

WIDTH, HEIGHT = 64, 40
SWORD_BOX = (32, 11, 28, 29)
_HEAD = """
    ..oyyyyo..
    .oyyyyyyyo
    ooyCyCCyCo
    ooCCCCCCCC
    ooCCCCCCCC
    ocCCCCCCCC
    .cCrCCCCC.
    ..cCCCCc..
"""
_BACK = "..oyyyyo.. .oyyyyyyo. ooyyyyyyoo ooyyyyyyoo oooyyyyooo cooooooooc .cooooooc. ..cCCCCc.."
_EYES = {
    "open": ((5, 3), (5, 4), (8, 3), (8, 4)),
    "shut": ((4, 4), (5, 4), (8, 4), (9, 4)),
    "fierce": ((4, 3), (5, 4), (5, 3), (8, 4), (8, 3), (9, 3)),
    "ouch": ((4, 3), (5, 4), (4, 5), (9, 3), (8, 4), (9, 5)),
}


@dataclass(frozen=True)
class Pose:
    """Feet are measured from the ground under the hero, and hands from the shoulders."""

    feet: tuple[Point, Point] = ((-2, 0), (2, 0))
    hands: tuple[Point, Point] = ((4, 4), (-3, 4))
    bob: int = 0
    lean: int = 0
    wind: Point = (0, 4)
    """Where the scarf's end is. The hair blows the same way."""
    eyes: str = "open"
    sword: float | None = None
    arc: tuple[float, float, float] | None = None
    """The sword's trail: its first and last angles, and its thickness."""
    milliseconds: int = 110
    event: str = ""


def _run(step: int) -> Pose:
    def foot(turn: float) -> Point:
        return round(5 * math.cos(turn)), round(min(0, 3.6 * math.sin(turn) - 0.5))

    turn = step * math.tau / 8
    swing = round(4 * math.cos(turn))
    return Pose(
        (foot(turn), foot(turn + math.pi)),
        ((2 + swing, 2), (-1 - swing, 3)),
        bob=(-1, 1, 0, -1)[step % 4],
        lean=2,
        wind=(-9, 0),
        milliseconds=65,
        event="step" if step % 4 == 1 else "",
    )


def _climb(step: int) -> Pose:
    up = (2, 0, -2, 0)[step]
    feet, hands = ((-2, -2 - up), (2, -2 + up)), ((6, -3 - up), (-6, -3 + up))
    return Pose(feet, hands, bob=-(step % 2), wind=(up, 7), eyes="", event="step" * abs(up // 2))


_LUNGE = Pose(((-5, 0), (5, 0)), lean=3, bob=1, wind=(-9, -2), eyes="fierce", milliseconds=50)
POSES: Mapping[str, Sequence[Pose]] = {
    "idle": [
        Pose(bob=n // 4 % 2, wind=(-3, 5), eyes="shut" if n == 13 else "open") for n in range(16)
    ],
    "run": [_run(n) for n in range(8)],
    "jump": [Pose(((-2, 0), (3, -4)), ((6, -3), (-5, 4)), -2, 1, (-4, 7))] * 4,
    "fall": [Pose(((-3, -2), (3, -1)), ((7, -1), (-6, -2)), -1, 0, (-7, -6))] * 4,
    "climb": [_climb(n) for n in range(4)],
    "attack": [
        replace(_LUNGE, lean=-2, hands=((3, 3), (-5, -3)), sword=-140, wind=(-2, 5), event="swing"),
        replace(_LUNGE, hands=((-4, 3), (6, 0)), sword=5, arc=(-115, 25, 10)),
        replace(_LUNGE, hands=((-5, 2), (6, 3)), sword=28, arc=(-45, 60, 6), bob=2),
        replace(_LUNGE, hands=((-5, 2), (4, 3)), sword=32, arc=(15, 60, 2), bob=2),
        replace(_LUNGE, hands=((-4, 3), (3, 3)), sword=25, lean=1, milliseconds=70),
    ],
    "hurt": [Pose(((1, -1), (5, -3)), ((6, -2), (-6, -2)), 0, -3, (6, -3), "ouch")] * 2,
    "cheer": [
        Pose(hands=((7, -4), (-4, 3)), bob=-(n // 2), wind=(-8, 1), eyes="shut") for n in range(4)
    ],
}


def _figure(pose: Pose, phase: float, fire: Sequence[str], cloth: Sequence[str]) -> Picture:
    picture, pen = blank(WIDTH, HEIGHT)
    hip, x, y = 32 + pose.bob, 32 + pose.lean, 27 + pose.bob
    far, near = ((x + dx, y + dy) for dx, dy in pose.hands)
    scarf = [
        (x - 2 + pose.wind[0] * t, y + pose.wind[1] * t + 1.4 * t * math.sin(5 * t - phase * 6.28))
        for t in np.linspace(0, 1.2, 7)
    ]
    pen.line(scarf, cloth[3], 2)
    pen.line([(x, y + 1), far], cloth[0], 2)
    pen.rectangle((far[0] - 1, far[1], far[0], far[1] + 1), CREAM[0])
    for side, (dx, dy) in enumerate(pose.feet):
        pen.line([(30 + 2 * side, hip), (31 + dx, 37 + dy)], ROCK[3 + side], 2)
        pen.rectangle((30 + dx, 37 + dy, 33 + dx, 38 + dy), WOOD[2 + side])
    pen.polygon([(x - 3, y), (x + 2, y), (35, hip + 1), (27, hip + 1)], cloth[1])
    pen.line([(x - 3, y), (27, hip + 1), (35, hip + 1)], cloth[0])
    pen.line([(29, hip - 1), (34, hip - 1)], WOOD[0])
    pen.point((33, hip - 1), FIRE[2])
    hair = flame(11, 15 - round(pose.wind[1] / 3), phase, pose.wind[0] * 0.8, fire)
    put(picture, hair, x - 17, y - 2 - hair.height)
    colors = {"o": fire[1], "y": fire[2], "C": CREAM[1], "c": CREAM[0], "r": "#d9827a"}
    put(picture, grid(_HEAD if pose.eyes else _BACK, colors), x - 5, y - 8)
    pen.point([(x - 5 + dx, y - 8 + dy) for dx, dy in _EYES.get(pose.eyes, ())], INK)
    pen.rectangle((x - 4, y, x + 3, y + 1), cloth[3])
    if pose.sword is not None:
        pen.line([near, polar(near, pose.sword, 15)], ROCK[5], 2)
        pen.line([near, polar(near, pose.sword, 17)], fire[3])
        guard = polar(near, pose.sword, 2)
        pen.line([polar(guard, pose.sword + turn, 2) for turn in (-90, 90)], FIRE[2])
    pen.line([(x - 1, y + 2), near], cloth[2], 2)
    pen.rectangle((near[0] - 1, near[1], near[0], near[1] + 1), CREAM[1])
    picture = outlined(picture)
    if pose.arc:
        picture.alpha_composite(_trail(*pose.arc, fire))
    return picture


def _trail(first: float, last: float, thickness: float, fire: Sequence[str]) -> Picture:
    y, x = np.indices((HEIGHT, WIDTH)) + 0.5
    u, v = x - 35, (y - 26) * 1.55
    along = (np.degrees(np.arctan2(v, u)) - first) / (last - first)
    width = thickness * np.sin(np.pi * np.clip(along, 0, 1) ** 1.8) + 0.01
    depth = (25 - np.hypot(u, v)) / width
    return indexed(4.4 - 3.2 * depth, fire, (depth > 0) & (depth < 1) & (width > 0.4))


def _colors(seat: int) -> tuple[Sequence[str], Sequence[str]]:
    """Returns a hero's fire, and the shade, body, sleeve and scarf of their clothes."""
    blue = (ICE[0], ICE[1], "#58a6dc", "#d8433f")
    red = ("#7a2440", FIRE[0], "#dc5f50", "#dcb04a")
    return ((FIRE, blue), (ICE, red))[seat]


def portrait(seat: int) -> Picture:
    return _figure(Pose(wind=(-4, 4)), 0.2, *_colors(seat)).crop((20, 9, 44, 33))


def sheet(seat: int) -> bytes:
    frames, spans, times = list[list[bytes]](), list[tuple[object, ...]](), list[int]()
    for name, poses in POSES.items():
        once = ("forward", 1) if name == "attack" else ()
        spans.append((name, len(frames), len(frames) + len(poses) - 1, *once))
        for n, pose in enumerate(poses):
            cel = aseprite.cel(0, np.asarray(_figure(pose, n % 4 / 4, *_colors(seat))))
            frames.append([cel, aseprite.user_data(pose.event)] if pose.event else [cel])
            times.append(pose.milliseconds)
    swing = sum(len(POSES[name]) for name in list(POSES)[: list(POSES).index("attack")])
    keys = {swing + 1: SWORD_BOX, swing + 3: (0, 0, 0, 0)}
    frames[0][:0] = (
        aseprite.layer("hero"),
        aseprite.tags(*spans),
        aseprite.slice_keys("sword", keys),
    )
    return aseprite.document(WIDTH, HEIGHT, frames, milliseconds=times)
