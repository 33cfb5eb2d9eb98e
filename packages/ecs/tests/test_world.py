import gc
import tracemalloc
import weakref
from dataclasses import dataclass

import numpy as np
import pytest

from tussock.ecs import Column, MissingComponentError, StaleEntityError, World

POSITION, LIFE = Column("position", np.float32, (2,)), Column("life", np.uint8)


@dataclass
class Name:
    text: str = ""


@pytest.fixture
def world():
    return World()


@pytest.mark.parametrize("end", [lambda w, e: w.destroy(e), lambda w, e: w.clear()])
def test_a_stale_id_never_reaches_the_entity_that_took_its_place(world, end):
    old = world.create(Name("old"), LIFE(1))
    end(world, old)
    new = world.create(Name("new"), LIFE(2))
    assert (old in world, world.has(old, LIFE), world.destroy(old)) == (False, False, False)
    assert world.destroy_many([old, 0, -1, 1 << 50]) == 0
    for call in (
        lambda: world.get(old, Name),
        lambda: world.get(old, LIFE),
        lambda: world.remove(old, LIFE),
        lambda: world.components(old),
        lambda: world.add_many([new, old], LIFE(9)),
        lambda: world.remove_many([new, old], LIFE),
    ):
        with pytest.raises(StaleEntityError):
            call()
    assert (world.get(new, Name).text, world.get(new, LIFE)) == ("new", 2)


def test_any_object_is_a_component_under_its_exact_class(world):
    class Nickname(Name):
        pass

    entity = world.create(0, "", None, Nickname())
    assert list(world.view(int, str, type(None))) == [(entity, 0, "", None)]
    with pytest.raises(MissingComponentError, match="has no Name"):
        world.get(entity, Name)


def test_an_entity_can_be_made_from_the_components_of_another(world):
    copy = world.create(*world.components(world.create(Name("a"), POSITION((1, 2)))))
    assert (world.get(copy, Name).text, world.get(copy, POSITION).tolist()) == ("a", [1, 2])


def test_a_loop_that_spawns_ends_and_skips_what_it_destroyed(world):
    a, b, c = (world.create(Name(text)) for text in "abc")
    seen = []
    for entity, name in world.view(Name):
        seen.append(name.text)
        world.create(Name("new"))
        if entity == a:
            world.destroy(b)
            world.add(c, Name("C"))
    assert (seen, len(world.view(Name))) == (["a", "C"], 4)


@pytest.mark.parametrize("count", [10, 1000])
def test_a_view_is_oldest_first_however_late_its_entities_join_it(world, count):
    entities = world.create_many(count).tolist()
    view = world.view(Name)
    for half in (entities[::-2], entities[-2::-2]):
        for entity in half:
            world.add(entity, Name(str(entity)))
        list(view)
    assert list(view) == [(entity, Name(str(entity))) for entity in entities]


def test_columns_that_line_up_are_opened_with_no_copy(world):
    world.create(LIFE(1))
    world.destroy_many(world.create_many(9, POSITION(), LIFE())[::2])
    with world.arrays(POSITION, LIFE) as (_, *first):
        pass
    with world.arrays(POSITION, LIFE) as (_, *second):
        assert all(map(np.shares_memory, first, second))


@pytest.mark.parametrize("lacking", [[], [1]])
def test_writes_survive_growth_and_an_exception_and_late_ones_are_refused(world, lacking):
    entities = world.create_many(3, POSITION(), LIFE())
    world.remove_many(entities[lacking], LIFE)
    with pytest.raises(KeyError), world.arrays(POSITION, LIFE) as (_, positions, _):  # noqa: PT012
        world.create_many(1000, POSITION(7))
        positions += 5
        raise KeyError
    assert world.read(POSITION)[1][:4, 0].tolist() == [5, 0 if lacking else 5, 5, 7]
    for array in (positions, world.get(entities[0], POSITION), *world.read(POSITION)):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda w: w.create(Name), TypeError, "Call it"),
        (lambda w: w.create(LIFE), TypeError, "Call it"),
        (lambda w: w.create([Name()]), TypeError, "separate arguments"),
        (lambda w: w.create(Name(), Name()), ValueError, "one Name at most"),
        (lambda w: w.create(Name(), POSITION((1, 2, 3))), ValueError, r"shape \(2,\)"),
        (lambda w: w.create_many(3, LIFE([1, 2])), ValueError, r"shape \(3,\)"),
        (lambda w: w.create_many(3, Name()), TypeError, "would share"),
        (lambda w: w.create_many(-1), ValueError, "negative"),
        (lambda w: w.destroy_many(np.array([True])), TypeError, r"entities\[mask\]"),
        (lambda w: w.remove_many([], Name), TypeError, "only columns"),
        (lambda w: w.view(), TypeError, "at least one"),
        (lambda w: w.view(Name()), TypeError, "class or a Column"),
        (lambda w: w.view(LIFE), TypeError, "use arrays"),
        (lambda w: w.view(Name, without=Name), ValueError, "named twice"),
        (lambda w: w.view(Name, withuot=int), TypeError, "withuot"),
        (lambda w: w.arrays(Name), TypeError, "use view"),
        (lambda w: LIFE(256), ValueError, "256 does not fit"),
        (lambda w: LIFE(1.5), TypeError, "holds uint8"),
        (lambda w: POSITION("12"), TypeError, "holds float32"),
        (lambda w: Column("name", str), TypeError, "numbers or booleans"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(world, call, error, message):
    with pytest.raises(error, match=message):
        call(world)
    assert len(world) == 0


def test_a_dropped_world_and_a_destroyed_component_need_no_garbage_collector():
    world = World()
    entity = world.create(Name(), LIFE())
    watched = weakref.ref(world.get(entity, Name)), weakref.ref(world)
    list(world.view(Name))
    world.read(LIFE, having=Name)
    gc.disable()
    try:
        world.destroy(entity)
        assert watched[0]() is None
        del world
        assert watched[1]() is None
    finally:
        gc.enable()


def test_churn_takes_no_more_memory_even_in_a_column_that_is_never_viewed(world):
    def churn():
        for _ in range(200):
            world.destroy_many(world.create_many(500, POSITION()))
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = churn()
        assert churn() - before < 100_000
    finally:
        tracemalloc.stop()


def test_an_outer_loop_skips_what_is_destroyed_after_an_inner_loop(world):
    a, b = world.create(Name()), world.create(Name())
    seen = []
    for entity, _ in world.view(Name):
        new = world.create(Name())
        seen.append((entity, [other for other, _ in world.view(Name)]))
        world.destroy(b)
    assert seen == [(a, [a, b, new])]


def test_a_gathered_array_and_the_world_see_each_others_writes(world):
    a, b, c, d = world.create_many(4, LIFE(1), POSITION())
    world.remove(b, POSITION)
    with world.arrays(LIFE, having=POSITION) as (_, life):
        life += 1
        assert world.get(c, LIFE) == 2
        world.add_many([c, b], LIFE([7, 8]))
        world.add(d, LIFE(9))
        assert life.tolist() == [2, 7, 9]
        world.destroy(a)
        assert world.read(LIFE)[1].tolist() == [8, 7, 9]
    assert world.read(LIFE)[1].tolist() == [8, 7, 9]
