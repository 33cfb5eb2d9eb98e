"""The tree that a game is written in: nodes, components, input, players and views."""

from tussock.input import Actions, Binding, BindingsError, Input, InputMap, Mouse

from ._collision.colliders import BoxCollider, CircleCollider, Collider, FeetCollider
from ._collision.queries import RayHit
from ._collision.world import CollisionWorld
from ._components.action_trigger import ActionTrigger
from ._components.camera_follow import CameraFollow
from ._components.hop import Hop
from ._components.pool import Pool
from ._components.targeting import Targeting
from ._components.timer import Timer
from ._components.tweener import Tweener, animate
from ._components.walk_animation import WalkAnimation
from ._drawing.probe import DebugHook
from ._gizmos import Gizmo, GizmoRole, Gizmos
from ._movement.bodies import CharacterBody, Velocity
from ._movement.controllers import PlayerController, ThrustController, WanderController
from ._movement.edges import DespawnOffscreen, ScreenWrap
from ._movement.mover import Mover, MoverOptions
from ._movement.path import PathFollow, Polyline
from ._movement.platformer import PlatformerBody
from ._movement.stops import Blocker
from ._movement.world import Terrain, WorldBounds
from ._nodes.animated_sprite import AnimatedSprite
from ._nodes.sprite import NodeOptions, Sprite, SpriteOptions
from ._nodes.swarm import Swarm
from ._players.offer import Offer
from ._players.player import Player
from ._players.players import JoinPolicy, Players
from ._players.repeat import Repeat, Stepper
from ._scenes.graph import SceneFault, SceneGraphError
from ._scenes.moves import Edge, Fresh, Move, Pop, Push, Quit, Replace, Reset, Way
from ._scenes.stack import SceneStack
from ._screens.discovery import find_skins
from ._screens.easel import Easel, SkinAssets
from ._screens.input import ScreenActions
from ._screens.screen import Screen
from ._screens.skins import Skin, Skins
from ._stage import Stage
from ._systems import Clock, Host, Random, RandomState
from ._tree.component import Component
from ._tree.lookup import NotFoundError, ancestry
from ._tree.node import DrawChildren, Node2D
from ._views.camera import Camera
from ._views.hearing import Listener
from ._views.layers import PlayerLayer, WorldView, is_drawn, view_of
from ._views.view import View
from ._views.viewports import Viewports, split_layout

__all__ = [
    "ActionTrigger",
    "Actions",
    "AnimatedSprite",
    "Binding",
    "BindingsError",
    "Blocker",
    "BoxCollider",
    "Camera",
    "CameraFollow",
    "CharacterBody",
    "CircleCollider",
    "Clock",
    "Collider",
    "CollisionWorld",
    "Component",
    "DebugHook",
    "DespawnOffscreen",
    "DrawChildren",
    "Easel",
    "Edge",
    "FeetCollider",
    "Fresh",
    "Gizmo",
    "GizmoRole",
    "Gizmos",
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
    "SceneFault",
    "SceneGraphError",
    "SceneStack",
    "Screen",
    "ScreenActions",
    "ScreenWrap",
    "Skin",
    "SkinAssets",
    "Skins",
    "Sprite",
    "SpriteOptions",
    "Stage",
    "Stepper",
    "Swarm",
    "Targeting",
    "Terrain",
    "ThrustController",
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
    "ancestry",
    "animate",
    "find_skins",
    "is_drawn",
    "split_layout",
    "view_of",
]
