"""Two calls that go straight to Chipmunk, because pymunk 7.4's own versions of them are faulty."""

import pymunk
from pymunk._chipmunk_cffi import ffi, lib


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
