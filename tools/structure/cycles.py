"""Finds import cycles, those made only for type checking or inside a function included."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from .modules import Module


def import_cycles(modules: dict[str, Module], units: list[list[str]]) -> Iterator[str]:
    """Describes each cycle. The modules of a unit count as one, and must share a folder."""
    for unit in units:
        if not set(unit) <= set(modules) or len({modules[name].folder for name in unit}) > 1:
            yield f"A unit is a few modules of one folder, and this is not: {', '.join(unit)}"
    unit_of = {name: unit[0] for unit in units for name in unit}
    graph: dict[str, set[str]] = {}
    for name, module in modules.items():
        own = unit_of.get(name, name)
        for source, item in module.imports:
            target = f"{source}.{item}" if f"{source}.{item}" in modules else source
            if target in modules and (target := unit_of.get(target, target)) != own:
                graph.setdefault(own, set()).add(target)
    while True:
        try:
            TopologicalSorter({name: sorted(graph[name]) for name in sorted(graph)}).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield f"Import cycle: {' > '.join(cycle)}"
            graph[cycle[0]].remove(cycle[1])
        else:
            return
