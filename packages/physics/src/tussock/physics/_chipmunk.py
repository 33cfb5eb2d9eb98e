"""Calls that go straight to Chipmunk, to work round three faults of pymunk 7.4."""

import weakref
from typing import Any

import pymunk
from pymunk._chipmunk_cffi import ffi, lib


class Constraints:
    """Adds constraints to a space, and takes them out before the collector frees that.

    pymunk leaves a sleeping constraint pointing at its freed space, and then crashes on it.
    """

    def __init__(self, space: pymunk.Space) -> None:
        self._space = space
        self._pointers: dict[int, Any] = {}
        # Weak references are called back before anything that is collected with them is freed.
        weakref.finalize(self, _remove_all, self._pointers)

    def add(self, constraint: pymunk.Constraint) -> None:
        self._space.add(constraint)
        self._pointers[id(constraint)] = ffi.cast("cpConstraint *", constraint._constraint)

    def remove(self, constraint: pymunk.Constraint) -> None:
        del self._pointers[id(constraint)]
        self._space.remove(constraint)


def _remove_all(pointers: dict[int, Any]) -> None:
    for each in pointers.values():
        lib.cpSpaceRemoveConstraint(lib.cpConstraintGetSpace(each), each)


def set_type(body: pymunk.Body, body_type: int) -> None:
    """Sets `body_type`. pymunk refuses most bodies that have a joint, even an uncollected one."""
    lib.cpBodySetType(vars(body)["_body"], body_type)


def forgive_overlap(arbiter: pymunk.Arbiter, depth: float) -> None:
    """Makes a contact shallower. pymunk's `contact_point_set` writes its first point over both."""
    found = lib.cpArbiterGetContactPointSet(arbiter._arbiter)
    for at in range(found.count):
        found.points[at].pointA.x -= found.normal.x * depth
        found.points[at].pointA.y -= found.normal.y * depth
    lib.cpArbiterSetContactPointSet(arbiter._arbiter, ffi.addressof(found))
