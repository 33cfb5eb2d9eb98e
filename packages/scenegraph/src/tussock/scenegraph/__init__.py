"""The tree that a game is written in: nodes, players, views and scenes, and the kits on them."""

from tussock.input import Actions, Binding, BindingsError, Input, InputMap, Mouse

from ._camera import Camera
from ._clock import Clock
from ._gizmos import Gizmo, GizmoRole, Gizmos
from ._host import Host
from ._kits.collision.collider import Collider
from ._kits.collision.colliders import BoxCollider, CircleCollider, FeetCollider
from ._kits.collision.convex import Convex
from ._kits.collision.observer import ColliderObserver
from ._kits.collision.outlines import CapsuleCollider, PolygonCollider, SegmentCollider
from ._kits.collision.targeting import Targeting
from ._kits.collision.world import CollisionWorld, RayHit
from ._kits.components.action_trigger import ActionTrigger
from ._kits.components.camera_follow import CameraFollow
from ._kits.components.hit_box import HitBox
from ._kits.components.hop import Hop
from ._kits.components.pool import Pool
from ._kits.components.state_machine import StateMachine
from ._kits.components.timer import Timer
from ._kits.components.tweener import Tweener, animate
from ._kits.components.walk_animation import WalkAnimation
from ._kits.movement.bodies import CharacterBody, Velocity
from ._kits.movement.collisions import Collision
from ._kits.movement.controllers import PlayerController, ThrustController, WanderController
from ._kits.movement.edges import DespawnOffscreen, ScreenWrap
from ._kits.movement.mover import Mover, MoverOptions
from ._kits.movement.path import PathFollow, Polyline
from ._kits.movement.platformer import PlatformerBody
from ._kits.movement.stops import Blocker
from ._kits.movement.walking import walk_to
from ._kits.movement.world import Terrain, WorldBounds
from ._kits.nodes.animated_sprite import AnimatedSprite
from ._kits.nodes.swarm import Swarm
from ._kits.screens.easel import Easel, SkinAssets
from ._kits.screens.input import ScreenActions
from ._kits.screens.screen import Screen
from ._kits.screens.skins import Skin, Skins
from ._layers import PlayerLayer, WorldView, is_drawn, view_of
from ._players.offer import Offer
from ._players.player import Player
from ._players.players import JoinPolicy, Players
from ._players.repeat import Repeat, Stepper
from ._players.rumble import Rumble
from ._random import Random, RandomState
from ._scenes.graph import SceneFault, SceneGraphError
from ._scenes.moves import Fresh, Pop, Push, Quit, Replace, Reset
from ._scenes.stack import SceneStack
from ._scripts.awaitables import all_of, first_of, until, wait
from ._scripts.script import Script
from ._scripts.waits import ScriptCancelled
from ._skin_discovery import find_skins
from ._spatial_audio import Listener
from ._stage import Stage
from ._tree.component import Component
from ._tree.drawn import drawn_transforms
from ._tree.node import DrawChildren, Node2D, NodeOptions, NotFoundError, ancestry, world_placement
from ._tree.queries import (
    UPRIGHT,
    components_below,
    drawn_transform,
    in_covered_scene,
    is_queued_or_below,
    parent_axes,
    world_placements,
    world_transforms,
)
from ._tree.sprite import Sprite, SpriteOptions
from ._tree.system import ComponentSystem
from ._tree.time_groups import TimeMode
from ._tree.ways import Edge, Move, Way
from ._views.view import View
from ._views.viewports import Viewports, split_layout

__all__ = [
    "UPRIGHT",
    "ActionTrigger",
    "Actions",
    "AnimatedSprite",
    "Binding",
    "BindingsError",
    "Blocker",
    "BoxCollider",
    "Camera",
    "CameraFollow",
    "CapsuleCollider",
    "CharacterBody",
    "CircleCollider",
    "Clock",
    "Collider",
    "ColliderObserver",
    "Collision",
    "CollisionWorld",
    "Component",
    "ComponentSystem",
    "Convex",
    "DespawnOffscreen",
    "DrawChildren",
    "Easel",
    "Edge",
    "FeetCollider",
    "Fresh",
    "Gizmo",
    "GizmoRole",
    "Gizmos",
    "HitBox",
    "Hop",
    "Host",
    "Input",
    "InputMap",
    "JoinPolicy",
    "Listener",
    "Mouse",
    "Move",
    "Mover",
    "MoverOptions",
    "Node2D",
    "NodeOptions",
    "NotFoundError",
    "Offer",
    "PathFollow",
    "PlatformerBody",
    "Player",
    "PlayerController",
    "PlayerLayer",
    "Players",
    "PolygonCollider",
    "Polyline",
    "Pool",
    "Pop",
    "Push",
    "Quit",
    "Random",
    "RandomState",
    "RayHit",
    "Repeat",
    "Replace",
    "Reset",
    "Rumble",
    "SceneFault",
    "SceneGraphError",
    "SceneStack",
    "Screen",
    "ScreenActions",
    "ScreenWrap",
    "Script",
    "ScriptCancelled",
    "SegmentCollider",
    "Skin",
    "SkinAssets",
    "Skins",
    "Sprite",
    "SpriteOptions",
    "Stage",
    "StateMachine",
    "Stepper",
    "Swarm",
    "Targeting",
    "Terrain",
    "ThrustController",
    "TimeMode",
    "Timer",
    "Tweener",
    "Velocity",
    "View",
    "Viewports",
    "WalkAnimation",
    "WanderController",
    "Way",
    "WorldBounds",
    "WorldView",
    "all_of",
    "ancestry",
    "animate",
    "components_below",
    "drawn_transform",
    "drawn_transforms",
    "find_skins",
    "first_of",
    "in_covered_scene",
    "is_drawn",
    "is_queued_or_below",
    "parent_axes",
    "split_layout",
    "until",
    "view_of",
    "wait",
    "walk_to",
    "world_placement",
    "world_placements",
    "world_transforms",
]
