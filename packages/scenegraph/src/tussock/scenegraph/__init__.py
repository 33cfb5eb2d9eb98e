"""The tree that a game is written in: nodes, components, input, players and views."""

from ._components.pool import Pool
from ._components.scene_stack import SceneStack
from ._components.timer import Timer
from ._input.actions import Actions
from ._input.input_map import Binding, InputMap
from ._input.players import JoinPolicy, Player, Players
from ._input.state import Input, Mouse
from ._movement.world import Terrain, World
from ._nodes.animated_sprite import AnimatedSprite
from ._nodes.sprite import NodeOptions, Sprite, SpriteOptions
from ._nodes.swarm import Swarm
from ._stage import Stage
from ._systems import Clock, Random
from ._tree.component import Component
from ._tree.lookup import NotFoundError
from ._tree.node import DrawChildren, Node2D
from ._views.camera import Camera
from ._views.layers import PlayerLayer, WorldView
from ._views.view import View
from ._views.viewports import Viewports, split_layout

__all__ = [
    "Actions",
    "AnimatedSprite",
    "Binding",
    "Camera",
    "Clock",
    "Component",
    "DrawChildren",
    "Input",
    "InputMap",
    "JoinPolicy",
    "Mouse",
    "Node2D",
    "NodeOptions",
    "NotFoundError",
    "Player",
    "PlayerLayer",
    "Players",
    "Pool",
    "Random",
    "SceneStack",
    "Sprite",
    "SpriteOptions",
    "Stage",
    "Swarm",
    "Terrain",
    "Timer",
    "View",
    "Viewports",
    "World",
    "WorldView",
    "split_layout",
]
