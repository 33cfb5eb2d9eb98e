"""An ECS world in a save file."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.ecs import Column, Entity, World
from tussock.game import DataError, SaveFile, from_data, to_data

SAMPLE = Path(__file__).parent / "fixtures" / "world-format-1.json"
POSITION = Column("position", np.float32, (2,))
SEEN = Column("seen", np.bool_)


@dataclass
class Hunter:
    prey: Entity


class Immune:
    pass


@dataclass
class Level:
    world: Annotated[World, Hunter, Immune] = field(default_factory=World)


def level():
    world = World()
    crowd = world.create_many(4, POSITION([[0.1, 1], [2, 3], [np.nan, np.inf], [6, 7]]))
    world.destroy_many(crowd[[1, 3]])
    world.create(Hunter(Entity(int(crowd[2]))), Immune(), SEEN(True))
    return Level(world)


@pytest.mark.parametrize("source", ["written", "sample"])
def test_a_world_comes_back_whole_and_goes_on_with_the_same_ids(tmp_path, source):
    save, before = SaveFile(tmp_path / "level.json", Level), level().world
    save.write(level()) if source == "written" else shutil.copy(SAMPLE, save.path)
    world = save.read().world
    assert list(world) == list(before)
    np.testing.assert_array_equal(world.read(POSITION)[1], before.read(POSITION)[1])
    [(entity, hunter)] = world.view(Hunter, having=(Immune, SEEN))
    assert (world.get(hunter.prey, POSITION)[1], world.get(entity, SEEN)) == (np.inf, True)
    assert [world.create() for _ in range(3)] == [before.create() for _ in range(3)]


def test_a_large_world_of_columns_needs_no_classes_named(tmp_path):
    world, save = World(), SaveFile(tmp_path / "world.json", World)
    world.create_many(200_000, POSITION((1, 2)))
    save.write(world)
    assert save.read().read(POSITION)[1].sum(axis=0).tolist() == [200_000, 400_000]


def test_what_would_not_come_back_is_refused():
    with pytest.raises(DataError, match=r"Annotated\[World, Hunter\]"):
        to_data(level().world, World)
    marked, twins = level(), level()
    next(iter(marked.world.view(Immune)))[1].turns = 3
    with pytest.raises(DataError, match=r"world: .*Immune.*dataclass"):
        to_data(marked, Level)
    twins.world.create(Column("seen", np.int8)(1))
    with pytest.raises(DataError, match="named 'seen'"):
        to_data(twins, Level)
    with pytest.raises(TypeError, match="would be lost"):
        to_data(None, type("Mine", (World,), {}))


PLACES = [("version",), ("generation",), ("entities",), ("free",), ("objects", "Immune")]
PLACES += [("columns", "position", key) for key in ("dtype", "shape", "entities", "values")]
ODD = st.sampled_from(
    ["", "AAAAAAAAAAA=", "//////////8=", "é", "object", "float64", "(2,)f4", "i4,"]
)


@given(st.sampled_from(PLACES), ODD | st.integers() | st.lists(st.integers(), max_size=2))
def test_damage_is_refused_or_leaves_a_world_that_works(place, value):
    inside = (data := to_data(level(), Level))["world"]
    for key in place[:-1]:
        inside = inside[key]
    inside[place[-1]] = value
    try:
        world = from_data(data, Level).world
    except DataError:
        return
    assert all(world.components(entity) for entity in world)
    assert len(set(world)) == len(world) == 3


@pytest.mark.parametrize("dtype", ["f4,(", ",,", "object", "float33"])
def test_a_column_type_that_is_no_number_is_damage(dtype):
    data = to_data(level(), Level)
    data["world"]["columns"][POSITION.name]["dtype"] = dtype
    with pytest.raises(DataError, match="These values make no World"):
        from_data(data, Level)
