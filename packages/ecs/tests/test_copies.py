"""A copy of a world has all of it, and goes its own way."""

import copy
import pickle
from dataclasses import dataclass

import numpy as np
import pytest

from tussock.ecs import Column, World

POSITION = Column("position", np.float32, (2,))
LIFE = Column("life", np.int16)


@dataclass
class Health:
    points: int


def pickled(value):
    return pickle.loads(pickle.dumps(value))


copiers = pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, pickled])


@pytest.fixture
def world():
    world = World()
    crowd = world.create_many(5, POSITION(np.arange(10).reshape(5, 2)))
    world.destroy(crowd[1])
    world.add(crowd[3], Health(3), LIFE(7))
    world.create(Health(9))
    return world


@copiers
def test_a_copy_has_every_component_and_makes_the_same_ids(world, copied):
    world.read(POSITION, having=Health)
    other = copied(world)
    assert other.read(POSITION)[1][:, 0].tolist() == [0, 4, 6, 8]
    [entity], _ = found = other.read(POSITION, having=Health)
    assert not found[0].flags.writeable
    assert (other.get(entity, LIFE), other.has(entity, POSITION)) == (7, True)
    assert list(other.view(Health, without=LIFE)) == list(world.view(Health, without=LIFE))
    assert other.create() == world.create()
    world.create(*other.components(entity))
    other.clear()
    assert (len(world.read(LIFE)[0]), len(world.view(Health))) == (2, 3)


@copiers
def test_a_copy_made_in_a_loop_and_a_block_has_their_writes_and_is_free_of_them(world, copied):
    visited = []
    for entity, _ in world.view(Health):
        visited.append(entity)
        with world.arrays(POSITION, without=Health) as (_, position):
            position[:] = -1
            other = copied(world)
            with other.arrays(POSITION) as (_, theirs):
                assert theirs[:, 0].tolist() == [-1, -1, 6, -1]
            other.clear()
    assert len(visited) == 2


def test_only_a_shallow_copy_shares_objects(world):
    entity, health = next(iter(world.view(Health)))
    assert copy.copy(world).get(entity, Health) is health
    assert copy.deepcopy(world).get(entity, Health) is not health


@pytest.mark.parametrize("copied", [copy.deepcopy, pickled])
def test_a_view_that_is_copied_with_its_world_follows_the_copy(world, copied):
    other, view = copied((world, world.view(Health)))
    other.create(Health(1))
    assert (len(view), len(world.view(Health))) == (3, 2)


def test_columns_of_one_name_stay_apart_in_a_copy_and_are_refused_by_pickle(world):
    twin = Column("life", np.int16)
    world.create_many(3, twin(1))
    assert [len(copy.deepcopy(world).read(each)[0]) for each in (LIFE, twin)] == [1, 3]
    with pytest.raises(ValueError, match="2 columns are named 'life'"):
        pickle.dumps(world)


def test_a_column_that_has_changed_since_the_world_was_stored_is_named(world):
    with pytest.raises(TypeError, match=r"'life'.* saved as int16 .* now float32"):
        pickled(world).read(Column("life", np.float32))
