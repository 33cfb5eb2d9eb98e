"""Entities, views over their components, and numeric components as NumPy columns."""

from ._column import Column, ColumnValue, ComponentKind
from ._entities import Entities, Entity
from ._errors import MissingComponentError, StaleEntityError
from ._query import Query
from ._world import World

__all__ = [
    "Column",
    "ColumnValue",
    "ComponentKind",
    "Entities",
    "Entity",
    "MissingComponentError",
    "Query",
    "StaleEntityError",
    "World",
]
