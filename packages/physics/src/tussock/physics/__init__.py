"""Rigid bodies and joints, which pymunk simulates from the scene's own colliders and maps."""

from ._body import RigidBody
from ._chain import Chain
from ._contacts import Contact
from ._joint import Joint
from ._joints import Motor, PinJoint, RopeJoint, SlideJoint, SpringJoint, WeldJoint
from ._world import PhysicsWorld

__all__ = [
    "Chain",
    "Contact",
    "Joint",
    "Motor",
    "PhysicsWorld",
    "PinJoint",
    "RigidBody",
    "RopeJoint",
    "SlideJoint",
    "SpringJoint",
    "WeldJoint",
]
