"""`write HOME` stores saves and settings as a player would. `read HOME` checks them all."""

import enum
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from tussock.game import Game, SaveFile
from tussock.scenegraph import Node2D, Random, RandomState
from tussock.testing import Harness
from tussock.ui import FullscreenToggle, Menu, Panel, VolumeSlider
from tussock.values import Color, Rect, Vec2


class Mood(enum.Enum):
    CALM = 1
    CROSS = 2


class Power(enum.Flag):
    SWIM = 1
    FLY = 2


@dataclass(frozen=True)
class Sword:
    edge: float


@dataclass(frozen=True)
class Potion:
    doses: int


@dataclass
class Progress:
    name: str = ""
    coins: int = 0
    camp: Vec2 | None = None
    room: Rect | None = None
    tint: Color | None = None
    mood: Mood = Mood.CALM
    powers: Power = Power.SWIM
    level: Literal["easy", "hard"] = "easy"
    seen: set[str] = field(default_factory=set)
    doors: dict[tuple[int, int], bool] = field(default_factory=dict)
    scores: dict[int, float] = field(default_factory=dict)
    bag: list[Sword | Potion] = field(default_factory=list)
    notes: Any = None
    dice: RandomState | None = None


PROGRESS = Progress(
    "Åsa 勇者",
    2**70,
    Vec2(1.5, -2),
    Rect(0, 0, 16, 9),
    Color.parse("#7ad07a80"),
    Mood.CROSS,
    Power.SWIM | Power.FLY,
    "hard",
    {"cave", "pier"},
    {(3, 4): True},
    {1: 0.1, 2: 16.0},
    [Sword(2.0), Potion(3)],
    {"a": [1, 2.0, None, True]},
    Random(7).state,
)
SLOTS = ["one", "One", "../con", "勇" * 22, "x" * 216]
KEYS = {"fire": "Q"}


def create():
    root = Node2D()
    root.add_node(Menu(Panel(VolumeSlider("music"), FullscreenToggle())))
    return Game(root, name="Moth Patrol", seats=2)


def write(h, home):
    for name in SLOTS:
        h.game.saves.slot(name, Progress, version=3).write(Progress(coins=1))
        h.game.saves.slot(name, Progress, version=3).write(PROGRESS)
    SaveFile(home / "plain.json").write({"gold": [3, 0.5]})
    h.keys("Left Left Down Enter")
    h.game.settings["difficulty"] = {"enemies": [1, 2.5], "name": "hård"}
    player = h.game.players[1]
    player.input_map = player.input_map.merge(KEYS)
    h.game.remember_bindings(player)


def read(h, home):
    saves = h.game.saves
    assert {(slot.name, slot.version) for slot in saves.slots()} == {(name, 3) for name in SLOTS}
    for name in SLOTS:
        file = saves.slot(name, Progress, version=3)
        assert (file.read(), file.recovery) == (PROGRESS, None)
    assert SaveFile(home / "plain.json").read() == {"gold": [3, 0.5]}
    assert (h.game.fullscreen, h.game.speaker.player_volumes["music"]) == (True, 0.9)
    assert dict(h.game.settings) == {"difficulty": {"enemies": [1, 2.5], "name": "hård"}}
    first, second = (player.input_map for player in h.game.players)
    assert second.to_data() == first.merge(KEYS).to_data() != first.to_data()
    assert h.game.settings.problem is None


if __name__ == "__main__":
    home = Path(sys.argv[2])
    with Harness(create(), home=home) as h:
        {"write": write, "read": read}[sys.argv[1]](h, home)
