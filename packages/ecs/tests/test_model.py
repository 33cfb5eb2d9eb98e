"""A World does what a dict of dicts does, with loops and array blocks open as it changes."""

from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tussock.ecs import Column, StaleEntityError, World


@dataclass
class Red:
    n: int


@dataclass
class Blue:
    n: int


X, XY, RGB = Column("x", np.int16), Column("xy", np.float32, (2,)), Column("rgb", np.int32, (3,))
KINDS = [Red, Blue, X, XY, RGB]
VIEWS = [([Red], [], []), ([Blue, Red], [], []), ([Red], [], [Blue]), ([Blue], [X], [XY])]
JOINS = [([X], [], []), ([XY, X], [], []), ([XY], [], [X]), ([RGB, X], [Red], [Blue])]
JOINS += [([RGB], [XY], [])]
kinds = st.sampled_from([KINDS, [X, XY]]) | st.lists(st.sampled_from(KINDS), unique=True)
columns = st.lists(st.sampled_from(KINDS[2:]), unique=True)
picks = st.integers(0, 99)


def plain(value):
    return value.n if isinstance(value, Red | Blue) else np.unique(value).item()


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world, self.model, self.ever = World(), {}, []
        self.loops, self.blocks, self.counter = [], [], 0

    def fresh(self):
        self.counter += 1
        return self.counter

    def pick(self, n):
        return self.ever[n % len(self.ever)]

    def matching(self, shown, having, without):
        needed = {*shown, *having}
        return [
            e for e, has in self.model.items() if needed <= set(has) and not has.keys() & without
        ]

    def rows_for(self, entities, columns):
        numbers = {column: [self.fresh() for _ in entities] for column in columns}
        return numbers, [c(np.reshape(n, (-1, *[1] * len(c.shape)))) for c, n in numbers.items()]

    def born(self, entity, values):
        assert entity > max(self.ever, default=0)
        self.ever.append(entity)
        self.model[entity] = values

    @initialize(crowd=st.lists(kinds, min_size=4, max_size=8))
    def populate(self, crowd):
        for each in crowd:
            self.create(each)

    @rule(kinds=kinds)
    def create(self, kinds):
        values = {kind: self.fresh() for kind in kinds}
        self.born(self.world.create(*(kind(n) for kind, n in values.items())), values)

    @rule(count=st.integers(0, 9), columns=columns)
    def create_many(self, count, columns):
        numbers, values = self.rows_for(range(count), columns)
        for i, entity in enumerate(self.world.create_many(count, *values).tolist()):
            self.born(entity, {column: numbers[column][i] for column in columns})

    @rule(n=picks)
    def destroy(self, n):
        assert self.world.destroy(self.pick(n)) == (self.model.pop(self.pick(n), None) is not None)

    @rule(ns=st.lists(picks, max_size=4))
    def destroy_many(self, ns):
        entities = [self.pick(n) for n in ns]
        alive = sum(self.model.pop(entity, None) is not None for entity in entities)
        assert self.world.destroy_many(entities) == alive

    @rule(n=picks, added=kinds, removed=kinds)
    def remove_and_add(self, n, added, removed):
        entity, values = self.pick(n), {kind: self.fresh() for kind in added}
        if entity not in self.model:
            with pytest.raises(StaleEntityError):
                self.world.add(entity, Red(0))
            return
        self.world.remove(entity, *removed)
        self.model[entity] = {k: v for k, v in self.model[entity].items() if k not in removed}
        self.lapse()
        self.world.add(entity, *(kind(n) for kind, n in values.items()))
        self.model[entity] |= values

    @rule(ns=st.lists(picks), added=columns, removed=columns)
    def remove_and_add_many(self, ns, added, removed):
        entities = [self.pick(n) for n in ns if self.pick(n) in self.model]
        self.world.remove_many(entities[::2], *removed)
        for entity in entities[::2]:
            self.model[entity] = {k: v for k, v in self.model[entity].items() if k not in removed}
        self.lapse()
        numbers, values = self.rows_for(entities, added)
        self.world.add_many(entities, *values)
        for i, entity in enumerate(entities):
            self.model[entity] |= {column: numbers[column][i] for column in added}

    @precondition(lambda self: len(self.model) > 14)
    @rule()
    def clear(self):
        self.world.clear()
        self.model.clear()

    @rule(view=st.sampled_from(VIEWS))
    def begin_loop(self, view):
        query = self.world.view(*view[0], having=view[1], without=view[2])
        assert [row[0] for row in query] == self.matching(*view)
        assert len(query) == len(self.matching(*view))
        self.loops.append((iter(query), view, self.matching(*view)))

    @precondition(lambda self: self.loops)
    @rule(n=picks)
    def step_loop(self, n):
        loop, view, owed = self.loops[n % len(self.loops)]
        row = next(loop, None)
        if owed:
            entity = owed.pop(0)
            assert [row[0], *map(plain, row[1:])] == [entity, *map(self.model[entity].get, view[0])]
        else:
            assert row is None

    @rule(join=st.sampled_from(JOINS))
    def read(self, join):
        entities, *arrays = self.world.read(*join[0], having=join[1], without=join[2])
        assert entities.tolist() == self.matching(*join)
        for column, array in zip(join[0], arrays, strict=True):
            assert list(map(plain, array)) == [self.model[e][column] for e in self.matching(*join)]

    @rule(join=st.sampled_from(JOINS))
    def open_block(self, join):
        block = self.world.arrays(*join[0], having=join[1], without=join[2])
        wanted = {(e, c) for e in self.matching(*join) for c in join[0]}
        if any(wanted & cells.keys() for _, cells in self.blocks):
            with pytest.raises(RuntimeError, match="open already"):
                block.__enter__()
            return
        entities, *arrays = block.__enter__()
        assert entities.tolist() == self.matching(*join)
        cells = {
            (entity, column): array[i : i + 1]
            for column, array in zip(join[0], arrays, strict=True)
            for i, entity in enumerate(entities.tolist())
        }
        self.blocks.append((block, cells))
        self.write()

    @precondition(lambda self: self.blocks)
    @rule()
    def write(self):
        for _, cells in self.blocks:
            for (entity, column), cell in cells.items():
                assert plain(cell) == self.model[entity][column]
                cell[...] = self.model[entity][column] = self.fresh()

    @precondition(lambda self: self.blocks)
    @rule()
    def close_block(self):
        self.blocks.pop()[0].__exit__(None, None, None)

    @invariant()
    def lapse(self):
        for _, view, owed in self.loops:
            owed[:] = [entity for entity in owed if entity in self.matching(*view)]
        for _, cells in self.blocks:
            for entity, column in [
                key for key in cells if key[1] not in self.model.get(key[0], ())
            ]:
                cells.pop((entity, column))[...] = -1

    @invariant()
    def agrees(self):
        world = self.world
        assert (list(world), len(world)) == (list(self.model), len(self.model))
        for entity in self.ever:
            assert (entity in world) == (entity in self.model)
            held = {
                kind: plain(world.get(entity, kind)) for kind in KINDS if world.has(entity, kind)
            }
            assert held == self.model.get(entity, {})

    def teardown(self):
        while self.blocks:
            self.close_block()
        self.agrees()
        for join in JOINS:
            self.read(join)
        for view in VIEWS:
            self.begin_loop(view)
        for n, (_, _, owed) in enumerate(self.loops):
            for _ in range(len(owed) + 1):
                self.step_loop(n)


TestAWorldBehavesLikeADictOfDicts = Machine.TestCase
TestAWorldBehavesLikeADictOfDicts.settings = settings(
    max_examples=60, stateful_step_count=40, deadline=None
)
