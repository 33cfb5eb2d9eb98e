"""The data that a skin draws. Tests read this, so no change of look breaks them."""

from dataclasses import dataclass

from tussock.values import AnyText

from .rules import Room


@dataclass(frozen=True)
class WarehouseView:
    room: Room
    title: AnyText
    moves: AnyText
    news: AnyText
    help: AnyText
